//! Joins the reader's opinion with the ranker's. `training/reader/pair.py` learns how far to trust each.

use serde::{Deserialize, Serialize};
use usher_core::{
    Action, Candidate, Control, DecisionRequest, Fill, Mode,
    consequence::{creates, is_grave_name},
};

use super::{
    analysis::Analysis,
    reader::{Guess, Read},
    records::Records,
    restraint::Restraint,
    tongue::Tongue,
    verdict::Verdict,
};
use crate::{
    Evaluation,
    language::{
        acts_on_more, awaits_a_condition, drops_a_value, edits_another, exact_value, field_left_open, fills_a_stranger,
        fits_another_row, has_arrived_by_chance, has_not_renamed, has_only_travelled, has_only_wandered,
        is_at_an_untouched_form, is_evidently_done, is_route, leaves_out_a_detail, means_another_option, narrowed,
        opens_its_form, passes_over_a_field, past_the_old_name, quotations, repeats_a_value, runs_on, spells_out,
        tied_labels, untouched_part, without_its_owning,
    },
};

const MAX_CHOICES: usize = 20;
/// The most that is given to what the user should be asked about first.
const IN_DOUBT: f64 = 0.4;
/// The most that is given to a "done" on a screen that may well be the right one.
const NEARLY_SURE: f64 = 0.65;
/// The most that is given to what the run has no grounds for, which must not keep it from looking further.
const GROUNDLESS: f64 = 0.11;
/// What is given to what the goal and the screen leave in no doubt.
const EVIDENT: f64 = 0.95;
/// How sure the reader must be of the words that name a record.
const SURE_SUBJECT: f32 = 0.5;
/// Below this, an answer cannot reach the threshold, and is not worth a closer look.
const LIKELY: f32 = 0.2;
/// A field this likely, with a value that has not been entered, holds "done" back.
const PENDING: f32 = 0.05;
/// After this many looks, an action or a "done" needs odds that are higher by this logit.
const LONG_SEARCH: usize = 3;
const CAUTION_AFTER_A_SEARCH: f32 = 1.0;
/// Probabilities nearer than this to 0 or 1 say no more.
const FLOOR: f32 = 1e-3;

#[derive(Deserialize)]
pub(super) struct Pair {
    act: Judge,
    done: Judge,
}

#[derive(Deserialize)]
struct Judge {
    weights: Vec<f32>,
    /// Taken off every logit, so that few answers above the threshold are wrong.
    caution: f32,
}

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
    /// A rule keeps it under the threshold.
    pub is_capped: bool,
    /// That rule is that the run is not yet where it should be.
    #[serde(skip)]
    is_groundless: bool,
    /// The user has picked it for these words before, or they name it on another screen.
    #[serde(skip)]
    vouched: f64,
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

/// The value that a guess gives, how sure the reader is of it, and whether it has a unit that the field does not name.
fn value_of(request: &DecisionRequest, field: &Control, guess: &Guess) -> Option<(Option<Fill>, f32, bool)> {
    match (&guess.option, &guess.value) {
        _ if !request.can_fill || request.action == Action::Fill => Some((None, 1.0, false)),
        (Some(option), _) => Some((Some(Fill::Option(option.clone())), 1.0, false)),
        (None, Some(span)) => match span.range.clone() {
            Some(range) => exact_value(&request.goal, past_the_old_name(&request.goal, range), field)
                .map(|value| (Some(narrowed(value.fill, field)), span.sureness, value.is_doubtful)),
            None => Some((None, span.sureness, false)),
        },
        (None, None) => Some((None, 1.0, false)),
    }
}

/// Whether a value is one word or one quotation, so that there is little doubt where it ends.
fn is_one_piece(fill: &Fill, goal: &str) -> bool {
    let is_quoted = |text: &str| quotations(goal).into_iter().any(|quote| goal[quote].contains(text));
    fill.text().is_some_and(|text| !text.contains(' ') || is_quoted(text))
}

