//! The wasm half of the ES module. `js/usher.js` gives it its public shape.

mod agent;
mod runtime;

use serde::{Serialize, de::DeserializeOwned};
use usher_core::{ActionError, Executor};
use usher_dom::Inspector;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;
use web_sys::{Element, HtmlElement};

// Smaller and faster than the default allocator.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

fn to_js(value: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).unwrap_or_default()
}

fn from_js<T: DeserializeOwned>(value: &JsValue) -> Result<T, String> {
    let json = js_sys::JSON::stringify(value).map_err(|thrown| usher_dom::thrown_message(&thrown))?;
    serde_json::from_str(&json.as_string().unwrap_or_default()).map_err(|error| error.to_string())
}

fn named_error(name: &str, message: &str) -> JsValue {
    let error = js_sys::Error::new(message);
    error.set_name(name);
    error.into()
}

fn action_error(error: ActionError) -> JsValue {
    named_error(if matches!(error, ActionError::Stale(_)) { "StaleError" } else { "ActionError" }, &error.to_string())
}

#[wasm_bindgen]
pub struct RawInspector(Inspector);

#[wasm_bindgen]
impl RawInspector {
    #[wasm_bindgen(constructor)]
    pub fn new(root: js_sys::Function, exclude: &str, route: Option<String>) -> Self {
        let root = move || root.call0(&JsValue::NULL).ok().filter(JsValue::is_object).map(JsCast::unchecked_into);
        let inspector = Inspector::new(root).exclude(exclude);
        Self(route.into_iter().fold(inspector, Inspector::route))
    }

    pub fn inspect(&self) -> Result<JsValue, JsValue> {
        self.0.inspect_for_script().map_err(action_error)
    }

    pub fn context(&self) -> Result<JsValue, JsValue> {
        Ok(to_js(&self.0.context().map_err(action_error)?))
    }

    pub fn execute(&self, handle: String, value: Option<String>) -> js_sys::Promise {
        let receipt = usher_dom::single_step(Executor::new(self.0.unsettled()), handle, value);
        future_to_promise(async move { Ok(to_js(&receipt.await.map_err(action_error)?)) })
    }
}

#[wasm_bindgen]
pub fn describe(element: &Element) -> Result<JsValue, JsValue> {
    Ok(to_js(&usher_dom::describe(element).map_err(action_error)?))
}

#[wasm_bindgen(js_name = auditLabels)]
pub fn audit_labels(root: &Element) -> Result<JsValue, JsValue> {
    Ok(to_js(&usher_dom::audit_labels(root).map_err(action_error)?))
}

#[wasm_bindgen]
pub struct RawEmbedding(usher_dom::Embedding);

#[wasm_bindgen]
impl RawEmbedding {
    #[wasm_bindgen(constructor)]
    pub fn new(view: &Element, outlet: &Element) -> Result<Self, JsValue> {
        usher_dom::embed_view(view, outlet).map(Self).map_err(action_error)
    }

    pub fn restore(&self) -> Result<(), JsValue> {
        self.0.restore().map_err(action_error)
    }
}

/// Cancels whatever it is given to.
#[wasm_bindgen]
#[derive(Default)]
pub struct RawCancel(usher_core::CancelToken);

#[wasm_bindgen]
impl RawCancel {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn cancel(&self) {
        self.0.cancel();
    }
}

#[wasm_bindgen(js_name = guideCursor)]
pub fn guide_cursor(cursor: HtmlElement, target: Element, cancel: &RawCancel) -> js_sys::Promise {
    let token = cancel.0.clone();
    future_to_promise(async move {
        token.guard(usher_dom::guide_cursor(&cursor, &target)).await;
        Ok(JsValue::UNDEFINED)
    })
}
