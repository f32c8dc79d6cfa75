//! Holds the words that no value has claimed to the command's name and descriptions.

use std::ops::Range;

use usher_core::consequence::is_grave_name;

use super::{
    Mismatch, Strictness,
    amounts::{LOWERING, RAISING},
    fields::{Field, Subject, options},
    flags::LIFTING,
    ledger::Ledger,
    numbers::quantities,
    verbs::{means, verbs},
};
use crate::language::{Class, Relation, Word, relate, words};

/// Verbs that people use for any change of a value.
const LOOSE_VERBS: &str = "give put send ship move book take bump rename mark make extend limit add assign label tag log schedule \
    reschedule fix correct adjust upgrade place hand push shift called named titled say saying says";
/// With these and "to", as in "demote her to editor", the value says which way.
const STEERING: &str = "promote demote downgrade restrict cap";
pub(super) const NAMING: &str = "called named titled saying";
/// They widen or narrow what is meant.
const SCOPING: &str = "all every each both everything everyone others except half double twice total altogether entirely tomorrow tonight next";

/// How many plain words a request may have outside its remarks that the command does not speak of.
const MAX_STRAY_WORDS: usize = 1;

struct Accounts<'a> {
    subject: &'a Subject<'a>,
    ledger: &'a Ledger<'a>,
    /// The places of free texts. A word beside one may be a part of it that the command has dropped.
    texts: &'a [Range<usize>],
    given: Vec<&'a Field<'a>>,
    named: Vec<Word>,
    described: Vec<Word>,
    /// The words of other records, options and fields.
    alternatives: Vec<Word>,
    amounts: Vec<Range<usize>>,
}

pub(super) fn check_strays(subject: &Subject<'_>, ledger: &Ledger<'_>, texts: &[Range<usize>]) -> Result<(), Mismatch> {
    let given: Vec<_> = subject.fields.iter().filter(|field| field.is_a_change() || field.is_a_record()).collect();
    let labels = subject
        .fields
        .iter()
        .flat_map(|field| field.records.iter().map(|(_, label)| label.as_str()).chain(options(field.schema)));
    // With nothing but a record to go on, any other noun may be what is meant.
    let allowed = if given.len() > 1 && subject.strictness == Strictness::Judging { MAX_STRAY_WORDS } else { 0 };
    let accounts = Accounts {
        named: given.iter().flat_map(|field| field.name.clone()).chain(subject.name.clone()).collect(),
        described: given.iter().flat_map(|field| words(field.about())).chain(subject.about.clone()).collect(),
        alternatives: labels.flat_map(words).chain(subject.omitted.clone()).collect(),
        amounts: quantities(ledger).into_iter().map(|quantity| quantity.places).collect(),
        subject,
        ledger,
        texts,
        given,
    };
    let strays: Vec<usize> = ledger.free_places().filter(|at| !accounts.explain(*at)).collect();
    let mut wished = strays.iter().filter(|at| !ledger.is_background[**at]).enumerate();
    let fatal = wished.find(|(count, at)| *count >= allowed || accounts.may_change_the_wish(**at)).map(|(_, at)| at);
    let fatal = fatal.or_else(|| strays.iter().find(|at| accounts.may_be_a_value(**at)));
    fatal.map_or(Ok(()), |at| Err(Mismatch::Unaccounted(ledger.words[*at].text.clone())))
}

impl Accounts<'_> {
    fn explain(&self, at: usize) -> bool {
        let said = &self.ledger.words[at];
        let is_in_passing = || !self.asks_for_another(said) && (means(said, &self.described) || self.is_idle(at));
        !self.is_an_address(said) && (means(said, &self.named) || is_in_passing())
    }

    fn is_an_address(&self, said: &Word) -> bool {
        self.ledger.request[said.span.end..].starts_with('@')
    }

    fn asks_for_another(&self, said: &Word) -> bool {
        self.alternatives.iter().any(|word| word.weight == 1.0 && relate(said, word) >= Relation::Near)
    }

    fn is_idle(&self, at: usize) -> bool {
        let (ledger, said, is_an_update) = (self.ledger, &self.ledger.words[at], self.subject.is_an_update());
        // "Update" is no idle word in "add the job Update firmware".
        let touches_a_text = said.weight > 0.0 && self.texts.iter().any(|text| text.start == at + 1 || text.end == at);
        if self.subject.strictness == Strictness::Proposing && touches_a_text && !said.is_any(NAMING) {
            return false;
        }
        // "Book a photographer" does not turn photography on.
        let sets_only_flags = is_an_update
            && self.given.iter().any(|field| field.value.is_boolean())
            && self.given.iter().all(|field| field.value.is_boolean() || field.is_given_anew());
        let leads_to_a_value = (at..ledger.clause(at).end - 1)
            .any(|to| ledger.words[to].is_any("to") && !ledger.is_free(&(to + 1..to + 2)));
        // "But" joins two wishes in "but keep it", and makes an exception in "all but job 7".
        let next =
            ledger.words.get(at + 1).filter(|_| said.is_any("but") && self.subject.strictness == Strictness::Judging);
        next.is_some_and(|next| next.is(Class::Verb) || next.is(Class::Negation))
            || said.is_any(if sets_only_flags { "make mark put give take add" } else { LOOSE_VERBS })
            || (is_an_update
                && leads_to_a_value
                && [RAISING, LOWERING, STEERING].iter().any(|verbs| said.is_any(verbs)))
            || ledger.says_nothing(at)
    }

    /// This counts even in a remark.
    fn may_be_a_value(&self, at: usize) -> bool {
        let said = &self.ledger.words[at];
        let follows = |text: &Range<usize>| {
            text.end <= at && self.ledger.words[text.end..at].iter().all(|between| between.weight < 1.0)
        };
        said.is_number()
            || self.is_an_address(said)
            || self.asks_for_another(said)
            || self.amounts.iter().any(|amount| amount.contains(&at))
            || self.texts.iter().any(|text| follows(text) || text.start == at + 1)
    }

    fn may_change_the_wish(&self, at: usize) -> bool {
        let said = &self.ledger.words[at];
        let is_capital = self.ledger.request[said.span.clone()].starts_with(char::is_uppercase) && said.text.len() > 1;
        (is_capital && at > self.ledger.clause(at).start)
            || self.is_central(at)
            || said.is(Class::Verb)
            || said.is(Class::Off)
            || said.is_any(LIFTING)
            || said.is_any(SCOPING)
            || is_grave_name(&said.text)
    }

    /// Whether it stands where the verb does, or where what the verb acts on does.
    fn is_central(&self, at: usize) -> bool {
        let Self { subject, ledger, .. } = self;
        let before = &ledger.words[ledger.clause(at).start..at];
        let comes_before = |any_of| ledger.words.get(at + 1).is_some_and(|next| next.is_any(any_of));
        if subject.puts_values() {
            // "Book a referee", and "change the password to".
            return before.iter().rev().take(3).any(|word| word.is_any("a an"))
                || (subject.is_an_update() && !before.is_empty() && comes_before("to"));
        }
        // "Recall the lease", and "cancel the breakfast on booking 7".
        let names_its_object = ledger.free().any(|said| means(said, subject.name.get(1..).unwrap_or_default()));
        match before.iter().rfind(|word| word.weight > 0.0) {
            None => comes_before("the my our this that a an"),
            Some(verb) => !names_its_object && means(verb, &verbs(subject)) && ledger.words[at - 1].is_any("the"),
        }
    }
}
