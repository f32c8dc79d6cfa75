//! Writes proposed commands as the checker reads them.

use fastrand::Rng;
use serde_json::{Value, json};

use super::{
    proposals::{App, Proposal},
    slips,
};

/// Mismatches that are made from a right proposal.
fn slips_of(app: &App, right: &Proposal, chance: &mut Rng) -> Vec<Proposal> {
    let mut wrong = slips::wrong_values(app, right, chance);
    wrong.extend(slips::other_commands(app, right, chance).into_iter().take(2));
    wrong.extend(slips::incomplete(app, right, chance).into_iter().chain(slips::held_back(right, chance)));
    wrong
}

/// A line for each proposal. Its statement is null where code refuses it.
pub fn lines(app: &App) -> Vec<Value> {
    let mut chance = Rng::with_seed(1);
    let stated =
        |proposal: &Proposal| app.guard(proposal).statement(&proposal.request, &json!(proposal.arguments)).ok();
    let line = |proposal: &Proposal| {
        let (statement, is_right) = (stated(proposal), proposal.is_right());
        let slips = if is_right { slips_of(app, proposal, &mut chance) } else { Vec::new() };
        let slips: Vec<_> = slips.iter().filter_map(stated).filter(|slip| Some(slip) != statement.as_ref()).collect();
        json!({ "statement": statement, "isRight": is_right, "slips": slips })
    };
    app.proposals.iter().map(line).collect()
}
