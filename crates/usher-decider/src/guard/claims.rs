//! Finds the words that give each value of a command. What must be exact is settled here, and the model judges the rest.

use serde_json::Value;

use super::{
    Mismatch,
    fields::{Field, Subject, as_text, options},
    grounding::literal,
    ledger::Ledger,
    numbers::{Quantity, has_a_unit, quantities},
    readings::{moment_readings, number_readings},
};
use crate::language::{Relation, Word, relate, words};

/// The most other options or records that are listed beside a value.
const MAX_RIVALS: usize = 2;
/// Of a long text that is given word for word, the model reads only so many words at each end.
const ENDS: usize = 6;

/// One thing that a command does.
pub(super) struct Claim<'a> {
    pub field: &'a Field<'a>,
    /// The value in words, which for a number or a date are the request's own.
    pub value: String,
    /// The words of the request that give it.
    pub places: Vec<usize>,
    /// The options or records that it was chosen over, and that the request has a word of.
    pub rivals: Vec<String>,
}

/// Fails on a number, a text or a record that the request does not give.
pub(super) fn claims<'a>(subject: &'a Subject<'a>, said: &Ledger<'_>) -> Result<Vec<Claim<'a>>, Mismatch> {
    // Whichever says what record is meant has to be in the request, though it does not change.
    let identifies = |field: &Field<'_>| {
        let is_a_key = field.is_a_record() || field.is_free_text();
        field.place == 0 && !field.path.contains('.') && !field.value.is_null() && is_a_key
    };
    let fields = subject.fields.iter().filter(|field| field.must_be_given() || identifies(field));
    let claims: Vec<Claim<'a>> =
        fields.map(|field| claim(field, subject, said).ok_or_else(|| field.mismatch())).collect::<Result<_, _>>()?;
    // A number that goes without saying cannot stand in for one that is said.
    let is_claimed = |at: usize| claims.iter().any(|claim| claim.places.contains(&at));
    let is_in_digits = |quantity: &Quantity| said.words[quantity.places.start].text.starts_with(char::is_numeric);
    let has_a_loose_number =
        quantities(said).iter().any(|quantity| is_in_digits(quantity) && !is_claimed(quantity.places.start));
    match claims.iter().find(|claim| claim.field.value.is_number() && claim.places.is_empty()) {
        Some(implied) if has_a_loose_number => Err(implied.field.mismatch()),
        _ => Ok(claims),
    }
}

fn in_words(field: &Field<'_>, value: &Value) -> String {
    match value {
        Value::Bool(is_on) => (if *is_on { "on" } else { "off" }).to_owned(),
        _ if !options(field.schema).is_empty() => spoken(&as_text(value)),
        _ => abridged(field.label_of(&as_text(value)).unwrap_or(&as_text(value))),
    }
}

fn abridged(text: &str) -> String {
    let mut words: Vec<&str> = text.split_whitespace().collect();
    if words.len() > 2 * ENDS {
        words.splice(ENDS..words.len() - ENDS, ["…"]);
    }
    words.join(" ")
}

