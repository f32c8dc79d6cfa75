//! Commands by node id, and the text forms of frames.

use usher_core::{Frame, LogEntry, Runtime};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;

use crate::{RawInspector, action_error, agent::Hooks, from_js, named_error, to_js};

fn parse<T: serde::de::DeserializeOwned>(value: JsValue) -> Result<T, JsValue> {
    from_js(&value).map_err(|misfit| named_error("TypeError", &misfit))
}

#[wasm_bindgen]
pub struct RawRuntime(Runtime);

#[wasm_bindgen]
impl RawRuntime {
    #[wasm_bindgen(constructor)]
    pub fn new(inspector: &RawInspector, hooks: &Hooks) -> Self {
        Self(Runtime::new(hooks.executor(&inspector.0)))
    }

    pub fn inspect(&self) -> Result<JsValue, JsValue> {
        Ok(to_js(&self.0.inspect().map_err(action_error)?))
    }

    pub fn command(&self, verb: &str, id: Option<String>, text: &str) -> js_sys::Promise {
        let entry = match (verb, id.as_deref()) {
            ("key", id) => self.0.key(id, text),
            ("type", id) => self.0.type_text(id.unwrap_or_default(), text),
            ("focus", id) => self.0.focus(id.unwrap_or_default()),
            (_, id) => self.0.click(id.unwrap_or_default()),
        };
        future_to_promise(async { Ok(to_js(&entry.await)) })
    }

    pub fn log(&self) -> JsValue {
        to_js(&self.0.action_log())
    }

    pub fn replay(&self, log: JsValue) -> Result<js_sys::Promise, JsValue> {
        let (runtime, log) = (self.0.clone(), parse::<Vec<LogEntry>>(log)?);
        Ok(future_to_promise(async move { Ok(to_js(&runtime.replay(&log).await)) }))
    }
}

#[wasm_bindgen(js_name = formatFrame)]
pub fn format_frame(frame: JsValue) -> Result<String, JsValue> {
    Ok(parse::<Frame>(frame)?.to_string())
}

#[wasm_bindgen(js_name = diffFrames)]
pub fn diff_frames(before: JsValue, after: JsValue, as_text: bool) -> Result<JsValue, JsValue> {
    let diff = parse::<Frame>(before)?.diff(&parse(after)?);
    Ok(if as_text { diff.to_string().into() } else { to_js(&diff) })
}
