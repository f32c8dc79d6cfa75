//! The reader and the checker in Rust agree with those that were trained in Python, which wrote each `parity.jsonl`.

use std::collections::HashMap;

use serde::Deserialize;
use usher_core::{DecisionRequest, Fill};
use usher_decider::{EmbeddedEvaluator, ModelSource};

#[derive(Deserialize)]
struct Expected {
    request: DecisionRequest,
    /// The probability of acting on each likely control.
    acts: HashMap<String, f32>,
    /// The words for each likely field, where Python is sure of them.
    values: HashMap<String, String>,
    done: f32,
}

#[tokio::test]
async fn rust_and_python_read_alike() {
    let evaluator = EmbeddedEvaluator::load(&ModelSource::default()).await.unwrap();
    let mut gaps = Vec::new();
    for line in include_str!("../../reader/parity.jsonl").lines() {
        let Expected { request, acts, values, done } = serde_json::from_str(line).unwrap();
        let (read, controls) = (evaluator.read(&request).unwrap(), &request.controls);
        let of =
            |id: &String| read.guesses.iter().filter(|guess| controls[guess.control].id == *id).collect::<Vec<_>>();
        let gap = |(id, rank): (&String, &f32)| (of(id).iter().map(|guess| guess.rank).sum::<f32>() - rank).abs();
        gaps.push(acts.iter().map(gap).fold((read.done - done).abs(), f32::max));
        for (id, words) in &values {
            let range = of(id)[0].value.clone().and_then(|span| span.range);
            assert_eq!(range.map(|range| &request.goal[range]), Some(words.as_str()), "{}", request.goal);
        }
    }
    gaps.sort_by(f32::total_cmp);
    // Rust multiplies in eight bits, which moves a close call a long way. ONNX Runtime does the same with this file.
    assert!(gaps.len() >= 40 && gaps[gaps.len() / 2] < 0.03 && gaps[gaps.len() * 4 / 5] < 0.1, "{gaps:.2?}");
}

#[derive(Deserialize)]
struct Checked {
    request: DecisionRequest,
    /// For the first control.
    at: usize,
    value: Option<String>,
    deed: String,
    verdict: f32,
}

#[tokio::test]
async fn rust_and_python_check_alike() {
    let evaluator = EmbeddedEvaluator::load(&ModelSource::default()).await.unwrap();
    for line in include_str!("../../checker/parity.jsonl").lines() {
        let Checked { request, at, value, deed, verdict } = serde_json::from_str(line).unwrap();
        let (in_words, logit) = evaluator.check(&request, at, value.map(Fill::Span).as_ref()).unwrap();
        assert_eq!(in_words, deed);
        assert!((logit - verdict).abs() < 0.02, "{deed}: {logit} against {verdict}");
    }
}
