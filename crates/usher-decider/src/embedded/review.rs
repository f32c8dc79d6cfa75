//! Has the checker read the likeliest answers, and gives them the measures by which `training/checker/trust.py` moves their odds.

use itertools::Itertools;
use usher_core::DecisionRequest;

use super::{
    checker::{Checker, wording},
    opinions::Opinion,
};
use crate::language::{is_route, says_each_word};

const MAX_REVIEWED: usize = 6;
/// An answer with a lower logit than this stays unlikely, whatever the verdict.
const HOPELESS: f32 = -5.0;
/// One with a higher logit, and no rival, is not worth the time.
const SETTLED: f32 = 5.0;
/// What a rival counts as at least.
const NO_RIVAL: f32 = -3.0;

/// Gives the opinions that it has read their [`review`](Opinion::review). `proof` is the ranker's, for "done".
pub(super) fn review(
    checker: &Checker,
    request: &DecisionRequest,
    proof: Option<usize>,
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
    let read = likely.into_iter().filter(|opinion| !is_unreadable(opinion)).take(MAX_REVIEWED).collect_vec();
    let deeds = read.iter().map(|opinion| match control(opinion) {
        Some(target) => wording::deed(target, opinion.fill.as_ref(), request),
        None if request.history.is_empty() => wording::accomplished(proof.map(|at| &request.controls[at]), request),
        None => wording::stop(request),
    });
    let Some(verdicts) = checker.verdicts(&request.goal, &deeds.collect_vec())? else { return Ok(()) };
    let logits = read.iter().map(|opinion| opinion.logit).collect_vec();
    for (at, opinion) in read.into_iter().enumerate() {
        // One state shows no more than one part to be done.
        if opinion.control.is_none() && request.history.is_empty() && parts > 1 {
            continue;
        }
        let best_other = |all: &[f32]| all[..at].iter().chain(&all[at + 1..]).copied().fold(NO_RIVAL, f32::max);
        let (logit, verdict, rival, rivals_verdict) =
            (logits[at], verdicts[at], best_other(&logits), best_other(&verdicts));
        // Both count for more or less once a run is under way, on the way to a control, for a value, and for a label that is said.
        let target = control(opinion);
        let is_said = target.is_some_and(|target| says_each_word(&request.goal, target));
        // The checker undervalues a deed that serves only one of several parts.
        opinion.is_seconded = is_said && parts > 1;
        let cases = [!request.history.is_empty(), target.is_some_and(is_route), opinion.fill.is_some(), is_said];
        let by_case = cases.map(f32::from).into_iter().flat_map(|holds| [holds, holds * logit, holds * verdict]);
        // A rival counts for more, the nearer it comes.
        let threats = [rival, rivals_verdict, rivals_verdict - verdict + 1.0].map(|logit| logit.exp().ln_1p());
        opinion.review =
            Some([1.0, logit, verdict, rival, rivals_verdict].into_iter().chain(by_case).chain(threats).collect());
    }
    Ok(())
}
