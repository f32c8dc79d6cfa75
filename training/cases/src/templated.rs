//! Makes plain requests from a screen's own labels. Their answers follow from the screen, so there can be many of
//! them, and they teach the ranker states, rows and parts without any doubt about words.

use fastrand::Rng;
use usher_core::{ControlName, DecisionRequest, Mode, Outcome, Served};

use crate::labels::{Case, Expected};

const CASES_PER_SCREEN: usize = 26;
const VALUES: [&str; 6] = ["Blue Heron", "42", "weekly sync", "ops@example.com", "north-2", "Draft for review"];

/// One thing to ask for, and whether the screen shows it to be done.
struct Wish {
    words: String,
    control: usize,
    is_done: bool,
    value: Option<String>,
}

struct Maker<'a> {
    chance: &'a mut Rng,
    request: DecisionRequest,
}

/// Cases for the screen of `sample`.
pub fn templated(sample: &Case, chance: &mut Rng) -> Vec<Case> {
    let make = |number| {
        let request = DecisionRequest {
            mode: Mode::Task,
            context: sample.request.context.clone(),
            ..DecisionRequest::new("", sample.request.controls.clone())
        };
        let (request, expect) = Maker { chance, request }.case()?;
        Some(Case {
            id: format!("{}+{number}", sample.id),
            app: sample.app.clone(),
            kind: "templated".to_owned(),
            request,
            expect,
        })
    };
    (0..10 * CASES_PER_SCREEN).filter_map(make).take(CASES_PER_SCREEN).collect()
}

