//! Where a run should look next, and whether it should look at all.

use itertools::Itertools;
use usher_core::{
    Candidate, Control, DecisionRequest,
    consequence::{creates, opens},
};

use crate::{
    Evaluation,
    language::{
        Word, bears_the_name, cannot_take_the_number, fits_another_row, is_anothers_menu, is_route, menu_of_the_entry,
        names_of, opens_a_strange_form, says_its_label, speaks_of, starts_with_action, ticks_a_row, wants_something,
        words,
    },
    leads::{MIN_BEST_OFFER, control, sought, subject},
};

/// A route this likely is worth a look, since looking changes nothing. What the map knows of has had its say already.
const MIN_TO_EXPLORE: f64 = 0.015;
const MIN_TO_EXPLORE_MAPPED: f64 = 0.2;
/// A control this likely keeps the run here, unless a route is likelier still.
pub(crate) const MIN_TO_STAY: f64 = 0.12;
/// Any screen that a look has led to seems a little like the goal.
const MAY_BE_DONE: f64 = 0.45;
/// One that shares no word with the goal may only be the best of a wrong screen.
const FOR_AN_UNNAMED_CONTROL: f64 = 0.4;
/// What a person adds to the odds of a route, knowing where apps keep things.
const FOR_THE_NAMED_RECORD: f64 = 0.25;
const FOR_A_USUAL_PLACE: f64 = 0.2;
const FOR_A_TAB: f64 = 0.12;
const FOR_A_SECTION: f64 = 0.02;
/// A longer bar of links is a list of records.
const MAX_SECTIONS: usize = 8;
/// The menus that come later on a page are mostly those of its records.
const FOR_THE_FIRST_MENUS: [f64; 6] = [0.16, 0.16, 0.12, 0.1, 0.06, 0.04];
const USUAL_PLACES: &str = "settings preferences account profile configuration administration admin options";
const UNLIKELY_PLACES: &str = "filter filters sort language languages help breadcrumbs sidebar";

/// A link or a row's menu that the goal names:
/// "Customers" for a customer who is out of sight, or "New customer" for "add a new customer".
pub(crate) fn named_route<'a>(request: &'a DecisionRequest, evaluation: &Evaluation) -> Option<&'a Control> {
    let is_sought = sought(request, evaluation).is_some();
    let is_named = |route: &&Control| {
        is_route(route)
            && (is_sought || creates(route.label()) && route.label().contains(' '))
            && request.is_eligible(route)
            && is_new(route, request)
            && says_its_label(&request.goal, route)
            && !may_act(route, request)
    };
    let mut named = request.controls.iter().filter(is_named);
    let menu = || menu_of_the_entry(request).filter(|menu| request.is_eligible(menu) && is_new(menu, request));
    named.next().filter(|_| named.next().is_none()).or_else(menu)
}

fn is_new(route: &Control, request: &DecisionRequest) -> bool {
    let mut passed = request.steps.iter().map(|step| &step.control).chain(&request.visited);
    let is_open = [route.current, route.selected, route.expanded].contains(&Some(true));
    !is_open
        && !passed.any(|name| {
            name.role == route.role && name.name == route.label() && name.within.last() == route.within.last()
        })
}

/// "Store profile" is a place, where it stands among the links of which one is the current page.
fn may_act(link: &Control, request: &DecisionRequest) -> bool {
    starts_with_action(link) && menu_of(link, request).is_none()
}

/// The bar of links that it stands in, if one of those is the current page.
fn menu_of<'a>(link: &Control, request: &'a DecisionRequest) -> Option<&'a [Control]> {
    let mut bars = request.controls.chunk_by(|one, next| one.role == next.role && one.within == next.within);
    let bar = bars.find(|bar| bar.iter().any(|other| other.id == link.id))?;
    (link.role == "link" && bar.iter().any(|other| other.current == Some(true))).then_some(bar)
}

