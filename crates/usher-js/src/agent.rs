//! The run loop, with its hooks written in JavaScript.

use std::{cell::RefCell, rc::Rc};

use serde::Serialize;
use usher_core::{
    ActionError, Agent, ConfirmPolicy, Confirmation, Control, Decision, DecisionRequest, Executor, Fill, Hook,
    LogEntry, Node, Offer, Reason, Remark, RunError, RunOptions, Start,
};
use usher_dom::{Runner, thrown_message};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};

use crate::{RawCancel, RawInspector, from_js, named_error, to_js};

#[wasm_bindgen]
extern "C" {
    /// The host's callbacks, each wrapped in an async function.
    #[derive(Clone)]
    pub type Hooks;
    #[wasm_bindgen(method, getter)]
    fn decide(this: &Hooks) -> Option<js_sys::Function>;
    #[wasm_bindgen(method, getter)]
    fn settle(this: &Hooks) -> Option<js_sys::Function>;
    #[wasm_bindgen(method, getter, js_name = beforeAction)]
    fn before_action(this: &Hooks) -> Option<js_sys::Function>;
    #[wasm_bindgen(method, getter)]
    fn confirm(this: &Hooks) -> Option<js_sys::Function>;
    #[wasm_bindgen(method, getter, js_name = confirmEveryWrite)]
    fn confirms_every_write(this: &Hooks) -> bool;
}

async fn call(function: Option<js_sys::Function>, argument: JsValue) -> Result<JsValue, String> {
    let Some(function) = function else { return Ok(JsValue::UNDEFINED) };
    let pending = function.call1(&JsValue::NULL, &argument).map_err(|thrown| thrown_message(&thrown))?;
    JsFuture::from(pending.unchecked_into::<js_sys::Promise>()).await.map_err(|thrown| thrown_message(&thrown))
}

impl Hooks {
    fn confirmation(&self) -> Option<Hook<Confirmation, bool>> {
        let confirm = self.confirm()?;
        Some(Rc::new(move |question: Confirmation| {
            let answer = call(Some(confirm.clone()), to_js(&question.target.to_control()));
            Box::pin(async { answer.await.is_ok_and(|answer| answer.as_bool() == Some(true)) })
        }))
    }

    fn policy(&self) -> ConfirmPolicy {
        if self.confirms_every_write() { ConfirmPolicy::EveryWrite } else { ConfirmPolicy::Consequential }
    }

    fn surface(&self, inspector: &usher_dom::Inspector) -> usher_dom::Inspector {
        let Some(settle) = self.settle() else { return inspector.clone() };
        inspector.clone().settle_with(Rc::new(move |()| {
            let settled = call(Some(settle.clone()), JsValue::UNDEFINED);
            Box::pin(async { settled.await.map(drop).map_err(ActionError::Page) })
        }))
    }

    pub(crate) fn executor(&self, inspector: &usher_dom::Inspector) -> Executor {
        Executor {
            policy: self.policy(),
            confirm: self.confirmation(),
            ..Executor::new(Rc::new(self.surface(inspector)))
        }
    }

    fn agent(&self, inspector: &usher_dom::Inspector) -> Agent {
        let (hooks, seen) = (self.clone(), inspector.clone());
        let before_action: Hook<Node, Result<(), ActionError>> = Rc::new(move |target| {
            let shown = call(hooks.before_action(), seen.reveal(&target.handle).into());
            Box::pin(async { shown.await.map(drop).map_err(ActionError::Page) })
        });
        let hooks = self.clone();
        let decide: Hook<DecisionRequest, Result<Decision, String>> = Rc::new(move |request| {
            let answer = call(hooks.decide(), to_js(&request));
            Box::pin(async { from_js(&answer.await?).map_err(|misfit| format!("its answer is malformed: {misfit}")) })
        });
        Agent::new(Executor { show: self.before_action().map(|_| before_action), ..self.executor(inspector) }, decide)
    }
}

