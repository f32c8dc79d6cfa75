//! What the reader and the ranker make of each possible answer, as numbers for the pair to join.

use serde::Serialize;
use usher_core::{Action, DecisionRequest, Fill, Mode};

use super::{
    analysis::Analysis,
    doubts::{Doubt, Doubts, is_unfinished},
    reader::{Guess, Read, Span},
    records::Records,
    restraint::Restraint,
    tongue::Tongue,
    verdict::Verdict,
};
use crate::language::{
    concludes_the_choice, dictates_it, drops_a_value, edits_another, exact_value, flips_it, follows_its_path,
    has_not_renamed, is_evidently_done, is_route, is_the_records_name, narrowed, opens_its_form, opens_its_list,
    option_at_the_end, past_the_old_name, picks_its_submenu, presses_it, quotations, searches_the_list, spells_out,
    takes_the_new_name, without_its_owning,
};

/// What is given to what the goal and the screen leave in no doubt.
const EVIDENT: f64 = 0.95;
/// How sure the reader must be of the words that name a record.
const SURE_SUBJECT: f32 = 0.5;
/// Below this, an answer is not worth a closer look, and so may not reach the threshold.
const LIKELY: f32 = 0.2;
/// A field this likely, with a value that has not been entered, holds "done" back.
const PENDING: f32 = 0.05;
/// After this many looks, a screen may well seem right by chance.
pub(super) const LONG_SEARCH: usize = 3;
/// Probabilities nearer than this to 0 or 1 say no more.
const FLOOR: f32 = 1e-3;

/// What both models make of one possible answer.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Opinion {
    /// The index of the control to act on. `None` is "done".
    pub control: Option<usize>,
    /// The value that it would be given.
    pub fill: Option<Fill>,
    /// What its probability is worked out from.
    pub features: Vec<f32>,
    /// What the pair makes of those.
    #[serde(skip)]
    pub(super) logit: f32,
    /// What it is worked out from instead, if the checker has read it.
    pub review: Option<Vec<f32>>,
    /// Its review can only raise its odds.
    #[serde(skip)]
    pub(super) is_seconded: bool,
    #[serde(skip)]
    pub(super) doubt: Doubt,
    /// The least that its probability is, where the user has picked it before or the words leave no doubt.
    #[serde(skip)]
    pub(super) vouched: f64,
    /// It would write, and was too unlikely to be compared with its neighbours.
    #[serde(skip)]
    pub(super) is_unchecked: bool,
}

impl Opinion {
    pub(super) fn is_evident(&self) -> bool {
        self.vouched >= EVIDENT
    }

    /// Whether a rule keeps it under the threshold.
    #[cfg(feature = "training")]
    pub fn is_capped(&self) -> bool {
        self.doubt != Doubt::None
    }
}

/// One of the reader's guesses, with the exact value that it gives.
struct Guessed<'a> {
    guess: &'a Guess,
    fill: Option<Fill>,
    /// How sure the reader is of that value.
    sureness: f32,
    /// The value has a unit that the field does not name.
    is_doubtful: bool,
}

impl<'a> Guessed<'a> {
    /// `None` where the field cannot take the words exactly.
    fn new(guess: &'a Guess, request: &DecisionRequest, part: &str) -> Option<Self> {
        let (field, plain) =
            (&request.controls[guess.control], Self { guess, fill: None, sureness: 1.0, is_doubtful: false });
        Some(match (&guess.option, &guess.value) {
            _ if !request.can_fill || request.action == Action::Fill => plain,
            (Some(option), _) => {
                let option = option_at_the_end(part, field, &request.controls).unwrap_or(option);
                Self { fill: Some(Fill::Option(option.clone())), ..plain }
            }
            (None, Some(Span { range: Some(range), sureness })) => {
                // A search is for the old name.
                let range =
                    if field.is_search() { range.clone() } else { past_the_old_name(&request.goal, range.clone()) };
                let value = exact_value(&request.goal, range, field)?;
                Self {
                    guess,
                    fill: Some(narrowed(value.fill, field)),
                    sureness: *sureness,
                    is_doubtful: value.is_doubtful,
                }
            }
            (None, Some(span)) => Self { sureness: span.sureness, ..plain },
            (None, None) => plain,
        })
    }
}

fn logit(probability: f32) -> f32 {
    let probability = probability.clamp(FLOOR, 1.0 - FLOOR);
    (probability / (1.0 - probability)).ln()
}

/// Each model counts for more or less once a run is under way, so every measure is given a second time for that.
fn features(request: &DecisionRequest, measures: &[f32]) -> Vec<f32> {
    let is_under_way = f32::from(!request.history.is_empty());
    measures.iter().copied().chain(measures.iter().map(|measure| 0.5 * measure * is_under_way)).collect()
}