fn leads_on(control: &Control) -> bool {
    is_route(control) || (opens(control.label()) && !control.editable && control.checked.or(control.pressed).is_none())
}

/// "Fix logout" is a task's title in "assign Fix logout to Ben".
fn is_named_as_a_record(link: &Control, goal: &str) -> bool {
    link.label().contains(' ') && goal.find(link.label()).is_some_and(|at| at > 0)
}

/// The link that the page's title begins with is the app's logo, or leads to this very page.
pub(crate) fn is_the_title(link: &Control, request: &DecisionRequest) -> bool {
    link.role == "link" && link.within.is_empty() && request.context.view.starts_with(link.label())
}

/// Whether it is a menu of languages or of filters, or an entry of one, and the goal has no word of that.
fn is_a_side_show(route: &Control, goal: &str) -> bool {
    let is_one = |place: &Word| place.is_any("languages filters breadcrumbs") && !speaks_of(goal, &place.text, "");
    let heads_its_list = || route.within.last().is_some_and(|list| words(list).first().is_some_and(is_one));
    (words(route.label()).last().is_some_and(is_one) || heads_its_list()) && !speaks_of(goal, route.label(), "")
}

/// The closed menus, tabs, sections and settings that a person would try, where the map does not know what is behind them.
fn usual_places(request: &DecisionRequest) -> Vec<(&Control, f64)> {
    let is_alone = |menu: &Control| request.controls.iter().filter(|other| other.label() == menu.label()).count() == 1;
    let here = request.controls.iter().find(|link| link.current == Some(true));
    let sections =
        here.and_then(|here| menu_of(here, request)).filter(|bar| bar.len() <= MAX_SECTIONS).unwrap_or_default();
    // Where the map knows the rest of the app, a section that the host has left out of it is no likely place.
    let is_unknown =
        sections.iter().filter(|link| link.behind.is_empty() && link.current != Some(true)).nth(1).is_some();
    let sections = if is_unknown || !request.visited.is_empty() { sections } else { &[] };
    let mut menus = FOR_THE_FIRST_MENUS.into_iter();
    let mut worth = |route: &Control| match &words(route.label())[..] {
        [place] | [_, place] if place.is_any(USUAL_PLACES) => Some(FOR_A_USUAL_PLACE),
        label if label.iter().any(|word| word.is_any(UNLIKELY_PLACES)) => None,
        _ if route.role == "tab" => Some(FOR_A_TAB),
        _ if route.expanded.is_some() => menus.next().filter(|_| is_alone(route)),
        _ => sections.iter().any(|section| section.id == route.id).then_some(FOR_A_SECTION),
    };
    let unmapped = request.controls.iter().filter(|route| route.behind.is_empty() && request.is_eligible(route));
    unmapped.filter_map(|route| Some((route, worth(route)?))).collect()
}

/// The "Edit" of the row's menu that has just been opened for the goal. A field that the menu does not name lies behind it.
fn edit_in_its_menu(request: &DecisionRequest) -> Option<&Control> {
    let opener = &request.steps.last().filter(|last| !last.part.is_empty())?.control;
    let is_open = request.controls.iter().any(|menu| opener.names(menu) && menu.expanded == Some(true));
    let is_edit = |item: &&Control| item.label() == "Edit" || item.label().starts_with("Edit '");
    request.controls.iter().filter(is_edit).exactly_one().ok().filter(|_| is_open && !opener.within.is_empty())
}

