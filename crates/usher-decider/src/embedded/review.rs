//! Has the checker read the likeliest answers, and gives them the measures by which `training/checker/trust.py` moves their odds.

use itertools::Itertools;
use usher_core::{Control, DecisionRequest};

use super::{
    checker::{Checker, wording},
    opinions::Opinion,
};
use crate::language::is_route;

const MAX_REVIEWED: usize = 4;
/// An answer with a lower logit than this stays unlikely, whatever the verdict.
const HOPELESS: f32 = -4.0;
const HOPELESSLY_UNDONE: f32 = -2.0;
/// One with a higher logit, and no rival, is not worth the time.
const SETTLED: f32 = 5.0;
/// What a rival counts as at least.
const NO_RIVAL: f32 = -3.0;

/// Gives the opinions that it has read their [`review`](Opinion::review).
pub(super) fn review(checker: &Checker, request: &DecisionRequest, opinions: &mut [Opinion]) -> Result<(), String> {
    let control = |opinion: &Opinion| opinion.control.map(|at| &request.controls[at]);
    let likely = opinions.iter_mut().filter(|opinion| opinion.logit > HOPELESS);
    let likely = likely.sorted_by(|a, b| b.logit.total_cmp(&a.logit)).collect_vec();
    // The checker is not shown the map, so it would take the way to a control for a wrong turn.
    let is_mapped = |opinion: &Opinion| control(opinion).is_some_and(|link| !link.behind.is_empty());
    let is_settled = |best: &Opinion| best.is_evident() || (likely.len() == 1 && best.logit > SETTLED);
    if likely.first().is_none_or(|best| is_settled(best) || is_mapped(best)) {
        return Ok(());
    }
    let (mut actions, mut done): (Vec<_>, Vec<_>) = likely.into_iter().partition(|opinion| opinion.control.is_some());
    actions.retain(|opinion| !is_mapped(opinion));
    actions.truncate(MAX_REVIEWED);
    let done_logit = done.first().map_or(HOPELESS, |done| done.logit);
    // "Done" is as likely as the last step was the one asked for.
    let last_step = wording::last_step(request).filter(|_| done_logit > HOPELESSLY_UNDONE);
    let deeds =
        actions.iter().filter_map(|opinion| Some(wording::deed(control(opinion)?, opinion.fill.as_ref(), request)));
    let Some(mut verdicts) = checker.verdicts(&request.goal, &deeds.chain(last_step).collect_vec())? else {
        return Ok(());
    };
    let of_the_last_step = verdicts.split_off(actions.len()).pop();
    let logits = actions.iter().map(|opinion| opinion.logit).collect_vec();
    for (at, opinion) in actions.into_iter().enumerate() {
        let own_and_rivals = [logits[at], verdicts[at], best_but(&logits, Some(at)), best_but(&verdicts, Some(at))];
        let measures =
            control(opinion).map(|target| of_an_action(own_and_rivals, done_logit, target, opinion, request));
        opinion.review = measures;
    }
    if let Some((done, verdict)) = done.pop().zip(of_the_last_step) {
        done.review = Some(of_done([done_logit, verdict, best_but(&logits, None), best_but(&verdicts, None)], request));
    }
    Ok(())
}

fn best_but(logits: &[f32], own: Option<usize>) -> f32 {
    logits.iter().enumerate().filter(|(at, _)| Some(*at) != own).map(|(_, logit)| *logit).fold(NO_RIVAL, f32::max)
}

/// The pair's logit and the checker's, for the answer and then for its best rival. Where a case holds, the first two count again.
fn measures(logits @ [logit, verdict, ..]: [f32; 4], cases: [bool; 3]) -> Vec<f32> {
    let by_case = cases.into_iter().map(f32::from).flat_map(|holds| [holds, holds * logit, holds * verdict]);
    [1.0].into_iter().chain(logits).chain(by_case).collect()
}

fn of_an_action(
    logits: [f32; 4],
    done: f32,
    target: &Control,
    opinion: &Opinion,
    request: &DecisionRequest,
) -> Vec<f32> {
    let cases = [!request.history.is_empty(), is_route(target), opinion.fill.is_some()];
    // A rival counts for more, the nearer it comes.
    let [_, verdict, rival, rivals_verdict] = logits;
    let threats = [done, rival, rivals_verdict, rivals_verdict - verdict + 1.0].map(|logit| logit.exp().ln_1p());
    [measures(logits, cases), threats.to_vec()].concat()
}

fn of_done(logits: [f32; 4], request: &DecisionRequest) -> Vec<f32> {
    let ends_with = |start| request.history.last().is_some_and(|step| step.starts_with(start));
    measures(logits, [request.history.len() > 1, ends_with("Invoked button"), ends_with("Filled")])
}
