//! Offers the page's business actions to the browser's own agent, while outside agents are allowed.

mod tool;

use std::{rc::Rc, time::Duration};

use js_sys::{JSON, Promise, Reflect};
use leptos::{prelude::*, task::spawn_local};
use send_wrapper::SendWrapper;
use serde_json::{Value, json};
use usher_core::{ActionError, CancelToken, Command, Frame, Intent, Node, Surface, Via};
use usher_link::{
    Contract,
    messages::{Admission, Answer, Petition, Receipt},
};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::{AbortController, AbortSignal};

use super::Link;

const REFRESH: Duration = Duration::from_millis(300);

#[wasm_bindgen]
extern "C" {
    type ModelContext;
    #[wasm_bindgen(method, catch, js_name = registerTool)]
    fn register_tool(this: &ModelContext, tool: &JsValue, options: &JsValue) -> Result<Promise, JsValue>;
}

fn model_context() -> Option<ModelContext> {
    Reflect::get(&document(), &"modelContext".into()).ok().filter(JsValue::is_object).map(JsCast::unchecked_into)
}

/// A tool, which is unregistered when this is dropped.
struct Registered {
    id: String,
    /// One for each row that carries the action.
    intents: Vec<Intent>,
    registration: SendWrapper<AbortController>,
}

impl Drop for Registered {
    fn drop(&mut self) {
        self.registration.abort();
    }
}

impl Link {
    pub(super) fn keep_webmcp_tools(self) {
        Effect::new(move || {
            if !self.is_open() || model_context().is_none() {
                return;
            }
            let (tools, calls) = (StoredValue::new(Vec::new()), StoredValue::new(0_u32));
            // Unregistering a tool would abort its call.
            let refresh = move || {
                if calls.get_value() == 0 {
                    tools.update_value(|tools| self.refresh_tools(tools, calls))
                }
            };
            let refreshing = set_interval_with_handle(refresh, REFRESH);
            on_cleanup(move || refreshing.into_iter().for_each(|refreshing| refreshing.clear()));
        });
    }

    fn refresh_tools(self, tools: &mut Vec<Registered>, calls: StoredValue<u32>) {
        let frame = self.usher.inspector().and_then(|inspector| inspector.observe()).unwrap_or_default();
        let carriers = |id: &str| -> Vec<&Node> {
            frame.interactive().filter(|node| node.enabled && node.action_id.as_deref() == Some(id)).collect()
        };
        tools.retain(|Registered { id, intents, .. }| {
            intents.len() == carriers(id).len() && intents.iter().all(|intent| intent.find(&frame).is_ok())
        });
        for contract in self.contracts.read_value().iter() {
            if tools.iter().all(|tool| tool.id != contract.id) {
                tools.extend(self.register(contract, &frame, &carriers(&contract.id), calls));
            }
        }
    }

    fn register(
        self,
        contract: &Contract,
        frame: &Frame,
        targets: &[&Node],
        calls: StoredValue<u32>,
    ) -> Option<Registered> {
        let tool = JSON::parse(&tool::describe(contract, targets)?.to_string()).ok()?;
        let (options, registration) = (js_sys::Object::new(), AbortController::new().ok()?);
        let intent = |target: &&Node| Intent {
            seen_at: Some(frame.address()),
            ..Intent::new((*target).clone(), Command::Click)
        };
        let intents: Vec<Intent> = targets.iter().map(intent).collect();
        let seen: Rc<[Intent]> = intents.clone().into();
        let execute = Closure::<dyn Fn(JsValue, JsValue) -> Promise>::new(move |input: JsValue, call: JsValue| {
            let input =
                JSON::stringify(&input).ok().and_then(|text| serde_json::from_str::<Value>(&text.as_string()?).ok());
            let (seen, stop) = (seen.clone(), cancelled_with(&call));
            future_to_promise(async move {
                calls.try_update_value(|calls| *calls += 1);
                // A thrown error would reach the agent without its message.
                let result = self.call_tool(&seen, input, stop).await.unwrap_or_else(|error| {
                    json!({ "status": if matches!(error, ActionError::Stale(_)) { "stale_frame" } else { "failed" }, "reason": error.to_string() })
                });
                calls.try_update_value(|calls| *calls -= 1);
                JSON::parse(&result.to_string())
            })
        });
        Reflect::set(&tool, &"execute".into(), &execute.into_js_value()).ok()?;
        Reflect::set(&options, &"signal".into(), &registration.signal()).ok()?;
        let registering = JsFuture::from(Promise::resolve(&model_context()?.register_tool(&tool, &options).ok()?));
        // The host may have a tool of its own by this name, which then stands.
        spawn_local(async move { _ = registering.await });
        Some(Registered { id: contract.id.clone(), intents, registration: SendWrapper::new(registration) })
    }

    async fn call_tool(self, rows: &[Intent], input: Option<Value>, stop: CancelToken) -> Result<Value, ActionError> {
        let Some((seen, input)) = tool::choose_row(rows, input) else {
            return Ok(json!({ "status": "not_found", "reason": "`row` must be one of those that the schema lists" }));
        };
        let target = seen.find(&self.usher.inspector()?.observe()?)?.id.clone();
        let (session, frame, via) = (String::new(), self.observe()?, Via::WebMcp);
        let petition = Petition { session, via, frame, target, command: None, input, confirmed: false };
        Ok(match self.petition(petition).await? {
            Admission::Wait { approval_id, .. } if stop.is_cancelled() => {
                let withdrawn = self.post::<Receipt>("answer", &Answer { approval_id, approved: false }).await;
                json!(withdrawn.map_err(|refusal| ActionError::Gateway(refusal.message))?)
            }
            Admission::Wait { approval_id, .. } => json!({ "status": "awaiting_approval", "approvalId": approval_id }),
            Admission::Refused(receipt) => json!(receipt),
            Admission::NeedsInput => json!({ "status": "denied", "reason": "the field needs an input" }),
            Admission::Run(order) => {
                let (session, action) = (self.session_id(), order.action);
                let report = self.carry_out(*order, stop).await;
                let receipt = self.post_report(session, action, report).await;
                receipt.map_or_else(|reason| json!({ "status": "unknown", "reason": reason }), |receipt| json!(receipt))
            }
        })
    }
}

/// Fires when the agent cancels this call.
fn cancelled_with(call: &JsValue) -> CancelToken {
    let stop = CancelToken::default();
    match Reflect::get(call, &"signal".into()).and_then(JsCast::dyn_into::<AbortSignal>) {
        Ok(signal) if signal.aborted() => stop.cancel(),
        Ok(signal) => {
            let stop = stop.clone();
            let cancel = Closure::once_into_js(move || stop.cancel());
            let _ = signal.add_event_listener_with_callback("abort", cancel.unchecked_ref());
        }
        Err(_) => {}
    }
    stop
}
