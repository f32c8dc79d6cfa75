//! The learned part: a few small networks that score a part's items.

use usher_inference::{Model, Tensor};

use super::analysis::PartReading;
use crate::DeciderError;

/// Added to the score of an item that the user has vouched for. It outweighs any doubt about what the words mean.
const VOUCHED_BONUS: f32 = 15.0;

/// What one network makes of one part. Everything sums to 1, with "nothing fits" left over.
pub(super) struct Belief {
    /// For each item, that acting on it is the next step.
    pub acts: Vec<f64>,
    /// For each item, that it shows the part to be done.
    pub proofs: Vec<f64>,

    /// That the part asks for nothing by itself.
    pub idle: f64,
}

impl Belief {
    /// That the part is done.
    pub fn done(&self) -> f64 {
        self.proofs.iter().sum()
    }
}

pub(super) struct Ranker(Model);

impl Ranker {
    pub fn load() -> Result<Self, String> {
        Model::load(include_bytes!("../../weights/ranker.onnx").to_vec()).map(Self)
    }

    /// Each network's belief, and the divisors that calibrate the odds of acting and of "done".
    pub fn believe(&self, part: &PartReading) -> Result<(Vec<Belief>, Vec<f32>), DeciderError> {
        let features: Vec<f32> = part.items.iter().flat_map(|item| item.features.iter().copied()).collect();
        let features = Tensor::Floats(vec![part.items.len(), features.len() / part.items.len().max(1)], features);
        let [items, rest, calibration] = self
            .0
            .run(vec![("features", features)], ["items", "rest", "calibration"])
            .map_err(DeciderError::Provider)?;
        let beliefs = items
            .chunks(2 * part.items.len().max(1))
            .zip(rest.chunks(2))
            .map(|(items, rest)| belief(part, items, rest[0], rest[1]));
        Ok((beliefs.collect(), calibration))
    }
}

/// A softmax over what the rules allow.
fn belief(part: &PartReading, scores: &[f32], nothing: f32, idle: f32) -> Belief {
    let weight =
        |score: f32, is_allowed: bool| if is_allowed { f64::from(score.clamp(-200.0, 200.0)).exp() } else { 0.0 };
    let (mut acts, mut proofs) = (Vec::new(), Vec::new());
    for (item, scores) in part.items.iter().zip(scores.chunks(2)) {
        let bonus = if item.is_vouched_for { VOUCHED_BONUS } else { 0.0 };
        acts.push(weight(scores[0] + bonus, item.may_act));
        proofs.push(weight(scores[1] + bonus, item.shows_done));
    }
    let idle = weight(idle, part.skipping.to_act);
    let total = acts.iter().chain(&proofs).sum::<f64>() + idle + weight(nothing, true);
    let shares = |weights: Vec<f64>| weights.into_iter().map(|weight| weight / total).collect();
    Belief { acts: shares(acts), proofs: shares(proofs), idle: idle / total }
}
