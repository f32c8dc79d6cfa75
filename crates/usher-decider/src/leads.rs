//! What an abstention still tells the loop: what to offer, where to look, and what to ask the user for.

use usher_core::{Action, Candidate, Control, Decision, DecisionRequest, Fill, MAX_CANDIDATES};

use crate::{
    Evaluation,
    language::{
        Class, Word, cannot_take_the_number, field_left_open, first_name_in, is_out_of_sight, is_route, joined_name,
        option_out_of_sight, says_its_label, speaks_of, tied_labels, tied_options, tied_rows, without_its_owning,
        words,
    },
    routes::{MIN_TO_STAY, lead, named_route, promise},
};

/// When the best choice is less likely than this, the request is taken to be impossible and nothing is offered.
pub(crate) const MIN_BEST_OFFER: f64 = 0.004;
/// The least share of the best choice's probability that another needs in order to be offered.
const MIN_OFFER_SHARE: f64 = 0.001;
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
    let namesakes = namesakes(request, evaluation).or_else(|| options_alike(request, best?)).filter(|_| seek.is_none());
    let likeliest = || evaluation.choices.iter().filter(is_worth_offering).take(MAX_CANDIDATES).cloned().collect();
    Decision {
        probability: evaluation.best_probability(),
        promise: promise(request, evaluation),

        is_unclear: namesakes.is_some(),
        candidates: namesakes.unwrap_or_else(likeliest),
        explore: named_route(request, evaluation).map(|route| route.id.clone()).or_else(|| lead(request, evaluation)),
        seek: seek.unwrap_or_default().to_owned(),
        ask: field_left_open(request)
            .map(|field| &field.id)
            .or(best.filter(needs_asking).map(|field| &field.target))
            .cloned(),
        ..Decision::default()
    }
}

/// The same control in the rows that fit the goal equally well, in the page's order, so that "the first" means one thing.
fn namesakes(request: &DecisionRequest, evaluation: &Evaluation) -> Option<Vec<Candidate>> {
    let best = evaluation.choices.first().filter(|best| best.probability >= evaluation.done)?;
    // On a screen that lacks what is wanted, the rows' controls are all equally unlikely.
    let may_be_about = |target: &Control| {
        let is_telling = |word: &&Word| word.weight == 1.0 && !word.is(Class::Verb) && !word.is_number();
        speaks_of(&request.goal, target.label(), "") || words(&request.goal).iter().filter(is_telling).count() <= 1
    };
    let part = if evaluation.part.is_empty() { &request.goal } else { &evaluation.part };
    let of_choice = |choice: &Candidate| {
        let target = control(request, choice).filter(|target| !cannot_take_the_number(target, &request.goal))?;
        let (rows, are_named) =
            tied_rows(target, request).or_else(|| Some((tied_labels(target, part, request)?, true)))?;
        let is_asked_for = says_its_label(&request.goal, target) && !target.editable;
        let is_unrivalled = choice.target == best.target || best.probability < MIN_TO_STAY;
        let is_runner_up = |row: &&Control| evaluation.choices.get(1).is_some_and(|next| next.target == row.id);
        let is_split = choice.target == best.target && rows.iter().any(is_runner_up) && best.probability >= MIN_TO_STAY;
        let is_in_question = match are_named {
            _ if !request.visited.is_empty()
                && !is_asked_for
                && choice.probability < MIN_TO_STAY
                && (is_route(target) || first_name_in(&request.goal).is_empty()) =>
            {
                false
            }
            true => {
                is_unrivalled
                    || is_asked_for
                    || control(request, best).is_some_and(|best| best.label() == target.label())
            }
            false => (is_split && may_be_about(target)) || (is_asked_for && is_unrivalled),
        };
        let takes_the_value =
            |row: &&&Control| !matches!(&choice.fill, Some(Fill::Option(option)) if !row.options.contains(option));
        let in_row = |row: &&Control| Candidate { target: row.id.clone(), ..choice.clone() };
        is_in_question.then(|| rows.iter().filter(takes_the_value).take(MAX_CANDIDATES).map(in_row).collect::<Vec<_>>())
    };
    evaluation.choices.iter().take(MAX_CANDIDATES).find_map(of_choice).filter(|rows| rows.len() > 1)
}

/// The likeliest list with each of the options that the goal half names.
fn options_alike(request: &DecisionRequest, best: &Candidate) -> Option<Vec<Candidate>> {
    let (list, Some(Fill::Option(option))) = (control(request, best)?, &best.fill) else { return None };
    let with = |option: &String| Candidate { fill: Some(Fill::Option(option.clone())), ..best.clone() };
    let tied = tied_options(list, option, &request.goal);
    (best.probability >= MIN_TO_STAY && (2..=MAX_CANDIDATES).contains(&tied.len()))
        .then(|| tied.into_iter().map(with).collect())
}

/// The words that name the record which the goal is about.
pub(crate) fn subject<'a>(request: &'a DecisionRequest, evaluation: &'a Evaluation) -> &'a str {
    let (read, name) = (evaluation.subject.as_str(), first_name_in(&request.goal));
    // "Customer" in "delete the customer Ann" is only the kind of record.
    let is_a_kind =
        !name.is_empty() && !read.contains(char::is_uppercase) && request.goal.contains(&format!("{read} {name}"));
    let subject = without_its_owning(if name.contains(read) || is_a_kind { name } else { read });
    let subject = if subject.is_empty() { joined_name(request, &request.goal) } else { subject };
    // Another part's record says nothing of this one's.
    let is_of_this_part = evaluation.part.is_empty()
        || evaluation.part.contains(subject)
        || request.goal.find(subject) < request.goal.find(&evaluation.part);
    if is_of_this_part { subject } else { "" }
}

pub(crate) fn sought<'a>(request: &'a DecisionRequest, evaluation: &'a Evaluation) -> Option<&'a str> {
    let is_a_value = |subject: &str| {
        let best =
            evaluation.choices.first().filter(|best| control(request, best).is_some_and(|field| !field.is_search()));
        let entered = request.steps.iter().filter(|step| step.control.role != "searchbox" && !step.part.is_empty());
        let mut values =
            entered.map(|step| step.value.as_str()).chain(best.and_then(|best| best.fill.as_ref()?.text()));
        values.any(|value| value.contains(subject))
    };
    let record =
        Some(subject(request, evaluation)).filter(|subject| is_out_of_sight(subject, request) && !is_a_value(subject));
    option_out_of_sight(request).or(record)
}
