//! Offers the page's business actions to the browser's own agent, while outside agents are allowed.

use std::time::Duration;

use js_sys::{JSON, Promise, Reflect};
use leptos::{prelude::*, task::spawn_local};
use send_wrapper::SendWrapper;
use serde_json::{Value, json};
use usher_core::{ActionError, Command, Frame, Intent, Node, Risk, Surface, Via};
use usher_link::{
    Contract, field_schema,
    messages::{Admission, Petition},
};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::AbortController;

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
    intent: Intent,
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
        tools.retain(|tool| tool.intent.find(&frame).is_ok());
        for contract in self.contracts.read_value().iter() {
            let is_carrier = |node: &&Node| node.action_id.as_ref() == Some(&contract.id);
            if let [target] = frame.interactive().filter(is_carrier).collect::<Vec<_>>()[..]
                && target.enabled
                && !tools.iter().any(|tool| is_carrier(&&tool.intent.target))
            {
                tools.extend(self.register(contract, &frame, target, calls));
            }
        }
    }

    fn register(
        self,
        contract: &Contract,
        frame: &Frame,
        target: &Node,
        calls: StoredValue<u32>,
    ) -> Option<Registered> {
        let no_input = || if target.editable { field_schema() } else { json!({ "type": "object" }) };
        let tool = json!({
            "name": contract.id.replace(|character: char| !character.is_ascii_alphanumeric() && !"_-.".contains(character), "_"),
            "title": target.label(),
            "description": format!("{} Uses {:?} in {:?}.", contract.description, target.label(), target.within.join(" > ")).trim(),
            "inputSchema": contract.input_schema.clone().unwrap_or_else(no_input),
            "annotations": {
                "readOnlyHint": contract.risk == Risk::Read,
                "consequentialHint": target.effect >= usher_core::Effect::Consequential,
                "untrustedContentHint": true,
            },
        });
        let (tool, options, registration) =
            (JSON::parse(&tool.to_string()).ok()?, js_sys::Object::new(), AbortController::new().ok()?);
        let intent = Intent { target: target.clone(), command: Command::Click, seen_at: Some(frame.address()) };
        let seen = intent.clone();
        let execute = Closure::<dyn Fn(JsValue) -> Promise>::new(move |input: JsValue| {
            let input =
                JSON::stringify(&input).ok().and_then(|text| serde_json::from_str::<Value>(&text.as_string()?).ok());
            let seen = seen.clone();
            future_to_promise(async move {
                calls.try_update_value(|calls| *calls += 1);
                // A thrown error would reach the agent without its message.
                let result = self.call_tool(&seen, input).await.unwrap_or_else(|error| {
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
        Some(Registered { intent, registration: SendWrapper::new(registration) })
    }

    async fn call_tool(self, seen: &Intent, input: Option<Value>) -> Result<Value, ActionError> {
        let target = seen.find(&self.usher.inspector()?.observe()?)?.id.clone();
        let frame = self.observe()?;
        let input = input.filter(|input| *input != json!({}));
        let petition = Petition {
            session: String::new(),
            via: Via::WebMcp,
            frame,
            target,
            command: None,
            input,
            confirmed: false,
        };
        Ok(match self.petition(petition).await? {
            Admission::Wait { approval_id, .. } => json!({ "status": "awaiting_approval", "approvalId": approval_id }),
            Admission::Refused(receipt) => json!(receipt),
            Admission::NeedsInput => json!({ "status": "denied", "reason": "the field needs an input" }),
            Admission::Run(order) => {
                let (session, action) = (self.session_id(), order.action);
                let report = self.carry_out(*order).await;
                let receipt = self.post_report(session, action, report).await;
                receipt.map_or_else(|reason| json!({ "status": "unknown", "reason": reason }), |receipt| json!(receipt))
            }
        })
    }
}
