//! Whether a request names a command's operation.

use super::{
    Mismatch,
    fields::{Field, Subject},
    ledger::Ledger,
};
use crate::language::{Class, Relation, Word, relate, words};

/// The verb that the command's name starts with, and those that its description does.
pub(super) fn verbs(subject: &Subject<'_>) -> Vec<Word> {
    // "Assigns or moves a claim" has two verbs.
    let opening: Vec<&Word> = subject.about.iter().take_while(|word| !word.is_any("a an the")).take(5).collect();
    let described = if opening.iter().any(|word| word.is_any("or")) { opening.len() } else { 1 };
    subject.name.first().into_iter().chain(opening.into_iter().take(described)).cloned().collect()
}

/// The places of the words that ask for the operation in another way, as "call" and "off" do for `cancel_order`.
pub(super) fn paraphrase(subject: &Subject<'_>, ledger: &Ledger<'_>) -> Vec<usize> {
    let is_ours = |(verbs, _): &(&str, &str)| subject.name.first().is_some_and(|verb| verb.is_any(verbs));
    let lines = include_str!("verbs.txt")
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.split_once(": "));
    let find = |phrase: &str| {
        let (verb, particle) = phrase.split_once('+').map_or((phrase, None), |(verb, particle)| (verb, Some(particle)));
        let at = ledger.wishes().find(|at| ledger.words[*at].text == verb && ledger.exception(*at).is_none())?;
        let mut rest = (at + 1..ledger.clause(at).end).filter(|at| ledger.is_free(&(*at..at + 1)));
        match particle {
            Some(particle) => Some(vec![at, rest.find(|at| ledger.words[*at].text == particle)?]),
            // "Put it out" and "give it back" are other verbs.
            None => rest.all(|at| !ledger.words[at].is_any("out off back away")).then(|| vec![at]),
        }
    };
    lines.filter(is_ours).flat_map(|(_, phrases)| phrases.split(' ')).filter_map(find).flatten().collect()
}

pub(super) fn means(said: &Word, known: &[Word]) -> bool {
    known.iter().any(|word| word.weight > 0.0 && relate(said, word) >= Relation::Synonym)
}

fn is_courtesy(word: &Word) -> bool {
    word.is(Class::Filler) || word.is_any("can could would will you")
}

/// The request opens with the command's verb, as an order does. "I moved it" and "delete the new job" do not.
pub(super) fn check_imperative(subject: &Subject<'_>, ledger: &Ledger<'_>) -> Result<(), Mismatch> {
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

pub(super) fn check_operation(
    subject: &Subject<'_>,
    ledger: &Ledger<'_>,
    is_paraphrased: bool,
) -> Result<(), Mismatch> {
    let opposes = |said: &Word| {
        !subject.name.iter().any(|word| relate(said, word) == Relation::Same)
            && subject.name.iter().any(|word| matches!(relate(said, word), Relation::Opposite | Relation::Undoing))
    };
    let wishes = || ledger.wishes().map(|at| &ledger.words[at]);
    let sets_a_value =
        subject.fields.iter().any(|field| field.is_a_change() && !(field.is_a_record() && field.place == 0));
    let changes = subject.fields.iter().filter(|field| field.is_a_change()).count();
    let is_implied = subject.puts_values() && if subject.is_an_update() { sets_a_value } else { changes > 1 };
    // "Bid 50" for `place_bid`, and "pause it" for a command whose field says what it does.
    let opening = ledger
        .words
        .iter()
        .zip(&ledger.is_background)
        .find(|(word, is_background)| !**is_background && !is_courtesy(word));
    let opens_with_it = opening.is_some_and(|(said, _)| {
        let is_the_action = |field: &Field<'_>| {
            field.is_called("action operation") && means(said, &words(field.value.as_str().unwrap_or_default()))
        };
        let is_light = subject.name.first().is_some_and(|verb| verb.is_any("place add submit"));
        subject.fields.iter().any(is_the_action)
            || (is_light && subject.name.last().is_some_and(|noun| noun.text == said.text))
    });
    let is_named = is_implied || opens_with_it || is_paraphrased || wishes().any(|said| means(said, &verbs(subject)));
    (is_named && !wishes().any(opposes)).then_some(()).ok_or(Mismatch::Operation)
}
