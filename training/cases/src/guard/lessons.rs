//! Writes what the checker is trained on.

use std::{
    fs::File,
    io::{BufWriter, Write},
    path::Path,
};

use anyhow::Result;
use fastrand::Rng;
use serde_json::json;
use usher_decider::{Answer, EmbeddedEvaluator, Inquiry, Sheets};

use super::{
    proposals::{App, Proposal},
    slips,
};

/// The questions about one proposal, or a single one.
struct Lesson {
    inquiries: Vec<Inquiry>,
    /// Whether each has a fitting answer. Otherwise at least one has not, and it is not known which.
    holds: bool,
    kind: String,
}

fn inquiries(app: &App, proposal: &Proposal) -> Vec<Inquiry> {
    app.guard(proposal).inquiries(&proposal.request, &proposal.arguments).unwrap_or_default()
}

fn answered(inquiry: Inquiry, answer: Option<Answer>, kind: &str) -> Lesson {
    let mut inquiries = vec![inquiry];
    inquiries[0].fitting = answer.map_or(inquiries[0].fitting.clone(), |answer| vec![answer]);
    Lesson { inquiries, holds: true, kind: kind.to_owned() }
}

fn as_a_whole(app: &App, proposal: &Proposal, answer: Answer, kind: &str) -> Option<Lesson> {
    Some(answered(inquiries(app, proposal).into_iter().next()?, Some(answer), kind))
}

fn from_a_right_one(app: &App, right: &Proposal, chance: &mut Rng) -> Vec<Lesson> {
    let mut known = inquiries(app, right);
    if known.is_empty() {
        return Vec::new();
    }
    let mut lessons: Vec<Lesson> = known.iter().map(|inquiry| answered(inquiry.clone(), None, "right")).collect();
    for wrong in slips::wrong_values(app, right, chance) {
        for inquiry in inquiries(app, &wrong).into_iter().skip(1) {
            if !known.iter().any(|other| other.is_like(&inquiry)) {
                known.push(inquiry.clone());
                lessons.push(answered(inquiry, Some(Answer::No), "slip"));
            }
        }
    }
    let others = slips::other_commands(app, right, chance);
    lessons.extend(others.iter().filter_map(|wrong| as_a_whole(app, wrong, Answer::Otherwise, "sibling")).take(2));
    lessons.extend(slips::incomplete(app, right, chance).and_then(|wrong| as_a_whole(app, &wrong, Answer::More, "incomplete")));
    lessons.extend(slips::held_back(right, chance).and_then(|wrong| as_a_whole(app, &wrong, Answer::NotNow, "held back")));
    lessons
}

fn as_judged(app: &App, proposal: &Proposal) -> Lesson {
    Lesson { inquiries: inquiries(app, proposal), holds: proposal.kind == "right", kind: format!("{}#{:?}", proposal.kind, app.guard(proposal).judge(&proposal.request, &proposal.arguments)) }
}

fn for_training(app: &App) -> Vec<Lesson> {
    let chance = &mut Rng::with_seed(1);
    let lessons = app.proposals.iter().flat_map(|proposal| match proposal.kind.as_str() {
        "right" => from_a_right_one(app, proposal, chance),
        "unasked" => Vec::from_iter(as_a_whole(app, proposal, Answer::NotNow, "unasked")),
        _ => vec![as_judged(app, proposal)],
    });
    lessons.collect()
}

/// Writes OUT.jsonl, with a lesson a line, and OUT.f32, with the states that its rows refer to.
pub fn write(evaluator: &EmbeddedEvaluator, apps: &[App], is_for_training: bool, out: &Path) -> Result<()> {
    let [mut lines, mut numbers] =
        [File::create(out.with_extension("jsonl"))?, File::create(out.with_extension("f32"))?].map(BufWriter::new);
    let encode = |app: &App| {
        let judged = || app.proposals.iter().map(|proposal| as_judged(app, proposal)).collect();
        let lessons: Vec<Lesson> = if is_for_training { for_training(app) } else { judged() };
        let inquiries: Vec<Inquiry> = lessons.iter().flat_map(|lesson| lesson.inquiries.clone()).collect();
        evaluator.sheets(&inquiries).map(|sheets| (lessons, sheets))
    };
    let mut offset = 0;
    for encoded in crate::on_every_core(apps, encode) {
        let (lessons, Sheets { states, sheets }) = encoded?;
        let mut sheets = sheets.into_iter();
        for Lesson { inquiries, holds, kind } in lessons {
            let sheets: Vec<_> = sheets.by_ref().take(inquiries.len()).collect();
            let fitting: Vec<_> = inquiries.iter().map(|inquiry| &inquiry.fitting).collect();
            writeln!(lines, "{}", json!({ "offset": offset, "sheets": sheets, "fitting": fitting, "holds": holds, "kind": kind }))?;
        }
        states.iter().try_for_each(|state| numbers.write_all(&state.to_le_bytes()))?;
        offset += states.len();
    }
    Ok(lines.flush().and(numbers.flush())?)
}
