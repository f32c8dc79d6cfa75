//! Finds the words of a goal that say which record it is about.

use std::collections::{HashMap, HashSet};

use usher_core::{Control, DecisionRequest};

use super::{
    Class, Word, dictation, first_name_in, grounds::verb, mentions::before_any_value, parts_of, quotations, words,
};

/// With one of these, a name may be that of a record which does not exist yet, or is only looked for.
const MAKING: &str = "add create new search find log invite raise compose write post reply type enter";
const JOINTS: [char; 2] = ['-', '_'];
const MIN_CODE_DIGITS: usize = 4;
/// A link with more words is a record's, and no place in the app.
const MAX_PLACE_WORDS: usize = 2;
/// Past these, rows are not read.
const MAX_CONTROLS: usize = 300;

fn makes(said: &[Word]) -> bool {
    verb(said).is_some_and(|verb| verb.is_any(MAKING))
        || said.windows(2).any(|pair| pair[0].is_any("a an") && pair[1].is_any("new"))
}

/// The record that the goal says to go to before it goes on with `part`: "INV-7" in "open INV-7 and void it".
pub(crate) fn stop_before<'a>(goal: &'a str, part: &str) -> &'a str {
    let (parts, start) = (parts_of(goal), goal.find(part).unwrap_or_default());
    let earlier = parts[..parts.len().saturating_sub(1)].iter().filter(|part| part.span.start <= start);
    let stop = earlier.rev().find(|part| part.is_going());
    stop.map_or("", |stop| first_name_in(&goal[stop.span.clone()]))
}

/// The record of a goal that is only to open it, once the run has searched for it.
pub(crate) fn record_to_open(request: &DecisionRequest) -> &str {
    let (goal, name) = (&request.goal, first_name_in(&request.goal));
    let was_searched =
        |field: &Control| field.is_search() && request.steps.last().is_some_and(|step| step.control.names(field));
    let only_opens =
        verb(&words(goal)).is_some_and(|verb| verb.is_any("open")) && goal.trim_end_matches('.').ends_with(name);
    if only_opens && request.controls.iter().any(was_searched) { name } else { "" }
}

fn text_before_any_value<'a>(part: &'a str, said: &[Word]) -> &'a str {
    &part[..said.get(before_any_value(said).len()).map_or(part.len(), |word| word.span.start)]
}

/// A record that the goal names word for word: by a file's name, by the label of an entry that is not the open one, or
/// by the name that the run has been looking for.
pub(crate) fn record_called<'a>(request: &'a DecisionRequest, part: &'a str) -> &'a str {
    let said = words(part);
    let head = text_before_any_value(part, &said);
    let is_a_file = |token: &&str| {
        let is_a_suffix = |suffix: &str| (2..=4).contains(&suffix.len()) && suffix.chars().all(char::is_lowercase);
        !token.contains(['@', '/'])
            && token.rsplit_once('.').is_some_and(|(name, suffix)| !name.is_empty() && is_a_suffix(suffix))
    };
    let is_an_entry = |entry: &&Control| {
        let label = entry.label();
        let is_said = head
            .match_indices(label)
            .any(|(at, _)| head[..at].ends_with(' ') && !head[at + label.len()..].starts_with(char::is_alphanumeric));
        is_said
            && label.starts_with(char::is_uppercase)
            && !entry.editable
            && entry.checked.or(entry.pressed).is_none()
            && entry.current.or(entry.selected) != Some(true)
    };
    let entry = || request.controls.iter().find(is_an_entry).map(Control::label);
    let looked_for = (!request.visited.is_empty()).then(|| first_name_in(part));
    head.split(' ').find(is_a_file).filter(|_| !makes(&said)).or_else(entry).or(looked_for).unwrap_or_default()
}

