//! Scores the embedded decider on labelled cases.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use futures::{StreamExt, TryStreamExt, stream};
use usher_core::{Decision, Fill, Outcome};
use usher_decider::Decider;

use crate::labels::{Case, Expected};

impl Expected {
    pub fn accepts(&self, target: &str, fill: Option<&Fill>) -> bool {
        let is_value = |expected: &String| fill.and_then(Fill::text) == Some(expected);
        self.targets.iter().any(|expected| expected == target)
            && self.value.as_ref().or(self.values.get(target)).is_none_or(is_value)
    }
}

/// Counts of all cases, right ones, wrong ones, and those that were right or offered.
#[derive(Default)]
struct Tally([usize; 4]);

const ALL: (u8, &str) = (2, "all");

/// In percent.
pub struct Shares {
    pub right: f64,
    pub wrong: f64,
    pub reached: f64,
}

impl Tally {
    fn shares(&self) -> Shares {
        let [_, right, wrong, reached] = self.0.map(|count| 100.0 * count as f64 / self.0[0] as f64);
        Shares { right, wrong, reached }
    }
}

pub async fn score(decider: &Decider, cases: &[Case], verbose: bool) -> Result<Shares> {
    let decisions: Vec<Decision> =
        stream::iter(cases).map(|case| decider.decide(case.request.clone())).buffered(4).try_collect().await?;
    let mut tallies: BTreeMap<(u8, &str), Tally> = BTreeMap::new();
    for (Case { id, app, kind, request, expect }, decision) in cases.iter().zip(&decisions) {
        let is_right = decision.outcome == expect.outcome
            && decision.target.as_ref().is_none_or(|target| expect.accepts(target, decision.fill.as_ref()));
        let is_wrong = !is_right && decision.outcome != Outcome::Abstained;
        let is_reached =
            is_right || decision.candidates.iter().any(|offer| expect.accepts(&offer.target, offer.fill.as_ref()));
        for key in [(0, kind.as_str()), (1, app.as_str()), ALL] {
            let counts = &mut tallies.entry(key).or_default().0;
            counts
                .iter_mut()
                .zip([true, is_right, is_wrong, is_reached])
                .for_each(|(count, holds)| *count += usize::from(holds));
        }
        if verbose && !is_right {
            let name = |id: &String| {
                request.controls.iter().find(|control| control.id == *id).map_or("", |control| control.label())
            };
            let given: Vec<&str> =
                decision.target.iter().chain(decision.candidates.iter().map(|offer| &offer.target)).map(name).collect();
            let wanted: Vec<&str> = expect.targets.iter().map(name).collect();
            println!(
                "{id} {kind} {:?}: {:?} {given:?} {:.2}, expected {:?} {wanted:?}",
                request.goal, decision.outcome, decision.probability, expect.outcome
            );
        }
    }
    for ((_, name), tally) in &tallies {
        let (Shares { right, wrong, reached }, all) = (tally.shares(), tally.0[0]);
        println!("{name:13} right {right:5.1}%, wrong {wrong:4.1}%, right or offered {reached:5.1}% of {all}");
    }
    tallies.get(&ALL).map(Tally::shares).context("there are no cases")
}
