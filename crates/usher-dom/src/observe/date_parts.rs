//! A date that is asked for as a day, a month and a year, or a time as an hour and a minute.

use super::{Found, Gesture};
use crate::{
    aria::{self, Audience, Role},
    page::{Id, Page},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DatePart {
    Day,
    Month,
    Year,
    Hour,
    Minute,
}

fn part_of(field: &Found) -> Option<DatePart> {
    // The name of the whole may follow, as in "month, Start date".
    let own = field.label().split(',').next().unwrap_or_default();
    let is = |names: [&str; 2]| field.editable && names.iter().any(|name| own.eq_ignore_ascii_case(name));
    let parts = [
        (["day", "dd"], DatePart::Day),
        (["month", "mm"], DatePart::Month),
        (["year", "yyyy"], DatePart::Year),
        (["hour", "hours"], DatePart::Hour),
        (["minute", "minutes"], DatePart::Minute),
    ];
    parts.into_iter().find(|(names, _)| is(*names)).map(|(_, part)| part)
}

/// The parts that lie in `group`.
pub(crate) fn date_parts<'a>(page: &Page, controls: &'a [Found], group: Id) -> Vec<(DatePart, &'a Found)> {
    let inside = controls.iter().filter(|found| page.contains(group, found.id));
    inside.filter_map(|found| Some((part_of(found)?, found))).collect()
}

/// Lists each named group of such parts as one more field, which takes a whole date or time.
pub(super) fn add(page: &Page, controls: &mut Vec<Found>) {
    let whole = |last: &Found| {
        let id = page.ancestors(last.id).find(|outer| page.role(*outer) == Role::Group)?;
        let (parts, name) = (date_parts(page, controls, id), aria::name(page, id, Audience::Agent, false).0);
        let has = |wanted| parts.iter().any(|(part, _)| *part == wanted);
        let (description, hint, gesture) = (String::new(), String::new(), Gesture::DateParts);
        let is_a_date = parts.len() == 3 && has(DatePart::Day) && has(DatePart::Month) && has(DatePart::Year);
        // With a third control, such as "AM", the hour may not be of 24.
        let is_a_time = has(DatePart::Hour)
            && has(DatePart::Minute)
            && controls.iter().filter(|found| page.contains(id, found.id)).count() == 2;
        ((is_a_date || is_a_time) && !name.is_empty()).then(|| Found {
            id,
            role: Role::TextBox,
            name,
            description,
            hint,
            gesture,
            ..last.clone()
        })
    };
    let is_last = |found: &&Found| matches!(part_of(found), Some(DatePart::Year | DatePart::Minute));
    let wholes: Vec<Found> = controls.iter().filter(is_last).filter_map(whole).collect();
    for whole in wholes {
        controls.insert(controls.partition_point(|found| found.id < whole.id), whole);
    }
}
