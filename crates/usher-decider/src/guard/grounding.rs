//! Finds where the request gives each of a command's values.

use std::{cmp::Reverse, ops::Range};

use serde_json::Value;
use usher_core::consequence::is_grave_name;

use super::{
    Mismatch, Strictness,
    amounts::amount,
    fields::{Field, Subject, options},
    flags::{flag, mentions},
    ledger::Ledger,
    numbers::spellings,
    swaps::may_be_swapped,
};
use crate::language::{Class, Relation, Word, quotations, relate, words};

const ORIGINS: &str = "from source src origin old start";
const CLEARING: &str = "clear remove delete drop unset unassign erase off";
const PROSE: &str = "name title subject body message note comment reason caption description text memo address street";
/// The words that give one value. The first range is where it stands.
pub(super) type Found = Vec<Range<usize>>;

type Placed<'a> = (&'a Field<'a>, Range<usize>);

/// Claims the words that give each value. Returns where the texts stand that may have been cut short.
pub(super) fn ground(subject: &Subject<'_>, ledger: &mut Ledger<'_>) -> Result<Vec<Range<usize>>, Mismatch> {
    // A long text goes first, since it may hold another field's value. A flag goes last, and reads what is left.
    let mut fields: Vec<&Field<'_>> = subject.fields.iter().collect();
    fields.sort_by_key(|field| {
        let length = field.value.as_str().map_or(0, str::len);
        (field.value.is_boolean(), !field.is_a_change(), !field.is_free_text(), !field.is_a_record(), Reverse(length))
    });
    let mut placed: Vec<Placed<'_>> = Vec::new();
    for field in fields {
        let is_needed = field.must_be_given();
        match candidates(field, subject, ledger).into_iter().find(|found| fits(field, found, is_needed, ledger)) {
            Some(found) if is_needed || field.is_a_record() || field.value.is_string() => {
                placed.extend(is_needed.then(|| (field, found[0].clone())));
                found.into_iter().for_each(|places| ledger.claim(places));
            }
            None if !is_needed || goes_without_saying(field, subject, ledger) => {}
            None => return Err(field.mismatch()),
            Some(_) => {}
        }
    }
    check_together(&placed, subject, ledger)?;
    Ok(placed
        .into_iter()
        .filter(|placed| {
            placed.0.is_free_text() && (subject.strictness == Strictness::Proposing || may_be_cut(placed, ledger))
        })
        .map(|(_, places)| places)
        .collect())
}

fn fits(field: &Field<'_>, found: &Found, is_needed: bool, ledger: &Ledger<'_>) -> bool {
    // A remark may say which record is meant, but gives no new value.
    let identifies = field.is_given_anew()
        && (field.place == 0 || field.is_a_record() || field.value.as_str().is_some_and(is_a_code));
    let asks_to_remove =
        || ledger.free().any(|said| said.is_any(CLEARING) || said.is_any("swap replace untag lose out"));
    found.iter().all(|places| ledger.is_free(places))
        && (identifies || !is_needed || !ledger.is_background[found[0].start])
        && (!field.is_called("remove") || asks_to_remove())
        && (field.value.is_boolean() || suits(field, found[0].start, ledger))
}

/// An option that is left off, or a quantity of one, does no more than was asked.
fn goes_without_saying(field: &Field<'_>, subject: &Subject<'_>, ledger: &Ledger<'_>) -> bool {
    let is_left_off = *field.value == false && mentions(&field.name, ledger).next().is_none();
    let is_single = *field.value == 1 && field.is_called("quantity qty");
    (is_left_off || is_single) && field.current.is_none() && !subject.is_an_update()
}

