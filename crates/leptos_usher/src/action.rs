//! Business actions: a typed contract on a control, and the handler's side of it.

use std::{fmt::Display, marker::PhantomData};

use futures::channel::oneshot;
use leptos::{
    attr::{Attribute, custom::custom_attribute},
    prelude::UpdateValue,
};
use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use usher_core::{ActionKind, Condition, Risk};
use usher_link::Contract;

use crate::Usher;

/// Marks a field whose value the gateway may see.
pub(crate) const SHAREABLE: &str = "data-usher-shareable";

/// A control's contract. Write it once: spread it on the control, and give it to the gateway, which enforces it.
///
/// ```
/// # use leptos::prelude::*;
/// # use leptos_usher::{ActionKind, AgentAction, Condition};
/// #[derive(serde::Serialize, schemars::JsonSchema)]
/// struct Payout { reference: String }
///
/// fn approve_payout() -> AgentAction<(), Payout> {
///     AgentAction::new("approve-payout")
///         .kind(ActionKind::Approve)
///         .confirm()
///         .requires(Condition::says("status", "Ready"))
///         .ensures(Condition::says("status", "Paid"))
///         .output()
/// }
///
/// let button = view! { <button {..approve_payout().attributes()}>"Approve payout"</button> };
/// ```
#[must_use]
pub struct AgentAction<Input = (), Output = ()> {
    contract: Contract,
    has_input: bool,
    types: PhantomData<fn(Input) -> Output>,
}

/// Only the server checks schemas, so the browser is spared the code that makes them.
fn schema<T: JsonSchema>() -> Option<Value> {
    cfg!(feature = "ssr").then(|| schemars::schema_for!(T).into())
}

impl AgentAction {
    /// An action with this id, which is also its control's unless that has its own.
    pub fn new(id: impl Into<String>) -> Self {
        Self { contract: Contract::new(id), has_input: false, types: PhantomData }
    }
}

impl<Input, Output> AgentAction<Input, Output> {
    fn with<I, O>(mut self, change: impl FnOnce(&mut Contract)) -> AgentAction<I, O> {
        change(&mut self.contract);
        AgentAction { contract: self.contract, has_input: self.has_input, types: PhantomData }
    }

    /// What it does. The default is [`ActionKind::Custom`].
    pub fn kind(self, kind: ActionKind) -> Self {
        self.with(|contract| contract.kind = kind)
    }

    /// What it does, in a sentence for agents and approvers.
    pub fn description(self, description: impl Into<String>) -> Self {
        self.with(|contract| contract.description = description.into())
    }

    /// How much harm it can do. The default is [`Risk::Write`].
    pub fn risk(self, risk: Risk) -> Self {
        self.with(|contract| contract.risk = risk)
    }

    /// Makes it wait for the user's confirmation, whatever its name and risk, and with a gateway for approval too.
    pub fn confirm(self) -> Self {
        self.with(|contract| contract.requires_confirmation = true)
    }

    /// Says that it needs nobody's yes, whatever its name. Otherwise the model judges that.
    pub fn safe(self) -> Self {
        self.with(|contract| contract.is_safe = true)
    }

    /// Adds a precondition.
    pub fn requires(self, condition: Condition) -> Self {
        self.with(|contract| contract.preconditions.push(condition))
    }

    /// Adds a postcondition.
    pub fn ensures(self, condition: Condition) -> Self {
        self.with(|contract| contract.postconditions.push(condition))
    }

    /// The input that agents give, which approvers and the trace see. The chat gives a button none.
    ///
    /// A field's input is `{"value": …}` or `{"text": …}`. Declaring it shares what agents enter there with the server.
    pub fn input<T: JsonSchema + DeserializeOwned>(self) -> AgentAction<T, Output> {
        Self { has_input: true, ..self }.with(|contract| {
            contract.input_schema = schema::<T>();
            contract.reads_input = cfg!(feature = "ssr").then_some(|input| T::deserialize(input).is_ok());
        })
    }

    /// The output that the handler must report with [`Invocation::finish`].
    pub fn output<T: JsonSchema + Serialize>(self) -> AgentAction<Input, T> {
        self.with(|contract| contract.output_schema = schema::<T>())
    }

    /// The attributes to spread.
    pub fn attributes(self) -> impl Attribute {
        (
            custom_attribute("data-usher-action", self.contract.id),
            custom_attribute("data-usher-kind", self.contract.kind.as_str()),
            custom_attribute("data-usher-risk", self.contract.risk.as_str()),
            custom_attribute("data-usher-confirm", self.contract.requires_confirmation),
            custom_attribute("data-usher-safe", self.contract.is_safe),
            custom_attribute(SHAREABLE, self.has_input),
        )
    }
}

impl<Input, Output> From<AgentAction<Input, Output>> for Contract {
    fn from(action: AgentAction<Input, Output>) -> Self {
        action.contract
    }
}

pub(crate) struct Invoking {
    pub action_id: Option<String>,
    pub input: Option<Value>,
    pub report: oneshot::Sender<Result<Value, String>>,
}

/// One use of an action, as its handler sees it. When a person pressed the control, it has no input and reports nowhere.
#[must_use = "an action whose invocation is dropped unfinished has failed"]
pub struct Invocation<Input, Output> {
    invoking: Option<Invoking>,
    types: PhantomData<fn(Output) -> Input>,
}

impl Usher {
    /// Call this in an action's event handler, before anything is awaited, to read its input and report its outcome.
    pub fn invocation<Input, Output>(self, action: &AgentAction<Input, Output>) -> Invocation<Input, Output> {
        let is_ours = |invoking: &mut Invoking| invoking.action_id.as_ref() == Some(&action.contract.id);
        Invocation {
            invoking: self.invoking.try_update_value(|slot| slot.take_if(is_ours)).flatten(),
            types: PhantomData,
        }
    }
}

impl<Input: DeserializeOwned, Output: Serialize> Invocation<Input, Output> {
    /// The agent's input, which the gateway has checked.
    pub fn input(&self) -> Option<Input> {
        Input::deserialize(self.invoking.as_ref()?.input.as_ref()?).ok()
    }

    /// Reports what really happened. An error makes the action's status `failed`, or `unknown` if a reply was lost.
    pub fn finish(self, result: &Result<Output, impl Display>) {
        let Some(invoking) = self.invoking else { return };
        let output = result.as_ref().map_err(ToString::to_string);
        // Nobody listens once the provider has gone.
        let _ = invoking
            .report
            .send(output.and_then(|output| serde_json::to_value(output).map_err(|error| error.to_string())));
    }
}
