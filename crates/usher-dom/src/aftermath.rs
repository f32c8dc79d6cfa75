//! Whether the last action took: by its requests, the browser's own dialogs, and the errors that the page shows.

use usher_core::{Command, Node, Trouble, digest};

use crate::{
    observe::{Alarm, Earlier, Found, Observation, sounds_right, sounds_wrong},
    settle::{self, Heard},
};

#[derive(Default)]
pub(crate) struct Aftermath {
    pub heard: Heard,
    /// Digests of the errors that were showing before it.
    pub alarms_before: Vec<u32>,
    /// `None` after a page load, which makes every text new.
    earlier: Option<Earlier>,
    /// `None` once its trouble has been told.
    action: Option<Action>,
}

enum Action {
    /// A change to the field with this identity.
    Entry(u32),
    /// A press of the button with this identity.
    Press(u32),
    PageLoad,
}

impl Aftermath {
    pub fn before(observation: &Observation, target: &Node, command: &Command) -> Self {
        let is_entry = matches!(command, Command::Fill(_) | Command::Type(_)) || target.is_on().is_some();
        Self {
            heard: Heard::default(),
            alarms_before: observation.alarms().iter().map(|alarm| digest(0, &alarm.text)).collect(),
            earlier: Some(Earlier::of(observation)),
            action: Some(if is_entry { Action::Entry } else { Action::Press }(target.element)),
        }
    }

    pub fn of_page_load(alarms_before: Vec<u32>) -> Self {
        let heard = Heard { has_written: true, has_failed: settle::load_status() >= 400, ..Heard::default() };
        Self { heard, alarms_before, earlier: None, action: Some(Action::PageLoad) }
    }

    pub fn trouble(&mut self, now: &Observation) -> Option<Trouble> {
        let (action, heard, page) = (self.action.take()?, &self.heard, &now.page);
        let find = |element: u32| now.controls.iter().map(|found| found.id).find(|id| page.identity(*id) == element);
        let is_of_it = |alarm: &Alarm| {
            let is_new = !self.alarms_before.contains(&digest(0, &alarm.text));
            match action {
                // While a form is being filled in, it may complain of the fields that are still to come.
                Action::Entry(field) => {
                    is_new && (alarm.form.is_none() || find(field).is_some_and(|field| alarm.is_beside(page, field)))
                }
                // A form that is refused for the second time says the same again.
                Action::Press(button) => {
                    is_new || (alarm.is_plain && find(button).is_some_and(|button| now.submits(button, alarm.form)))
                }
                Action::PageLoad => {
                    is_new
                        && (alarm.is_plain || alarm.is_a_notice || (alarm.form.is_some() && sounds_wrong(&alarm.text)))
                }
            }
        };
        let (earlier, is_a_press) = (self.earlier.as_ref(), matches!(action, Action::Press(_)));
        // A form that has been emptied for the next record may complain that it is empty.
        let is_of_the_next = |alarm: &Alarm| {
            alarm.form.is_some()
                && !heard.has_failed
                && alarm.text.to_lowercase().contains("required")
                && earlier.is_some_and(|earlier| earlier.has_been_listed(now))
        };
        let unmarked = earlier.into_iter().flat_map(|earlier| earlier.alarms_since(now));
        let shown = now
            .alarms()
            .into_iter()
            .chain(unmarked)
            .find(|alarm| is_of_it(alarm) && !is_of_the_next(alarm))
            .map(|alarm| alarm.text);
        // An app seldom interrupts to say that all is well, and then says so plainly.
        let alerted =
            Some(&heard.alerted).filter(|text| text.contains(' ') && !sounds_right(text) || sounds_wrong(text));
        let invalid = Some(&heard.invalid).filter(|text| !text.is_empty() && !heard.has_written && is_a_press);
        let is_refused = |field: &&Found| {
            let sent_its_form = |button| find(button).is_some_and(|button| now.submits(button, page.form(field.id)));
            !heard.has_written && matches!(action, Action::Press(button) if sent_its_form(button))
        };
        let refused = || {
            now.invalid_fields()
                .find(is_refused)
                .or_else(|| earlier.filter(|_| is_a_press && heard.has_written)?.newly_invalid(now))
        };
        (shown.or(alerted.or(invalid).cloned()).map(Trouble::Said))
            .or_else(|| refused().map(|field| Trouble::Invalid(field.label().to_owned())))
            .or_else(|| (matches!(action, Action::PageLoad) && now.asks_to_sign_in()).then_some(Trouble::SignedOut))
            .or(heard.was_cancelled.then_some(Trouble::DialogCancelled))
            .or(heard.has_failed.then_some(Trouble::RequestFailed))
            .or(heard.is_unanswered.then_some(Trouble::Unanswered))
            .or_else(|| earlier?.has_been_withdrawn(&heard.withdrawn_row, now).then_some(Trouble::NotShown))
    }
}
