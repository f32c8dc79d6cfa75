//! What an abstention still tells the loop: what to offer, where to look, and what to ask the user for.

use usher_core::{
    Action, Candidate, Control, Decision, DecisionRequest, MAX_CANDIDATES,
    consequence::{creates, opens},
};

use crate::{
    Evaluation,
    language::{
        field_left_open, first_name_in, fits_another_row, is_out_of_sight, is_route, opens_a_strange_form,
        says_its_label, starts_with_action,
    },
};

/// When the best choice is less likely than this, the request is taken to be impossible and nothing is offered.
const MIN_BEST_OFFER: f64 = 0.004;
/// The least share of the best choice's probability that another needs in order to be offered.
const MIN_OFFER_SHARE: f64 = 0.001;
/// A route this likely is worth a look, since looking changes nothing. What the map knows of has had its say already.
const MIN_TO_EXPLORE: f64 = 0.015;
const MIN_TO_EXPLORE_MAPPED: f64 = 0.2;
/// A control this likely keeps the run here, unless a route is likelier still.
const MIN_TO_STAY: f64 = 0.12;
const MIN_TO_ASK: f64 = 0.15;

pub(crate) fn control<'a>(request: &'a DecisionRequest, choice: &Candidate) -> Option<&'a Control> {
    request.controls.iter().find(|control| control.id == choice.target)
}

/// Whether it is a field that the request gives no value for.
pub(crate) fn lacks_a_value(request: &DecisionRequest, choice: &Candidate) -> bool {
    let takes_one = control(request, choice).is_some_and(|control| control.editable);
    takes_one && request.can_fill && request.action == Action::Click && choice.fill.is_none()
}

/// `evaluation` has the likeliest choice first.
pub(crate) fn abstain(request: &DecisionRequest, evaluation: &Evaluation) -> Decision {
    let best = evaluation.choices.first();
    let odds = best.map_or(0.0, |best| best.probability);
    // After one row's "Delete", another's is no way to go on.
    let is_a_repeat = |choice: &Candidate| {
        let is_taken = |label| request.steps.iter().any(|step| step.control.name == label);
        choice.probability < evaluation.done
            && control(request, choice).is_some_and(|control| is_taken(control.label()))
    };
    let is_worth_offering = |choice: &&Candidate| {
        odds >= MIN_BEST_OFFER && choice.probability >= odds * MIN_OFFER_SHARE && !is_a_repeat(choice)
    };
    let seek = sought(request, evaluation);
    let needs_asking =
        |best: &&Candidate| odds >= MIN_TO_ASK.max(evaluation.done) && seek.is_none() && lacks_a_value(request, best);
    Decision {
        probability: evaluation.best_probability(),
        candidates: evaluation.choices.iter().filter(is_worth_offering).take(MAX_CANDIDATES).cloned().collect(),
        explore: named_route(request, evaluation).map(|route| route.id.clone()).or_else(|| lead(request, evaluation)),
        seek: seek.unwrap_or_default().to_owned(),
        ask: field_left_open(request)
            .map(|field| &field.id)
            .or(best.filter(needs_asking).map(|field| &field.target))
            .cloned(),
        ..Decision::default()
    }
}

/// The words that name the record which the goal is about.
pub(crate) fn subject<'a>(request: &'a DecisionRequest, evaluation: &'a Evaluation) -> &'a str {
    let (read, name) = (evaluation.subject.as_str(), first_name_in(&request.goal));
    // "Customer" in "delete the customer Ann" is only the kind of record.
    let is_a_kind =
        !name.is_empty() && !read.contains(char::is_uppercase) && request.goal.contains(&format!("{read} {name}"));
    if read.is_empty() || is_a_kind { name } else { read }
}

fn sought<'a>(request: &'a DecisionRequest, evaluation: &'a Evaluation) -> Option<&'a str> {
    Some(subject(request, evaluation)).filter(|subject| is_out_of_sight(subject, request))
}

/// A link that the goal names: "Customers" for a customer who is out of sight, or "New customer" for "add a new customer".
pub(crate) fn named_route<'a>(request: &'a DecisionRequest, evaluation: &Evaluation) -> Option<&'a Control> {
    let is_sought = sought(request, evaluation).is_some();
    let is_named = |route: &&Control| {
        is_route(route)
            && (is_sought || creates(route.label()) && route.label().contains(' '))
            && !starts_with_action(route)
            && request.is_eligible(route)
            && is_new(route, request)
            && says_its_label(&request.goal, route)
    };
    let mut named = request.controls.iter().filter(is_named);
    named.next().filter(|_| named.next().is_none())
}

fn is_new(route: &Control, request: &DecisionRequest) -> bool {
    let mut passed = request.steps.iter().map(|step| &step.control).chain(&request.visited);
    let is_open = [route.current, route.selected, route.expanded].contains(&Some(true));
    !is_open
        && !passed.any(|name| {
            name.role == route.role && name.name == route.label() && name.within.last() == route.within.last()
        })
}

fn leads_on(control: &Control) -> bool {
    is_route(control) || (opens(control.label()) && !control.editable && control.checked.or(control.pressed).is_none())
}

/// "Fix logout" is a task's title in "assign Fix logout to Ben".
fn is_named_as_a_record(link: &Control, goal: &str) -> bool {
    link.label().contains(' ') && goal.find(link.label()).is_some_and(|at| at > 0)
}

/// The link that the page's title begins with is the app's logo, or leads to this very page.
fn is_the_title(link: &Control, request: &DecisionRequest) -> bool {
    link.role == "link" && link.within.is_empty() && request.context.view.starts_with(link.label())
}

/// The likeliest link, tab or menu that the run has not looked behind.
pub(crate) fn lead(request: &DecisionRequest, evaluation: &Evaluation) -> Option<String> {
    let weighed =
        || evaluation.choices.iter().filter_map(|choice| Some((control(request, choice)?, choice.probability)));
    let here =
        weighed().filter(|(control, _)| !leads_on(control)).map(|(_, odds)| odds).fold(evaluation.done, f64::max);
    // The map knows no rows, so it has had no say in where a record is.
    let is_sought = sought(request, evaluation).is_some();
    let is_promising = |(route, odds): &(&Control, f64)| {
        let least = if route.behind.is_empty() || is_sought { MIN_TO_EXPLORE } else { MIN_TO_EXPLORE_MAPPED };
        leads_on(route)
            && !route.label().is_empty()
            && !is_the_title(route, request)
            && (!starts_with_action(route) || is_named_as_a_record(route, &request.goal))
            && !opens_a_strange_form(route, subject(request, evaluation), request)
            && is_new(route, request)
            && *odds >= least
            && (here < MIN_TO_STAY || *odds > here)
    };
    // Only the user knows which of two namesakes is meant.
    weighed()
        .find(is_promising)
        .filter(|(route, _)| !fits_another_row(route, request))
        .map(|(route, _)| route.id.clone())
}
