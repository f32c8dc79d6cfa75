//! What may run, and what must be approved first. A tab can raise a risk, and never lower one.

use std::{collections::HashMap, time::Duration};

use futures::future::BoxFuture;
use jsonschema::Validator;
use serde_json::{Value, json};
use usher_core::{
    Command, Effect, Frame, Node, Risk,
    consequence::is_grave_name,
    link::{Contract, Via},
};

use crate::{
    Exposure, GatewaySettings, Ruling,
    error::{GatewayError, Result},
    hooks, ids,
};

const HOOK_TIMEOUT: Duration = Duration::from_secs(5);

/// A request, as the host's policy hook sees it. It has passed the built-in checks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Proposal {
    /// The tenant.
    pub tenant: String,
    /// The user whose tab it would run in.
    pub user: String,
    /// Who asks.
    pub actor: String,
    /// The way that it came in.
    pub via: Via,
    /// The action's id, or else the control's.
    pub action_id: String,
    /// The control, as the tab describes it.
    pub target: Node,
    /// The input, not redacted.
    pub input: Option<Value>,
    /// The risk, as the server judges it.
    pub risk: Risk,
}

/// What the host's policy hook adds. It cannot lift a refusal or the need for approval.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Nothing more is needed.
    Allow,
    /// Someone must approve it, for this reason.
    NeedsApproval(String),
    /// It may not run, for this reason.
    Deny(String),
}

pub(crate) type PolicyHook = Box<dyn Fn(Proposal) -> BoxFuture<'static, Verdict> + Send + Sync>;

/// A contract with its schemas compiled.
pub(crate) struct Terms {
    pub contract: Contract,
    input: Option<Validator>,
    output: Option<Validator>,
}

/// Whose yes an action needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Consent {
    Nobody,
    /// The user's at the screen, or else an approver's.
    APerson,
    AnApprover,
}

pub(crate) struct Policy {
    terms: HashMap<String, Terms>,
    settings: GatewaySettings,
    hook: Option<PolicyHook>,
}

impl Terms {
    fn compile(contract: Contract) -> Result<Self> {
        ids::check_name("a contract's id", &contract.id).map_err(|error| GatewayError::Setup(error.to_string()))?;
        let compile = |schema: &Option<Value>| {
            let options = jsonschema::options().should_validate_formats(true);
            schema.as_ref().map(|schema| options.build(schema)).transpose().map_err(|error| {
                GatewayError::Setup(format!("a schema of the contract `{}` is not valid: {error}", contract.id))
            })
        };
        Ok(Self { input: compile(&contract.input_schema)?, output: compile(&contract.output_schema)?, contract })
    }

    pub fn check_input(&self, input: Option<&Value>) -> Result<(), String> {
        check("input", self.input.as_ref(), input.unwrap_or(&json!({})))?;
        let is_readable = self.contract.reads_input.zip(input).is_none_or(|(reads, input)| reads(input));
        is_readable.then_some(()).ok_or_else(|| "the input does not fit the contract's type".to_owned())
    }

    pub fn check_output(&self, output: Option<&Value>) -> Result<(), String> {
        check("output", self.output.as_ref(), output.unwrap_or(&Value::Null))
    }
}

/// The message never repeats the value.
fn check(what: &str, schema: Option<&Validator>, value: &Value) -> Result<(), String> {
    schema.map_or(Ok(()), |schema| schema.validate(value)).map_err(|error| {
        format!(
            "the {what} does not fit the contract: {}",
            error.masked_with(format!("{what}{}", error.instance_path()))
        )
    })
}

impl Policy {
    pub fn new(contracts: Vec<Contract>, settings: GatewaySettings, hook: Option<PolicyHook>) -> Result<Self> {
        let mut terms = HashMap::new();
        for contract in contracts {
            if let Some(twin) = terms.insert(contract.id.clone(), Terms::compile(contract)?) {
                return Err(GatewayError::Setup(format!("two contracts have the id `{}`", twin.contract.id)));
            }
        }
        Ok(Self { terms, settings, hook })
    }

    pub fn contracts(&self) -> impl Iterator<Item = &Contract> {
        self.terms.values().map(|terms| &terms.contract)
    }

