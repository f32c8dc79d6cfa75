//! Fills in a command from a request, by finding the one set of values that the guard accepts.

use std::ops::Range;

use serde_json::{Map, Value, json};

use super::{
    CommandGuard, NEEDED, Strictness,
    fields::{Subject, options, resolve},
    ledger::Ledger,
    numbers::quantities,
    strays::NAMING,
    verbs::means,
    verdict, weigh,
};
use crate::language::{Word, quotations, words};

/// A request with more words or readings than these is not attempted.
const MAX_WORDS: usize = 30;
const MAX_READINGS: usize = 500;
/// They stand for records that the request does not name.
const VAGUE: &str =
    "all every each both everything everyone other another next previous same latest oldest selected highlighted";

impl CommandGuard {
    /// The arguments that the request gives, if exactly one reading of it passes [`judge`](Self::judge).
    ///
    /// Every value is a span of the request, a number in it, a variant or a flag. Lists and nested values are not filled.
    pub fn propose(&self, request: &str) -> Option<Value> {
        let (ledger, properties) =
            (Ledger::open(request), self.schema["properties"].as_object().cloned().unwrap_or_default());
        let nothing = json!({});
        let subject = Subject::read(self, &nothing, Strictness::Proposing);
        let vocabulary = [subject.name, subject.about, subject.omitted].concat();
        if ledger.words.len() > MAX_WORDS || !ledger.free().any(|said| means(said, &vocabulary)) {
            return None;
        }
        let mut readings = vec![Map::new()];
        for (name, declared) in &properties {
            let is_required =
                self.schema["required"].as_array().is_some_and(|names| names.iter().any(|required| required == name));
            let values = values(resolve(&self.schema, declared), name, &ledger, &vocabulary);
            let choices: Vec<Option<Value>> =
                values.into_iter().map(Some).chain((!is_required).then_some(None)).collect();
            if readings.len() * choices.len() > MAX_READINGS {
                return None;
            }
            let extend = |reading: &Map<_, _>, choice: &Option<Value>| {
                reading.clone().into_iter().chain(choice.clone().map(|value| (name.clone(), value))).collect()
            };
            readings =
                readings.iter().flat_map(|reading| choices.iter().map(move |choice| extend(reading, choice))).collect();
        }
        let mut accepted = readings.into_iter().map(Value::Object).filter(|reading| {
            self.read(request, reading, Strictness::Proposing)
                .is_ok_and(|(subject, ledger)| weigh(&subject, ledger).is_ok())
        });
        let only = accepted.next().filter(|_| accepted.next().is_none())?;
        let (subject, ledger) = self.read(request, &only, Strictness::Judging).ok()?;
        verdict(&subject, &ledger).is_none_or(|verdict| verdict >= NEEDED[0]).then_some(only)
    }
}

fn values(schema: &Value, name: &str, ledger: &Ledger<'_>, vocabulary: &[Word]) -> Vec<Value> {
    let is = |kind: &str| {
        schema["type"] == kind
            || schema["type"].as_array().is_some_and(|kinds| kinds.iter().any(|listed| listed == kind))
    };
    let mut values: Vec<Value> = options(schema).into_iter().map(Value::from).collect();
    if is("boolean") {
        values.extend([json!(true), json!(false)]);
    } else if is("integer") || is("number") {
        let amounts = quantities(ledger).into_iter().filter_map(|quantity| quantity.amount_for(&words(name)));
        values.extend(amounts.filter_map(|amount| {
            if (amount - amount.round()).abs() < 1e-6 {
                Some(json!(amount.round() as i64))
            } else {
                is("number").then(|| json!(amount))
            }
        }));
    } else if is("string") && values.is_empty() {
        let own: Vec<&Word> = ledger
            .words
            .iter()
            .filter(|word| {
                word.weight == 1.0 && !word.is_any(VAGUE) && !word.is_any(NAMING) && !means(word, vocabulary)
            })
            .collect();
        // "Ann's plan" is about Ann, where "McDonald's" is a name.
        let end = |last: &Word| {
            let next = ledger.words.iter().find(|next| next.span.start > last.span.start);
            let owns = last.is_owner(ledger.request) && next.is_some_and(|next| means(next, vocabulary));
            let ending = ledger.request[last.span.clone()].char_indices().nth_back(1).filter(|_| owns);
            ending.map_or(last.span.end, |(at, _)| last.span.start + at)
        };
        let spans =
            (0..own.len()).flat_map(|first| own[first..].iter().map(|last| (first, end(last))).collect::<Vec<_>>());
        // "A and B" names two things, unless it is in quotes.
        let is_one = |span: &Range<usize>| {
            ledger.request[..span.start].ends_with(['"', '“', '\''])
                || ![" and ", " or ", " then ", ", "].iter().any(|joint| ledger.request[span.clone()].contains(joint))
        };
        values.extend(
            spans.map(|(first, end)| own[first].span.start..end).filter(is_one).map(|span| json!(ledger.request[span])),
        );
        let unquoted = |quote: Range<usize>| ledger.request[quote].trim_matches(['"', '“', '”', '‘', '’', '\'', '`']);
        values.extend(quotations(ledger.request).into_iter().map(|quote| json!(unquoted(quote))));
    }
    values.sort_by_key(Value::to_string);
    values.dedup();
    values
}