fn check_together(placed: &[Placed<'_>], subject: &Subject<'_>, ledger: &Ledger<'_>) -> Result<(), Mismatch> {
    if let [(only, places)] = placed {
        let changes_nothing = subject.is_an_update() && only.is_given_anew() && !subject.omitted.is_empty();
        // "Remove the chart from the dashboard" spares the dashboard.
        let is_only_the_source = ledger.preposition(places.start) == "from"
            && !subject.name.iter().chain(&only.name).any(|word| word.is_any("from"))
            && subject.name.first().is_some_and(|verb| is_grave_name(&verb.text));
        if changes_nothing || is_only_the_source {
            return Err(Mismatch::Operation);
        }
    }
    let mut pairs =
        placed.iter().enumerate().flat_map(|(at, one)| placed[at + 1..].iter().map(move |other| (one, other)));
    pairs
        .find(|(one, other)| may_be_swapped(one, other, ledger))
        .map_or(Ok(()), |(one, _)| Err(Mismatch::Value(one.0.path.clone())))
}

/// A quotation is whole, and so is a token such as an address or a code.
fn may_be_cut((field, places): &Placed<'_>, ledger: &Ledger<'_>) -> bool {
    let is_quoted = quotations(ledger.request).into_iter().any(|quote| ledger.places_of(quote) == *places);
    let is_a_token =
        |text: &str| !text.contains(' ') && text.contains(|mark: char| mark.is_ascii_digit() || "@/_".contains(mark));
    !is_quoted && (field.is_called(PROSE) || !field.value.as_str().is_some_and(is_a_token))
}

fn is_a_code(text: &str) -> bool {
    !text.contains(' ')
        && text.contains(|character: char| character.is_ascii_digit())
        && text.contains(char::is_alphabetic)
}

fn candidates(field: &Field<'_>, subject: &Subject<'_>, ledger: &Ledger<'_>) -> Vec<Found> {
    let mut found = match field.value {
        Value::Bool(is_on) => flag(field, *is_on, subject, ledger),
        Value::Number(number) => amount(field, number.as_f64().unwrap_or(f64::NAN), ledger),
        Value::String(text) if !options(field.schema).is_empty() => {
            option(text, &options(field.schema), subject, ledger)
        }
        Value::String(text) if !text.is_empty() => {
            [text.clone()].into_iter().chain(spellings(text)).flat_map(|text| literal(&text, ledger)).collect()
        }
        _ => clearing(field, ledger),
    };
    if !field.records.is_empty() {
        found.extend(record(field, ledger));
    }
    found
}

/// It is not excepted, and "from" goes only with a field that says where something comes from.
fn suits(field: &Field<'_>, at: usize, ledger: &Ledger<'_>) -> bool {
    let is_old_value = || ledger.words[at..ledger.clause(at).end].iter().any(|word| word.is_any("to into"));
    ledger.exception(at).is_none()
        && match ledger.preposition(at) {
            "from" => field.is_called(ORIGINS) || (!is_old_value() && !field.is_called("to destination target new")),
            "to" | "into" | "onto" => !field.is_called("from source src origin old"),
            _ => true,
        }
}

/// The text as it is, and not as a part of a longer token such as an address or a version.
pub(super) fn literal(text: &str, ledger: &Ledger<'_>) -> Vec<Found> {
    let (request, text) =
        (ledger.request.to_ascii_lowercase(), text.trim().trim_end_matches(['.', '!']).to_ascii_lowercase());
    let goes_on = |mut characters: Box<dyn Iterator<Item = char> + '_>| match characters.next() {
        Some('-' | '.' | '@' | '_' | '/' | ':' | '+') => characters.next().is_some_and(char::is_alphanumeric),
        next => next.is_some_and(char::is_alphanumeric),
    };
    let is_whole = |at: &usize| {
        !ledger.places_of(*at..at + text.len()).is_empty()
            && !goes_on(Box::new(request[..*at].chars().rev()))
            && !goes_on(Box::new(request[at + text.len()..].chars()))
    };
    let (quoted, words_in) = (quotations(ledger.request), |at: usize| ledger.places_of(at..at + text.len()));
    let fills_its_quotation =
        |at: &usize| quoted.iter().all(|quote| !quote.contains(at) || ledger.places_of(quote.clone()) == words_in(*at));
    request
        .match_indices(&text)
        .map(|(at, _)| at)
        .filter(is_whole)
        .filter(fills_its_quotation)
        .map(|at| vec![words_in(at)])
        .collect()
}

