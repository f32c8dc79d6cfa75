//! Finds where the request gives each of a command's values.

use std::ops::Range;

use serde_json::Value;

use super::{
    Mismatch,
    fields::{Field, Subject, options},
    ledger::Ledger,
    numbers::{quantities, spellings},
};
use crate::language::{Class, Relation, Word, quotations, relate, words};

const ORIGINS: &str = "from source src origin old start";
const RAISING: &str = "raise increase bump add up more extra extend higher louder warmer boost";
const LOWERING: &str = "lower decrease reduce cut drop down less fewer remove subtract deduct knock off shorten take";
const CLEARING: &str = "clear remove delete drop unset unassign erase off";
/// A flag with one of these names is the switch of whatever the command names.
const SWITCHES: &str = "enabled enable on active value state";

/// The words that give one value. The first range is where it stands.
type Found = Vec<Range<usize>>;

/// Claims the words that give each value. Returns where the free texts stand.
pub(super) fn ground(subject: &Subject<'_>, ledger: &mut Ledger<'_>) -> Result<Vec<Range<usize>>, Mismatch> {
    // A long text goes first, since it may hold another field's value. A flag goes last, and reads what is left.
    let mut fields: Vec<&Field<'_>> = subject.fields.iter().collect();
    fields.sort_by_key(|field| {
        (
            field.value.is_boolean(),
            !field.is_a_change(),
            !field.is_free_text(),
            !field.is_a_record(),
            std::cmp::Reverse(field.value.as_str().map_or(0, str::len)),
        )
    });
    let mut placed = Vec::new();
    for field in fields {
        let is_needed = field.is_a_change() || (!field.records.is_empty() && !field.value.is_null());
        let mut candidates = candidates(field, subject, ledger).into_iter();
        let fits = |found: &Found| {
            found.iter().all(|places| ledger.is_free(places))
                && (field.value.is_boolean() || suits(field, found[0].start, ledger))
        };
        match candidates.find(fits) {
            Some(found) if is_needed || field.is_a_record() || field.value.is_string() => {
                placed.extend(is_needed.then(|| (field, found[0].clone())));
                found.into_iter().for_each(|places| ledger.claim(places));
            }
            // An option that is left off, and that the request says nothing of, does no more than was asked.
            None if *field.value == false
                && field.current.is_none()
                && !subject.is_an_update()
                && mentions(&field.name, ledger).next().is_none() => {}
            None if is_needed && field.is_a_record() => return Err(Mismatch::Record(field.path.clone())),
            None if is_needed => return Err(Mismatch::Value(field.path.clone())),
            _ => {}
        }
    }
    let mut pairs =
        placed.iter().enumerate().flat_map(|(at, one)| placed[at + 1..].iter().map(move |other| (one, other)));
    pairs
        .find(|(one, other)| may_be_swapped(one, other, ledger))
        .map_or(Ok(()), |(one, _)| Err(Mismatch::Value(one.0.path.clone())))?;
    Ok(placed.into_iter().filter(|(field, _)| field.is_free_text()).map(|(_, places)| places).collect())
}

