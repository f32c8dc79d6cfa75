//! Whether a field would take a value, and if not, why, in words for the user. None repeats the value.

use js_sys::Date;
use usher_core::ActionError;

use super::{events, fill::is_reformatted};
use crate::{
    error::page_error,
    page::{Attr, Id, Page},
};

const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// "14 May 2031" as a date field takes it. "5/6/2031" may be either of two days, and is not converted.
pub(super) fn iso_date(said: &str) -> Option<String> {
    let said = said.trim().to_lowercase();
    let words: Vec<&str> =
        said.split([' ', ',', '.', '-']).filter(|word| !matches!(*word, "" | "of" | "the")).collect();
    let number = |digits: usize| {
        words
            .iter()
            .map(|word| word.trim_end_matches(char::is_alphabetic))
            .find(|word| (word.len() == 4) == (digits == 4) && !word.is_empty())?
            .parse()
            .ok()
    };
    let (year, month, day): (u32, usize, u32) = match words[..] {
        [day @ ("today" | "tomorrow")] => {
            let date = Date::new_0();
            date.set_date(date.get_date() + u32::from(day == "tomorrow"));
            (date.get_full_year(), date.get_month() as usize, date.get_date())
        }
        [_, _, _] => {
            (number(4)?, MONTHS.iter().position(|month| words.iter().any(|word| word.starts_with(month)))?, number(2)?)
        }
        _ => return None,
    };
    Some(format!("{year:04}-{:02}-{day:02}", month + 1))
}

/// "3:30 pm" as a time field takes it.
pub(super) fn iso_time(said: &str) -> Option<String> {
    let said = said.to_lowercase().replace([' ', '.'], "");
    let (clock, afternoon) = said.strip_suffix("pm").zip(Some(12)).or(said.strip_suffix("am").zip(Some(0)))?;
    let (hour, minute) = clock.split_once(':').unwrap_or((clock, "00"));
    let hour = hour.parse::<u8>().ok().filter(|hour| (1..=12).contains(hour))?;
    Some(format!("{:02}:{minute}", hour % 12 + afternoon))
}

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
