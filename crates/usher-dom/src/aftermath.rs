//! Whether the last action took: by its requests, the browser's own dialogs, and the errors that the page shows.

use usher_core::{Command, Effect, Node, Trouble, digest};

use crate::{
    observe::{Alarm, Earlier, Found, Observation, Place, sounds_right, sounds_wrong},
    page::Id,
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
    /// The label of the control that it was on.
    label: String,
    /// The identity of the element that held it.
    slot: u32,
    /// That is the button of a field which holds a text.
    sends_a_text: bool,
    asked_to_sign_in: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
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
        let may_write = target.effect_of(command) > Effect::Navigation;
        let (page, control) = (&observation.page, observation.by_handle(&target.handle).filter(|_| may_write));
        Self {
            heard: Heard::default(),
            alarms_before: observation.alarms().iter().map(|alarm| digest(0, &alarm.text)).collect(),
            earlier: Some(Earlier::of(observation)),
            action: Some(if is_entry { Action::Entry } else { Action::Press }(target.element)),
            label: target.label().to_owned(),
            slot: control.and_then(|control| page.parent(control.id)).map_or(0, |slot| page.identity(slot)),
            sends_a_text: control.is_some_and(|button| observation.sends_a_text(button)),
            asked_to_sign_in: may_write && observation.asks_to_sign_in(),
        }
    }

    pub fn of_page_load(alarms_before: Vec<u32>) -> Self {
        let heard = Heard { has_written: true, has_failed: settle::load_status() >= 400, ..Heard::default() };
        Self { heard, alarms_before, action: Some(Action::PageLoad), ..Self::default() }
    }

    pub fn trouble(&mut self, now: &Observation) -> Option<Trouble> {
        let action = self.action.take()?;
        let (review, heard) = (Review { of: self, action, now }, &self.heard);
        let may_be_refused = heard.has_written && !self.asked_to_sign_in;
        let is_withdrawn = |earlier: &Earlier| earlier.has_been_withdrawn(&heard.withdrawn_row, now);
        (review.error_on_the_page().or_else(|| review.error_from_the_browser()).map(Trouble::Said))
            .or_else(|| review.refused_field().map(|field| Trouble::Invalid(field.label().to_owned())))
            .or_else(|| (may_be_refused && now.asks_to_sign_in()).then_some(Trouble::SignedOut))
            .or(heard.was_cancelled.then_some(Trouble::DialogCancelled))
            .or(heard.has_failed.then_some(Trouble::RequestFailed))
            .or(heard.is_unanswered.then_some(Trouble::Unanswered))
            .or_else(|| self.earlier.as_ref().is_some_and(is_withdrawn).then_some(Trouble::NotShown))
            .or_else(|| review.unclear_answer().map(Trouble::Unclear))
    }
}

/// An action beside the page that it has left.
struct Review<'a> {
    of: &'a Aftermath,
    action: Action,
    now: &'a Observation,
}

impl<'a> Review<'a> {
    fn find(&self, element: u32) -> Option<Id> {
        self.now.controls.iter().map(|found| found.id).find(|id| self.now.page.identity(*id) == element)
    }

    fn is_a_press(&self) -> bool {
        matches!(self.action, Action::Press(_))
    }

    /// The form whose button was pressed.
    fn sent_form(&self) -> Option<Id> {
        let Action::Press(button) = self.action else { return None };
        let button = self.find(button)?;
        self.now.page.form(button).filter(|form| self.now.submits(button, *form))
    }

    fn is_about_it(&self, alarm: &Alarm) -> bool {
        let is_new = !self.of.alarms_before.contains(&digest(0, &alarm.text));
        match self.action {
            // While a form is being filled in, it may complain of the fields that are still to come.
            Action::Entry(field) => {
                let is_beside_it = || self.find(field).is_some_and(|field| alarm.is_beside(&self.now.page, field));
                is_new && (alarm.form.is_none() || is_beside_it())
            }
            // A form that is refused for the second time says the same again.
            Action::Press(_) => is_new || (alarm.is_plain && alarm.form.is_some() && alarm.form == self.sent_form()),
            Action::PageLoad => {
                is_new && (alarm.is_plain || alarm.is_a_notice || (alarm.form.is_some() && sounds_wrong(&alarm.text)))
            }
        }
    }

    fn error_on_the_page(&self) -> Option<String> {
        let (now, earlier, heard) = (self.now, self.of.earlier.as_ref(), &self.of.heard);
        // A form that has been emptied for the next record may complain that it is empty.
        let is_about_the_next = |alarm: &Alarm| {
            let wants_a_value = alarm.form.is_some() && alarm.text.to_lowercase().contains("required");
            wants_a_value && !heard.has_failed && earlier.is_some_and(|earlier| earlier.has_been_listed(now))
        };
        let unmarked = earlier.into_iter().flat_map(|earlier| earlier.alarms_since(now));
        let mut alarms = now.alarms().into_iter().chain(unmarked);
        let alarm = alarms.find(|alarm| self.is_about_it(alarm) && !is_about_the_next(alarm));
        let objection =
            || earlier.filter(|_| !heard.has_written && self.sent_form().is_some())?.objection(now, &self.of.label);
        alarm.map(|alarm| alarm.text).or_else(objection)
    }

    /// A server may refuse with status 200, and in words that do not say so.
    fn unclear_answer(&self) -> Option<String> {
        let Action::Press(button) = self.action else { return None };
        let earlier = self.of.earlier.as_ref().filter(|_| self.of.heard.has_written)?;
        let in_its_place = self.find(button).is_none().then_some(Place::Inside(self.of.slot));
        let mut places = self.of.sends_a_text.then_some(Place::FormOrNotice).into_iter().chain(in_its_place);
        places.find_map(|place| earlier.unclear_answer(self.now, &self.of.label, place))
    }

    /// The text of a native alert, or of the browser's own validation.
    fn error_from_the_browser(&self) -> Option<String> {
        let Heard { alerted, invalid, has_written, .. } = &self.of.heard;
        // An app seldom interrupts to say that all is well, and then says so plainly.
        let objects = sounds_wrong(alerted) || (alerted.contains(' ') && !sounds_right(alerted, &self.of.label));
        let has_held_it_back = !invalid.is_empty() && !has_written && self.is_a_press();
        objects.then_some(alerted).or(has_held_it_back.then_some(invalid)).cloned()
    }

    /// A field that is marked as invalid, in a form that sent nothing or since the server's answer.
    fn refused_field(&self) -> Option<&'a Found> {
        if self.of.heard.has_written {
            return self.of.earlier.as_ref().filter(|_| self.is_a_press())?.newly_invalid(self.now);
        }
        let form = self.sent_form()?;
        self.now.invalid_fields().find(|field| self.now.page.form(field.id) == Some(form))
    }
}