pub(super) fn opinions(request: &DecisionRequest, analysis: &Analysis, verdict: &Verdict, read: &Read) -> Vec<Opinion> {
    let same = |control: usize| analysis.equivalents[control];
    let guessed: Vec<(&Guess, Option<Fill>, f32, bool)> = (read.guesses.iter())
        .filter_map(|guess| {
            let (fill, sureness, is_doubtful) = value_of(request, &request.controls[guess.control], guess)?;
            Some((guess, fill, sureness, is_doubtful))
        })
        .collect();
    let mut answers: Vec<(usize, Option<Fill>)> = Vec::new();
    let ranked = verdict.choices.iter().map(|choice| (choice.control, choice.fill.clone()));
    for answer in ranked.chain(guessed.iter().map(|(guess, fill, ..)| (same(guess.control), fill.clone()))) {
        if !answers.contains(&answer) {
            answers.push(answer);
        }
    }
    // A list whose option has been named needs none asked for.
    let with_an_option: Vec<usize> = verdict
        .choices
        .iter()
        .filter(|choice| matches!(choice.fill, Some(Fill::Option(_))))
        .map(|choice| choice.control)
        .collect();
    answers.retain(|(control, fill)| fill.is_some() || !with_an_option.contains(control));
    let part = if verdict.part.is_empty() { &request.goal } else { &verdict.part };
    let records = Records::named(request, part, subject(request, read), verdict);
    let opinion = |(control, fill): (usize, Option<Fill>)| {
        let target = &request.controls[control];
        let of_control = || guessed.iter().filter(|(guess, ..)| same(guess.control) == control);
        let chosen = verdict.choices.iter().find(|choice| choice.control == control);
        // Only the ranker knows the host's values.
        let is_the_hosts = matches!(fill, Some(Fill::Named(_)));
        let agreeing = || of_control().filter(|(_, given, ..)| *given == fill || is_the_hosts);
        let rank: f32 = of_control().map(|(guess, ..)| guess.rank).sum();
        let exact: f32 =
            agreeing().map(|(guess, _, sureness, _)| guess.rank * if is_the_hosts { 1.0 } else { *sureness }).sum();
        let fitness = of_control().map(|(guess, ..)| guess.fitness).fold(0.0, f32::max);
        let ranked = chosen.map_or(0.0, |choice| choice.probability) as f32;
        let ranker_agrees = chosen.is_some_and(|choice| choice.fill == fill);
        let restraint = analysis.restraint_on(control, is_route(target));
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
        let is_too_wide = !is_route(target) && acts_on_more(target, &request.goal);
        let is_a_stranger = fills_a_stranger(target, fill.as_ref(), request);
        let is_conditional = awaits_a_condition(target, &request.goal);
        let is_capped = restraint == Restraint::Offer
            || is_a_stranger
            || (rank + ranked > LIKELY && target.editable && tied_labels(target, request).is_some())
            || passes_over_a_field(target, fill.as_ref(), request)
            || (is_grave_name(target.label()) && has_not_renamed(request))
            || records.are_elsewhere(target, fill.as_ref())
            || is_conditional
            || means_another_option(target, fill.as_ref(), request)
            || is_too_wide
            || (rank + ranked > LIKELY && fits_another_row(target, request))
            || repeats_a_value(fill.as_ref(), request)
            || runs_on(target, fill.as_ref(), request)
            || analysis.tongue == Tongue::Unclear
            || agreeing().any(|(.., is_doubtful)| *is_doubtful);
        let is_spelt_out = |fill: &Fill| {
            !is_capped
                && rank > PENDING
                && (exact > 0.5 * rank || (ranker_agrees && is_one_piece(fill, &request.goal)))
                && request.visited.len() < LONG_SEARCH
                && spells_out(part, target, fill, request)
        };
        (restraint != Restraint::Bar && !edits_another(target, request)).then(|| Opinion {
            control: Some(control),
            is_groundless: is_too_wide || (is_a_stranger && !target.within.iter().any(|form| creates(form))),
            is_capped,
            vouched: match chosen {
                _ if is_conditional => 0.0,
                _ if records.lie_behind(target) => EVIDENT,
                Some(_) if restraint == Restraint::Free && ranked > PENDING && opens_its_form(target, request) => {
                    EVIDENT
                }
                _ if fill.as_ref().is_some_and(is_spelt_out) => EVIDENT,
                Some(choice) if choice.is_vouched_for && ranker_agrees => choice.probability,
                _ => 0.0,
            },
            features: features(request, &measures),
            fill: fill.clone(),
        })
    };
    let mut opinions: Vec<Opinion> = answers.into_iter().filter_map(opinion).collect();
    if request.mode == Mode::Task {
        let mut pending = guessed.iter().filter(|(guess, ..)| guess.rank > PENDING);
        let is_half_filled =
            pending.any(|(guess, fill, ..)| drops_a_value(&request.controls[guess.control], fill.as_ref(), request));
        let done = done(request, analysis, verdict, read);
        let is_early = is_half_filled
            || is_at_an_untouched_form(request)
            || has_only_travelled(request)
            || has_not_renamed(request)
            || has_only_wandered(request)
            || field_left_open(request).is_some()
            || leaves_out_a_detail(request)
            || untouched_part(request).is_some();
        opinions.push(if is_early {
            Opinion { is_capped: true, is_groundless: true, vouched: 0.0, ..done }
        } else {
            done
        });
    }
    opinions
}

