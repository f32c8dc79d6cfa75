//! Whether a request really asks for a control that fits its words: of that record, and as a change.

use usher_core::Control;

use super::{
    features::{Match, Scene},
    screen::{Item, Source},
};
use crate::language::{Class, Mood, Part, Relation, Word, dictation, is_route, label_words, relate, words};

const DESTROYING: &str = "delete remove destroy erase purge wipe discard trash";
/// Other ways to ask for that, or to agree to it.
const DISPOSING: &str = "rid ditch scrap drop kill nuke bin toss chuck junk dump throw clear clean empty cancel forget lose \
    take cut kick uninstall undo revert abandon confirm proceed continue accept ahead yes";
const STATING: &str = "is isnt are arent was were seems seem looks feels been says said thinks reckons";
/// They add nothing to a field's name.
const ASPECTS: &str = "value number amount setting text default level address";
const CONTROL_NOUNS: &str = "setting option switch toggle button control checkbox field slider dropdown";

/// From the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Restraint {
    Free,
    /// The user may pick it, but it is not operated unasked.
    Offer,
    Bar,
}

impl Restraint {
    fn only_if(self, condition: bool) -> Self {
        if condition { self } else { Self::Free }
    }
}

pub(super) fn restraint(scene: &Scene<'_>, item: &Item<'_>, found: &Match) -> Restraint {
    let Some(control) = item.control.filter(|_| matches!(item.source, Source::Shown(_))) else {
        return Restraint::Free;
    };
    let fit = Fit { goal: &scene.request.goal, part: scene.parts[scene.index].0, scene, item, control, found };
    let of_a_write = || {
        let is_doubtful = found.value.as_ref().is_some_and(|value| value.is_doubtful);
        [
            fit.owner(),
            fit.destruction(),
            fit.looking(),
            fit.remark(),
            fit.dictated(),
            fit.another_field(),
            fit.another_scope(),
        ]
        .into_iter()
        .fold(Restraint::Offer.only_if(is_doubtful), Ord::max)
    };
    fit.half_a_name().max(if item.is_route { Restraint::Free } else { of_a_write() })
}

/// One control beside one part.
struct Fit<'a> {
    goal: &'a str,
    part: &'a Part,
    scene: &'a Scene<'a>,
    item: &'a Item<'a>,
    control: &'a Control,
    found: &'a Match,
}