fn claim<'a>(field: &'a Field<'a>, subject: &Subject<'_>, said: &Ledger<'_>) -> Option<Claim<'a>> {
    let (text, choices, shown) = (field.text(), options(field.schema), in_words(field, field.value));
    let mut rivals = Vec::new();
    let (value, places) = match field.value {
        Value::Bool(_) => (shown, Vec::new()),
        _ if text.is_empty() => {
            let gone = field.current.map(|gone| in_words(field, gone)).unwrap_or_default();
            (format!("remove {gone}"), like(&words(&gone), Relation::Near, said))
        }
        _ if !choices.is_empty() => {
            rivals = choices.iter().filter(|option| **option != text).map(|option| spoken(option)).collect();
            // In words, "A+" and "A-" are the same.
            if rivals.contains(&shown) {
                return None;
            }
            (shown, like(&words(&text), Relation::Near, said))
        }
        _ if field.label_of(&text).is_some() => {
            let is_chosen =
                |id: &str| subject.fields.iter().any(|other| other.path == field.path && other.text() == id);
            rivals = field.records.iter().filter(|(id, _)| !is_chosen(id)).map(|(_, label)| label.clone()).collect();
            match verbatim(&text, said) {
                // An id that is a word may be the start of another record's name.
                places if !places.is_empty() && !text.chars().all(char::is_alphabetic) => {
                    (format!("{text} {shown}"), places)
                }
                _ => (shown, record(field.label_of(&text)?, &rivals, said)?),
            }
        }
        Value::Number(number) if !field.is_a_record() => {
            let value = number.as_f64()?;
            number_readings(field, value, said).or_else(|| Some((implied(field, value)?.to_owned(), Vec::new())))?
        }
        _ => moment_readings(field, &text, said)
            .or_else(|| Some((shown, verbatim(&text, said))).filter(|(_, places)| !places.is_empty()))
            .or_else(|| number_readings(field, field.value.as_f64()?, said))?,
    };
    rivals.retain(|rival| like(&words(rival), Relation::Near, said).iter().any(|at| !places.contains(at)));
    rivals.truncate(MAX_RIVALS);
    Some(Claim { field, value, places, rivals })
}

/// A number that a request can mean without saying it.
fn implied(field: &Field<'_>, value: f64) -> Option<&'static str> {
    let step = field.current.and_then(Value::as_i64).map(|current| value - current as f64);
    let readings = [
        (Some(value), 0.0, "none"),
        (step, 1.0, "one more"),
        (step, -1.0, "one less"),
        (Some(value), 1.0, "one"),
        (Some(value).filter(|_| !has_a_unit(&field.name)), 100.0, "all"),
    ];
    readings.into_iter().find(|(actual, meant, _)| *actual == Some(*meant)).map(|(.., words)| words)
}

/// A name from the code, such as `sendReminders`, as words.
pub(super) fn spoken(name: &str) -> String {
    words(name).iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ")
}

/// The places of the request's words that are at least so like one of these.
pub(super) fn like(known: &[Word], least: Relation, said: &Ledger<'_>) -> Vec<usize> {
    let is_like = |word: &Word| word.weight > 0.0 && known.iter().any(|other| relate(word, other) >= least);
    (0..said.words.len()).filter(|at| is_like(&said.words[*at])).collect()
}

/// The places at which the request has the text as it is.
pub(super) fn verbatim(text: &str, said: &Ledger<'_>) -> Vec<usize> {
    literal(text, said).into_iter().flatten().flatten().collect()
}

/// The words of a record's label that the request says. `None` if it says none, or if a rival fits as well.
fn record(label: &str, rivals: &[String], said: &Ledger<'_>) -> Option<Vec<usize>> {
    let said_of = |label: &str| {
        let label = words(label);
        let places = like(&label, Relation::Near, said);
        let is_said = |word: &Word| places.iter().any(|at| relate(&said.words[*at], word) >= Relation::Near);
        let is_whole = label.iter().all(|word| word.weight == 0.0 || is_said(word));
        ((like(&label, Relation::Same, said).len(), is_whole), places)
    };
    let (closeness, places) = said_of(label);
    let fits_as_well = |rival: &String| {
        let (its_closeness, its_places) = said_of(rival);
        places.iter().all(|at| its_places.contains(at))
            && (its_places.len() > places.len() || its_closeness >= closeness)
    };
    // "Invoice 1042" is not "Invoice 1043".
    let has_another_number = words(label).windows(2).any(|pair| {
        let goes_on_otherwise =
            |run: &[Word]| run[0].stem == pair[0].stem && run[1].is_number() && run[1].text != pair[1].text;
        pair[1].is_number()
            && said.words.windows(2).any(goes_on_otherwise)
            && said.words.iter().all(|word| word.text != pair[1].text)
    });
    (!places.is_empty() && !has_another_number && !rivals.iter().any(fits_as_well)).then_some(places)
}