    /// A control is held to a contract by any of its ids, so leaving out an attribute gains nothing.
    pub fn terms(&self, node: &Node) -> Option<&Terms> {
        names(node).find_map(|name| self.terms.get(name))
    }

    pub fn assess(&self, node: &Node, command: &Command, frame: &Frame) -> (Risk, Consent) {
        if only_moves_the_focus(command) {
            return (Risk::Read, Consent::Nobody);
        }
        let is_a_setting = node.editable
            || node.state.checked.is_some()
            || matches!(&*node.role, "checkbox" | "menuitemcheckbox" | "radio" | "menuitemradio" | "switch" | "tab");
        let effect = node.effect_of(command);
        let is_grave = effect >= Effect::Consequential || (!is_a_setting && is_grave_name(node.label()));
        let declared = frame.actions.iter().find(|action| Some(&action.id) == node.action_id.as_ref());
        let contract = self.terms(node).map(|terms| &terms.contract);
        let risk = match contract {
            Some(contract) => contract.risk.max(declared.map_or(Risk::Read, |action| action.risk)),
            None if is_grave => Risk::Destructive,
            None if effect == Effect::Navigation => Risk::Read,
            None => Risk::Write,
        };
        let is_guarded = contract.is_some_and(|contract| contract.needs_approval() || risk >= Risk::External)
            || names(node).any(|name| self.settings.approve.contains(name));
        let consent = match () {
            () if is_guarded => Consent::AnApprover,
            () if is_grave => Consent::APerson,
            () => Consent::Nobody,
        };
        (risk, consent)
    }

    /// Why the settings rule this out, if they do.
    fn bar(&self, node: &Node, command: &Command, via: Via) -> Option<String> {
        let has_contract = self.terms(node).is_some();
        let has_rules =
            |id| self.terms.contains_key(id) || self.settings.deny.contains(id) || self.settings.approve.contains(id);
        let presses_enter = matches!(command, Command::Key(chord) if chord.ends_with("Enter"));
        Some(match (&node.action_id, &node.submit_action) {
            _ if names(node).any(|name| self.settings.deny.contains(name)) => {
                "the policy does not let agents use this".to_owned()
            }
            (Some(id), _) if !has_contract => {
                format!("the server has no contract for `{id}`; give it to the gateway's builder")
            }
            (_, Some(id)) if presses_enter && has_rules(id) => {
                format!("Enter here would set off `{id}`; request that action instead")
            }
            _ if presses_enter && via.is_outside() && node.submit_effect.is_some() => {
                "Enter here would submit a form; request its button instead".to_owned()
            }
            _ if via.is_outside() && !has_contract && self.settings.expose == Exposure::Contracts => {
                "only actions with a contract are open to outside agents".to_owned()
            }
            _ => return None,
        })
    }

    pub async fn rule(&self, proposal: Proposal, command: &Command, consent: Consent, confirmed: bool) -> Ruling {
        let risk = proposal.risk;
        let verdict = match (self.bar(&proposal.target, command, proposal.via), &self.hook) {
            (Some(reason), _) => Verdict::Deny(reason),
            (None, None) => Verdict::Allow,
            (None, Some(hook)) => hooks::contained(HOOK_TIMEOUT, async { hook(proposal).await })
                .await
                .unwrap_or_else(|fault| Verdict::Deny(format!("the host's policy {fault}"))),
        };
        let (allow, reason) = match (verdict, consent) {
            (Verdict::Deny(reason), _) => (false, Some(reason)),
            (Verdict::NeedsApproval(reason), _) => (true, Some(reason)),
            (_, Consent::AnApprover) => (true, Some("the policy requires approval for this action".to_owned())),
            (_, Consent::APerson) if !confirmed => (true, Some("this may be hard to undo".to_owned())),
            _ => (true, None),
        };
        Ruling { allow, requires_approval: allow && reason.is_some(), risk, reason }
    }
}

fn names(node: &Node) -> impl Iterator<Item = &String> {
    node.action_id.iter().chain([&node.id]).chain(&node.claimed_id)
}

/// Such a command sets off no action, so it is held to no contract.
pub(crate) fn only_moves_the_focus(command: &Command) -> bool {
    Node::default().effect_of(command) == Effect::Navigation
}
