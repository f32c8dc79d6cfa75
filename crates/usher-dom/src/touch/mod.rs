//! Operates a control with the events that a person causes.

mod calendar;
mod clipboard;
mod composite;
mod constraints;
mod dates;
mod events;
mod fill;
mod gauge;
mod key;
mod pointer;

use usher_core::{ActionError, Command};
use web_sys::Element;

pub(crate) use self::{
    composite::fill_composite,
    events::scroll_list,
    fill::{Entered, number, numeral},
    pointer::{aim_points, point_at, point_away},
};
use crate::observe::{Found, Observation};

/// Sends the events of `command`. A value that was entered still has to be checked, once the page has reacted.
pub(crate) fn perform(
    observation: &Observation,
    target: &Found,
    command: &Command,
) -> Result<Option<Entered>, ActionError> {
    let focus = || pointer::aim(observation, target).map(|_| events::focus(&observation.page.element(target.id)));
    match command {
        Command::Click => pointer::click(observation, target).map(|()| None),
        Command::Focus => focus().map(|()| None),
        Command::Fill(value) | Command::Type(value) => {
            let entry = fill::Entry::prepare(&observation.page, target.id, value, matches!(command, Command::Type(_)))?;
            focus()?;
            entry.enter().map(Some)
        }
        Command::Key(chord) => focus().and_then(|()| key::press(observation, target, chord)).map(|()| None),
    }
}

/// Scrolls the control to where a pointer can reach it.
pub(crate) fn reveal(observation: &Observation, target: &Found) {
    // A control that stays covered is refused when it is operated.
    let _ = pointer::aim(observation, target);
}

pub(crate) fn scroll_to_middle(element: &Element) {
    events::scroll_to(element, "center");
}

pub(crate) fn focused(observation: &Observation) -> Option<&Found> {
    let id = observation.page.find(&events::active_element(&observation.page.document())?)?;
    observation.controls.iter().find(|found| found.id == id)
}
