//! What has been typed into the page's fields, which must not be kept even where the page repeats it.

use usher_core::privacy::MIN_ECHO_BYTES;
use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::Element;

use super::{Found, Observation, privacy::typed_value};

#[wasm_bindgen(module = "/js/typed.js")]
extern "C" {
    #[wasm_bindgen(js_name = wasTypedIn)]
    pub(super) fn was_typed_in(field: &Element) -> bool;
}

pub(crate) struct Typed {
    pub value: String,
    pub is_a_search: bool,
}

/// A search counts even if it was typed on the page before.
pub(crate) fn typed_values(Observation { page, controls, .. }: &Observation) -> Vec<Typed> {
    let typed = |field: &Found| {
        let value = Some(typed_value(page, field.id)).filter(|value| value.len() >= MIN_ECHO_BYTES)?;
        let is_a_search = field.to_node(page).to_control().is_search();
        (is_a_search || was_typed_in(&page.element(field.id))).then_some(Typed { value, is_a_search })
    };
    controls.iter().filter(|found| found.editable).filter_map(typed).collect()
}
