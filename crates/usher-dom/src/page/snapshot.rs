//! Bindings to the scripts that gather raw facts.

use usher_core::ActionError;
use wasm_bindgen::prelude::*;
use web_sys::{Document, DomRect, Element};

use super::{Attr, Id, Tag};
use crate::error::page_error;

impl Snapshot {
    /// Reads the whole document of `root`, because labels, covers and popups may lie outside it. Gives the root's place too.
    pub fn take(root: &Element, exclude: &str) -> Result<(Self, Id), ActionError> {
        static VOCABULARY: std::sync::Once = std::sync::Once::new();
        VOCABULARY.call_once(|| set_vocabulary(Tag::WORDS, Attr::WORDS));
        let document = root.owner_document().ok_or(ActionError::NoRoot)?;
        let markup = markup_of(&document).map_err(page_error)?;
        let outline = outline_of(&markup).map_err(page_error)?;
        let hints = index_styles(&document, &markup, &sheet_edits()).map_err(page_error)?;
        let snapshot = Self::new(&document, &outline, exclude, &hints, &listener_index()).map_err(page_error)?;
        let root = usize::try_from(snapshot.index_of(root)).map_err(|_| ActionError::NoRoot)?;
        Ok((snapshot, root))
    }
}

#[wasm_bindgen(module = "/js/style_index.js")]
extern "C" {
    #[wasm_bindgen(js_name = indexStyles, catch)]
    fn index_styles(document: &Document, markup: &JsValue, edits: &JsValue) -> Result<JsValue, JsValue>;
}

#[wasm_bindgen(module = "/js/sheet_edits.js")]
extern "C" {
    #[wasm_bindgen(js_name = sheetEdits)]
    fn sheet_edits() -> JsValue;
}

#[wasm_bindgen(module = "/js/listeners.js")]
extern "C" {
    #[wasm_bindgen(js_name = listenerIndex)]
    fn listener_index() -> JsValue;
    #[wasm_bindgen(js_name = hearsKeys)]
    pub fn hears_keys(element: &Element) -> bool;
}

#[wasm_bindgen(module = "/js/markup.js")]
extern "C" {
    #[wasm_bindgen(js_name = setVocabulary)]
    fn set_vocabulary(tags: &str, attributes: &str);
    #[wasm_bindgen(js_name = markupOf, catch)]
    fn markup_of(document: &Document) -> Result<JsValue, JsValue>;
}

#[wasm_bindgen(module = "/js/outline.js")]
extern "C" {
    #[wasm_bindgen(js_name = outlineOf, catch)]
    fn outline_of(markup: &JsValue) -> Result<JsValue, JsValue>;
}

#[wasm_bindgen(module = "/js/snapshot.js")]
extern "C" {
    #[wasm_bindgen(js_name = isFloating)]
    pub fn is_floating(element: &Element) -> bool;

    #[derive(Clone)]
    pub type Snapshot;
    #[wasm_bindgen(constructor, catch)]
    fn new(
        document: &Document,
        outline: &JsValue,
        exclude: &str,
        hints_of: &JsValue,
        listeners_of: &JsValue,
    ) -> Result<Snapshot, JsValue>;
    #[wasm_bindgen(method, getter)]
    pub fn records(this: &Snapshot) -> Vec<i32>;
    #[wasm_bindgen(method, getter)]
    pub fn text(this: &Snapshot) -> Vec<u8>;
    #[wasm_bindgen(method, getter)]
    pub fn document(this: &Snapshot) -> Document;
    #[wasm_bindgen(method, js_name = changedSince)]
    pub fn changed_since(this: &Snapshot, earlier: &Snapshot) -> Option<Vec<usize>>;
    #[wasm_bindgen(method)]
    pub fn seal(this: &Snapshot);
    #[wasm_bindgen(method, js_name = answersAs)]
    pub fn answers_as(this: &Snapshot, earlier: &Snapshot) -> bool;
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
