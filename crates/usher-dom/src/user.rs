//! The person at the screen, who shares the page with the agent.

use wasm_bindgen::prelude::*;
use web_sys::{AbortController, Element};

use crate::Inspector;

#[wasm_bindgen(module = "/js/user.js")]
extern "C" {
    #[wasm_bindgen(js_name = borrowFocus)]
    fn borrow_focus();
    #[wasm_bindgen(js_name = returnFocus)]
    fn return_focus();
    #[wasm_bindgen(js_name = isDraft)]
    pub(crate) fn is_draft(field: &Element) -> bool;
    #[wasm_bindgen(js_name = lastPressed)]
    pub(crate) fn last_pressed() -> Vec<String>;
    #[wasm_bindgen(js_name = watchUser)]
    fn watch_user(hear: &Closure<dyn FnMut(String, Element)>) -> AbortController;
}

/// While an agent has the focus, the user's keys still go where they put the caret.
pub(crate) struct FocusLoan(());

impl FocusLoan {
    pub fn take() -> Self {
        borrow_focus();
        Self(())
    }
}

impl Drop for FocusLoan {
    fn drop(&mut self) {
        return_focus();
    }
}

/// Listens to the user's own clicks and keys until it is dropped.
#[must_use]
pub struct UserWatch {
    listening: AbortController,
    _hear: Closure<dyn FnMut(String, Element)>,
}

impl UserWatch {
    /// `js/user.js` has the names of the events.
    pub(crate) fn new(mut hear: impl FnMut(&str, &Element) + 'static) -> Self {
        let hear = Closure::new(move |what: String, target: Element| hear(&what, &target));
        Self { listening: watch_user(&hear), _hear: hear }
    }
}

impl Drop for UserWatch {
    fn drop(&mut self) {
        self.listening.abort();
    }
}

impl Inspector {
    /// Calls `taken_over` at each real click or key press in the app.
    pub fn on_take_over(&self, taken_over: impl Fn() + 'static) -> UserWatch {
        let this = self.clone();
        UserWatch::new(move |what, target| {
            let border = target.closest("[data-usher-ignore],[data-usher-view]").ok().flatten();
            let is_ignored = border.is_some_and(|border| border.has_attribute("data-usher-ignore"));
            let is_in_the_app = this.root().is_ok_and(|root| root.contains(Some(target)));
            if matches!(what, "press" | "key" | "enter") && is_in_the_app && !is_ignored {
                taken_over();
            }
        })
    }
}
