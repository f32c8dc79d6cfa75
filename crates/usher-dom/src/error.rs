//! What JavaScript throws, as text.

use usher_core::ActionError;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = String, catch)]
    fn stringify(value: &JsValue) -> Result<String, JsValue>;
}

/// Describes anything that JavaScript threw.
pub fn thrown_message(thrown: &JsValue) -> String {
    let message = thrown.dyn_ref::<js_sys::Error>().and_then(|error| error.message().as_string());
    message.or_else(|| stringify(thrown).ok()).unwrap_or_default()
}

pub(crate) fn page_error(thrown: JsValue) -> ActionError {
    ActionError::Page(thrown_message(&thrown))
}
