//! Finds the words that give each value of a command. What must be exact is settled here, and the model judges the rest.

use serde_json::Value;

use super::{
    Mismatch,
    fields::{Field, Subject, as_text, options},
    ledger::Ledger,
    readings::{moment_readings, number_readings},
};
use crate::language::{Relation, Word, quotations, relate, words};

/// The most other options or records that are listed beside a value.
const MAX_RIVALS: usize = 6;
/// Of a long text that is given word for word, the model reads only so many words at each end.
const ENDS: usize = 6;

/// One thing that a command does.
pub(super) struct Claim<'a> {
    pub field: &'a Field<'a>,
    /// The value in words, which for a number or a date are the request's own.
    pub value: String,
    /// The words of the request that give it.
    pub places: Vec<usize>,
    /// The options or records that it was chosen over.
    pub rivals: Vec<String>,
}

/// Fails on a number, a text or a record that the request does not give.
pub(super) fn claims<'a>(subject: &'a Subject<'a>, said: &Ledger<'_>) -> Result<Vec<Claim<'a>>, Mismatch> {
    let fields = subject.fields.iter().filter(|field| is_claimed(field));
    fields.map(|field| claim(field, subject, said).ok_or_else(|| field.mismatch())).collect()
}

pub(super) fn is_claimed(field: &Field<'_>) -> bool {
    field.is_a_change() || (!field.records.is_empty() && !field.value.is_null())
}

pub(super) fn in_words(field: &Field<'_>, value: &Value) -> String {
    match value {
        Value::Bool(is_on) => (if *is_on { "yes" } else { "no" }).to_owned(),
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
            (shown, like(&words(&text), Relation::Near, said))
        }
        _ if field.label_of(&text).is_some() => {
            let is_chosen = |id: &str| subject.fields.iter().any(|other| other.path == field.path && other.text() == id);
            rivals = field.records.iter().filter(|(id, _)| !is_chosen(id)).map(|(_, label)| label.clone()).collect();
            match literal(&text, said) {
                places if places.is_empty() => (shown, record(field.label_of(&text)?, &rivals, said)?),
                places => (format!("{text} {shown}"), places),
            }
        }
        Value::Number(number) if !field.is_a_record() => {
            let value = number.as_f64()?;
            number_readings(field, value, said).or_else(|| Some((implied(field, value)?.to_owned(), Vec::new())))?
        }
        _ => moment_readings(field, &text, said)
            .or_else(|| Some((shown, literal(&text, said))).filter(|(_, places)| !places.is_empty()))
            .or_else(|| number_readings(field, field.value.as_f64()?, said))?,
    };
    rivals.sort_by_cached_key(|rival| std::cmp::Reverse(like(&words(rival), Relation::Near, said).len()));
    rivals.truncate(MAX_RIVALS);
    Some(Claim { field, value, places, rivals })
}

/// A number that a request can mean without saying it.
fn implied(field: &Field<'_>, value: f64) -> Option<&'static str> {
    let step = field.current.and_then(Value::as_f64).map(|current| value - current);
    let readings = [(Some(value), 0.0, "none"), (step, 1.0, "one more"), (step, -1.0, "one less"), (Some(value), 1.0, "one"), (Some(value), 100.0, "all")];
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

/// Where the request has the text as it is: not as a part of a longer token, such as an address, or of a quotation.
pub(super) fn literal(text: &str, said: &Ledger<'_>) -> Vec<usize> {
    let (request, text) =
        (said.request.to_ascii_lowercase(), text.trim().trim_end_matches(['.', '!']).to_ascii_lowercase());
    let goes_on = |mut characters: Box<dyn Iterator<Item = char> + '_>| match characters.next() {
        Some('-' | '.' | '@' | '_' | '/' | ':' | '+') => characters.next().is_some_and(char::is_alphanumeric),
        next => next.is_some_and(char::is_alphanumeric),
    };
    let is_whole = |at: &usize| {
        !goes_on(Box::new(request[..*at].chars().rev())) && !goes_on(Box::new(request[at + text.len()..].chars()))
    };
    let (quoted, words_in) = (quotations(said.request), |at: usize| said.places_of(at..at + text.len()));
    let fills_its_quotation =
        |at: &usize| quoted.iter().all(|quote| !quote.contains(at) || said.places_of(quote.clone()) == words_in(*at));
    let starts = request.match_indices(&text).map(|(at, _)| at).filter(|_| !text.is_empty());
    starts.filter(is_whole).filter(fills_its_quotation).flat_map(words_in).collect()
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
        places.iter().all(|at| its_places.contains(at)) && (its_places.len() > places.len() || its_closeness >= closeness)
    };
    (!places.is_empty() && !rivals.iter().any(fits_as_well)).then_some(places)
}