#[derive(Serialize)]
struct Outcome<'a> {
    reason: Reason,
    actions: &'a [LogEntry],
    candidates: Vec<Control>,
    /// What each candidate would be given.
    values: Vec<Option<&'a str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    remark: &'a Option<Remark>,
    #[serde(skip_serializing_if = "Option::is_none")]
    turn: Option<u32>,
}

#[wasm_bindgen]
pub struct RawUsher {
    inspector: usher_dom::Inspector,
    runner: Runner,
    offers: Rc<RefCell<Vec<Offer>>>,
}

#[wasm_bindgen]
impl RawUsher {
    #[wasm_bindgen(constructor)]
    pub fn new(inspector: &RawInspector, user: Option<String>) -> Self {
        if user.is_some() {
            Runner::forget_all_but(user.as_deref());
        }
        Self { inspector: inspector.0.clone(), runner: Runner::new(inspector.0.clone(), user), offers: Rc::default() }
    }

    pub fn run(
        &self,
        hooks: &Hooks,
        cancel: &RawCancel,
        goal: String,
        max_steps: usize,
        value: Option<String>,
        values: Vec<String>,
    ) -> js_sys::Promise {
        let options = value.into_iter().fold(with_values(&values).max_steps(max_steps), RunOptions::value);
        self.start(hooks, cancel, Start::Goal(goal), options)
    }

    pub fn pick(&self, hooks: &Hooks, cancel: &RawCancel, handle: &str) -> Result<js_sys::Promise, JsValue> {
        let offer = self.offers.borrow().iter().find(|offer| offer.target.handle == handle).cloned();
        let offer =
            offer.ok_or_else(|| named_error("RangeError", "that control is not a candidate of the latest run"))?;
        Ok(self.start(hooks, cancel, Start::Pick(Box::new(offer)), RunOptions::default()))
    }

    pub fn resume(&self, hooks: &Hooks, cancel: &RawCancel, values: Vec<String>) -> Option<js_sys::Promise> {
        Some(self.start(hooks, cancel, Start::Resume(Box::new(self.runner.take_interrupted()?)), with_values(&values)))
    }

    pub fn undo(&self, hooks: &Hooks, cancel: &RawCancel, turn: u32) -> js_sys::Promise {
        self.start(hooks, cancel, Start::Undo(turn), RunOptions::default())
    }

    #[wasm_bindgen(js_name = forgetPicks)]
    pub fn forget_picks(&self) {
        self.runner.forget_picks();
    }

    fn start(&self, hooks: &Hooks, cancel: &RawCancel, start: Start, options: RunOptions) -> js_sys::Promise {
        let (runner, offers, agent) = (self.runner.clone(), self.offers.clone(), hooks.agent(&self.inspector));
        let agent = Agent { offers: offers.borrow().clone(), ..agent };
        let options = options.cancel_on(cancel.0.clone());
        future_to_promise(async move {
            let outcome = runner
                .run(agent, start, options)
                .await
                .map_err(|error| named_error(name_of(&error), &error.to_string()))?;
            let (candidates, values) = outcome
                .offers
                .iter()
                .map(|offer| (offer.target.to_control(), offer.fill.as_ref().and_then(Fill::text)))
                .unzip();
            let result = to_js(&Outcome {
                reason: outcome.reason,
                actions: &outcome.actions,
                candidates,
                values,
                remark: &outcome.remark,
                turn: outcome.turn,
            });
            offers.replace(outcome.offers);
            Ok(result)
        })
    }
}

#[wasm_bindgen(js_name = forgetUser)]
pub fn forget_user() {
    Runner::forget_all_but(None);
}

/// `values` holds each name and then its value.
fn with_values(values: &[String]) -> RunOptions {
    values.as_chunks().0.iter().fold(RunOptions::default(), |options, [name, value]| options.named_value(name, value))
}

fn name_of(error: &RunError) -> &'static str {
    match error {
        RunError::InvalidOptions(_) | RunError::InvalidRequest(_) => "RangeError",
        RunError::Busy => "BusyError",
        RunError::Decider(_) | RunError::Malformed(_) => "DeciderError",
        _ => "ActionError",
    }
}
