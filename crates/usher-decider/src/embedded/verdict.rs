//! Joins the parts: the first that is not done decides, and "done" needs them all.

use usher_core::{DecisionRequest, Fill, Mode};

use super::{
    analysis::{Analysis, Reading},
    ranker::Ranker,
    recipes::{self, Next},
};
use crate::{DeciderError, Evaluation, language::narrowed};

const MAX_CHOICES: usize = 20;

pub(super) struct Ranked {
    /// The index of the control.
    pub control: usize,
    pub probability: f64,
    pub fill: Option<Fill>,
    pub is_vouched_for: bool,
}

/// The ranker's opinion.
pub(super) struct Verdict {
    /// The likeliest first.
    pub choices: Vec<Ranked>,
    pub done: f64,
    /// The index of the control that best shows a part to be done. `None` for the view, or a step that was taken.
    pub proof: Option<usize>,
    /// The user's picks or a recipe have seen to every part.
    pub is_vouched_done: bool,
    /// The words of the first part that is not done.
    pub part: String,
}

pub(super) enum Weighed {
    Ranked(Verdict),
    /// A recipe has left no doubt.
    Settled(Evaluation),
}

/// The probability of one control, and the reading that gave the most of it.
#[derive(Clone, Default)]
struct Tally<'a> {
    probability: f64,
    strongest: Option<(f64, &'a Reading)>,
}

pub(super) fn weigh(request: &DecisionRequest, analysis: &Analysis, ranker: &Ranker) -> Result<Weighed, DeciderError> {
    let refusal = || Ok(Weighed::Settled(Evaluation::default()));
    let mut tallies = vec![Tally::default(); request.controls.len()];
    // For each network: that the parts so far need no action, that they are done or idle, and that all are idle.
    let mut chains: Vec<[f64; 3]> = Vec::new();
    let mut calibration = Vec::new();
    // The words of the goal that recipes have seen to.
    let mut served = 0..0;
    let (mut open_part, mut is_vouched_done) = (None, true);
    let mut proof = (0.0, None);
    for part in analysis.parts.iter().filter(|part| !part.items.is_empty()) {
        if served.contains(&part.span.start) {
            continue;
        }
        let is_next = chains.iter().all(|chain| chain[0] > 0.8);
        match recipes::next_step(request, part) {
            Some(Next::Take(choice, part)) if is_next => {
                return Ok(Weighed::Settled(Evaluation { choices: vec![choice], part, ..Evaluation::default() }));
            }
            Some(Next::Refuse) if is_next => return refusal(),
            // What is left of a part would be lost.
            Some(Next::Done { end })
                if analysis.parts.iter().any(|part| part.span.start < end && end < part.span.end) =>
            {
                return refusal();
            }
            Some(Next::Done { end }) => {
                chains.iter_mut().for_each(|chain| chain[2] = 0.0);
                served = part.span.start..end;
                continue;
            }
            _ => {}
        }
        let beliefs;
        (beliefs, calibration) = ranker.believe(part)?;
        chains.resize(beliefs.len(), [1.0; 3]);
        for (at, item) in part.items.iter().enumerate().filter(|(_, item)| item.may_act) {
            let Some(tally) = item.control.map(|control| &mut tallies[analysis.equivalents[control]]) else { continue };
            let probability =
                beliefs.iter().zip(&chains).map(|(belief, chain)| chain[0] * belief.acts[at]).sum::<f64>()
                    / beliefs.len() as f64;
            tally.probability += probability;
            if tally.strongest.is_none_or(|strongest| probability > strongest.0) {
                tally.strongest = Some((probability, item));
            }
        }
        for (at, item) in part.items.iter().enumerate() {
            let weight: f64 = beliefs.iter().map(|belief| belief.proofs[at]).sum();
            proof = if weight > proof.0 { (weight, item.control) } else { proof };
        }
        is_vouched_done &= part.items.iter().any(|item| item.is_vouched_for && item.shows_done);
        for (belief, [open, settled, idle]) in beliefs.iter().zip(&mut chains) {
            let passed = if part.skipping.unmatched {
                1.0 - belief.acts.iter().sum::<f64>()
            } else {
                belief.done() + belief.idle
            };
            let harmless = if part.skipping.to_finish { belief.idle } else { 0.0 };
            (*open, *settled, *idle) = (*open * passed, *settled * (belief.done() + harmless), *idle * harmless);
        }
        open_part = open_part.or(chains.iter().any(|chain| chain[0] < 0.5).then_some(part));
    }
    let [for_acts, for_done] = calibration[..] else {
        let done = f64::from(!served.is_empty() && request.mode == Mode::Task);
        let nothing = Verdict { choices: Vec::new(), done, proof: None, is_vouched_done: false, part: String::new() };
        return Ok(if served.is_empty() {
            Weighed::Ranked(nothing)
        } else {
            Weighed::Settled(Evaluation { done, ..Evaluation::default() })
        });
    };
    let done = chains.iter().map(|[_, settled, idle]| settled - idle).sum::<f64>() / chains.len() as f64;
    let mut tallies: Vec<(usize, Tally<'_>)> = tallies.into_iter().enumerate().collect();
    tallies.sort_by(|a, b| b.1.probability.total_cmp(&a.1.probability));
    let choice = |(control, tally): &(usize, Tally<'_>)| {
        let (_, item) = tally.strongest?;
        let probability = calibrated(tally.probability, for_acts);
        Some(Ranked {
            control: *control,
            probability,
            fill: item.fill.clone().map(|fill| narrowed(fill, &request.controls[*control])),
            is_vouched_for: item.is_vouched_for,
        })
    };
    Ok(Weighed::Ranked(Verdict {
        choices: tallies.iter().take(MAX_CHOICES).filter_map(choice).collect(),
        done: if request.mode == Mode::Task { calibrated(done, for_done) } else { 0.0 },
        proof: proof.1,
        is_vouched_done,
        part: open_part.map(|part| part.text.clone()).unwrap_or_default(),
    }))
}

/// Divides the odds, which keeps the order and moves the threshold to where few answers are wrong.
fn calibrated(probability: f64, divisor: f32) -> f64 {
    let probability = probability.clamp(0.0, 1.0);
    probability / (probability + (1.0 - probability) * f64::from(divisor))
}