impl Fit<'_> {
    /// Whether a word of the request is in the value, around the control, or on the way that the run took to it.
    fn explains(&self, word: &Word) -> bool {
        let request = self.scene.request;
        let passed = request.steps.iter().flat_map(|step| step.control.within.iter().chain([&step.control.name]));
        let passed =
            passed.chain(request.controls.iter().filter(|link| link.current == Some(true)).map(|link| &link.name));
        let Control { name, hint, description, within, .. } = self.control;
        let mut texts = [name, hint, description, &request.context.view].into_iter().chain(within).chain(passed);
        self.found.value.as_ref().is_some_and(|value| value.span.contains(&word.span.start))
            || texts.any(|text| words(text).iter().any(|shown| relate(word, shown) >= Relation::Synonym))
    }

    /// "Bill" in "the Petrol bill" is no surname, where a link says "Bills".
    fn is_a_kind(&self, word: &Word) -> bool {
        let lists_them = |link: &Control| matches!(&words(link.label())[..], [only] if only.stem == word.stem && only.text != word.text);
        !word.is_proper(self.goal) && self.scene.request.controls.iter().any(lists_them)
    }

    /// "Peter Smith" is not the row "Bob Smith", and "invoice 1043" is not "Invoice 1042".
    fn half_a_name(&self) -> Restraint {
        let is_said = |shown: &Word| self.part.words.iter().any(|word| relate(word, shown) >= Relation::Near);
        let in_place_of = |said: &Word, other: &Word, (shown, unsaid): (&Word, &Word), is_a_row: bool| {
            // What follows "Kofi's" is no surname.
            let differs = said.text == shown.text
                && !(said.is_owner(self.goal) && other.span.start > said.span.start)
                && other.weight == 1.0
                && !other.is_common()
                && other.is_number() == unsaid.is_number()
                && !is_said(unsaid)
                && !self.explains(other)
                && !self.is_a_kind(other);
            let is_a_name = other.span.start > self.part.span.start && other.is_proper(self.goal);
            let restraint = if is_a_name { Restraint::Bar } else { Restraint::Offer.only_if(is_a_row) };
            restraint.only_if(differs)
        };
        let row = self.control.within.last().map(|row| (row.as_str(), self.found.has_twins));
        let mut restraint = Restraint::Free;
        for (text, is_a_row) in row.into_iter().chain([(self.item.label, false)]) {
            let shown = words(text);
            for name in shown.windows(2).filter(|pair| pair.iter().all(|word| word.is_proper(text))) {
                for asked in self.part.words.windows(2) {
                    restraint = restraint
                        .max(in_place_of(&asked[0], &asked[1], (&name[0], &name[1]), is_a_row))
                        .max(in_place_of(&asked[1], &asked[0], (&name[1], &name[0]), is_a_row));
                }
            }
        }
        restraint
    }

    /// "Carla's limit" is not the limit on whichever form is open.
    fn owner(&self) -> Restraint {
        let is_a_stranger = |pair: &[Word]| {
            let (before, word) = (&pair[0], &pair[1]);
            let owns = word.is_owner(self.goal)
                && (word.is_proper(self.goal) || (self.control.editable && !before.is_any("the my this a our")));
            let is_whose = before.is_any("for of") && word.is_proper(self.goal) && !word.is_number();
            (owns || is_whose) && !self.explains(word)
        };
        Restraint::Offer.only_if(self.part.words.windows(2).any(is_a_stranger))
    }

    /// "Set the recovery email to …" is not for the field "Email", though the screen may have no other.
    fn another_field(&self) -> Restraint {
        let (part, field) = (self.part, self.control);
        let takes_a_value = field.editable && !field.is_search();
        let Some(verb) = part.verb.filter(|verb| takes_a_value && part.words[*verb].is_any("set change update")) else {
            return Restraint::Free;
        };
        let Some(to) = part.words.iter().skip(verb).position(|word| word.is_any("to")) else { return Restraint::Free };
        let is_a_noun = |word: &&Word| word.weight == 1.0 && !word.is_proper(self.goal) && !word.is_owner(self.goal);
        let nouns: Vec<&Word> = part.words[verb..][..to].iter().skip(1).filter(is_a_noun).collect();
        let strange: Vec<&Word> = nouns
            .iter()
            .copied()
            .filter(|noun| !noun.is_any(ASPECTS) && !self.explains(noun) && !self.is_a_kind(noun))
            .collect();
        let leads_to_it = |route: &Control| {
            is_route(route)
                && !self.scene.request.visited.iter().any(|seen| seen.names(route))
                && matches!(&words(route.label())[..], [place] if strange.iter().any(|noun| noun.stem == place.stem))
        };
        // The option of a list says by itself which list is meant.
        let is_doubtful = !strange.is_empty() && (field.options.is_empty() || strange.len() < nouns.len());
        if self.scene.request.controls.iter().any(leads_to_it) { Restraint::Bar } else { Restraint::Offer }
            .only_if(is_doubtful)
    }

    /// "Turn on alerts in the test environment" is not for a switch that says nothing of one.
    fn another_scope(&self) -> Restraint {
        let named = self.found.name.asked.iter().rposition(|relation| *relation >= Relation::Near);
        let rest = named.map_or(&[][..], |last| &self.part.words[last + 1..]);
        let scope: Vec<&Word> = rest.iter().filter(|word| word.weight == 1.0).collect();
        let narrows = rest.first().is_some_and(|word| word.is_any("in for during")) && !scope.is_empty();
        Restraint::Offer.only_if(
            self.control.checked.is_some()
                && self.found.is_literal
                && narrows
                && !scope.iter().any(|word| self.explains(word)),
        )
    }

    /// "Deactivate Emma" does not mean "Delete", though nothing else in her row may fit.
    fn destruction(&self) -> Restraint {
        let label = label_words(self.item.label);
        let Some(verb) = label.iter().take(2).find(|word| word.is_any(DESTROYING)) else { return Restraint::Free };
        let means_it = self.control.editable
            || self.item.state().is_some()
            || self.part.says(DESTROYING)
            || self.part.says(DISPOSING)
            || (self.part.mood == Mood::Negated && self.part.says("want need"))
            || self
                .part
                .words
                .iter()
                .any(|word| relate(word, verb) >= Relation::Synonym || word.text.starts_with("un"));
        if self.part.verb.is_some() { Restraint::Bar } else { Restraint::Offer }.only_if(!means_it)
    }

    fn holds_a_setting(&self) -> bool {
        (self.control.editable && !self.control.is_search()) || self.control.checked.is_some()
    }

    /// "Show me the dark theme setting" asks where it is.
    fn looking(&self) -> Restraint {
        let (part, unnamed) = (self.part, |at: usize| self.found.name.asked[at] < Relation::Near);
        let looks = part.is_going() || part.words.iter().take(2).any(|word| word.is_any("find locate point"));
        let names_a_control = part.words.iter().enumerate().any(|(at, word)| word.is_any(CONTROL_NOUNS) && unnamed(at));
        Restraint::Bar.only_if(looks && names_a_control && self.holds_a_setting())
    }

    /// "It is too dark" and "I still have to call Ann" ask for no change. "My name is Ada" gives a value.
    fn remark(&self) -> Restraint {
        let part = self.part;
        let label = self.item.label.trim_end_matches([' ', '*']);
        let follows_its_label = self.control.editable
            && part.text.split_once(": ").is_some_and(|(said, _)| said.eq_ignore_ascii_case(label));
        let gives_data = follows_its_label
            || self.found.value.as_ref().is_some_and(|value| {
                let text = self.goal.get(value.span.clone()).unwrap_or_default();
                text.is_empty() || text.contains(|character: char| !character.is_lowercase() && character != ' ')
            });
        let has_cue = part.has(Class::On) || part.says("off mark disable uncheck untick hide");
        let is_a_plan = part.words[0].is_any("i ive im we")
            && part.says("still yet forgot havent must should need have going")
            && self.item.role == "checkbox"
            && part.mood == Mood::Request
            && !has_cue;
        let only_states = |part: &Part| part.is_remark() && part.words[1..].iter().any(|word| word.is_any(STATING));
        let is_alone = self.scene.parts.iter().all(|(other, _)| other.is_remark() && other.words.len() > 1);
        let states = is_alone && (only_states(part) || part.words[0].is_any("its thats"));
        Restraint::Offer.only_if(is_a_plan || (states && !gives_data))
    }

    /// "Add a note: reject it if late" does not press "Reject".
    fn dictated(&self) -> Restraint {
        let Some(start) = dictation(self.goal, &self.part.words) else { return Restraint::Free };
        let mut naming = self
            .part
            .words
            .iter()
            .zip(&self.found.name.asked)
            .filter(|(word, relation)| word.weight > 0.0 && **relation >= Relation::Synonym);
        Restraint::Bar
            .only_if(!self.control.editable && naming.next().is_some_and(|(word, _)| word.span.start >= start))
    }
}
