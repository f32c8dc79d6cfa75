//! Whether two of a command's values may have changed places.

use std::ops::Range;

use super::{
    fields::{Field, options},
    ledger::Ledger,
};
use crate::language::{Relation, Word, relate};

/// Two values of one kind are told apart by the nearest of their fields' names, or else by their order.
pub(super) fn may_be_swapped(
    one: &(&Field<'_>, Range<usize>),
    other: &(&Field<'_>, Range<usize>),
    ledger: &Ledger<'_>,
) -> bool {
    let is_open = |field: &Field<'_>| {
        options(field.schema).is_empty()
            && field.records.is_empty()
            && (field.value.is_string() || field.value.is_number())
    };
    let (a, b) = (one.0, other.0);
    let are_alike = a.value.is_string() == b.value.is_string()
        && ((is_open(a) && is_open(b)) || (!is_open(a) && a.schema == b.schema && a.records.is_empty()));
    if !are_alike
        || (a.is_a_record() != b.is_a_record()
            && (a.current.is_some() || b.current.is_some() || a.path.contains('.') || b.path.contains('.')))
        || a.path == b.path
        || a.value == b.value
    {
        return false;
    }
    let distance = |field: &Field<'_>, rival: &Field<'_>, value: &Range<usize>| {
        let is_cue = |said: &Word| {
            field.name.iter().any(|word| !rival.is_called(&word.text) && relate(said, word) >= Relation::Near)
        };
        let gap = |at: usize| {
            if at < value.start { 2 * (value.start - at) } else { 2 * (at + 1).saturating_sub(value.end) + 1 }
        };
        (0..ledger.words.len()).filter(|at| is_cue(&ledger.words[*at])).map(gap).min().unwrap_or_default()
    };
    let (as_given, swapped) =
        (distance(a, b, &one.1) + distance(b, a, &other.1), distance(a, b, &other.1) + distance(b, a, &one.1));
    if as_given == swapped {
        (a.place < b.place) != (one.1.start < other.1.start) || a.place == b.place
    } else {
        swapped < as_given
    }
}
