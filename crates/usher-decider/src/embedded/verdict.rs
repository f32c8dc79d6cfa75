//! Joins the parts: the first that is not done decides, and "done" needs them all.

use usher_core::{Candidate, DecisionRequest, Mode};

use super::{
    analysis::{Analysis, Reading},
    ranker::Ranker,
    recipes::{self, Next},
    tongue::Tongue,
};
use crate::{DeciderError, Evaluation};

const MODEL_NAME: &str = "usher-embedded-1 (all-MiniLM-L6-v2)";
const MAX_CHOICES: usize = 20;
/// The most that is given to what the user should be asked about first.
const IN_DOUBT: f64 = 0.4;

/// The probability of one control, and the reading that gave the most of it.
#[derive(Clone, Default)]
struct Tally<'a> {
    probability: f64,
    strongest: Option<(f64, &'a str, &'a Reading)>,
}

pub(super) fn weigh(
    request: &DecisionRequest,
    analysis: &Analysis,
    ranker: &Ranker,
) -> Result<Evaluation, DeciderError> {
    let evaluation = Evaluation {
        model: MODEL_NAME.to_owned(),
        is_foreign: analysis.tongue == Tongue::Foreign,
        ..Evaluation::default()
    };
    let mut tallies = vec![Tally::default(); request.controls.len()];
    // For each network: that the parts so far need no action, that they are done or idle, and that all are idle.
    let mut chains: Vec<[f64; 3]> = Vec::new();
    let mut calibration = Vec::new();
    // The words of the goal that recipes have seen to.
    let mut served = 0..0;
    for part in analysis.parts.iter().filter(|part| !part.items.is_empty()) {
        if served.contains(&part.span.start) {
            continue;
        }
        let is_next = chains.iter().all(|chain| chain[0] > 0.8);
        match recipes::next_step(request, part) {
            Some(Next::Take(choice, part)) if is_next => {
                return Ok(Evaluation { choices: vec![choice], part, ..evaluation });
            }
            Some(Next::Refuse) if is_next => return Ok(evaluation),
            // What is left of a part would be lost.
            Some(Next::Done { end })
                if analysis.parts.iter().any(|part| part.span.start < end && end < part.span.end) =>
            {
                return Ok(evaluation);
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
                tally.strongest = Some((probability, &part.text, item));
            }
        }
        for (belief, [open, settled, idle]) in beliefs.iter().zip(&mut chains) {
            let passed =
                if part.skipping.unmatched { 1.0 - belief.acts.iter().sum::<f64>() } else { belief.done + belief.idle };
            let harmless = if part.skipping.to_finish { belief.idle } else { 0.0 };
            (*open, *settled, *idle) = (*open * passed, *settled * (belief.done + harmless), *idle * harmless);
        }
    }
    let [for_acts, for_done] = calibration[..] else {
        return Ok(Evaluation { done: f64::from(!served.is_empty() && request.mode == Mode::Task), ..evaluation });
    };
    let limit = |is_doubtful| if is_doubtful || analysis.tongue == Tongue::Unclear { IN_DOUBT } else { 1.0 };
    let done = chains.iter().map(|[_, settled, idle]| settled - idle).sum::<f64>() / chains.len() as f64;
    tallies.sort_by(|a, b| b.probability.total_cmp(&a.probability));
    let choice = |tally: &Tally<'_>| {
        let (_, _, item) = tally.strongest?;
        Some(Candidate {
            target: request.controls[item.control?].id.clone(),
            probability: calibrated(tally.probability, for_acts).min(if item.is_vouched_for {
                1.0
            } else {
                limit(item.is_doubtful)
            }),
            fill: item.fill.clone(),
        })
    };
    Ok(Evaluation {
        choices: tallies.iter().take(MAX_CHOICES).filter_map(choice).collect(),
        done: if request.mode == Mode::Task {
            calibrated(done, for_done).min(if request.steps.is_empty() { limit(false) } else { 1.0 })
        } else {
            0.0
        },
        part: tallies.first().and_then(|tally| tally.strongest).map(|(_, text, _)| text.to_owned()).unwrap_or_default(),
        ..evaluation
    })
}

/// Divides the odds, which keeps the order and moves the threshold to where few answers are wrong.
fn calibrated(probability: f64, divisor: f32) -> f64 {
    let probability = probability.clamp(0.0, 1.0);
    probability / (probability + (1.0 - probability) * f64::from(divisor))
}
