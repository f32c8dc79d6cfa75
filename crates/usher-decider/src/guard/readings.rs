//! The ways in which a request's quantities can give a number, a date or a time: outright, or as a step from the current one.

use std::ops::Range;

use jiff::civil::{Date, Time};
use serde_json::Value;

use super::{
    claims::verbatim,
    fields::Field,
    ledger::Ledger,
    numbers::{FACTORS, Quantity, quantities, spellings},
};
use crate::language::words;

const OUTRIGHT: &str = "";
const UP: &str = "up by ";
const DOWN: &str = "down by ";
const LATER: &str = "later by ";
const EARLIER: &str = "earlier by ";

/// How the request's words would give the value, such as "up by two grand", and their places.
type Readings = (String, Vec<usize>);

fn gathered(readings: impl Iterator<Item = (Range<usize>, &'static str)>, said: &Ledger<'_>) -> Option<Readings> {
    let (mut ways, mut places) = (Vec::new(), Vec::new());
    for (given_by, way) in readings {
        let (first, last) = (said.words.get(given_by.start)?, said.words.get(given_by.end.checked_sub(1)?)?);
        ways.push(format!("{way}{}", said.request.get(first.span.start..last.span.end)?));
        places.extend(given_by);
    }
    ways.dedup();
    (!places.is_empty()).then(|| (ways.join(" or "), places))
}

/// Whether it goes from 0 to 1, so that "50%" is 0.5.
fn is_a_fraction(field: &Field<'_>) -> bool {
    let says_so = words(field.about()).windows(3).any(|run| run[0].text == "0" && run[2].text == "1");
    let has_been_one = field.current.and_then(Value::as_f64).is_some_and(|current| 0.0 < current && current < 1.0);
    field.schema["maximum"].as_f64() == Some(1.0) || says_so || has_been_one
}

pub(super) fn number_readings(field: &Field<'_>, value: f64, said: &Ledger<'_>) -> Option<Readings> {
    let is_a_difference = value < 0.0 || field.is_called("delta change by adjustment offset");
    let current = field.current.and_then(Value::as_f64);
    let base = current.or(is_a_difference.then_some(0.0)).filter(|_| !field.is_a_record());
    let meanings = |quantity: Quantity| {
        let Some(amount) = quantity.amount_in(field) else { return Vec::new() };
        let outright = if quantity.is_a_part_of(field) && is_a_fraction(field) { amount / 100.0 } else { amount };
        let outright = (!quantity.is_only_a_step_for(field)).then_some((outright, OUTRIGHT));
        let from = base.and_then(|base| Some((base, quantity.step_from(base, field)?)));
        let steps = from.into_iter().flat_map(|(base, step)| [(base + step, UP), (base - step, DOWN)]);
        let right = outright.into_iter().chain(steps).filter(|(meant, _)| (meant - value).abs() < 1e-6);
        right.map(|(_, way)| (quantity.places.clone(), way)).collect()
    };
    let scaled = |at: usize| {
        let (_, factor) = FACTORS.iter().find(|(cues, _)| said.words[at].is_any(cues))?;
        (current? * factor == value).then_some((at..at + 1, if *factor > 1.0 { UP } else { DOWN }))
    };
    gathered(quantities(said).into_iter().flat_map(meanings).chain((0..said.words.len()).filter_map(scaled)), said)
}

/// `None` for a text that is neither a date nor a time of day, too.
pub(super) fn moment_readings(field: &Field<'_>, value: &str, said: &Ledger<'_>) -> Option<Readings> {
    let spellings = Some(spellings(value)).filter(|spellings| !spellings.is_empty())?;
    let spelt =
        spellings.iter().map(String::as_str).chain([value]).map(|text| verbatim(text, said)).max_by_key(Vec::len);
    let seconds_later = field.current.and_then(Value::as_str).and_then(|current| match current.parse::<Date>() {
        Ok(date) => Some(value.parse::<Date>().ok()?.duration_since(date).as_secs_f64()),
        Err(_) => Some(value.parse::<Time>().ok()?.duration_since(current.parse().ok()?).as_secs_f64()),
    });
    let step = |quantity: Quantity| {
        let later = seconds_later
            .filter(|later| Some(later.abs()) == quantity.unit.and(quantity.amount_for(&words("seconds"))))?;
        Some((quantity.places, if later > 0.0 { LATER } else { EARLIER }))
    };
    // "5 March" fits any year, unless the request gives one.
    let years: Vec<&str> = said.words.iter().map(|word| word.text.as_str()).filter(|text| is_a_year(text)).collect();
    let has_another_year =
        value.parse::<Date>().is_ok() && !years.is_empty() && !years.iter().any(|year| value.starts_with(year));
    let outright =
        spelt.filter(|_| !has_another_year).and_then(|places| Some((*places.first()?..places.last()? + 1, OUTRIGHT)));
    gathered(outright.into_iter().chain(quantities(said).into_iter().filter_map(step)), said)
}

fn is_a_year(text: &str) -> bool {
    text.parse().is_ok_and(|year: u16| (1990..2100).contains(&year))
}
