//! The rules that have the last word over the models, where a mistake would write or would claim a false "done".

use usher_core::{
    Control, DecisionRequest, Fill,
    consequence::{creates, is_grave_name, saves},
};

use super::records::Records;
use crate::language::{
    Timing, acts_on_more, button_after_a_choice, cannot_delete, cannot_rename, comes_from_a_reason, field_left_open,
    fills_a_stranger, fits_another_row, has_an_unknown_state, has_left_its_record, has_not_renamed, has_only_travelled,
    has_only_wandered, is_anothers_menu, is_at_an_untouched_form, is_for_the_user_instead, is_in_an_excepted_list,
    is_in_any_row, is_in_any_rows_menu, is_more_than_a_number, is_route, leaves_another_on, leaves_something_out,
    means_another_option, passes_over_a_field, repeats_a_value, rules_out, runs_on, saves_nothing, speaks_of,
    spends_a_value_again, stops_short, tied_labels,
};

/// From the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Doubt {
    None,
    /// It is offered, unless the user's own pick or the plain words vouch for it.
    Unsure,
    /// The run is not yet where it should be, and looks further.
    Groundless,
    /// It is offered, whatever vouches for it.
    NotNow,
}

/// What is known of one part of a request, whichever action is weighed.
pub(super) struct Doubts<'a> {
    request: &'a DecisionRequest,
    part: &'a str,
    records: &'a Records<'a>,
    timing: Timing,
    is_in_any_rows_menu: bool,
    has_left_its_record: bool,
    has_not_renamed: bool,
    has_a_field_left_open: bool,
}

impl<'a> Doubts<'a> {
    pub fn new(request: &'a DecisionRequest, part: &'a str, records: &'a Records<'a>) -> Self {
        Self {
            request,
            part,
            records,
            timing: Timing::of(&request.goal),
            is_in_any_rows_menu: is_in_any_rows_menu(request),
            has_left_its_record: has_left_its_record(request),
            has_not_renamed: has_not_renamed(request),
            has_a_field_left_open: field_left_open(request).is_some(),
        }
    }

    /// Only an action that `is_likely` is compared with its neighbours, since that takes long on a large screen.
    pub fn about(&self, target: &Control, fill: Option<&Fill>, is_likely: bool) -> Doubt {
        let (request, writes) = (self.request, !is_route(target));
        let is_a_stranger = fills_a_stranger(target, fill, request);
        let is_in_a_new_record = target.within.iter().any(|form| creates(form));
        let has_a_rival = || {
            (target.editable && tied_labels(target, &request.goal, request).is_some())
                || fits_another_row(target, request)
                || is_in_any_row(target, request)
                || (writes && self.is_in_any_rows_menu)
        };
        let is_another_control = || {
            self.records.are_elsewhere(target, fill)
                || (writes && self.has_left_its_record)
                || (is_likely && is_anothers_menu(target, request))
                || passes_over_a_field(target, fill, request)
                || (is_grave_name(target.label()) && self.has_not_renamed)
                || (writes && is_likely && rules_out(self.part, target, fill))
                || is_in_an_excepted_list(&request.goal, target)
        };
        let is_another_value = || {
            means_another_option(target, fill, request)
                || repeats_a_value(fill, request)
                || spends_a_value_again(target, fill, request)
                || runs_on(target, fill, request)
                || stops_short(self.part, fill)
                || is_more_than_a_number(target, fill)
                || comes_from_a_reason(target, fill, &request.goal)
        };
        let does_another_deed = || {
            let is_beside_the_field =
                || target.role == "button" && self.has_a_field_left_open && !speaks_of(self.part, target.label(), "");
            acts_on_more(target, &request.goal)
                || cannot_rename(target, request)
                || saves_nothing(target, request)
                || cannot_delete(target, self.part)
                || (is_likely && is_beside_the_field())
        };
        let is_an_early_save = || saves(target.label()) && leaves_another_on(request);
        match () {
            () if self.timing.holds_back(target, request)
                || (is_likely && (has_an_unknown_state(self.part, &request.goal, target) || is_an_early_save())) =>
            {
                Doubt::NotNow
            }
            () if (writes && does_another_deed())
                || is_for_the_user_instead(target, self.part)
                || (is_a_stranger && !is_in_a_new_record) =>
            {
                Doubt::Groundless
            }
            () if is_a_stranger || is_another_control() || is_another_value() || (is_likely && has_a_rival()) => {
                Doubt::Unsure
            }
            () => Doubt::None,
        }
    }
}

/// Whether something that the goal asks for is plainly still to be done.
pub(super) fn is_unfinished(request: &DecisionRequest) -> bool {
    is_at_an_untouched_form(request)
        || has_only_travelled(request)
        || has_not_renamed(request)
        || has_only_wandered(request)
        || field_left_open(request).is_some()
        || leaves_something_out(request)
        || button_after_a_choice(request).is_some()
}
