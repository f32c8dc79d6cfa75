//! Gives a text to an editor that can only be pasted into.

use usher_core::ActionError;
use wasm_bindgen::prelude::*;
use web_sys::Element;

use crate::settle::sleep;

/// An editor takes a paste a moment later, and drops it if the selection has moved by then.
const PASTING_MS: f64 = 250.0;

#[wasm_bindgen(module = "/js/clipboard.js")]
extern "C" {
    #[wasm_bindgen(js_name = copyAll)]
    fn copy_all(editor: &Element) -> Option<String>;
    #[wasm_bindgen(js_name = pasteOver)]
    fn paste_over(editor: &Element, text: &str);
}

pub(super) async fn paste(editor: Element, text: String, append: bool) -> Result<(), ActionError> {
    let before = copy_all(&editor).ok_or(ActionError::Rejected("the editor's text cannot be selected"))?;
    let whole = if append { before + &text } else { text };
    paste_over(&editor, &whole);
    sleep(PASTING_MS).await;
    if copy_all(&editor).is_some_and(|now| now.trim().lines().eq(whole.trim().lines())) {
        Ok(())
    } else {
        Err(ActionError::Rejected("the editor did not take it"))
    }
}