/// A name such as "staging-reports", where the rows have others that start or end as it does.
pub(crate) fn joined_name<'a>(request: &DecisionRequest, part: &'a str) -> &'a str {
    let ends = |token: &'a str| Some((token.split_once(JOINTS)?.0, token.rsplit_once(JOINTS)?.1));
    let said = words(part);
    let head = text_before_any_value(part, &said);
    let is_a_rows = |token: &&'a str| {
        let Some((first, last)) = ends(token).filter(|(first, last)| !first.is_empty() && !last.is_empty()) else {
            return false;
        };
        let rows = request.controls.iter().take(MAX_CONTROLS).filter_map(|control| control.within.last());
        let mut names = rows.filter_map(|row| row.split(' ').next()).filter(|name| name.contains(JOINTS));
        names.any(|name| name.split(JOINTS).next() == Some(first) || name.rsplit(JOINTS).next() == Some(last))
    };
    let tokens = head.split(' ').skip(1).map(|token| token.trim_matches([',', '.', '"', '\'']));
    tokens.filter(|_| !makes(&said)).find(is_a_rows).unwrap_or_default()
}

/// The words of `part` that single out something on the screen: one row among several, or a tab or an entry that is not the open
/// one. So do a code, and a quotation that gives no value.
pub(crate) fn telling_words<'a>(request: &DecisionRequest, part: &'a str) -> Vec<&'a str> {
    let said = words(part);
    if makes(&said)
        || said.iter().any(|word| word.is(Class::Negation) || word.is_any("instead except from"))
        || dictation(part, &said).is_some()
    {
        return Vec::new();
    }
    let head = before_any_value(&said);
    let (quotes, apart) = (quotations(part), words_that_tell_apart(&request.controls));
    let is_a_code =
        |word: &Word| word.text.len() >= MIN_CODE_DIGITS && word.text.bytes().all(|byte| byte.is_ascii_digit());
    let is_a_name_in_a_row = |word: &Word| {
        let mut rows = request.controls.iter().take(MAX_CONTROLS).filter_map(|control| control.within.last());
        word.is_proper(part)
            && !word.is_number()
            && rows.any(|row| row.split(' ').any(|shown| shown == &part[word.span.clone()]))
    };
    let tells = |word: &&Word| {
        let is_quoted = quotes.iter().any(|quote| quote.contains(&word.span.start));
        word.weight == 1.0
            && (is_quoted
                || is_a_code(word)
                || is_a_name_in_a_row(word)
                || (apart.contains(&word.stem) && !word.is(Class::Verb)))
    };
    head.iter().skip(1).filter(tells).map(|word| &part[word.span.clone()]).collect()
}

/// The stems that stand in just one row of a list, or in the label or the name of a set of tabs or entries of which another is open.
fn words_that_tell_apart(controls: &[Control]) -> HashSet<String> {
    let is_open = |control: &Control| control.current.or(control.selected) == Some(true);
    let open: Vec<&Control> = controls.iter().filter(|control| is_open(control)).collect();
    let is_passed_over = |entry: &&Control| {
        !is_open(entry)
            && (entry.role != "link" || entry.name.split(' ').count() > MAX_PLACE_WORDS)
            && open.iter().any(|open| open.role == entry.role && list_of(open) == list_of(entry))
    };
    let entries =
        controls.iter().filter(is_passed_over).flat_map(|entry| list_of(entry).last().into_iter().chain([&entry.name]));
    let mut rows: HashMap<&str, HashSet<&String>> = HashMap::new();
    for control in controls.iter().take(MAX_CONTROLS) {
        rows.entry(control.label().split(' ').next().unwrap_or_default()).or_default().extend(control.within.last());
    }
    let rows: HashSet<&String> = rows.into_values().filter(|rows| rows.len() > 1).flatten().collect();
    let mut counts: HashMap<String, usize> = HashMap::new();
    for row in rows {
        words(row)
            .into_iter()
            .map(|word| word.stem)
            .collect::<HashSet<_>>()
            .into_iter()
            .for_each(|stem| *counts.entry(stem).or_default() += 1);
    }
    let in_one_row = counts.into_iter().filter(|(_, count)| *count == 1).map(|(stem, _)| stem);
    entries.take(MAX_CONTROLS).flat_map(|text| words(text)).map(|word| word.stem).chain(in_one_row).collect()
}

/// What is around an entry, without its own row.
fn list_of(entry: &Control) -> &[String] {
    match entry.within.split_last() {
        Some((_, list)) if entry.role != "tab" => list,
        _ => &entry.within,
    }
}