impl Maker<'_> {
    fn case(mut self) -> Option<(DecisionRequest, Expected)> {
        let first = self.wish(true)?;
        let label = self.request.controls[first.control].label().to_lowercase();
        let has_twins =
            self.namesakes(first.control).len() > 2 && self.request.controls[first.control].role == "button";
        let (goal, pending) = match self.chance.u8(..10) {
            0..=2 => {
                let second = self
                    .wish(first.is_done)
                    .filter(|second| self.request.controls[second.control].label().to_lowercase() != label)?;
                let goal = [first.words.as_str(), &second.words].join(self.pick(&[
                    " and ",
                    ", then ",
                    " and then ",
                    " then ",
                ]));
                (goal, Some([first, second].into_iter().find(|wish| !wish.is_done)))
            }
            3 if has_twins && self.request.history.is_empty() => {
                (self.pick(&["{}", "{} it", "{} the zanzibar one", "{} for Quennell"]).replace("{}", &label), None)
            }
            4 => {
                let other = self
                    .chance
                    .choice(&self.request.controls)
                    .filter(|other| other.role == "button" && !label.contains(&other.label().to_lowercase()))?;
                let forbidden = other.label().to_lowercase();
                let template = self.pick(&["don't {1}, just {0}", "{0}, but do not {1}", "{0} instead of {1}"]);
                (
                    template.replace("{0}", &first.words).replace("{1}", &forbidden),
                    Some(Some(first).filter(|wish| !wish.is_done)),
                )
            }
            _ => (
                self.pick(&["{}", "{}", "{}", "please {}", "just {}", "can you {}?"]).replace("{}", &first.words),
                Some(Some(first).filter(|wish| !wish.is_done)),
            ),
        };
        let expect = match pending {
            Some(Some(wish)) => Expected {
                outcome: Outcome::Selected,
                targets: vec![self.request.controls[wish.control].id.clone()],
                value: wish.value,
                ..Expected::default()
            },
            Some(None) => Expected { outcome: Outcome::Completed, ..Expected::default() },
            None => Expected::default(),
        };
        Some((DecisionRequest { goal, ..self.request }, expect))
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.chance.usize(..choices.len())]
    }

    fn namesakes(&self, index: usize) -> Vec<usize> {
        let controls = &self.request.controls;
        (0..controls.len())
            .filter(|other| controls[*other].label().eq_ignore_ascii_case(controls[index].label()))
            .collect()
    }

    /// The control's label, followed by a word that only its row has if it has namesakes.
    fn mention(&mut self, index: usize) -> Option<String> {
        let controls = &self.request.controls;
        let label = controls[index].name.to_lowercase();
        let is_plain = (3..40).contains(&label.len())
            && label.chars().all(|character| character.is_ascii_alphabetic() || character == ' ');
        let namesakes = self.namesakes(index);
        if !is_plain || controls[index].disabled || namesakes.len() == 1 {
            return Some(label).filter(|_| is_plain && !controls[index].disabled);
        }
        let row = |index: usize| controls[index].within.join(" ").to_lowercase();
        let own = controls[index].within.last()?.to_lowercase();
        let is_telling = |word: &&str| {
            word.len() > 2
                && word.chars().all(char::is_alphanumeric)
                && !label.contains(*word)
                && namesakes.iter().all(|other| *other == index || !row(*other).contains(*word))
        };
        let telling =
            own.split(' ').take(6).filter(is_telling).take(self.chance.usize(1..3)).collect::<Vec<_>>().join(" ");
        let template = self.pick(&["{0} {1}", "{0} for {1}", "{0} the {1} one", "{0} on {1}"]);
        (!telling.is_empty()).then(|| template.replace("{0}", &label).replace("{1}", &telling))
    }

    fn wish(&mut self, may_be_invoked: bool) -> Option<Wish> {
        // States are rarer than links on a screen, and matter more.
        let wants_a_state = self.chance.u8(..3) == 0;
        let candidates = (0..self.request.controls.len())
            .filter(|index| !wants_a_state || self.request.controls[*index].checked.is_some());
        let index = self.chance.choice(candidates.collect::<Vec<_>>())?;
        let (mention, control) = (self.mention(index)?, self.request.controls[index].clone());
        let (mut is_done, mut value) = (self.chance.u8(..3) == 0 && may_be_invoked, None);
        let mut was_invoked = is_done;
        let template = match control.role.as_str() {
            "checkbox" | "switch" | "menuitemcheckbox" | "radio" => {
                let wants_on = control.role == "radio" || self.chance.bool();
                (is_done, was_invoked) = (self.chance.bool(), was_invoked && self.chance.bool());
                self.request.controls[index].checked = Some(wants_on == is_done);
                was_invoked &= is_done;
                match (control.role.as_str(), wants_on) {
                    ("radio", _) => self.pick(&["choose {}", "select {}", "use {}", "{}"]),
                    (_, true) => self.pick(&["turn on {}", "enable {}", "tick {}", "switch {} on", "{}"]),
                    (_, false) => self.pick(&["turn off {}", "disable {}", "untick {}", "switch {} off", "uncheck {}"]),
                }
            }
            "textbox" if control.editable => {
                self.request.can_fill = true;
                value = Some(self.pick(&VALUES).to_owned());
                self.pick(&["set {} to VALUE", "change the {} to VALUE", "type VALUE in {}", "set my {} to VALUE"])
            }
            "link" | "tab" if control.expanded.is_none() && mention.eq_ignore_ascii_case(&control.name) => {
                is_done |= control.current.or(control.selected) == Some(true);
                self.pick(&["open {}", "go to {}", "show me {}", "{}"])
            }
            "button" | "menuitem" if control.expanded.or(control.pressed).is_none() => {
                self.pick(&["{}", "{}", "{}", "press {}", "click {}"])
            }
            _ => return None,
        };
        if was_invoked {
            self.request.history.push(format!(
                "{} {}: {}",
                if value.is_some() { "Filled" } else { "Invoked" },
                control.role,
                control.name
            ));
            self.request.steps.push(Served::new(String::new(), ControlName::from(&control)));
        }
        let words = template.replace("{}", &mention).replace("VALUE", value.as_deref().unwrap_or_default());
        Some(Wish { words, control: index, is_done, value })
    }
}
