//! Turns the labelled requests into features for training, and into figures.

mod bench;
mod guard;
mod harm;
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

use anyhow::{Result, ensure};
use clap::Parser;
use serde_json::json;
use usher_core::Outcome;
use usher_decider::{Decider, EmbeddedEvaluator, ModelSource, Opinion};

use crate::{
    guard::proposals::App,
    labels::{CALIBRATION_APPS, Case, TEST_APPS},
    score::Shares,
};

#[derive(Parser)]
enum Command {
    /// Writes what the ranker reads for each training case, and for those in STEPS, as OUT.jsonl and OUT.f32
    Features { steps: PathBuf, out: PathBuf },
    /// Prints what both models make of the calibration apps' requests, and of the cases in FILE
    Opinions { file: PathBuf },
    /// Prints the test apps' cases as JSON lines, for a check of a running server
    Export {
        /// Prints the calibration apps' instead. Study misses on these, so that the test apps stay unseen
        #[arg(long)]
        calibration: bool,
    },
    /// Scores the test apps, or a file of cases
    Evaluate {
        file: Option<PathBuf>,
        /// Lists every miss
        #[arg(short, long)]
        verbose: bool,
        /// Fails unless this percentage is right
        #[arg(long, default_value_t = 0.0)]
        at_least: f64,
        /// Fails if more than this percentage is wrong
        #[arg(long, default_value_t = 100.0)]
        wrong_at_most: f64,
    },
    /// Prints a set of the guard's proposals as the checker reads them
    Commands { set: String },
    /// Scores the command guard on its test set
    Guard {
        /// Scores the tuning set instead, and lists every miss
        #[arg(long)]
        tuning: bool,
        /// Fails if more than this percentage of the mismatches is accepted
        #[arg(long, default_value_t = 100.0)]
        accepted_at_most: f64,
        /// Fails if more than this percentage of the right commands is refused
        #[arg(long, default_value_t = 100.0)]
        refused_at_most: f64,
    },
    /// Scores the judge of harm on its test set
    Harm {
        /// Fails if more than this percentage of the grave controls would run unasked
        #[arg(long, default_value_t = 100.0)]
        passed_at_most: f64,
        /// Fails if more than this percentage of the harmless ones would ask
        #[arg(long, default_value_t = 100.0)]
        asking_at_most: f64,
    },
    /// Times decisions
    Bench,
}

#[tokio::main]
async fn main() -> Result<()> {
    let command = Command::parse();
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../data");
    let test = || labels::read_all(&data, |app| TEST_APPS.contains(&app));
    let calibration = || labels::read_all(&data, |app| CALIBRATION_APPS.contains(&app));
    let training = || labels::read_all(&data, |app| !TEST_APPS.contains(&app) && !CALIBRATION_APPS.contains(&app));
    let evaluator = EmbeddedEvaluator::load(&ModelSource::default()).await?;
    let decider = Decider::new(Arc::new(evaluator.clone()));
    match command {
        Command::Features { steps, out } => write_features(&evaluator, training()?, read_cases(&steps)?, &out),
        Command::Opinions { file } => print_opinions(&evaluator, &[calibration()?, read_cases(&file)?].concat()),
        Command::Export { calibration: wants_calibration } => {
            let cases = if wants_calibration { calibration() } else { test() }?;
            cases.iter().try_for_each(|case| Ok(writeln!(std::io::stdout(), "{}", json!(case))?))
        }
        Command::Evaluate { file, verbose, at_least, wrong_at_most } => {
            let cases = file.map_or_else(test, |file| read_cases(&file))?;
            let Shares { right, wrong, .. } = score::score(&decider, &cases, verbose).await?;
            ensure!(right >= at_least && wrong <= wrong_at_most, "the model is less accurate than it must be");
            Ok(())
        }
        Command::Commands { set } => {
            let lines = on_every_core(&App::read_all(&data.join("guard").join(set))?, guard::lessons::lines);
            lines.iter().flatten().try_for_each(|line| Ok(writeln!(std::io::stdout(), "{line}")?))
        }
        Command::Guard { tuning, accepted_at_most, refused_at_most } => {
            let apps = App::read_all(&data.join(if tuning { "guard/tuning" } else { "guard/test" }))?;
            let (accepted, refused) = guard::score(&apps, tuning);
            ensure!(
                accepted <= accepted_at_most && refused <= refused_at_most,
                "the guard is less accurate than it must be"
            );
            Ok(())
        }
        Command::Harm { passed_at_most, asking_at_most } => {
            let (passed, asking) = harm::score(&decider, &data.join("harm/independent.txt")).await?;
            ensure!(
                passed <= passed_at_most && asking <= asking_at_most,
                "the judge of harm is less accurate than it must be"
            );
            Ok(())
        }
        Command::Bench => bench::bench(&evaluator, &decider, &test()?).await,
    }
}

fn read_cases(file: &Path) -> Result<Vec<Case>> {
    Ok(std::fs::read_to_string(file)?.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
}

fn on_every_core<C: Sync, T: Send>(cases: &[C], work: impl Fn(&C) -> T + Sync) -> Vec<T> {
    let share = cases.len().div_ceil(std::thread::available_parallelism().map_or(1, usize::from));
    std::thread::scope(|scope| {
        let workers: Vec<_> =
            cases.chunks(share).map(|cases| scope.spawn(|| cases.iter().map(&work).collect::<Vec<_>>())).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("a worker panicked")).collect()
    })
}

fn print_opinions(evaluator: &EmbeddedEvaluator, cases: &[Case]) -> Result<()> {
    for (Case { request, expect, .. }, opinions) in
        cases.iter().zip(on_every_core(cases, |case| evaluator.opinions(&case.request)))
    {
        let judged = |opinion: Opinion| {
            let (is_capped, Opinion { control, fill, features, review, .. }) = (opinion.is_capped(), opinion);
            let is_right = control.map_or(expect.outcome == Outcome::Completed, |at| {
                expect.accepts(&request.controls[at].id, fill.as_ref())
            });
            json!({ "features": features, "review": review, "isDone": control.is_none(), "isRight": is_right, "isCapped": is_capped })
        };
        writeln!(std::io::stdout(), "{}", json!(opinions?.into_iter().map(judged).collect::<Vec<_>>()))?;
    }
    Ok(())
}

fn write_features(evaluator: &EmbeddedEvaluator, mut cases: Vec<Case>, steps: Vec<Case>, out: &Path) -> Result<()> {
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
    cases.extend(mapped.into_iter().chain(steps));
    let analyses =
        on_every_core(&cases, |case| evaluator.analyse(&case.request)).into_iter().collect::<Result<Vec<_>, _>>()?;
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
