//! Puts a request and a command into words for the model, and notes what code knows of each word.

use std::ops::Range;

use serde_json::Value;

use super::{
    CommandGuard, MAX_FIELDS, MAX_WORDS, Mismatch, Strictness,
    claims::{Claim, claims, in_words, is_claimed, like, spoken},
    fields::Subject,
    ledger::Ledger,
    numbers::quantities,
};
use crate::language::{Relation, Word, relate, words};

/// The most fields that are listed as left alone.
const MAX_KEPT: usize = 8;
/// The most words of a doc comment that are read.
const MAX_ABOUT: usize = 16;

/// One part of a statement: the request, the command, a change, the rivals of its value, or a field that is left alone.
pub(crate) struct Item {
    pub kind: &'static str,
    pub text: String,
    /// For each word, whether it gives a value or is a quantity that gives none, and whether the other side has it too.
    pub notes: Vec<(Range<usize>, [&'static str; 2])>,
    /// What it means if this item is at fault.
    pub fault: Mismatch,
}

fn described(name: String, about: &str) -> String {
    let first = about.split(". ").next().unwrap_or_default().trim_end_matches('.');
    let first: Vec<&str> = first.split_whitespace().take(MAX_ABOUT).collect();
    if first.is_empty() { name } else { format!("{name} ({})", first.join(" ")) }
}

fn matched(word: &Word, others: &[Word]) -> &'static str {
    if word.weight > 0.0 && others.iter().any(|other| relate(word, other) >= Relation::Near) { "matched" } else { "" }
}

impl Item {
    fn new(kind: &'static str, text: String, fault: Mismatch, said: &Ledger<'_>) -> Self {
        let notes = words(&text).iter().map(|word| (word.span.clone(), ["", matched(word, &said.words)])).collect();
        Self { kind, text, notes, fault }
    }

    fn of_a_claim(Claim { field, value, rivals, .. }: &Claim<'_>, said: &Ledger<'_>) -> impl Iterator<Item = Self> {
        let before = field.current.filter(|current| !current.is_null() && !field.value.is_null() && field.is_a_change());
        let was = before.map(|current| format!(", was {}", in_words(field, current))).unwrap_or_default();
        let text = format!("{}: {value}{was}", described(spoken(&field.path), field.about()));
        let others = (!rivals.is_empty()).then(|| Self::new("rival", rivals.join(", "), field.mismatch(), said));
        [Self::new("change", text, field.mismatch(), said)].into_iter().chain(others)
    }

    fn of_the_request(claims: &[Claim<'_>], others: &[Self], said: &Ledger<'_>) -> Self {
        let deeds = others.iter().filter(|item| matches!(item.kind, "command" | "change"));
        let (done, amounts): (Vec<Word>, _) = (deeds.flat_map(|item| words(&item.text)).collect(), quantities(said));
        let role = |at: usize| match () {
            () if claims.iter().any(|claim| claim.places.contains(&at)) => "given",
            () if amounts.iter().any(|amount| amount.places.contains(&at)) => "loose",
            () => "",
        };
        let notes = said.words.iter().enumerate().map(|(at, word)| (word.span.clone(), [role(at), matched(word, &done)]));
        Self { kind: "request", text: said.request.to_owned(), notes: notes.collect(), fault: Mismatch::NotAsked }
    }
}

/// The fields that the command leaves alone, and first those that the request speaks of.
fn kept(subject: &Subject<'_>, said: &Ledger<'_>) -> Vec<Item> {
    let listed = subject.fields.iter().filter(|field| !is_claimed(field));
    let listed = listed.map(|field| (field.path.as_str(), in_words(field, field.value)));
    let item = |(path, value): (&str, String)| {
        let text = if value.is_empty() { spoken(path) } else { format!("{}: {value}", spoken(path)) };
        Item::new("kept", text, Mismatch::Unaccounted(spoken(path)), said)
    };
    let mut kept: Vec<Item> = listed.chain(subject.absent.iter().map(|name| (*name, String::new()))).map(item).collect();
    kept.sort_by_cached_key(|item| like(&words(&item.text), Relation::Near, said).is_empty());
    kept.truncate(MAX_KEPT);
    kept
}

impl CommandGuard {
    /// The request comes first, and then the command. It fails on what code can tell is wrong.
    pub(crate) fn statement(&self, request: &str, command: &Value) -> Result<Vec<Item>, Mismatch> {
        let (subject, said) = (Subject::read(self, command, Strictness::Judging), Ledger::open(request));
        if said.words.len() > MAX_WORDS || subject.fields.len() > MAX_FIELDS {
            return Err(Mismatch::TooLarge);
        }
        let claims = claims(&subject, &said)?;
        let name: Vec<&str> = subject.name.iter().map(|word| word.text.as_str()).collect();
        let mut items = vec![Item::new("command", described(name.join(" "), subject.description), Mismatch::Operation, &said)];
        items.extend(claims.iter().flat_map(|claim| Item::of_a_claim(claim, &said)).chain(kept(&subject, &said)));
        items.insert(0, Item::of_the_request(&claims, &items, &said));
        Ok(items)
    }
}
