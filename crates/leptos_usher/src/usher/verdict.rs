//! Words how a turn ended.

use usher_core::{ActionError, Answer, Courtesy, Reading, Reason, Remark, RunOutcome, Trouble, Undone};

use super::{Ending, Turn, Usher};
use crate::{Text, text::Sentence};

fn listed(names: &[String]) -> String {
    names.iter().map(|name| format!("“{name}”")).collect::<Vec<_>>().join(", ")
}

impl Usher {
    pub(crate) fn verdict(self, turn: &Turn, ending: &Ending) -> String {
        let outcome = self.outcome(turn.number);
        let sentences = match (ending, outcome.as_ref().and_then(|outcome| outcome.refusal.as_ref())) {
            (Ending::Earlier { verdict, .. }, _) => return verdict.clone(),
            (_, Some(ActionError::AwaitingApproval)) => vec![Text::NeedsApproval.into()],
            (_, Some(ActionError::Forbidden(cause))) => vec![Text::Forbidden.about(cause)],
            (Ending::Failed(cause), _) => vec![Text::Failed.about(cause)],
            (Ending::Stopped(reason), _) => (outcome.as_ref().and_then(of_remark))
                .unwrap_or_else(|| vec![of_reason(turn, *reason, outcome.as_ref()).into()]),
        };
        self.say_all(sentences)
    }

    #[cfg(feature = "gateway")]
    pub(crate) fn remark_on(self, outcome: &RunOutcome) -> String {
        self.say_all(of_remark(outcome).unwrap_or_default())
    }

    fn say_all(self, sentences: Vec<Sentence>) -> String {
        sentences.into_iter().map(|sentence| self.say(sentence)).collect::<Vec<_>>().join(" ")
    }
}

fn of_reason(turn: &Turn, reason: Reason, outcome: Option<&RunOutcome>) -> Text {
    match reason {
        _ if turn.has_failed_save() => Text::SaveFailed,
        Reason::Completed | Reason::Answered if turn.has_acted() => Text::Done,
        Reason::Completed | Reason::Answered => Text::AlreadyDone,
        Reason::Abstained if outcome.is_some_and(|outcome| !outcome.offers.is_empty()) => Text::Unsure,
        Reason::Abstained if turn.has_changed_something() => Text::PartlyDone,
        Reason::Abstained => Text::NoWay,
        Reason::Limit => Text::StepLimit,
        Reason::Cancelled if turn.was_taken_over() => Text::Paused,
        Reason::Cancelled => Text::Stopped,
        Reason::Stale => Text::Stale,
        Reason::ConfirmationRequired => Text::NeedsConfirmation,
        Reason::Denied => Text::LeftAlone,
    }
}

fn of_remark(outcome: &RunOutcome) -> Option<Vec<Sentence>> {
    let offering = (!outcome.offers.is_empty()).then(|| Text::Unsure.into());
    Some(match outcome.remark.as_ref()? {
        Remark::Foreign => vec![Text::OnlyEnglish.into()],
        Remark::Courtesy(Courtesy::Greeting) => vec![Text::Greeting.into()],
        Remark::Courtesy(Courtesy::Thanks) => vec![Text::YouAreWelcome.into()],
        Remark::Courtesy(Courtesy::NeverMind) => vec![Text::LeftAlone.into()],
        Remark::Courtesy(Courtesy::NotYet) => vec![Text::TakeYourTime.into()],
        Remark::Courtesy(_) => vec![Text::Help.into()],
        Remark::Answer(answer) => vec![of_answer(answer)?],
        Remark::NoAnswer => vec![Text::NoAnswer.into()],
        Remark::NeedsValue(field) => vec![Text::NeedsValue.with([field])],
        Remark::Which => vec![Text::Which.into()],
        Remark::NotFound(name) => [Text::NotFound.with([name])].into_iter().chain(offering).collect(),
        Remark::Unsaved => vec![Text::NotSavedYet.into()],
        Remark::Trouble(Trouble::Said(message)) => vec![Text::AppRefused.with([message])],
        Remark::Trouble(Trouble::Unclear(message)) => vec![Text::AnswerUnclear.with([message])],
        Remark::Trouble(Trouble::Unanswered) => vec![Text::Unanswered.into()],
        Remark::Trouble(Trouble::DialogCancelled) => vec![Text::DialogCancelled.into()],
        Remark::Trouble(Trouble::NotShown) => vec![Text::NotShown.into()],
        Remark::Trouble(Trouble::SignedOut) => vec![Text::SignedOut.into()],
        Remark::Trouble(Trouble::Invalid(name)) => vec![Text::FieldInvalid.with([name])],
        Remark::Trouble(Trouble::TurnedBack(name)) => vec![Text::TurnedBack.with([name])],
        Remark::Trouble(_) => vec![Text::SaveFailed.into()],
        Remark::Partial { done, left, is_unsaved } => {
            let unsaved = is_unsaved.then(|| Text::NotSavedYet.into());
            [Text::Partial.with([&listed(done), left])].into_iter().chain(unsaved.or(offering)).collect()
        }
        Remark::Undone(undone) => of_undo(undone),
        Remark::NothingToUndo => vec![Text::NothingToUndo.into()],
        _ => return None,
    })
}

fn of_answer(Answer { label, row, reading, .. }: &Answer) -> Option<Sentence> {
    let name = if row.is_empty() { label.clone() } else { format!("{label} ({row})") };
    Some(match reading {
        Reading::On(is_on) => if *is_on { Text::IsOn } else { Text::IsOff }.with([&name]),
        Reading::Value(value) if value.is_empty() => Text::IsEmpty.with([&name]),
        Reading::Value(value) => Text::IsValue.with([&name, value]),
        Reading::Count(count) => Text::Counted.with([&name, &count.to_string()]),
        Reading::Place(view) => Text::IsHere.with([&name, view]),
        Reading::Meaning(meaning) => Text::Means.with([&name, meaning]),
        Reading::Worded(text) => Sentence::worded(text),
        _ => return None,
    })
}

fn of_undo(Undone { restored, changed_since, missing, lasting, .. }: &Undone) -> Vec<Sentence> {
    let parts = [
        (Text::Restored, restored),
        (Text::ChangedSince, changed_since),
        (Text::NotFoundAgain, missing),
        (Text::CannotUndo, lasting),
    ];
    let told: Vec<Sentence> = parts
        .into_iter()
        .filter(|(_, names)| !names.is_empty())
        .map(|(text, names)| text.with([&listed(names)]))
        .collect();
    if told.is_empty() { vec![Text::NothingToUndo.into()] } else { told }
}
