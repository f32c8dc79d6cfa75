//! Whether a request turns a flag on or off.

use super::{
    fields::{Field, Subject},
    grounding::Found,
    ledger::Ledger,
};
use crate::language::{Class, Relation, Word, relate};

/// They take away what follows, as in "lift the hold" and "de-escalate".
pub(super) const LIFTING: &str = "release lift waive undo rescind end de un non";
const PERMITTING: &str = "allow allowed allows";
/// A flag with one of these names is the switch of whatever the command names.
const SWITCHES: &str = "enabled enable on active value state visible";

pub(super) fn mentions<'a>(name: &'a [Word], ledger: &'a Ledger<'_>) -> impl Iterator<Item = usize> + 'a {
    let is_mention = |at: &usize| {
        name.iter().any(|word| {
            word.weight > 0.0
                && !word.is_any(SWITCHES)
                && !word.is_any(PERMITTING)
                && relate(&ledger.words[*at], word) != Relation::Unrelated
        })
    };
    ledger.free_places().filter(is_mention)
}

/// Each "off", "not" or opposite in the clause that names the flag turns it over.
pub(super) fn flag(field: &Field<'_>, is_on: bool, subject: &Subject<'_>, ledger: &Ledger<'_>) -> Vec<Found> {
    let rivals: Vec<&Field<'_>> =
        subject.fields.iter().filter(|other| other.value.is_boolean() && other.path != field.path).collect();
    let own: Vec<Word> =
        field.name.iter().filter(|word| rivals.iter().all(|rival| !rival.is_called(&word.text))).cloned().collect();
    let is_alone = || rivals.iter().all(|rival| !rival.is_a_change() && mentions(&rival.name, ledger).next().is_none());
    let is_the_switch = field.name.iter().all(|word| word.weight == 0.0 || word.is_any(SWITCHES)) && is_alone();
    // "Release" lifts nothing in "turn on release notes".
    let lifts = |said: &Word| {
        said.is_any(LIFTING) && !subject.name.iter().chain(&subject.about).any(|word| word.stem == said.stem)
    };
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
                || lifts(said)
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
    // "Fee" is not `waive_fee`, and "paper" is not `paperless`.
    let is_unsaid = |word: &Word| !ledger.free().any(|said| relate(said, word) == Relation::Same);
    let loses_its_sense =
        own.iter().any(|word| (word.is_any(LIFTING) || word.text.ends_with("less")) && is_unsaid(word));
    if is_doubtful || forbids || loses_its_sense || turning.is_empty() != is_on {
        return Vec::new();
    }
    vec![[anchor].into_iter().chain(turning.into_iter().filter(|at| *at != anchor)).map(|at| at..at + 1).collect()]
}