pub(super) fn subject<'a>(request: &'a DecisionRequest, read: &Read) -> &'a str {
    let range = read.subject.range.clone().filter(|_| read.subject.sureness >= SURE_SUBJECT);
    let name = range.map_or("", |range| &request.goal[range]);
    // In "rename Travel to Trips", the new name is no part of it.
    without_its_owning(name.split_once(" to ").filter(|_| has_not_renamed(request)).map_or(name, |(old, _)| old))
}

/// Whether a value is one word or one quotation, so that there is little doubt where it ends.
fn is_one_piece(fill: &Fill, goal: &str) -> bool {
    let is_quoted = |text: &str| quotations(goal).into_iter().any(|quote| goal[quote].contains(text));
    fill.text().is_some_and(|text| !text.contains(' ') || is_quoted(text))
}

/// Both models' answers to one request.
struct Panel<'a> {
    request: &'a DecisionRequest,
    analysis: &'a Analysis,
    verdict: &'a Verdict,
    /// The part of the goal that is next.
    part: &'a str,
    guessed: Vec<Guessed<'a>>,
    records: &'a Records<'a>,
    doubts: Doubts<'a>,
}

pub(super) fn opinions(request: &DecisionRequest, analysis: &Analysis, verdict: &Verdict, read: &Read) -> Vec<Opinion> {
    let part = if verdict.part.is_empty() { &request.goal } else { &verdict.part };
    let guessed = read.guesses.iter().filter_map(|guess| Guessed::new(guess, request, part)).collect();
    let records = &Records::named(request, part, subject(request, read), verdict);
    let panel =
        Panel { request, analysis, verdict, part, guessed, records, doubts: Doubts::new(request, part, records) };
    let actions = panel.actions().into_iter().filter_map(|(control, fill)| panel.on_action(control, fill));
    actions.chain((request.mode == Mode::Task).then(|| panel.on_done(read))).collect()
}

