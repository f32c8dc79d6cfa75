//! Joins the reader's opinion with the ranker's, and both with the checker's. `training/reader/pair.py` learns how far to trust each.

use serde::Deserialize;
use usher_core::{Candidate, DecisionRequest, Fill};

use super::{
    doubts::Doubt,
    opinions::{LONG_SEARCH, Opinion},
};
use crate::{
    Evaluation,
    language::{has_arrived_by_chance, has_made_its_change, is_an_unspoken_deed, is_route, words},
    leads::control,
};

const MAX_CHOICES: usize = 20;
/// The most that is given to what the user should be asked about first.
const IN_DOUBT: f64 = 0.4;
/// The most that is given to an action that no rule has looked at, or a "done" on a screen that may well be the right one.
const NEARLY_SURE: f64 = 0.65;
/// The most that is given to what the run has no grounds for, which must not keep it from looking further.
const GROUNDLESS: f64 = 0.11;
/// After a long search, an action or a "done" needs odds that are higher by this logit.
const CAUTION_AFTER_A_SEARCH: f32 = 1.0;
/// So does one of a row's deeds that is asked for in other words, since its neighbour may do the opposite.
const CAUTION_AMONG_DEEDS: f32 = 1.0;
/// Caution sets in at this logit, and at this rate.
const SMALL_ODDS: f32 = -2.0;
const CAUTION_PER_LOGIT: f32 = 0.42;
/// "Done" is calibrated on steps that may have been wrong, and a run's own were surely chosen. From here on it may be raised.
const MAY_BE_DONE: f64 = 0.2;
/// No action may have more than this share of its probability.
const NO_RIVAL_SHARE: f64 = 0.15;
/// What it is raised to.
const NOTHING_LEFT: f64 = 0.75;

pub(super) struct Pair {
    judges: Judges,
    /// For an answer that the checker has read.
    reviewed: Judges,
}

#[derive(Deserialize)]
struct Judges {
    act: Judge,
    done: Judge,
}

#[derive(Deserialize)]
struct Judge {
    weights: Vec<f32>,
    /// Taken off every logit, so that few answers above the threshold are wrong.
    caution: f32,
}

impl Judges {
    fn of(&self, opinion: &Opinion) -> &Judge {
        if opinion.control.is_some() { &self.act } else { &self.done }
    }
}

impl Judge {
    fn logit(&self, features: &[f32]) -> f32 {
        self.weights.iter().zip(features).map(|(weight, feature)| weight * feature).sum()
    }
}

impl Pair {
    pub fn load() -> Result<Self, serde_json::Error> {
        Ok(Self {
            judges: serde_json::from_str(usher_reader::PAIR)?,
            reviewed: serde_json::from_str(usher_checker::TRUST)?,
        })
    }

    /// Gives each opinion its logit.
    pub fn join(&self, opinions: &mut [Opinion]) {
        opinions.iter_mut().for_each(|opinion| opinion.logit = self.judges.of(opinion).logit(&opinion.features));
    }

    /// The checker's, if it has read the opinion, and otherwise the pair's.
    fn logit_and_caution(&self, opinion: &Opinion, request: &DecisionRequest) -> (f32, f32) {
        let pairs = (opinion.logit, self.judges.of(opinion).caution);
        let Some(review) = &opinion.review else { return pairs };
        let judge = self.reviewed.of(opinion);
        let checkers = (judge.logit(review), judge.caution);
        // It sees only the names of a run's steps, which can show that something is left, but not that nothing is.
        let ends_a_run = opinion.control.is_none() && !request.history.is_empty();
        let raises_it = checkers.0 - checkers.1 > pairs.0 - pairs.1;
        if (raises_it && ends_a_run) || (!raises_it && opinion.is_seconded) { pairs } else { checkers }
    }

    fn probability(&self, opinion: &Opinion, request: &DecisionRequest) -> f64 {
        let only_looks = opinion.control.is_some_and(|at| is_route(&request.controls[at]));
        let (logit, caution) = self.logit_and_caution(opinion, request);
        // Among many screens, one is likely to seem right by chance.
        let is_astray = request.visited.len() >= LONG_SEARCH
            && !only_looks
            && request.steps.iter().all(|step| step.value.is_empty() && step.state.is_none());
        let caution = caution + if is_astray { CAUTION_AFTER_A_SEARCH } else { 0.0 };
        let is_a_guessed_deed =
            logit > 0.0 && opinion.control.is_some_and(|at| is_an_unspoken_deed(&request.controls[at], request));
        let caution = caution + if is_a_guessed_deed { CAUTION_AMONG_DEEDS } else { 0.0 };
        // Caution moves the threshold, and leaves alone the small odds by which offers and leads are judged.
        let cautious = logit - (CAUTION_PER_LOGIT * (logit - SMALL_ODDS)).clamp(0.0, caution);
        let probability = f64::from(1.0 + (-cautious).exp()).recip();
        let most = match opinion.doubt {
            Doubt::None => 1.0,
            Doubt::Unsure | Doubt::NotNow => IN_DOUBT,
            Doubt::Groundless => GROUNDLESS,
        };
        let is_a_guess = opinion.is_unchecked || (opinion.control.is_none() && has_arrived_by_chance(request));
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
        if has_nothing_left(request, &evaluation) {
            evaluation.done = evaluation.done.max(NOTHING_LEFT);
        }
        evaluation
    }
}

/// Whether the run has made the one change that was asked for, and no other action comes near its "done".
fn has_nothing_left(request: &DecisionRequest, Evaluation { choices, done, .. }: &Evaluation) -> bool {
    let Some(last) = request.steps.last().map(|last| &last.control) else { return false };
    // The field's like in other rows is no next step, where the goal names its own row.
    let row = words(last.within.last().map_or("", String::as_str));
    let names_its_row = words(&request.goal)
        .iter()
        .any(|word| word.is_proper(&request.goal) && row.first().is_some_and(|first| first.text == word.text));
    let is_a_rival = |choice: &Candidate| {
        let is_its_like = names_its_row && control(request, choice).is_some_and(|next| next.label() == last.name);
        choice.probability > done * if is_its_like { 1.0 } else { NO_RIVAL_SHARE }
    };
    *done >= MAY_BE_DONE && !choices.iter().any(is_a_rival) && has_made_its_change(request)
}
