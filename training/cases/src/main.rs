//! Turns the labelled requests into features for training, and into figures.

mod bench;
mod labels;
mod mapped;
mod score;
mod templated;

use std::{
    fs::File,
    io::{BufWriter, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Result;
use clap::Parser;
use serde_json::json;
use usher_decider::{Decider, EmbeddedEvaluator, ModelSource};

use crate::labels::{Case, TEST_APPS};

#[derive(Parser)]
enum Command {
    /// Writes what the ranker reads for each training case, as OUT.jsonl and OUT.f32
    Features { out: PathBuf },
    /// Prints the test apps' cases as JSON lines, for a check of a running server
    Export,
    /// Scores the test apps, or a file of cases
    Evaluate {
        file: Option<PathBuf>,
        /// Lists every miss
        #[arg(short, long)]
        verbose: bool,
    },
    /// Times decisions
    Bench,
}

#[tokio::main]
async fn main() -> Result<()> {
    let command = Command::parse();
    let all = labels::read_all(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../data"))?;
    let (test, training): (Vec<Case>, Vec<Case>) =
        all.into_iter().partition(|case| TEST_APPS.contains(&case.app.as_str()));
    let evaluator = EmbeddedEvaluator::load(&ModelSource::default()).await?;
    let decider = Decider::new(Arc::new(evaluator.clone()));
    match command {
        Command::Features { out } => write_features(&evaluator, training, &out),
        Command::Export => test.iter().try_for_each(|case| Ok(writeln!(std::io::stdout(), "{}", json!(case))?)),
        Command::Evaluate { file: None, verbose } => score::score(&decider, &test, verbose).await,
        Command::Evaluate { file: Some(file), verbose } => {
            let cases =
                std::fs::read_to_string(file)?.lines().map(serde_json::from_str).collect::<Result<Vec<Case>, _>>()?;
            score::score(&decider, &cases, verbose).await
        }
        Command::Bench => {
            drop(training);
            bench::bench(&evaluator, &decider, &test).await
        }
    }
}

fn write_features(evaluator: &EmbeddedEvaluator, mut cases: Vec<Case>, out: &Path) -> Result<()> {
    let mut chance = fastrand::Rng::with_seed(1);
    let screens = cases.chunk_by(|a, b| {
        a.request.context == b.request.context && a.request.controls.len() == b.request.controls.len()
    });
    let templated: Vec<Case> = screens.flat_map(|cases| templated::templated(&cases[0], &mut chance)).collect();
    cases.extend(templated);
    let elsewhere = |at: usize| {
        (60..cases.len()).map(|step| &cases[(at + step) % cases.len()]).find(|other| other.app == cases[at].app)
    };
    let mapped: Vec<Case> =
        (0..cases.len()).filter_map(|at| mapped::with_a_map(&cases[at], &elsewhere(at)?.request.controls)).collect();
    cases.extend(mapped);
    let analyses = std::thread::scope(|scope| {
        let share = cases.len().div_ceil(std::thread::available_parallelism().map_or(1, usize::from));
        let workers: Vec<_> = cases
            .chunks(share)
            .map(|cases| scope.spawn(|| cases.iter().map(|case| evaluator.analyse(&case.request)).collect::<Vec<_>>()))
            .collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("a worker panicked")).collect::<Result<Vec<_>, _>>()
    })?;
    let [mut lines, mut numbers] =
        [File::create(out.with_extension("jsonl"))?, File::create(out.with_extension("f32"))?].map(BufWriter::new);
    for (case, mut analysis) in cases.iter().zip(analyses) {
        let mut right = Vec::new();
        for item in analysis.parts.iter_mut().flat_map(|part| &mut part.items) {
            std::mem::take(&mut item.features)
                .iter()
                .try_for_each(|feature| numbers.write_all(&feature.to_le_bytes()))?;
            right
                .push(item.control.is_some_and(|control| {
                    case.expect.accepts(&case.request.controls[control].id, item.fill.as_ref())
                }));
        }
        writeln!(lines, "{}", json!({ "case": case, "analysis": analysis, "right": right }))?;
    }
    Ok(lines.flush().and(numbers.flush())?)
}
