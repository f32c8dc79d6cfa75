//! Has the checker read the likeliest actions, and gives them the measures by which `training/checker/trust.py` moves their odds.
//!
//! It has no say in "done": it approves of a step toward the deed, such as turning a page, as it does of the deed.

use itertools::Itertools;
use usher_core::DecisionRequest;

use super::{
    checker::{Checker, wording},
    opinions::Opinion,
};
use crate::language::{is_route, says_each_word};

const MAX_REVIEWED: usize = 4;
/// An answer with a lower logit than this stays unlikely, whatever the verdict.
const HOPELESS: f32 = -4.0;
/// One with a higher logit, and no rival, is not worth the time.
const SETTLED: f32 = 5.0;
/// What a rival counts as at least.
const NO_RIVAL: f32 = -3.0;
const LUKEWARM: f32 = -1.0;

/// Gives the opinions that it has read their [`review`](Opinion::review).
pub(super) fn review(
    checker: &Checker,
    request: &DecisionRequest,
    parts: usize,
    opinions: &mut [Opinion],
) -> Result<(), String> {
    let control = |opinion: &Opinion| opinion.control.map(|at| &request.controls[at]);
    let likely = opinions.iter_mut().filter(|opinion| opinion.logit > HOPELESS);
    let likely = likely.sorted_by(|a, b| b.logit.total_cmp(&a.logit)).collect_vec();
    // The checker is not shown the map, so it would take the way to a control for a wrong turn. Nor can it read what has no name.
    let is_unreadable = |opinion: &Opinion| {
        control(opinion).is_some_and(|target| !target.behind.is_empty() || target.label().is_empty())
    };
    let is_settled = |best: &Opinion| best.is_evident() || (likely.len() == 1 && best.logit > SETTLED);
    if likely.first().is_none_or(|best| is_settled(best) || is_unreadable(best)) {
        return Ok(());
    }
    let done = likely.iter().find(|opinion| opinion.control.is_none()).map_or(HOPELESS, |done| done.logit);
    let actions = likely.into_iter().filter(|opinion| !is_unreadable(opinion));
    let actions = actions.filter_map(|opinion| Some((control(opinion)?, opinion))).take(MAX_REVIEWED).collect_vec();
    let deeds = actions.iter().map(|(target, opinion)| wording::deed(target, opinion.fill.as_ref(), request));
    let Some(verdicts) = checker.verdicts(&request.goal, &deeds.collect_vec())? else { return Ok(()) };
    let logits = actions.iter().map(|(_, opinion)| opinion.logit).collect_vec();
    for (at, (target, opinion)) in actions.into_iter().enumerate() {
        let best_other = |all: &[f32]| all[..at].iter().chain(&all[at + 1..]).copied().fold(NO_RIVAL, f32::max);
        let (logit, verdict, rival, rivals_verdict) =
            (logits[at], verdicts[at], best_other(&logits), best_other(&verdicts));
        // Two models and the label's own words agree, which a lukewarm verdict does not undo. The checker undervalues
        // any part but the first, and the opening of a list.
        let is_undervalued = parts > 1 || (target.role == "combobox" && is_route(target));
        opinion.is_seconded = (verdict > LUKEWARM || is_undervalued) && says_each_word(&request.goal, target);
        // Both count for more or less once a run is under way, on the way to a control, and for a value.
        let cases = [!request.history.is_empty(), is_route(target), opinion.fill.is_some()].map(f32::from);
        let by_case = cases.into_iter().flat_map(|holds| [holds, holds * logit, holds * verdict]);
        // A rival counts for more, the nearer it comes.
        let threats = [done, rival, rivals_verdict, rivals_verdict - verdict + 1.0].map(|logit| logit.exp().ln_1p());
        opinion.review =
            Some([1.0, logit, verdict, rival, rivals_verdict].into_iter().chain(by_case).chain(threats).collect());
    }
    Ok(())
}
