//! Whether a field would take a value, and if not, why, in words for the user. None repeats the value.

use usher_core::ActionError;

use super::{events, fill::is_reformatted};
use crate::{
    error::page_error,
    page::{Attr, Id, Page},
};

pub(super) fn check(page: &Page, id: Id, value: &str, is_partial: bool) -> Result<(), ActionError> {
    let limit = page.attr(id, Attr::MaxLength).and_then(|limit| limit.parse::<usize>().ok());
    if let Some(limit) = limit.filter(|limit| value.encode_utf16().count() > *limit) {
        return Err(ActionError::Invalid(format!("the field takes at most {limit} characters")));
    }
    let rehearsal = events::rehearse(&page.element(id), value).map_err(page_error)?;
    let [held, fault] = rehearsal.as_slice() else { return Ok(()) };
    let is_kept = held.trim().eq_ignore_ascii_case(value.replace("\r\n", "\n").trim())
        || (page.is_input(id, "range") && is_reformatted(value, held));
    if is_kept && (is_partial || fault.is_empty()) {
        Ok(())
    } else {
        Err(ActionError::Invalid(format!("the field takes {}", wanted(page, id))))
    }
}

fn wanted(page: &Page, id: Id) -> String {
    let field = page.element(id);
    let kind = match page.attr(id, Attr::Type).unwrap_or_default() {
        "number" | "range" if field.has_attribute("step") => "a number",
        "number" | "range" => "a whole number",
        "email" => "an email address",
        "url" => "a web address",
        "date" => "a date such as 2031-04-09",
        "time" => "a time such as 14:30",
        _ => page.said(id, Attr::Title).unwrap_or("another format"),
    };
    let range = match (field.get_attribute("min"), field.get_attribute("max")) {
        (Some(least), Some(most)) => format!(" from {least} to {most}"),
        (Some(least), None) => format!(" of at least {least}"),
        (None, Some(most)) => format!(" of at most {most}"),
        (None, None) => String::new(),
    };
    let step = field.get_attribute("step").filter(|step| !matches!(step.as_str(), "1" | "any"));
    format!("{kind}{range}{}", step.map(|step| format!(", in steps of {step}")).unwrap_or_default())
}
