//! Judges a typed command against the request that it is meant to serve.
//!
//! It is double-entry: the request must account for every change in the command, and the command for every word of the
//! request that could change its meaning. Rules over the English lexicon do that for plain wordings. The checker judges the
//! rest, once code has found each number, date, record and text in the request.

mod amounts;
#[cfg(feature = "embedded")]
mod claims;
mod clauses;
mod fields;
mod flags;
mod grounding;
mod ledger;
mod numbers;
mod propose;
#[cfg(feature = "embedded")]
mod readings;
#[cfg(feature = "embedded")]
mod statement;
mod strays;
mod swaps;
mod verbs;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

#[cfg(feature = "embedded")]
pub use self::statement::Statement;
use self::{fields::Subject, ledger::Ledger};

const MAX_WORDS: usize = 160;
const MAX_FIELDS: usize = 200;
/// The logit that the checker must give a command that the rules accept, and one that they refuse. Both are set on the tuning set.
const NEEDED: [f32; 2] = [-1.0, 3.5];

/// Someone else's proposal is evidence in itself. One that is made up from the request is not.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Strictness {
    #[default]
    Judging,
    Proposing,
}

/// Why a command is not what was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Mismatch {
    /// The request asks about it, forbids it, or makes it wait for something.
    #[error("the request does not ask for this to be done now")]
    NotAsked,
    /// The request asks for another operation, or for the opposite one.
    #[error("the request asks for another operation")]
    Operation,
    /// The request does not single out the record that this field names.
    #[error("the request does not name the record in `{0}`")]
    Record(String),
    /// The request does not give this value for this field.
    #[error("the request does not give this value for `{0}`")]
    Value(String),
    /// The request says something that the command does not do.
    #[error("the command does not account for “{0}”")]
    Unaccounted(String),
    /// The request has the command's words and values, and yet does not read as asking for it.
    #[error("the request does not seem to ask for this")]
    Doubtful,
    /// The request has more than 160 words, or the command more than 200 values, or it cannot be serialized.
    #[error("the request or the command is too large to judge")]
    TooLarge,
}

/// Judges proposed commands of one type. It grants no permission: the host still authorizes and executes.
///
/// ```
/// # use usher_decider::CommandGuard;
/// /// Turns the alerts of a project on or off.
/// #[derive(serde::Serialize, schemars::JsonSchema)]
/// struct SetAlerts { project: String, enabled: bool }
///
/// let guard = CommandGuard::of::<SetAlerts>();
/// let proposal = SetAlerts { project: "Atlas".into(), enabled: false };
/// assert!(guard.judge("turn off alerts for Atlas", &proposal).is_ok());
/// assert!(guard.judge("turn on alerts for Atlas", &proposal).is_err());
/// assert!(guard.judge("turn off alerts for Borealis", &proposal).is_err());
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct CommandGuard {
    name: String,
    schema: Value,
    current: Value,
    records: BTreeMap<String, Vec<(String, String)>>,
}

impl CommandGuard {
    /// A guard that reads the type's name, its fields' names and their doc comments. For an enum, it reads the variant's.
    pub fn of<Command: JsonSchema>() -> Self {
        Self::from_schema(Command::schema_name(), schemars::schema_for!(Command).into())
    }

    /// A guard for a command with this name and JSON Schema.
    pub fn from_schema(name: impl Into<String>, schema: Value) -> Self {
        Self { name: name.into(), schema, current: Value::Null, records: BTreeMap::new() }
    }

    /// The record as it is now. A field that stays the same is then no change, and "raise it by 5" can be checked.
    pub fn current(self, record: &impl Serialize) -> Self {
        Self { current: serde_json::to_value(record).unwrap_or_default(), ..self }
    }

    /// The ids that a field could hold, each with what users call it. Otherwise the request must say the id itself.
    pub fn records(
        mut self,
        field: impl Into<String>,
        labels: impl IntoIterator<Item = (impl ToString, impl Into<String>)>,
    ) -> Self {
        self.records
            .insert(field.into(), labels.into_iter().map(|(id, label)| (id.to_string(), label.into())).collect());
        self
    }

    /// Accepts the command only if it does what the request says, and nothing else. When in doubt it refuses.
    ///
    /// With the `embedded` feature this runs a model for some tens of milliseconds, if that has been loaded or downloaded.
    pub fn judge(&self, request: &str, command: &impl Serialize) -> Result<(), Mismatch> {
        let command = serde_json::to_value(command).map_err(|_| Mismatch::TooLarge)?;
        let (subject, ledger) = self.read(request, &command, Strictness::Judging)?;
        let (verdict, by_rule) = (verdict(&subject, &ledger), weigh(&subject, ledger));
        match verdict {
            Some(verdict) if verdict >= NEEDED[usize::from(by_rule.is_err())] => Ok(()),
            Some(_) => by_rule.and(Err(Mismatch::Doubtful)),
            None => by_rule,
        }
    }

    fn read<'a>(
        &'a self,
        request: &'a str,
        command: &'a Value,
        strictness: Strictness,
    ) -> Result<(Subject<'a>, Ledger<'a>), Mismatch> {
        let (subject, mut ledger) = (Subject::read(self, command, strictness), Ledger::open(request));
        if ledger.words.len() > MAX_WORDS || subject.fields.len() > MAX_FIELDS {
            return Err(Mismatch::TooLarge);
        }
        if strictness == Strictness::Judging {
            ledger.find_background();
        }
        Ok((subject, ledger))
    }
}

/// The checker's logit. `None` if it is not at hand, or if code can tell that the command is wrong.
#[cfg(feature = "embedded")]
fn verdict(subject: &Subject<'_>, ledger: &Ledger<'_>) -> Option<f32> {
    crate::embedded::check_a_command(Statement::of(subject, ledger).ok()?)
}

#[cfg(not(feature = "embedded"))]
fn verdict(_: &Subject<'_>, _: &Ledger<'_>) -> Option<f32> {
    None
}

/// What the rules make of it.
fn weigh(subject: &Subject<'_>, mut ledger: Ledger<'_>) -> Result<(), Mismatch> {
    let texts = grounding::ground(subject, &mut ledger)?;
    let paraphrase = match subject.strictness {
        Strictness::Judging => {
            ledger.write_off_asides(&texts);
            verbs::paraphrase(subject, &ledger)
        }
        Strictness::Proposing => verbs::check_imperative(subject, &ledger).map(|()| Vec::new())?,
    };
    paraphrase.iter().for_each(|at| ledger.claim(*at..at + 1));
    ledger.check_mood()?;
    verbs::check_operation(subject, &ledger, !paraphrase.is_empty())?;
    strays::check_strays(subject, &ledger, &texts)
}