fn done(request: &DecisionRequest, analysis: &Analysis, verdict: &Verdict, read: &Read) -> Opinion {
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
    let vouched = match () {
        () if is_evidently_done(request) => EVIDENT,
        () if verdict.is_vouched_done => verdict.done,
        () => 0.0,
    };
    Opinion {
        control: None,
        fill: None,
        features: features(request, &measures),
        is_capped: lacks_evidence,
        is_groundless: false,
        vouched,
    }
}

impl Pair {
    pub fn load() -> Result<Self, String> {
        serde_json::from_str(usher_reader::PAIR).map_err(|error| error.to_string())
    }

    fn probability(&self, opinion: &Opinion, request: &DecisionRequest) -> f64 {
        let Judge { weights, caution } = if opinion.control.is_some() { &self.act } else { &self.done };
        let logit = weights.iter().zip(&opinion.features).map(|(weight, feature)| weight * feature).sum::<f32>();
        // Among many screens, one is likely to seem right by chance.
        let only_looks = opinion.control.is_some_and(|at| is_route(&request.controls[at]));
        let is_astray = request.visited.len() >= LONG_SEARCH
            && !only_looks
            && request.steps.iter().all(|step| step.value.is_empty() && step.state.is_none());
        let caution = caution + if is_astray { CAUTION_AFTER_A_SEARCH } else { 0.0 };
        // Caution moves the threshold, and leaves alone the small odds by which offers and leads are judged.
        let cautious = logit - caution * (logit / 2.0 + 1.0).clamp(0.0, 1.0);
        let probability = f64::from(1.0 + (-cautious).exp()).recip();
        let most = match () {
            () if opinion.is_groundless => GROUNDLESS,
            () if opinion.is_capped => IN_DOUBT,
            () => 1.0,
        };
        let is_a_guess = opinion.control.is_none() && has_arrived_by_chance(request);
        (probability * most).min(if is_a_guess { NEARLY_SURE } else { 1.0 }).max(opinion.vouched)
    }

    pub fn weigh(&self, request: &DecisionRequest, opinions: Vec<Opinion>) -> Evaluation {
        let mut evaluation = Evaluation::default();
        for opinion in opinions {
            let probability = self.probability(&opinion, request);
            match opinion.control {
                Some(at) => evaluation.choices.push(Candidate {
                    target: request.controls[at].id.clone(),
                    probability,
                    fill: opinion.fill,
                }),
                None => evaluation.done = probability,
            }
        }
        let mut evaluation = evaluation.ranked();
        // A field is offered once, with its likeliest value. A list may be offered with several options.
        let mut seen = std::collections::HashSet::new();
        evaluation
            .choices
            .retain(|choice| seen.insert(choice.target.clone()) || matches!(choice.fill, Some(Fill::Option(_))));
        evaluation.choices.truncate(MAX_CHOICES);
        evaluation
    }
}