fn candidates(field: &Field<'_>, subject: &Subject<'_>, ledger: &Ledger<'_>) -> Vec<Found> {
    let mut found = match field.value {
        Value::Bool(is_on) => flag(field, *is_on, subject, ledger),
        Value::Number(number) => quantity(field, number.as_f64().unwrap_or(f64::NAN), ledger),
        Value::String(text) if !options(field.schema).is_empty() => option(text, &options(field.schema), ledger),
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
fn literal(text: &str, ledger: &Ledger<'_>) -> Vec<Found> {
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

fn option(chosen: &str, options: &[&str], ledger: &Ledger<'_>) -> Vec<Found> {
    let others: Vec<Word> =
        options.iter().filter(|option| **option != chosen).flat_map(|option| words(option)).collect();
    let wanted = words(chosen);
    let fits = |said: &Word, word: &Word| {
        let relation = relate(said, word);
        relation == Relation::Same
            || (relation >= Relation::Synonym && others.iter().all(|other| relate(said, other) < relation))
    };
    let runs = (0..ledger.words.len()).map(|at| at..at + wanted.len()).filter(|run| run.end <= ledger.words.len());
    runs.filter(|run| ledger.words[run.clone()].iter().zip(&wanted).all(|(said, word)| fits(said, word)))
        .map(|run| vec![run])
        .collect()
}

fn quantity(field: &Field<'_>, value: f64, ledger: &Ledger<'_>) -> Vec<Found> {
    let direction = |cues| {
        ledger.free_places().filter(|at| ledger.words[*at].is_any(cues)).map(|at| at..at + 1).collect::<Vec<_>>()
    };
    let (up, down, current) = (direction(RAISING), direction(LOWERING), field.current.and_then(Value::as_f64));
    let is_a_difference = field.is_called("delta change by adjustment offset");
    let reading = |quantity: super::numbers::Quantity| {
        let (amount, preposition) = (quantity.amount_for(&field.name)?, ledger.preposition(quantity.places.start));
        let base =
            if is_a_difference { Some(0.0) } else { current }.filter(|_| preposition != "to" && !field.is_a_record());
        let step = |base: f64| {
            if quantity.is_a_share() && !field.is_called("percent pct percentage") {
                base * amount / 100.0
            } else {
                amount
            }
        };
        let (meant, cues) = match (base, up.is_empty(), down.is_empty()) {
            (Some(base), false, true) => (base + step(base), up.clone()),
            (Some(base), true, false) => (base - step(base).abs(), down.clone()),
            _ if preposition == "by" && current.is_some() => return None,
            _ if preposition == "to" && !field.is_a_record() => (amount, [up.clone(), down.clone()].concat()),
            _ => (amount, Vec::new()),
        };
        ((meant - value).abs() < 1e-6).then(|| [vec![quantity.places], cues].concat())
    };
    let scaled = |(cues, factor): (&'static str, f64)| {
        direction(cues).pop().filter(|_| current.is_some_and(|current| current * factor == value)).map(|cue| vec![cue])
    };
    quantities(ledger)
        .into_iter()
        .filter_map(reading)
        .chain([("double", 2.0), ("triple", 3.0), ("halve", 0.5)].into_iter().filter_map(scaled))
        .collect()
}

/// The words of its label that the request says, if no other record's label has as many.
fn record(field: &Field<'_>, ledger: &Ledger<'_>) -> Option<Found> {
    let id = field.value.as_str().map_or_else(|| field.value.to_string(), str::to_owned);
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
        (said(label).len(), said(label).len() >= words(label).iter().filter(|word| word.weight > 0.0).count())
    };
    let (_, label) = field.records.iter().find(|(known, _)| *known == id)?;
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

fn mentions<'a>(name: &'a [Word], ledger: &'a Ledger<'_>) -> impl Iterator<Item = usize> + 'a {
    let is_mention = |at: &usize| {
        name.iter().any(|word| {
            word.weight > 0.0 && !word.is_any(SWITCHES) && relate(&ledger.words[*at], word) != Relation::Unrelated
        })
    };
    ledger.free_places().filter(is_mention)
}

/// Each "off", "not" or opposite in the clause that names the flag turns it over.
fn flag(field: &Field<'_>, is_on: bool, subject: &Subject<'_>, ledger: &Ledger<'_>) -> Vec<Found> {
    let rivals: Vec<&Field<'_>> =
        subject.fields.iter().filter(|other| other.value.is_boolean() && other.path != field.path).collect();
    let own: Vec<Word> =
        field.name.iter().filter(|word| rivals.iter().all(|rival| !rival.is_called(&word.text))).cloned().collect();
    let is_the_switch = rivals.is_empty() && field.name.iter().all(|word| word.weight == 0.0 || word.is_any(SWITCHES));
    let switches =
        ledger.free_places().filter(|at| ledger.words[*at].is(Class::On) || ledger.words[*at].is(Class::Off));
    let Some(anchor) = (if is_the_switch { switches.into_iter().next() } else { mentions(&own, ledger).next() }) else {
        return Vec::new();
    };
    let is_its_own = |said: &Word| {
        !is_the_switch && field.name.iter().chain(&subject.name).any(|word| relate(said, word) >= Relation::Synonym)
    };
    let turns = |at: &usize| {
        let said = &ledger.words[*at];
        !is_its_own(said)
            && (said.is(Class::Off)
                || own.iter().any(|word| matches!(relate(said, word), Relation::Opposite | Relation::Undoing)))
    };
    let clause = ledger.clause(anchor);
    let turning: Vec<usize> = ledger.free_places().filter(|at| clause.contains(at)).filter(turns).collect();
    // "Turn off A and B" gives B no verb of its own, and "don't turn it off" does not say to turn it on.
    let is_bare = clause.start > 0
        && turning.is_empty()
        && !ledger.words[clause.clone()].iter().any(|word| word.is(Class::Verb) || word.is(Class::On));
    let is_doubtful =
        (is_bare && ledger.words[..clause.start].iter().any(|word| word.is(Class::Off))) || turning.len() > 1;
    let forbids = turning.first().is_some_and(|at| ledger.words[*at].is(Class::Negation) && *at <= 1);
    if is_doubtful || forbids || turning.is_empty() != is_on {
        return Vec::new();
    }
    vec![[anchor].into_iter().chain(turning.into_iter().filter(|at| *at != anchor)).map(|at| at..at + 1).collect()]
}

/// Two values of one kind are told apart by the nearest of their fields' names, or else by their order.
fn may_be_swapped(one: &(&Field<'_>, Range<usize>), other: &(&Field<'_>, Range<usize>), ledger: &Ledger<'_>) -> bool {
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
