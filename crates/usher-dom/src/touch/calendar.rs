//! Gives a date to a read-only field through its calendar: turns to the month, and clicks the day.

use futures::FutureExt;
use usher_core::{ActionError, Command, Settling};
use wasm_bindgen::prelude::*;
use web_sys::Element;

use super::{dates::Day, events, pointer::tap};
use crate::{
    Inspector,
    observe::{Found, Observation},
    settle::sleep,
};

/// How long a calendar may take to open or to turn.
const POLLS: usize = 40;
/// One that is part of the page never closes.
const POLLS_TO_CLOSE: usize = 12;
const POLL_MS: f64 = 25.0;
/// A century and a quarter.
const MAX_MONTHS_AWAY: i32 = 1_500;
const NOT_ON_OFFER: ActionError = ActionError::Rejected("its calendar does not offer that day");

#[wasm_bindgen(module = "/js/calendar.js")]
extern "C" {
    type Calendar;
    #[wasm_bindgen(constructor)]
    fn new(field: &Element) -> Calendar;
    #[wasm_bindgen(method, js_name = holdsARange)]
    fn holds_a_range(this: &Calendar) -> bool;
    #[wasm_bindgen(method)]
    fn month(this: &Calendar) -> Option<i32>;
    #[wasm_bindgen(method)]
    fn day(this: &Calendar, day: u32) -> Option<Element>;
    #[wasm_bindgen(method)]
    fn arrow(this: &Calendar, months: i32) -> Option<Element>;
    #[wasm_bindgen(method, js_name = okButton)]
    fn ok_button(this: &Calendar) -> Option<Element>;
    #[wasm_bindgen(method)]
    fn shows(this: &Calendar, year: u32, month: u32, day: u32) -> bool;
}

pub(super) fn pick(
    inspector: &Inspector,
    observation: &Observation,
    target: &Found,
    said: &str,
) -> Result<Settling, ActionError> {
    let wanted =
        Day::read(said).ok_or_else(|| ActionError::Invalid("the field takes a date such as 2031-04-09".into()))?;
    let field = observation.page.element(target.id);
    let calendar = Calendar::new(&field);
    if calendar.holds_a_range() {
        return Err(ActionError::Rejected("it holds a range of dates"));
    }
    inspector.touch(observation, target, &Command::Click)?;
    Ok(async move {
        let picked = calendar.pick(wanted).await;
        // Some calendars stay open until the keyboard or the pointer leaves. Escape might close a dialog around it too.
        events::send_key(&field, "keydown", "Tab", "Tab", 9, "");
        if let Some(beside) = field.parent_element() {
            events::send_pointer(&beside, "mousedown", 0.0, 0.0, 0, 1);
        }
        events::blur(&field);
        picked?;
        // A calendar that waits for a second day takes the date back as it closes.
        for _ in (0..POLLS_TO_CLOSE).take_while(|poll| *poll == 0 || calendar.month().is_some()) {
            sleep(POLL_MS).await;
        }
        let is_kept = calendar.shows(wanted.year, wanted.month, wanted.day);
        is_kept.then_some(()).ok_or(ActionError::Rejected("its calendar took the date back"))
    }
    .boxed_local())
}

impl Calendar {
    async fn pick(&self, Day { year, month, day }: Day) -> Result<(), ActionError> {
        let distance = || self.month().map(|shown| (12 * year + month - 1) as i32 - shown);
        let away = soon(distance).await.ok_or(ActionError::Rejected("no calendar opened for it"))?;
        let mut away = Some(away).filter(|away| away.abs() <= MAX_MONTHS_AWAY).ok_or(NOT_ON_OFFER)?;
        while away != 0 {
            tap(&self.arrow(away).ok_or(NOT_ON_OFFER)?);
            away = soon(|| distance().filter(|now| now.abs() < away.abs())).await.ok_or(NOT_ON_OFFER)?;
        }
        tap(&self.day(day).ok_or(NOT_ON_OFFER)?);
        sleep(0.0).await;
        self.ok_button().iter().for_each(tap);
        soon(|| self.shows(year, month, day).then_some(())).await.ok_or(NOT_ON_OFFER)
    }
}

async fn soon<T>(read: impl Fn() -> Option<T>) -> Option<T> {
    for poll in 0..POLLS {
        sleep(if poll == 0 { 0.0 } else { POLL_MS }).await;
        if let Some(found) = read() {
            return Some(found);
        }
    }
    None
}
