//! Ties an approval to the values that its action would submit, without sending those values.

use std::hash::{DefaultHasher, Hash, Hasher};

use js_sys::Reflect;
use leptos::prelude::*;
use usher_core::{ActionError, Effect, Frame, Surface};
use web_sys::Element;

use super::Link;

/// Fields that the user sees. A hidden one often holds a token that changes by itself.
const FIELDS: &str = "input:not([type=hidden]),select,textarea";

fn values_digest(around: &Element, salt: &str) -> Option<u32> {
    let (fields, mut hasher) = (around.query_selector_all(FIELDS).ok()?, DefaultHasher::new());
    salt.hash(&mut hasher);
    for field in (0..fields.length()).filter_map(|index| fields.get(index)) {
        let read = |property: &str| Reflect::get(&field, &property.into()).unwrap_or_default();
        (read("value").as_string(), read("checked").as_bool()).hash(&mut hasher);
    }
    (fields.length() > 0).then(|| hasher.finish() as u32)
}

impl Link {
    pub(super) fn observe(self) -> Result<Frame, ActionError> {
        self.usher.inspector()?.observe().map(|frame| self.sealed(frame))
    }

    /// Gives each button a digest of the fields in its row or form. `frame` must be the inspector's latest.
    pub(super) fn sealed(self, mut frame: Frame) -> Frame {
        let (salt, mut last) = (self.salt.try_get_value().unwrap_or_default(), None::<(Element, Option<u32>)>);
        for node in frame.nodes.iter_mut().filter(|node| node.effect > Effect::Navigation && !node.editable) {
            let Some(control) = self.usher.element(&node.handle) else { continue };
            let form =
                Reflect::get(&control, &"form".into()).ok().and_then(|form| wasm_bindgen::JsCast::dyn_into(form).ok());
            let Some(around) = form.or_else(|| control.closest("form,tr,li,[role=row]").ok()?) else { continue };
            let known = last.take().filter(|(element, _)| *element == around);
            node.seal = last.insert(known.unwrap_or_else(|| (around.clone(), values_digest(&around, &salt)))).1;
        }
        frame
    }
}
