//! Makes a frame fit to leave the page and be stored.

use usher_core::{
    Effect, Frame,
    privacy::{MIN_ECHO_BYTES, mask_value, path_of},
};
use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::Element;

use super::{Observation, privacy::typed_value, seal::Sealer};
use crate::page::{Attr, Id};

#[wasm_bindgen(module = "/js/typed.js")]
extern "C" {
    #[wasm_bindgen(js_name = wasTypedIn)]
    fn was_typed_in(field: &Element) -> bool;
}

/// Seals each control that may write, and takes out queries, fragments and echoes. `ids` are those of the frame's nodes.
pub(super) fn prepare(observation: &Observation, ids: &[Id], frame: &mut Frame, salt: &str) {
    let mut sealer = Sealer::new(observation, salt);
    for (id, node) in ids.iter().zip(&mut frame.nodes).filter(|(_, node)| node.effect > Effect::Navigation) {
        node.seal = Some(sealer.seal(*id));
    }
    let query = &frame.route[path_of(&frame.route).len()..];
    frame.query_digest = (!query.is_empty()).then(|| sealer.query(query));
    frame.drop_queries();
    mask_echoes(observation, ids, frame);
}

/// What was typed is masked wherever the page repeats it. A search may have been typed on the page before.
fn mask_echoes(Observation { page, .. }: &Observation, ids: &[Id], frame: &mut Frame) {
    let fields = ids.iter().zip(&frame.nodes).filter(|(_, node)| node.editable);
    let typed = fields.filter(|(id, node)| was_typed_in(&page.element(**id)) || node.to_control().is_search());
    let values: Vec<String> = typed.map(|(id, _)| typed_value(page, *id)).collect();
    for value in values.iter().filter(|value| value.len() >= MIN_ECHO_BYTES) {
        mask_value(&mut frame.context.view, value);
        for (id, node) in ids.iter().zip(&mut frame.nodes) {
            // A field's label is the app's own, and so is a text that the host has named for contracts to read.
            let is_the_apps = node.editable || page.has(*id, Attr::UsherId) || node.action_id.is_some();
            let name = (is_the_apps && node.name == *value).then(|| node.name.clone());
            node.texts_mut().for_each(|text| mask_value(text, value));
            if let Some(name) = name {
                node.name = name;
            }
        }
    }
}
