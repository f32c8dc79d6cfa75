//! Judges whether an action is harmless, so that the user need not be asked.

use std::{
    num::NonZeroUsize,
    sync::{Mutex, PoisonError},
};

use lru::LruCache;
use usher_core::Subject;
use usher_inference::Model;

use super::encoder::Encoder;

/// The weights fold in a margin, so that this leans far toward asking.
const HARMLESS_FROM: f32 = 0.5;
/// The model would not read to the end of a longer name, where its verb may be.
const MAX_NAME_CHARS: usize = 140;
const CACHED: NonZeroUsize = NonZeroUsize::new(2_000).unwrap();

pub(super) struct HarmModel {
    layers: Model,
    verdicts: Mutex<LruCache<String, bool>>,
}

/// The text as the model was trained on it: `role: name = option | view > group`.
fn text_of(Subject { role, name, option, place, .. }: &Subject) -> String {
    let role = if role == "command" { "button" } else { role };
    let option = option.as_ref().map(|option| format!(" = {option}")).unwrap_or_default();
    let place = if place.is_empty() { String::new() } else { format!(" | {}", place.join(" > ")) };
    format!("{role}: {name}{option}{place}")
}

impl HarmModel {
    pub fn load() -> Result<Self, String> {
        let layers = Model::load(include_bytes!("../../weights/harm.onnx").to_vec())?;
        Ok(Self { layers, verdicts: Mutex::new(LruCache::new(CACHED)) })
    }

    pub fn is_harmless(&self, encoder: &Encoder, subject: &Subject) -> Result<bool, String> {
        if subject.option.iter().chain([&subject.name]).map(|text| text.chars().count()).sum::<usize>() > MAX_NAME_CHARS
        {
            return Ok(false);
        }
        let text = text_of(subject);
        let verdicts = || self.verdicts.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = verdicts().get(&text) {
            return Ok(*known);
        }
        let [harmless] = self.layers.run(vec![("tokens", encoder.shared_states(&text)?)], ["harmless"])?;
        let verdict = harmless.first().is_some_and(|probability| *probability >= HARMLESS_FROM);
        verdicts().put(text, verdict);
        Ok(verdict)
    }
}
