//! Writes proposed commands as the reader takes them, with the items that it should point at.

use fastrand::Rng;
use serde_json::{Value, json};
use usher_decider::{EmbeddedEvaluator, Sheet};

use super::{
    proposals::{App, Proposal},
    slips,
};

// The items that every sheet starts with, after the one that stands for no fault.
const REQUEST: usize = 1;
const COMMAND: usize = 2;
/// Written mismatches are rarer and subtler than those that are made here.
const WRITTEN_REPEATS: usize = 4;

struct Writer<'a> {
    evaluator: &'a EmbeddedEvaluator,
    app: &'a App,
    set: &'a str,
}

fn items(Sheet { tokens, starts }: &Sheet) -> Vec<&[i32]> {
    let ends = starts.iter().copied().skip(1).chain([tokens.ids.len()]);
    starts.iter().zip(ends).map(|(start, end)| &tokens.ids[*start..end]).collect()
}

impl Writer<'_> {
    fn sheet(&self, proposal: &Proposal) -> Option<Sheet> {
        self.evaluator.sheet(&self.app.guard(proposal), &proposal.request, &json!(proposal.arguments)).ok()
    }

    fn line(&self, Sheet { tokens, starts }: &Sheet, right: Vec<usize>) -> Value {
        let items = [&[0], &starts[..]].concat();
        json!({ "set": self.set, "ids": tokens.ids, "tags": tokens.tags, "items": items, "holds": right == [0], "right": right })
    }

    fn as_written(&self, proposal: &Proposal) -> Value {
        let Some(sheet) = self.sheet(proposal) else {
            return json!({ "set": self.set, "ids": [], "tags": [], "items": [], "holds": proposal.is_right(), "right": [] });
        };
        let right = match proposal.kind.as_str() {
            "right" => vec![0],
            "unasked" => vec![REQUEST],
            "command" => vec![COMMAND],
            _ => (COMMAND..=sheet.starts.len()).collect(),
        };
        self.line(&sheet, right)
    }

    /// Mismatches that are made from a right proposal. What is at fault in each is what differs.
    fn slips_of(&self, right: &Proposal, chance: &mut Rng) -> Vec<Value> {
        let Some(sheet) = self.sheet(right) else { return Vec::new() };
        let (app, known) = (self.app, items(&sheet));
        let mut wrong = slips::wrong_values(app, right, chance);
        wrong.extend(slips::other_commands(app, right, chance).into_iter().take(2));
        wrong.extend(slips::incomplete(app, right, chance).into_iter().chain(slips::held_back(right, chance)));
        let line = |sheet: Sheet| {
            let new = (REQUEST..).zip(items(&sheet)).filter(|(_, item)| !known.contains(item));
            let new: Vec<usize> = new.map(|(at, _)| at).collect();
            (!new.is_empty()).then(|| self.line(&sheet, if new[0] <= COMMAND { vec![new[0]] } else { new }))
        };
        wrong.iter().filter_map(|wrong| line(self.sheet(wrong)?)).collect()
    }
}

/// Only the set called `training` gets slips and repeats.
pub fn lines(evaluator: &EmbeddedEvaluator, app: &App, set: &str) -> Vec<Value> {
    let (writer, mut chance) = (Writer { evaluator, app, set }, Rng::with_seed(1));
    let of = |proposal: &Proposal| match (set, proposal.is_right()) {
        ("training", true) => [vec![writer.as_written(proposal)], writer.slips_of(proposal, &mut chance)].concat(),
        ("training", false) => vec![writer.as_written(proposal); WRITTEN_REPEATS],
        _ => vec![writer.as_written(proposal)],
    };
    app.proposals.iter().flat_map(of).collect()
}
