//! Finds the words that give each value of a command. What must be exact is settled here, and the model judges the rest.

use serde_json::Value;

use super::{
    Mismatch,
    fields::{Field, Subject, options},
    inquiry::{Answer, Topic},
    ledger::Ledger,
    readings::{moment_readings, number_readings},
};
use crate::language::{Relation, Word, quotations, relate, words};

/// One thing that a command does, and what in the request speaks for it.
pub(super) struct Claim<'a> {
    pub field: &'a Field<'a>,
    pub topic: Topic,
    /// The value in words, where the request may put it in others.
    pub value: String,
    pub places: Vec<usize>,
    /// The words that point to another option or record.
    pub rivals: Vec<usize>,
    pub fitting: Vec<Answer>,
}

/// Fails on a number, a text or a record that the request does not give.
pub(super) fn claims<'a>(subject: &'a Subject<'a>, said: &Ledger<'_>) -> Result<Vec<Claim<'a>>, Mismatch> {
    let is_in_question = |field: &&Field<'_>| {
        let is_named = || !like(&field.name, Relation::Same, said).is_empty();
        field.is_a_change() || (!field.records.is_empty() && !field.value.is_null()) || (field.value.is_boolean() && is_named())
    };
    let fields = subject.fields.iter().filter(is_in_question);
    let claims = fields.map(|field| claim(field, subject, said).ok_or_else(|| field.mismatch()));
    claims.collect()
}

fn claim<'a>(field: &'a Field<'a>, subject: &Subject<'_>, said: &Ledger<'_>) -> Option<Claim<'a>> {
    let about = |topic, value: &str, places| Claim {
        field,
        topic,
        value: value.to_owned(),
        places,
        rivals: Vec::new(),
        fitting: vec![Answer::Yes],
    };
    // An option that is left off, or a quantity of one, does no more than was asked.
    let is_default = field.current.is_none() && !subject.is_an_update();
    let or_unasked = |answer, may_be: bool| [answer].into_iter().chain(may_be.then_some(Answer::No)).collect();
    let (text, choices) = (field.text(), options(field.schema));
    Some(match field.value {
        Value::Bool(is_on) => {
            let may_be_unasked = !field.is_a_change() || (is_default && !is_on);
            let fitting = or_unasked(if *is_on { Answer::On } else { Answer::Off }, may_be_unasked);
            Claim { fitting, ..about(Topic::Flag, "", Vec::new()) }
        }
        Value::Null if field.is_a_lost_item() => {
            let gone = field.current.map(as_text).unwrap_or_default();
            let label = field.label_of(&gone).unwrap_or(&gone);
            about(Topic::Removed, label, like(&words(label), Relation::Near, said))
        }
        _ if text.is_empty() => about(Topic::Cleared, "", Vec::new()),
        _ if !choices.is_empty() => {
            let others: Vec<Word> = choices.iter().filter(|option| **option != text).flat_map(|option| words(option)).collect();
            let places = like(&words(&text), Relation::Near, said);
            Claim { rivals: like(&others, Relation::Near, said), ..about(Topic::Variant, &spoken(&text), places) }
        }
        _ if field.label_of(&text).is_some() && literal(&text, said).is_empty() => {
            let (label, (places, rivals)) = (field.label_of(&text)?, record(field, subject, said)?);
            let topic = if rivals.is_empty() { Topic::Record } else { Topic::Contested };
            Claim { rivals, ..about(topic, label, places) }
        }
        Value::Number(number) if !field.is_a_record() => {
            let value = number.as_f64()?;
            match number_readings(field, value, said) {
                Some((places, fitting)) => Claim { fitting, ..about(Topic::Amount, "", places) },
                None => {
                    let is_single = value == 1.0 && field.is_called("quantity qty count");
                    let fitting = or_unasked(Answer::Yes, is_default && (value == 0.0 || is_single));
                    Claim { fitting, ..about(Topic::Implied, implied(field, value)?, Vec::new()) }
                }
            }
        }
        _ => match (moment_readings(field, &text, said), literal(&text, said)) {
            (Some((places, fitting)), _) => Claim { fitting, ..about(Topic::Amount, "", places) },
            (None, places) if places.is_empty() => {
                let (places, _) = number_readings(field, field.value.as_f64()?, said)?;
                about(Topic::Literal, "", places)
            }
            (None, places) => about(Topic::Literal, "", places),
        },
    })
}

fn implied(field: &Field<'_>, value: f64) -> Option<&'static str> {
    let step = field.current.and_then(Value::as_f64).map(|current| value - current);
    let readings = [(Some(value), 0.0, "none"), (step, 1.0, "one more"), (step, -1.0, "one less"), (Some(value), 1.0, "one"), (Some(value), 100.0, "all")];
    readings.into_iter().find(|(actual, meant, _)| *actual == Some(*meant)).map(|(.., words)| words)
}

pub(super) fn as_text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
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

/// The words of its label that the request says, and those that only other labels have. `None` if another record fits as well.
fn record(field: &Field<'_>, subject: &Subject<'_>, said: &Ledger<'_>) -> Option<(Vec<usize>, Vec<usize>)> {
    let said_of = |label: &str| {
        let label = words(label);
        let places = like(&label, Relation::Near, said);
        let is_said = |word: &Word| places.iter().any(|at| relate(&said.words[*at], word) >= Relation::Near);
        let exact = like(&label, Relation::Same, said).len();
        (label.iter().all(|word| word.weight == 0.0 || is_said(word)), exact, places)
    };
    let (is_whole, exact, places) = said_of(field.label_of(&field.text())?);
    let is_chosen = |id: &str| subject.fields.iter().any(|other| other.path == field.path && other.text() == id);
    let mut rivals = Vec::new();
    for (is_whole_too, exact_too, others) in field.records.iter().filter(|(id, _)| !is_chosen(id)).map(|(_, label)| said_of(label)) {
        let is_better = others.len() == places.len() && (exact, is_whole) > (exact_too, is_whole_too);
        if places.iter().all(|at| others.contains(at)) && !is_better {
            return None;
        }
        rivals.extend(others.into_iter().filter(|at| !places.contains(at)));
    }
    (!places.is_empty()).then_some((places, rivals))
}
