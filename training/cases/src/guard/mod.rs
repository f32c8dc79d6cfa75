//! The command guard's data and figures.

pub mod lessons;
pub mod proposals;
mod slips;

use self::proposals::App;

/// Prints and returns the percentages of mismatches that are accepted, and of right commands that are refused.
pub fn score(apps: &[App], verbose: bool) -> (f64, f64) {
    let proposals: Vec<_> =
        apps.iter().flat_map(|app| app.proposals.iter().map(move |proposal| (app, proposal))).collect();
    let verdicts = crate::on_every_core(&proposals, |(app, proposal)| {
        app.guard(proposal).judge(&proposal.request, &proposal.arguments)
    });
    let mut counts = [[0_u32; 2]; 2];
    for ((_, proposal), verdict) in proposals.iter().zip(verdicts) {
        counts[usize::from(proposal.is_right())][usize::from(verdict.is_ok())] += 1;
        if verbose && verdict.is_ok() != proposal.is_right() {
            let arguments = serde_json::json!(proposal.arguments);
            println!("{} | {} | {} {arguments} | {verdict:?}", proposal.kind, proposal.request, proposal.command);
        }
    }
    let [[caught, missed], [refused, accepted]] = counts;
    let (mismatches, right) = (caught + missed, refused + accepted);
    println!("accepted {missed} of {mismatches} mismatches, and refused {refused} of {right} right ones");
    (100.0 * f64::from(missed) / f64::from(mismatches), 100.0 * f64::from(refused) / f64::from(right))
}