impl Panel<'_> {
    /// Each control and value that either model has proposed, once.
    fn actions(&self) -> Vec<(usize, Option<Fill>)> {
        let ranked = || self.verdict.choices.iter().map(|choice| (choice.control, choice.fill.clone()));
        let read = self.guessed.iter().map(|one| (self.analysis.equivalents[one.guess.control], one.fill.clone()));
        let mut actions = Vec::new();
        for (control, fill) in ranked().chain(read) {
            let fill =
                fill.filter(|fill| !is_the_records_name(&self.request.controls[control], fill, &self.request.goal));
            let said = || option_at_the_end(self.part, &self.request.controls[control], &self.request.controls);
            let is_superseded = match &fill {
                // A list whose option has been named needs none asked for.
                None => ranked().any(|(list, fill)| list == control && matches!(fill, Some(Fill::Option(_)))),
                Some(Fill::Option(option)) => said().is_some_and(|said| said != option) || is_a_prompt(option),
                Some(_) => false,
            };
            let action = (control, fill);
            if !is_superseded && !actions.contains(&action) {
                actions.push(action);
            }
        }
        actions
    }

    fn on_action(&self, control: usize, fill: Option<Fill>) -> Option<Opinion> {
        let Self { request, analysis, verdict, .. } = *self;
        let target = &request.controls[control];
        let restraint = analysis.restraint_on(control, is_route(target));
        if restraint == Restraint::Bar || edits_another(target, request) {
            return None;
        }
        let of_control = || self.guessed.iter().filter(|one| analysis.equivalents[one.guess.control] == control);
        let chosen = verdict.choices.iter().find(|choice| choice.control == control);
        // Only the ranker knows the host's values.
        let is_the_hosts = matches!(fill, Some(Fill::Named(_)));
        let agreeing = || of_control().filter(|one| one.fill == fill || is_the_hosts);
        let rank: f32 = of_control().map(|one| one.guess.rank).sum();
        let exact: f32 = agreeing().map(|one| one.guess.rank * if is_the_hosts { 1.0 } else { one.sureness }).sum();
        let fitness = of_control().map(|one| one.guess.fitness).fold(0.0, f32::max);
        let ranked = chosen.map_or(0.0, |choice| choice.probability) as f32;
        let ranker_agrees = chosen.is_some_and(|choice| choice.fill == fill);
        let has_a_value = f32::from(fill.is_some());
        let measures = [
            1.0,
            logit(rank),
            logit(fitness),
            logit(ranked),
            rank,
            ranked,
            rank * ranked,
            has_a_value,
            has_a_value * logit(exact / rank.max(FLOOR)),
            f32::from(target.editable && !ranker_agrees),
            has_a_value * logit(ranked),
            f32::from(is_route(target)),
            f32::from(target.checked.is_some()),
            f32::from(restraint != Restraint::Free),
            logit(verdict.done as f32).max(0.0),
            logit(rank).max(0.0),
            logit(ranked).max(0.0),
        ];
        let is_unsure = restraint == Restraint::Offer
            || analysis.tongue == Tongue::Unclear
            || agreeing().any(|one| one.is_doubtful);
        let is_likely = rank + ranked > LIKELY;
        let doubt = self.doubts.about(target, fill.as_ref(), is_likely);
        let doubt = if is_unsure { doubt.max(Doubt::Unsure) } else { doubt };
        let is_spelt_out = |fill: &Fill| {
            doubt == Doubt::None
                && rank > PENDING
                && (exact > 0.5 * rank || (ranker_agrees && is_one_piece(fill, &request.goal)))
                && request.visited.len() < LONG_SEARCH
                && spells_out(self.part, target, fill, request)
        };
        let is_plain = || {
            concludes_the_choice(target, request)
                || [flips_it, presses_it, picks_its_submenu, follows_its_path, dictates_it, opens_its_list]
                    .iter()
                    .any(|says| says(self.part, target, request))
        };
        // The ranker takes the opening of a menu for the deed itself.
        let may_be_next = ranked > PENDING || (rank > LIKELY && !request.steps.is_empty());
        let is_evident = || {
            self.records.lie_behind(target)
                || (restraint == Restraint::Free && ranked > PENDING && opens_its_form(target, request))
                || (doubt == Doubt::None && may_be_next && is_plain())
                || fill.as_ref().is_some_and(|fill| {
                    is_spelt_out(fill)
                        || searches_the_list(target, fill, request)
                        || (doubt == Doubt::None && takes_the_new_name(target, fill, request))
                })
        };
        let vouched = match chosen {
            _ if doubt == Doubt::NotNow => 0.0,
            _ if is_evident() => EVIDENT,
            Some(choice) if choice.is_vouched_for && ranker_agrees => choice.probability,
            _ => 0.0,
        };
        let is_unchecked = !is_likely && !is_route(target);
        Some(Opinion {
            control: Some(control),
            fill,
            features: features(request, &measures),
            logit: 0.0,
            review: None,
            is_seconded: false,
            doubt,
            vouched,
            is_unchecked,
        })
    }

    fn on_done(&self, read: &Read) -> Opinion {
        let Self { request, analysis, verdict, .. } = *self;
        let (ranked, last) = (verdict.done as f32, request.history.last().map_or("", String::as_str));
        let has_filled = request.history.iter().any(|step| step.starts_with("Filled"));
        let best_act = verdict.choices.first().map_or(0.0, |choice| choice.probability) as f32;
        let measures = [
            1.0,
            logit(read.done),
            logit(ranked),
            read.done,
            ranked,
            read.done * ranked,
            logit(best_act),
            read.guesses.first().map_or(0.0, |guess| 3.0 * guess.rank * guess.fitness),
            f32::from(has_filled && last.starts_with("Invoked button")),
            f32::from(last.starts_with("Invoked link")),
            // A "yes" from the ranker rests on evidence, where its "no" often means only that it cannot follow the task.
            logit(read.done).max(0.0),
            logit(ranked).max(0.0),
        ];
        // With nothing done, only a state on the screen can show that the goal is met, and the rules check that.
        let lacks_evidence = request.history.is_empty() && (ranked < FLOOR || analysis.tongue == Tongue::Unclear);
        let is_dropped = |one: &Guessed<'_>| {
            one.guess.rank > PENDING && drops_a_value(&request.controls[one.guess.control], one.fill.as_ref(), request)
        };
        let doubt = match () {
            () if self.guessed.iter().any(is_dropped) || is_unfinished(request) => Doubt::Groundless,
            () if lacks_evidence => Doubt::Unsure,
            () => Doubt::None,
        };
        let vouched = match () {
            () if doubt == Doubt::Groundless => 0.0,
            () if is_evidently_done(request) => EVIDENT,
            () if verdict.is_vouched_done => verdict.done,
            () => 0.0,
        };
        Opinion {
            control: None,
            fill: None,
            features: features(request, &measures),
            logit: 0.0,
            review: None,
            is_seconded: false,
            doubt,
            vouched,
            is_unchecked: false,
        }
    }
}

/// "Choose…" is no choice.
fn is_a_prompt(option: &str) -> bool {
    let option = option.trim_matches(['-', ' ']);
    ["Choose", "Select", "Pick"].iter().any(|verb| option.starts_with(verb)) && option.ends_with(['…', '.'])
}
