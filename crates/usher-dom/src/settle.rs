//! Waits for the work that an action sets off.

use usher_core::ActionError;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

/// How long the page must stay still after its last request or change.
const QUIET_MS: f64 = 100.0;
/// The wait when an action has no effect that can be seen.
const LAST_RESORT_MS: f64 = 250.0;
/// A page that never stops changing is not waited for longer than this after its last request.
const RESTLESS_MS: f64 = 1_000.0;
const MAX_WAIT_MS: f64 = 10_000.0;
/// A save, or a page that says it is busy, gets longer.
const MAX_SAVE_MS: f64 = 60_000.0;
/// A timer may fire this much later than it is due.
const TIMER_LAG_MS: f64 = 30.0;
const POLL_MS: f64 = 15.0;

#[wasm_bindgen(module = "/js/activity.js")]
extern "C" {
    type Activity;
    #[wasm_bindgen(constructor)]
    fn new() -> Activity;
    #[wasm_bindgen(method, getter)]
    fn requests(this: &Activity) -> u32;
    #[wasm_bindgen(method, getter, js_name = lastRequest)]
    fn last_request(this: &Activity) -> f64;
    #[wasm_bindgen(method, getter, js_name = lastChange)]
    fn last_change(this: &Activity) -> f64;
    #[wasm_bindgen(method, getter, js_name = lastTimer)]
    fn last_timer(this: &Activity) -> f64;
    #[wasm_bindgen(method, getter)]
    fn leaving(this: &Activity) -> bool;
    #[wasm_bindgen(method, getter)]
    fn transitioning(this: &Activity) -> bool;
    #[wasm_bindgen(method, getter)]
    fn animating(this: &Activity) -> bool;
    #[wasm_bindgen(method, getter, js_name = wasRestored)]
    fn was_restored(this: &Activity) -> bool;
    #[wasm_bindgen(method, getter)]
    fn writes(this: &Activity) -> u32;
    #[wasm_bindgen(method, getter, js_name = hasWritten)]
    fn has_written(this: &Activity) -> bool;
    #[wasm_bindgen(method, getter, js_name = hasFailed)]
    fn has_failed(this: &Activity) -> bool;
    #[wasm_bindgen(method, getter, js_name = hasNewContent)]
    fn has_new_content(this: &Activity) -> bool;
    #[wasm_bindgen(method, getter, js_name = isBusy)]
    fn is_busy(this: &Activity) -> bool;
    #[wasm_bindgen(method, getter)]
    fn alerted(this: &Activity) -> String;
    #[wasm_bindgen(method, getter, js_name = wasCancelled)]
    fn was_cancelled(this: &Activity) -> bool;
    #[wasm_bindgen(method, getter)]
    fn invalid(this: &Activity) -> String;
    #[wasm_bindgen(method, getter, js_name = withdrawnRow)]
    fn withdrawn_row(this: &Activity) -> String;
    #[wasm_bindgen(method, js_name = expectAnAnswer)]
    fn expect_an_answer(this: &Activity);
    #[wasm_bindgen(method)]
    fn stop(this: &Activity);

    /// Counts the page's requests that got no answer from the app. Whether those took effect is not known.
    #[wasm_bindgen(js_name = lostReplies)]
    pub fn lost_replies() -> u32;

    pub(crate) fn landmark() -> Option<String>;
    #[wasm_bindgen(js_name = returnTo)]
    pub(crate) fn return_to(landmark: &str) -> bool;
    #[wasm_bindgen(js_name = loadType)]
    pub(crate) fn load_type() -> String;
    #[wasm_bindgen(js_name = hasBeenLeft)]
    pub(crate) fn has_been_left() -> bool;
    #[wasm_bindgen(js_name = loadStatus)]
    pub(crate) fn load_status() -> u16;

    fn now() -> f64;
    #[wasm_bindgen(js_name = sleep)]
    fn timer(ms: f64) -> js_sys::Promise;
}

/// Waits on a timer. Animation frames would stop in a background tab.
pub async fn sleep(ms: f64) {
    // The promise never rejects.
    let _ = JsFuture::from(timer(ms)).await;
}

/// What an action set off, beside changes to the page.
#[derive(Clone, Debug, Default)]
pub(crate) struct Heard {
    pub has_written: bool,
    pub has_failed: bool,
    pub is_unanswered: bool,
    pub has_new_content: bool,
    pub was_cancelled: bool,
    /// The text of a native alert, and of the browser's own validation.
    pub alerted: String,
    pub invalid: String,
    /// The text of a row that appeared and went again.
    pub withdrawn_row: String,
}

/// Watches the page from just before an action until it is dropped.
pub(crate) struct Watch {
    activity: Activity,
    start: f64,
    _focus: crate::user::FocusLoan,
}

impl Watch {
    pub fn begin() -> Self {
        Self { activity: Activity::new(), start: now(), _focus: crate::user::FocusLoan::take() }
    }

    /// The time limits count from here, since a caller may first wait for the handler itself.
    ///
    /// It fails if the page was left meanwhile, since the run has then gone on elsewhere.
    pub async fn settled(&mut self) -> Result<(), ActionError> {
        self.start = now();
        while !self.activity.was_restored() && !self.is_settled() {
            sleep(POLL_MS).await;
        }
        if self.activity.was_restored() { Err(ActionError::Cancelled) } else { Ok(()) }
    }

    /// Waits only if the page is on its way to another, so that a run is not carried on in the old one.
    pub async fn stayed(&mut self) -> Result<(), ActionError> {
        sleep(0.0).await;
        if self.activity.leaving() { self.settled().await } else { Ok(()) }
    }

    /// What the pointer's arrival shows may come after a delay.
    pub fn await_the_next_timers(&self) {
        self.activity.expect_an_answer();
    }

    pub fn is_reading(&self) -> bool {
        self.activity.requests() > self.activity.writes()
    }

    pub fn heard(&self) -> Heard {
        let activity = &self.activity;
        Heard {
            has_written: activity.has_written(),
            has_failed: activity.has_failed(),
            is_unanswered: activity.writes() > 0 && now() - self.start >= MAX_SAVE_MS,
            has_new_content: activity.has_new_content(),
            was_cancelled: activity.was_cancelled(),
            alerted: activity.alerted(),
            invalid: activity.invalid(),
            withdrawn_row: activity.withdrawn_row(),
        }
    }

    fn is_settled(&self) -> bool {
        let (activity, now) = (&self.activity, now());
        let (last_request, last_change) = (activity.last_request(), activity.last_change());
        let last_sign = last_request.max(last_change);
        match () {
            () if now - self.start >= MAX_SAVE_MS => true,
            () if activity.writes() > 0 || activity.is_busy() => false,
            () if now - self.start >= MAX_WAIT_MS => true,
            () if activity.requests() > 0 || activity.leaving() || activity.transitioning() => false,
            () if now < activity.last_timer() + TIMER_LAG_MS => false,
            () if last_sign == 0.0 => now - self.start >= LAST_RESORT_MS,
            () if now - last_request.max(self.start) >= RESTLESS_MS => true,
            () => now - last_sign >= QUIET_MS && !activity.animating(),
        }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.activity.stop();
    }
}
