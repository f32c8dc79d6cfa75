//! Holds the words that no value has claimed to the command's name and descriptions.

use std::ops::Range;

use usher_core::consequence::is_grave_name;

use super::{
    Mismatch,
    fields::{Field, Subject, options},
    ledger::Ledger,
    numbers::quantities,
};
use crate::language::{Class, Relation, Word, relate, words};

/// A command that starts with one of these only puts values somewhere, so the values say what it does.
const PLACING: &str = "create new assign reassign move schedule reschedule book scale rename";
/// Verbs that people use for any change of a value.
const LOOSE_VERBS: &str = "give put send ship move book take bump rename mark make extend limit add assign label tag log schedule \
    reschedule fix correct adjust upgrade hand push shift called named titled say saying says";
pub(super) const NAMING: &str = "called named titled saying";
/// They widen or narrow what is meant.
const SCOPING: &str = "all every each both everything everyone others except half double twice tomorrow tonight next";

/// How many plain words a request may have that the command does not speak of, as in "the courier is here".
const MAX_STRAY_WORDS: usize = 2;

/// Someone else's proposal is evidence in itself. One that is made up from the request is not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Strictness {
    Judging,
    Proposing,
}

pub(super) fn means(said: &Word, known: &[Word]) -> bool {
    known.iter().any(|word| word.weight > 0.0 && relate(said, word) >= Relation::Synonym)
}

fn verbs(subject: &Subject<'_>) -> Vec<Word> {
    // "Assigns or moves a claim" has two verbs.
    let opening: Vec<&Word> = subject.about.iter().take_while(|word| !word.is_any("a an the")).take(5).collect();
    let described = if opening.iter().any(|word| word.is_any("or")) { opening.len() } else { 1 };

    subject.name.first().into_iter().chain(opening.into_iter().take(described)).cloned().collect()
}

/// The request opens with the command's verb, as an order does. "I moved it" and "delete the new job" do not.
pub(super) fn check_imperative(subject: &Subject<'_>, ledger: &Ledger<'_>) -> Result<(), Mismatch> {
    let is_courtesy = |word: &Word| word.is(Class::Filler) || word.is_any("can could would will you");
    let at = ledger.words.iter().position(|word| !is_courtesy(word)).filter(|at| ledger.is_free(&(*at..at + 1)));
    let is_the_verb = |said: &Word| {
        let updates = subject.is_an_update()
            && said.is_any("set change update turn make switch")
            && ledger.free().any(|word| means(word, &subject.name[1..]));
        (said.is(Class::Verb) || subject.name.first().is_some_and(|verb| verb.text == said.text))
            && (updates || means(said, &verbs(subject)))
    };
    at.is_some_and(|at| is_the_verb(&ledger.words[at])).then_some(()).ok_or(Mismatch::NotAsked)
}

pub(super) fn check_operation(subject: &Subject<'_>, ledger: &Ledger<'_>) -> Result<(), Mismatch> {
    let opposes = |said: &Word| {
        !subject.name.iter().any(|word| relate(said, word) == Relation::Same)
            && subject.name.iter().any(|word| matches!(relate(said, word), Relation::Opposite | Relation::Undoing))
    };
    let sets_a_value = subject.fields.iter().any(|field| field.is_a_change() && !field.is_a_record());
    let changes = subject.fields.iter().filter(|field| field.is_a_change()).count();
    let is_placing = subject.name.first().is_some_and(|verb| verb.is_any(PLACING)) && changes > 1;
    let is_implied = (subject.is_an_update() && sets_a_value) || is_placing;
    let is_named = is_implied || ledger.free().any(|said| means(said, &verbs(subject)));
    (is_named && !ledger.free().any(opposes)).then_some(()).ok_or(Mismatch::Operation)
}

/// `texts` are the places of free-text values. A word beside one may be a part of it that the command has dropped.
pub(super) fn check_the_rest(
    subject: &Subject<'_>,
    ledger: &Ledger<'_>,
    texts: &[Range<usize>],
    strictness: Strictness,
) -> Result<(), Mismatch> {
    let given = || subject.fields.iter().filter(|field| field.is_a_change() || field.is_a_record());
    let named: Vec<Word> = given().flat_map(|field| field.name.clone()).chain(subject.name.clone()).collect();
    let described: Vec<Word> = given().flat_map(|field| words(field.about())).chain(subject.about.clone()).collect();
    let labels = |field: &Field<'_>| {
        field
            .records
            .iter()
            .map(|(_, label)| label.as_str())
            .chain(options(field.schema))
            .flat_map(words)
            .collect::<Vec<_>>()
    };
    let alternatives: Vec<Word> = subject.fields.iter().flat_map(labels).chain(subject.omitted.clone()).collect();
    let asks_for_another =
        |said: &Word| alternatives.iter().any(|word| word.weight == 1.0 && relate(said, word) >= Relation::Near);
    let is_accounted = |at: &usize| {
        let said = &ledger.words[*at];
        // "Update" is no idle word in "add the job Update firmware".
        let touches_a_text = said.weight > 0.0 && texts.iter().any(|text| text.start == at + 1 || text.end == *at);
        let may_be_cut_off = strictness == Strictness::Proposing && touches_a_text && !said.is_any(NAMING);
        let is_idle = !may_be_cut_off && (said.is_any(LOOSE_VERBS) || ledger.says_nothing(*at));
        means(said, &named) || (!asks_for_another(said) && (means(said, &described) || is_idle))
    };
    let amounts = quantities(ledger);
    let matters = |at: usize| {
        let (said, clause) = (&ledger.words[at], ledger.clause(at));
        let is_a_name = at > clause.start
            && ledger.request[said.span.clone()].starts_with(char::is_uppercase)
            && said.text.len() > 1;
        let follows_a_text = texts.iter().any(|text| {
            (text.end..=text.end + 2).contains(&at) && (text.end..at).all(|between| ledger.words[between].weight < 1.0)
        });
        is_a_name
            || follows_a_text
            || texts.iter().any(|text| text.start == at + 1)
            || said.is_number()
            || amounts.iter().any(|amount| amount.places.contains(&at))
            || said.is(Class::Verb)
            || said.is(Class::Off)
            || said.is_any(SCOPING)
            || is_grave_name(&said.text)
            || asks_for_another(said)
    };
    match ledger
        .free_places()
        .filter(|at| !is_accounted(at))
        .enumerate()
        .find(|(count, at)| strictness == Strictness::Proposing || *count >= MAX_STRAY_WORDS || matters(*at))
    {
        Some((_, at)) => Err(Mismatch::Unaccounted(ledger.words[at].text.clone())),
        None => Ok(()),
    }
}
