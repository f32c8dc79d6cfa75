//! Makes a frame fit to leave the page and be stored.

use usher_core::{
    Effect, Frame,
    privacy::{mask_value, path_of},
};

use super::{
    Observation,
    seal::Sealer,
    typed::{Typed, typed_values},
};
use crate::page::{Attr, Id};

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

/// What was typed is masked wherever the page repeats it. The records that a search finds are the app's own text.
fn mask_echoes(observation: &Observation, ids: &[Id], frame: &mut Frame) {
    for Typed { value, is_a_search } in typed_values(observation) {
        mask_value(&mut frame.context.view, &value);
        for (id, node) in ids.iter().zip(&mut frame.nodes).filter(|(_, node)| !(is_a_search && node.interactive)) {
            // A field's label is the app's own, and so is a text that the host has named for contracts to read.
            let is_the_apps = node.editable || observation.page.has(*id, Attr::UsherId) || node.action_id.is_some();
            let name = (is_the_apps && node.name == value).then(|| node.name.clone());
            node.texts_mut().for_each(|text| mask_value(text, &value));
            if let Some(name) = name {
                node.name = name;
            }
        }
    }
}
