//! Times the embedded decider against passes of its own base model, in one run.

use std::time::Instant;

use anyhow::{Context, Result};
use usher_core::{Control, DecisionRequest};
use usher_decider::{Decider, DeciderError, EmbeddedEvaluator};

use crate::labels::Case;

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// `count` of the real controls, from as many screens as that takes.
fn screen(cases: &[Case], count: usize) -> Vec<Control> {
    let mut screens: Vec<&Vec<Control>> = cases.iter().map(|case| &case.request.controls).collect();
    screens.dedup_by_key(|controls| controls.len());
    let renumbered = |(index, control): (usize, &Control)| Control { id: format!("c{index}"), ..control.clone() };
    screens.into_iter().flatten().cycle().take(count).enumerate().map(renumbered).collect()
}

pub async fn bench(evaluator: &EmbeddedEvaluator, decider: &Decider, cases: &[Case]) -> Result<()> {
    let goals: Vec<&str> = cases.iter().take(60).map(|case| case.request.goal.as_str()).collect();
    let mut medians = Vec::new();
    for count in [40, 200, 2000] {
        let controls = screen(cases, count);
        let (mut passes, mut cold, mut warm) = (Vec::new(), Vec::new(), Vec::new());
        for goal in &goals {
            // A request's words are never cached, so the second decision is warm in its labels alone.
            for times in [&mut cold, &mut warm] {
                times.push(decider.decide(DecisionRequest::new(*goal, controls.clone())).await?.elapsed_ms);
            }
            let start = Instant::now();
            evaluator.base_pass(goal)?;
            passes.push(start.elapsed().as_secs_f64() * 1e3);
        }
        let (first, pass, warm) = (cold[0], median(passes), median(warm));
        println!(
            "{count} controls: {warm:.1} ms warm, {:.1} passes of {pass:.1} ms; {first:.0} ms for the first decision",
            warm / pass
        );
        medians.push(warm);
    }
    println!("2000 controls take {:.1} times as long as 200", medians[2] / medians[1]);

    for callers in [50, 500] {
        let controls = screen(cases, 200);
        let calls = goals.iter().cycle().take(callers).map(|goal| async {
            let start = Instant::now();
            let result = decider.decide(DecisionRequest::new(*goal, controls.clone())).await;
            (result == Err(DeciderError::Overloaded)).then(|| start.elapsed().as_secs_f64() * 1e3)
        });
        let refusals: Vec<f64> = futures::future::join_all(calls).await.into_iter().flatten().collect();
        let status = std::fs::read_to_string("/proc/self/status").context("peak memory is read from /proc")?;
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or_default().trim();
        println!(
            "{callers} callers at once: {} refused, the slowest refusal in {:.1} ms; peak memory {peak}",
            refusals.len(),
            refusals.iter().fold(0.0_f64, |a, b| a.max(*b))
        );
    }
    Ok(())
}