fn option(chosen: &str, options: &[&str], subject: &Subject<'_>, ledger: &Ledger<'_>) -> Vec<Found> {
    let others: Vec<Word> =
        options.iter().filter(|option| **option != chosen).flat_map(|option| words(option)).collect();
    let wanted = words(chosen);
    // Only their signs tell "A+" from "A-".
    let is_its_twin = |other: &&str| {
        *other != chosen && words(other).iter().map(|word| &word.text).eq(wanted.iter().map(|word| &word.text))
    };
    if options.iter().any(is_its_twin) && !ledger.request.split([' ', ',', '.', '?', '!']).any(|token| token == chosen)
    {
        return Vec::new();
    }
    let fits = |said: &Word, word: &Word| {
        let relation = relate(said, word);
        relation == Relation::Same
            || (relation >= Relation::Synonym && others.iter().all(|other| relate(said, other) < relation))
    };
    let runs = (0..ledger.words.len()).map(|at| at..at + wanted.len()).filter(|run| run.end <= ledger.words.len());
    let whole = runs.filter(|run| ledger.words[run.clone()].iter().zip(&wanted).all(|(said, word)| fits(said, word)));
    // "View" gives `viewer`, and "lapsed" gives `policy_lapsed`, if no other option has such a word.
    let is_telling = |at: &usize| {
        let said = &ledger.words[*at];
        let is_like = |word: &Word| {
            relate(said, word) >= Relation::Near || (said.stem.len() > 3 && word.text.starts_with(&said.stem))
        };
        wanted.iter().any(|word| word.weight == 1.0 && is_like(word))
            && !others.iter().chain(&subject.name).any(is_like)
    };
    let qualifies = |word: &Word| {
        word.is(Class::Off) || word.is_number() || word.is_any("partial partially partly half semi pre non")
    };
    let is_plain = subject.strictness == Strictness::Judging && !wanted.iter().any(qualifies);
    let telling: Found = ledger.free_places().filter(|at| is_plain && is_telling(at)).map(|at| at..at + 1).collect();
    let is_in_prose = |at: usize| {
        quotations(ledger.request)
            .into_iter()
            .map(|quote| ledger.places_of(quote))
            .any(|quote| quote.contains(&at) && quote.len() > wanted.len())
    };
    let found = whole.map(|run| vec![run]).chain(Some(telling).filter(|found| !found.is_empty()));
    found.filter(|found| !is_in_prose(found[0].start)).collect()
}

/// The words of its label that the request says, if no other record's label has as many.
fn record(field: &Field<'_>, ledger: &Ledger<'_>) -> Option<Found> {
    let id = field.text();
    let said = |label: &str| -> Vec<usize> {
        let label = words(label);
        let is_in_label = |at: &usize| {
            ledger.words[*at].weight > 0.0
                && ledger.exception(*at).is_none()
                && label.iter().any(|word| relate(&ledger.words[*at], word) >= Relation::Near)
        };
        ledger.free_places().filter(is_in_label).filter(|at| suits(field, *at, ledger)).collect()
    };
    let score = |label: &str| {
        let wished = said(label).into_iter().filter(|at| !ledger.is_background[*at]).count();
        (said(label).len(), wished, said(label).len() >= words(label).iter().filter(|word| word.weight > 0.0).count())
    };
    let label = field.label_of(&id)?;
    let is_best = field.records.iter().all(|(other, rival)| *other == id || score(rival) < score(label));
    Some(said(label).into_iter().map(|at| at..at + 1).collect::<Found>()).filter(|found| is_best && !found.is_empty())
}

fn clearing(field: &Field<'_>, ledger: &Ledger<'_>) -> Vec<Found> {
    let gone = field.current.and_then(Value::as_str).map(|text| literal(text, ledger)).unwrap_or_default();
    let named = mentions(&field.name, ledger).map(|at| Found::from_iter(std::iter::once(at..at + 1)));
    let with_its_verb = |mut found: Found| {
        let verb = ledger.clause(found[0].start).find(|at| ledger.words[*at].is_any(CLEARING))?;
        found.push(verb..verb + 1);
        Some(found)
    };
    gone.into_iter().chain(named).filter_map(with_its_verb).collect()
}
