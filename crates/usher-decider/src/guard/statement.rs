//! Puts a request and a command into words for the checker.

use itertools::Itertools;
use serde_json::Value;

use super::{
    CommandGuard, Mismatch, Strictness,
    claims::{Claim, claims, like, spoken},
    fields::Subject,
    ledger::Ledger,
};
use crate::language::{Relation, words};

/// The most words of a doc comment that are read.
const MAX_ABOUT: usize = 12;

/// What the checker reads.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Statement {
    /// The user's words.
    pub request: String,
    /// What would be done.
    pub deed: String,
}

fn is_spoken_of(name: &str, said: &Ledger<'_>) -> bool {
    !like(&words(name), Relation::Near, said).is_empty()
}

/// A name from the code, with the start of its doc comment.
fn described(name: String, about: &str) -> String {
    let first = about.split(". ").next().unwrap_or_default().trim_end_matches('.');
    match first.split_whitespace().take(MAX_ABOUT).join(" ") {
        about if about.is_empty() => name,
        about => format!("{name} ({about})"),
    }
}

fn change(Claim { field, value, rivals, .. }: &Claim<'_>, said: &Ledger<'_>) -> String {
    let name = spoken(&field.path).trim_end_matches(" id").to_owned();
    let name = if is_spoken_of(&name, said) { name } else { described(name, field.about()) };
    format!("{name}: {value}{}", rivals.iter().map(|rival| format!(", not {rival}")).join(""))
}

/// The fields that the request speaks of, and that the command leaves alone.
fn kept(subject: &Subject<'_>, claims: &[Claim<'_>], said: &Ledger<'_>) -> Vec<String> {
    let listed = subject.fields.iter().map(|field| field.path.as_str());
    let is_changed = |path: &&str| claims.iter().any(|claim| claim.field.path == *path);
    let names = listed.chain(subject.absent.iter().copied()).unique().filter(|path| !is_changed(path)).map(spoken);
    names.filter(|name| is_spoken_of(name, said)).map(|name| format!("{name} unchanged")).collect()
}

/// The request, with brackets around the words that give the command's values.
fn marked(claims: &[Claim<'_>], said: &Ledger<'_>) -> String {
    let giver = |at: usize| claims.iter().position(|claim| claim.places.contains(&at));
    let unmarked = |text: &str| text.replace('[', "(").replace(']', ")");
    let (mut marked, mut from) = (String::new(), 0);
    for (_, run) in (0..said.words.len()).chunk_by(|at| giver(*at)).into_iter().filter(|(giver, _)| giver.is_some()) {
        let Some((first, last)) = run.minmax().into_option() else { continue };
        let (start, end) = (said.words[first].span.start, said.words[last].span.end);
        marked += &format!("{}[{}]", unmarked(&said.request[from..start]), unmarked(&said.request[start..end]));
        from = end;
    }
    marked + &unmarked(&said.request[from..])
}

impl Statement {
    /// Fails on what code can tell is wrong.
    pub(super) fn of(subject: &Subject<'_>, said: &Ledger<'_>) -> Result<Self, Mismatch> {
        if said.tells_of_the_past() {
            return Err(Mismatch::NotAsked);
        }
        let claims = claims(subject, said)?;
        let name = described(subject.name.iter().map(|word| &word.text).join(" "), subject.description);
        let details = claims.iter().map(|claim| change(claim, said)).chain(kept(subject, &claims, said)).join("; ");
        Ok(Self { request: marked(&claims, said), deed: format!("{name}. {details}") })
    }
}

impl CommandGuard {
    /// What the checker reads, for training it.
    #[doc(hidden)]
    pub fn statement(&self, request: &str, command: &Value) -> Result<Statement, Mismatch> {
        let (subject, said) = self.read(request, command, Strictness::Judging)?;
        Statement::of(&subject, &said)
    }
}
