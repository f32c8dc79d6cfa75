//! The records that a part of a request names, and whether an action would be on them.

use usher_core::{Control, DecisionRequest, Fill, MAX_CANDIDATES, consequence::opens};

use super::verdict::{Ranked, Verdict};
use crate::language::{
    is_route, is_unmentioned, joined_name, leads_to, owner_in, record_called, record_to_open, stop_before,
    telling_words,
};

/// A control this likely says what the request is about.
const PLAUSIBLE: f64 = 0.05;

pub(super) struct Records<'a> {
    request: &'a DecisionRequest,
    names: Vec<&'a str>,
    /// Those that have to be opened before anything is changed.
    unopened: Vec<&'a str>,
}

impl<'a> Records<'a> {
    /// `subject` is the reader's. It may have missed the record, or have named that of a later part.
    pub fn named(request: &'a DecisionRequest, part: &'a str, subject: &'a str, verdict: &Verdict) -> Self {
        let place = |words| request.goal.find(words);
        let is_a_later_parts = place(part).zip(place(subject)).is_some_and(|(start, at)| at >= start + part.len());
        let mut names = vec![record_called(request, part), if is_a_later_parts { "" } else { subject }, owner_in(part)];
        names.extend(telling_words(request, part).into_iter().chain([joined_name(request, part)]));
        let is_a_name = |name: &str| !name.chars().all(char::is_lowercase);
        let mut unopened = names.clone();
        unopened.retain(|name| is_a_name(name) && is_at_anothers_form(name, request, verdict));
        let stop = stop_before(&request.goal, part);
        names.push(stop);
        unopened.extend([stop, record_to_open(request)]);
        Self { request, names, unopened }
    }

    /// Whether this would write, with nothing to tie it to one of them.
    pub fn are_elsewhere(&self, target: &Control, fill: Option<&Fill>) -> bool {
        !is_route(target)
            && !target.is_search()
            && self.names.iter().any(|name| is_unmentioned(name, fill, target, self.request))
    }

    /// Whether it is the one way to a record that has to be opened.
    pub fn lie_behind(&self, link: &Control) -> bool {
        self.unopened.iter().any(|name| leads_to(name, link, self.request))
    }
}

/// Whether the likeliest thing to change is a field or a switch, and none that is likely is this record's.
fn is_at_anothers_form(name: &str, request: &DecisionRequest, verdict: &Verdict) -> bool {
    let control = |choice: &Ranked| &request.controls[choice.control];
    let is_a_write = |choice: &&Ranked| {
        let target = control(choice);
        choice.probability > PLAUSIBLE && !is_route(target) && !opens(target.label()) && target.label() != name
    };
    let writes: Vec<&Ranked> = verdict.choices.iter().take(MAX_CANDIDATES).filter(is_a_write).collect();
    writes.first().is_some_and(|best| control(best).editable || control(best).checked.is_some())
        && writes.iter().all(|choice| {
            !control(choice).is_search() && is_unmentioned(name, choice.fill.as_ref(), control(choice), request)
        })
}
