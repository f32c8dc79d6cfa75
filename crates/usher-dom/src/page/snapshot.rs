//! Bindings to the scripts that gather raw facts.

use wasm_bindgen::prelude::*;
use web_sys::{Document, DomRect, Element};

#[wasm_bindgen(module = "/js/style_index.js")]
extern "C" {
    #[wasm_bindgen(js_name = indexStyles, catch)]
    pub fn index_styles(document: &Document, markup: &JsValue, edits: &JsValue) -> Result<JsValue, JsValue>;
}

#[wasm_bindgen(module = "/js/sheet_edits.js")]
extern "C" {
    #[wasm_bindgen(js_name = sheetEdits)]
    pub fn sheet_edits() -> JsValue;
}

#[wasm_bindgen(module = "/js/listeners.js")]
extern "C" {
    #[wasm_bindgen(js_name = listenerIndex)]
    pub fn listener_index() -> JsValue;
    #[wasm_bindgen(js_name = hearsKeys)]
    pub fn hears_keys(element: &Element) -> bool;
}

#[wasm_bindgen(module = "/js/markup.js")]
extern "C" {
    #[wasm_bindgen(js_name = setVocabulary)]
    pub fn set_vocabulary(tags: &str, attributes: &str);
    #[wasm_bindgen(js_name = markupOf, catch)]
    pub fn markup_of(document: &Document) -> Result<JsValue, JsValue>;
}

#[wasm_bindgen(module = "/js/snapshot.js")]
extern "C" {
    #[wasm_bindgen(js_name = isFloating)]
    pub fn is_floating(element: &Element) -> bool;

    pub type Snapshot;
    #[wasm_bindgen(constructor, catch)]
    pub fn new(
        document: &Document,
        markup: &JsValue,
        exclude: &str,
        hints_of: &JsValue,
        listeners_of: &JsValue,
    ) -> Result<Snapshot, JsValue>;
    #[wasm_bindgen(method, getter)]
    pub fn records(this: &Snapshot) -> Vec<i32>;
    #[wasm_bindgen(method, getter)]
    pub fn keys(this: &Snapshot) -> Vec<u8>;
    #[wasm_bindgen(method, getter)]
    pub fn text(this: &Snapshot) -> Vec<u8>;
    #[wasm_bindgen(method, getter)]
    pub fn document(this: &Snapshot) -> Document;
    #[wasm_bindgen(method)]
    pub fn node(this: &Snapshot, index: usize) -> Element;
    #[wasm_bindgen(method, js_name = indexOf)]
    pub fn index_of(this: &Snapshot, element: &Element) -> i32;
    #[wasm_bindgen(method)]
    pub fn identity(this: &Snapshot, index: usize) -> u32;
    #[wasm_bindgen(method)]
    pub fn style(this: &Snapshot, index: usize, pseudo: &str, properties: &str) -> String;
    #[wasm_bindgen(method)]
    pub fn origin(this: &Snapshot, index: usize) -> DomRect;
    #[wasm_bindgen(method)]
    pub fn rect(this: &Snapshot, index: usize) -> DomRect;
    #[wasm_bindgen(method)]
    pub fn lines(this: &Snapshot, index: usize) -> Vec<DomRect>;
    #[wasm_bindgen(method)]
    pub fn scroll(this: &Snapshot, index: usize) -> DomRect;
    #[wasm_bindgen(method)]
    pub fn viewport(this: &Snapshot) -> DomRect;
    #[wasm_bindgen(method)]
    pub fn hit(this: &Snapshot, x: f64, y: f64) -> Option<Element>;
}
