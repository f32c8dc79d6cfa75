//! A date that is asked for in three fields: a day, a month and a year.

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
}

fn part_of(field: &Found) -> Option<DatePart> {
    let is = |names: [&str; 2]| field.editable && names.iter().any(|name| field.label().eq_ignore_ascii_case(name));
    let parts =
        [(["day", "dd"], DatePart::Day), (["month", "mm"], DatePart::Month), (["year", "yyyy"], DatePart::Year)];
    parts.into_iter().find(|(names, _)| is(*names)).map(|(_, part)| part)
}

/// The parts that lie in `group`.
pub(crate) fn date_parts<'a>(page: &Page, controls: &'a [Found], group: Id) -> Vec<(DatePart, &'a Found)> {
    let inside = controls.iter().filter(|found| page.contains(group, found.id));
    inside.filter_map(|found| Some((part_of(found)?, found))).collect()
}

/// Lists each named group of the three as one more field, which takes a whole date.
pub(super) fn add(page: &Page, controls: &mut Vec<Found>) {
    let whole = |year: &Found| {
        let id = page.ancestors(year.id).find(|outer| page.role(*outer) == Role::Group)?;
        let (parts, name) = (date_parts(page, controls, id), aria::name(page, id, Audience::Agent, false).0);
        let has = |wanted| parts.iter().any(|(part, _)| *part == wanted);
        let (description, hint, gesture) = (String::new(), String::new(), Gesture::DateParts);
        (parts.len() == 3 && has(DatePart::Day) && has(DatePart::Month) && !name.is_empty()).then(|| Found {
            id,
            role: Role::TextBox,
            name,
            description,
            hint,
            gesture,
            ..year.clone()
        })
    };
    let wholes: Vec<Found> =
        controls.iter().filter(|found| part_of(found) == Some(DatePart::Year)).filter_map(whole).collect();
    for whole in wholes {
        controls.insert(controls.partition_point(|found| found.id < whole.id), whole);
    }
}
