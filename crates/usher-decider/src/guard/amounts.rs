//! Whether a request gives a number, outright or as a change of the current one.

use serde_json::Value;

use super::{
    fields::Field,
    grounding::Found,
    ledger::Ledger,
    numbers::{FACTORS, Quantity, quantities},
};

pub(super) const RAISING: &str =
    "raise increase bump add up more extra extend higher louder warmer boost bigger larger longer lift ramp grow";
pub(super) const LOWERING: &str = "lower decrease reduce cut drop down less fewer remove subtract deduct knock off \
    shorten take smaller shrink shorter quieter cooler dim";

pub(super) fn amount(field: &Field<'_>, value: f64, ledger: &Ledger<'_>) -> Vec<Found> {
    let direction =
        |cues| ledger.wishes().filter(|at| ledger.words[*at].is_any(cues)).map(|at| at..at + 1).collect::<Vec<_>>();
    let (up, down, current) = (direction(RAISING), direction(LOWERING), field.current.and_then(Value::as_f64));
    let is_a_difference = field.is_called("delta change by adjustment offset");
    let reading = |quantity: Quantity| {
        let (amount, preposition) = (quantity.amount_in(field)?, ledger.preposition(quantity.places.start));
        let base =
            if is_a_difference { Some(0.0) } else { current }.filter(|_| preposition != "to" && !field.is_a_record());
        let (meant, cues) = match (base, up.is_empty(), down.is_empty()) {
            (Some(base), false, true) => (base + quantity.step_from(base, field)?, up.clone()),
            (Some(base), true, false) => (base - quantity.step_from(base, field)?, down.clone()),
            _ if (preposition == "by" && current.is_some()) || (preposition == "to" && is_a_difference) => return None,
            _ if preposition == "to" && !field.is_a_record() => (amount, [up.clone(), down.clone()].concat()),
            _ => (amount, Vec::new()),
        };
        let is_of_nothing = quantity.is_only_a_step_for(field) && (base.is_none() || cues.is_empty());
        (!is_of_nothing && (meant - value).abs() < 1e-6).then(|| [vec![quantity.places], cues].concat())
    };
    let scaled = |(cues, factor): (&'static str, f64)| {
        direction(cues)
            .pop()
            .filter(|_| current.is_some_and(|current| current * factor == value))
            .map(|cue| [vec![cue], if factor < 1.0 { down.clone() } else { up.clone() }].concat())
    };
    quantities(ledger).into_iter().filter_map(reading).chain(FACTORS.into_iter().filter_map(scaled)).collect()
}