/// What a person would try whatever a model says: the record that is named, or else the usual places.
fn hunches<'a>(request: &'a DecisionRequest, evaluation: &Evaluation) -> Vec<(&'a Control, f64)> {
    if evaluation.best_probability() < MIN_BEST_OFFER || !wants_something(&request.goal) {
        return Vec::new();
    }
    if let Some(edit) = edit_in_its_menu(request) {
        return vec![(edit, FOR_THE_NAMED_RECORD)];
    }
    let name = subject(request, evaluation);
    if name.is_empty() || sought(request, evaluation).is_some() {
        return usual_places(request);
    }
    let is_the_record = |route: &&Control| bears_the_name(route, name);
    // On the record's own page, what can be done to it lies behind a menu.
    let is_its_menu = |route: &&Control| {
        request.context.view.contains(name)
            && route.expanded.is_some()
            && words(route.label()).iter().all(|word| word.is_any("more actions options"))
    };
    let routes = || request.controls.iter().filter(|route| is_route(route) && request.is_eligible(route));
    let found = [routes().find(is_the_record), routes().find(is_its_menu)];
    found.into_iter().flatten().map(|route| (route, FOR_THE_NAMED_RECORD)).collect()
}

/// How likely it is that this screen has what is wanted, or that the goal is met here.
pub(crate) fn promise(request: &DecisionRequest, evaluation: &Evaluation) -> f64 {
    let may_serve = |control: &Control| {
        let acts = !leads_on(control)
            || (may_act(control, request)
                && control.expanded.is_none()
                && !is_named_as_a_record(control, &request.goal));
        acts && !ticks_a_row(control) && !cannot_take_the_number(control, &request.goal)
    };
    let worth = |choice: &Candidate| {
        let control = control(request, choice).filter(|control| may_serve(control))?;
        let is_spoken_of = names_of(control).any(|name| speaks_of(&request.goal, name, ""));
        Some(choice.probability * if is_spoken_of { 1.0 } else { FOR_AN_UNNAMED_CONTROL })
    };
    let done = if request.visited.is_empty() || evaluation.done >= MAY_BE_DONE { evaluation.done } else { 0.0 };
    // The fields of a form that a look has opened split their odds between them.
    let is_in_a_new_form = request.steps.last().is_some_and(|last| creates(&last.control.name));
    let fields = evaluation.choices.iter().filter(|choice| is_in_a_new_form && choice.fill.is_some());
    let form: f64 = fields.map(|field| field.probability).sum();
    evaluation.choices.iter().filter_map(worth).fold(done.max(form.min(1.0)), f64::max)
}

/// The likeliest link, tab or menu that the run has not looked behind.
pub(crate) fn lead(request: &DecisionRequest, evaluation: &Evaluation) -> Option<String> {
    let mut weighed: Vec<(&Control, f64)> =
        evaluation.choices.iter().filter_map(|choice| Some((control(request, choice)?, choice.probability))).collect();
    for (route, worth) in hunches(request, evaluation) {
        match weighed.iter_mut().find(|(known, _)| known.id == route.id) {
            Some((_, odds)) => *odds += worth,
            None => weighed.push((route, worth)),
        }
    }
    weighed.sort_by(|a, b| b.1.total_cmp(&a.1));
    let (here, is_sought) = (promise(request, evaluation), sought(request, evaluation).is_some());
    let is_promising = |(route, odds): &(&Control, f64)| {
        // The map knows no rows, so it has had no say in where a record is.
        let least = if route.behind.is_empty() || is_sought { MIN_TO_EXPLORE } else { MIN_TO_EXPLORE_MAPPED };
        leads_on(route)
            && !route.label().is_empty()
            && !is_the_title(route, request)
            && !is_a_side_show(route, &request.goal)
            && (!may_act(route, request) || route.expanded.is_some() || is_named_as_a_record(route, &request.goal))
            && (edit_in_its_menu(request) == Some(route)
                || !opens_a_strange_form(route, subject(request, evaluation), request))
            && is_new(route, request)
            && *odds >= least
            && (here < MIN_TO_STAY || *odds > here)
            && !is_anothers_menu(route, request)
    };
    // Only the user knows which of two namesakes is meant.
    let (route, _) = weighed.into_iter().find(is_promising)?;
    (!fits_another_row(route, request)).then(|| route.id.clone())
}
