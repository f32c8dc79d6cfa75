//! Keeps the transcript in the tab, so that it survives a reload.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use usher_core::Reason;
use usher_dom::Runner;

use super::{Ending, Saved, Step, Turn, Usher};
use crate::text::Sentence;

const TRANSCRIPT: &str = "transcript";

/// A turn as it was worded then.
#[derive(Serialize, Deserialize)]
struct Kept {
    said: String,
    /// What was invoked and observed, and whether it was saved.
    steps: Vec<(String, Option<String>, Option<bool>)>,
    /// Its result and its verdict. `None` if the page was left during it.
    ending: Option<(String, String)>,
    undo: Option<u32>,
}

impl Usher {
    pub(super) fn keep_transcript(self, runner: &Runner) {
        let step = |Step { invoked, observed, saved, .. }: Step| {
            (
                self.say(invoked),
                observed.map(|text| self.say(text)),
                (saved != Saved::Unknown).then_some(saved == Saved::Yes),
            )
        };
        let kept = |turn: Turn| Kept {
            steps: turn.steps.get_untracked().into_iter().map(step).collect(),
            ending: turn.ending.get_untracked().map(|ending| (ending.result(), self.verdict(&turn, &ending))),
            undo: turn.undo.get_untracked(),
            said: turn.said,
        };
        let turns = self.turns.try_get_untracked().unwrap_or_default();
        untrack(|| runner.keep(TRANSCRIPT, &turns.into_iter().map(kept).collect::<Vec<_>>()));
    }

    /// Shows the turns from before this page. If the last one goes on, it is given back instead.
    pub(super) fn restore_transcript(self, runner: &Runner, last_goes_on: bool) -> Option<Turn> {
        let step = |(invoked, observed, saved): (String, Option<String>, Option<bool>)| Step {
            invoked: Sentence::worded(&invoked),
            observed: observed.as_deref().map(Sentence::worded),
            saved: saved.map_or(Saved::Unknown, |is_saved| if is_saved { Saved::Yes } else { Saved::No }),
            is_a_change: false,
        };
        let turn = |(number, Kept { said, steps, ending, undo })| {
            let turn = Turn::new(number, said, false);
            turn.steps.set(steps.into_iter().map(step).collect());
            turn.undo.set(undo.filter(|turn| runner.conversation().can_undo(*turn)));
            let earlier = ending.map(|(result, verdict)| Ending::Earlier { result, verdict });
            turn.ending.set(Some(earlier.unwrap_or(Ending::Stopped(Reason::Cancelled))));
            turn
        };
        let mut earlier: Vec<Turn> = runner.kept::<Vec<Kept>>(TRANSCRIPT)?.into_iter().enumerate().map(turn).collect();
        let unfinished = earlier
            .pop_if(|last| last_goes_on && last.ending.get_untracked() == Some(Ending::Stopped(Reason::Cancelled)));
        self.turns.try_update(|turns| {
            // A request may have been made meanwhile.
            let first = turns.iter().map(|turn| turn.number).min().unwrap_or(Turn::FIRST);
            let renumbered =
                earlier.into_iter().rev().zip((0..first).rev()).map(|(turn, number)| Turn { number, ..turn });
            renumbered.for_each(|turn| turns.insert(0, turn));
        });
        unfinished
    }
}
