//! Bindings to the script that sends single events.

use wasm_bindgen::prelude::*;
use web_sys::{Document, Element};

#[wasm_bindgen(module = "/js/input.js")]
extern "C" {
    /// Each `send_` function returns false when the page cancelled the event.
    #[wasm_bindgen(js_name = sendPointer)]
    pub fn send_pointer(target: &Element, kind: &str, x: f64, y: f64, button: u8, clicks: u8) -> bool;
    #[wasm_bindgen(js_name = sendDrag)]
    pub fn send_drag(target: &Element, kind: &str, x: f64, y: f64);
    #[wasm_bindgen(js_name = showAsIfHovered)]
    pub fn show_as_if_hovered(element: &Element, ms: f64);
    #[wasm_bindgen(js_name = scrollList)]
    pub fn scroll_list(root: &Element, to_start: bool) -> f64;
    #[wasm_bindgen(js_name = sendKey)]
    pub fn send_key(target: &Element, kind: &str, key: &str, code: &str, key_code: u32, held: &str) -> bool;
    #[wasm_bindgen(js_name = sendInput)]
    pub fn send_input(target: &Element, kind: &str, data: &str) -> bool;
    #[wasm_bindgen(js_name = setValue, catch)]
    pub fn set_value(field: &Element, value: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(js_name = typeKeys, catch)]
    pub fn type_keys(field: &Element, text: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(js_name = valueOf)]
    pub fn value_of(field: &Element) -> String;
    #[wasm_bindgen(catch)]
    pub fn rehearse(field: &Element, value: &str) -> Result<Vec<String>, JsValue>;
    #[wasm_bindgen(js_name = selectContents)]
    pub fn select_contents(editor: &Element, append: bool);
    #[wasm_bindgen(js_name = insertText)]
    pub fn insert_text(editor: &Element, text: &str);
    #[wasm_bindgen(js_name = scrollTo)]
    pub fn scroll_to(element: &Element, block: &str);
    pub fn focus(element: &Element);
    pub fn blur(element: &Element);
    #[wasm_bindgen(js_name = activeElement)]
    pub fn active_element(document: &Document) -> Option<Element>;
    #[wasm_bindgen(js_name = requestSubmit, catch)]
    pub fn request_submit(form: &Element) -> Result<(), JsValue>;
}
