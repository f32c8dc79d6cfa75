//! Takes private text out of whatever leaves the page.

use std::ops::Range;

use crate::words::offset_in;

const MASK: &str = "…";
/// A shorter value is more likely a coincidence than an echo.
pub const MIN_ECHO_BYTES: usize = 3;
/// So many digits in a row identify someone, and so do a few more in groups, as in a phone or card number.
const MIN_UNBROKEN_DIGITS: usize = 7;
const MIN_GROUPED_DIGITS: usize = 9;

/// Masks `value` wherever it stands in `text` as whole words.
pub fn mask_value(text: &mut String, value: &str) {
    let is_whole = |span: &Range<usize>| {
        let mut neighbours = text[..span.start].chars().next_back().into_iter().chain(text[span.end..].chars().next());
        !neighbours.any(|neighbour| neighbour.is_ascii_alphanumeric())
    };
    let echoes = text.match_indices(value).map(|(start, _)| start..start + value.len()).filter(is_whole).collect();
    mask(text, echoes);
}

/// Masks email addresses and long numbers, but for those that the user has typed in `request` anyway.
pub fn mask_particulars(text: &mut String, request: &str) {
    let is_in_address = |character: char| character.is_alphanumeric() || "@._%+-'".contains(character);
    mask_runs(text, request, is_in_address, |run| run.contains('@'));
    mask_runs(text, request, |character| character.is_ascii_digit() || " -()".contains(character), is_long_number);
}

/// The path of an address, without its query and fragment.
pub fn path_of(address: &str) -> &str {
    address.split(['?', '#']).next().unwrap_or_default()
}

fn is_long_number(run: &str) -> bool {
    let groups: Vec<usize> = run.split([' ', '-', '(', ')']).map(str::len).filter(|digits| *digits > 0).collect();
    let has_a_date = run.contains('-') && groups.windows(3).any(|three| three == [4, 2, 2]);
    groups.iter().any(|digits| *digits >= MIN_UNBROKEN_DIGITS)
        || (groups.iter().sum::<usize>() >= MIN_GROUPED_DIGITS && !has_a_date)
}

/// A run is a stretch of characters that `belongs` accepts, less the punctuation at its ends.
fn mask_runs(text: &mut String, request: &str, belongs: fn(char) -> bool, is_private: fn(&str) -> bool) {
    let private = text
        .split(|character| !belongs(character))
        .map(|run| run.trim_matches(|character: char| !character.is_alphanumeric()))
        .filter(|run| is_private(run) && !request.to_lowercase().contains(&run.to_lowercase()));
    let span = |run: &str| {
        let start = offset_in(text, run);
        start..start + run.len()
    };
    let spans = private.map(span).collect();
    mask(text, spans);
}

fn mask(text: &mut String, spans: Vec<Range<usize>>) {
    spans.into_iter().rev().for_each(|span| text.replace_range(span, MASK));
}
