//! What may run, and what must be approved first. A tab can raise a risk, and never lower one.

use std::{collections::HashMap, time::Duration};

use futures::future::BoxFuture;
use serde_json::Value;
use usher_core::{Command, Effect, Frame, Node, Risk, Subject, Via, consequence::is_grave_name};
use usher_link::server::contained;

use crate::{
    Contract, Exposure, GatewaySettings, Ruling,
    error::{GatewayError, Result},
    terms::Terms,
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

type Hook<In, Out> = Box<dyn Fn(In) -> BoxFuture<'static, Out> + Send + Sync>;

/// What the host's code adds to the settings.
#[derive(Default)]
pub(crate) struct HostRules {
    pub contracts: Vec<Contract>,
    /// The ids of controls that have no contract.
    pub controls: Vec<String>,
    pub judge: Option<Hook<Subject, bool>>,
    pub hook: Option<Hook<Proposal, Verdict>>,
}

/// Whose yes an action needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Consent {
    Nobody,
    /// An approver's, unless a model judges it harmless. The tab has seen to this for its own chat and runtime.
    UnlessHarmless,
    /// The user's at the screen, or else an approver's.
    APerson,
    AnApprover,
}

pub(crate) struct Policy {
    terms: HashMap<String, Terms>,
    settings: GatewaySettings,
    judge: Option<Hook<Subject, bool>>,
    hook: Option<Hook<Proposal, Verdict>>,
}

impl Policy {
    pub fn new(HostRules { contracts, controls, judge, hook }: HostRules, settings: GatewaySettings) -> Result<Self> {
        let mut terms = HashMap::new();
        for contract in contracts {
            if let Some(twin) = terms.insert(contract.id.clone(), Terms::compile(contract)?) {
                return Err(GatewayError::Setup(format!("two contracts have the id `{}`", twin.contract.id)));
            }
        }
        let known: Vec<&String> = terms.keys().chain(&controls).collect();
        check_ids("deny", &settings.deny, &known)?;
        check_ids("approve", &settings.approve, &known)?;
        Ok(Self { terms, settings, judge, hook })
    }

    pub fn contracts(&self) -> impl Iterator<Item = &Contract> {
        self.terms.values().map(|terms| &terms.contract)
    }

    /// A control is held to a contract by any of its ids, so leaving out an attribute gains nothing.
    pub fn terms(&self, node: &Node) -> Option<&Terms> {
        names(node).find_map(|name| self.terms.get(name))
    }

    pub fn assess(&self, node: &Node, command: &Command, frame: &Frame) -> (Risk, Consent) {
        if command.only_moves_the_focus() {
            return (Risk::Read, Consent::Nobody);
        }
        let is_a_setting = node.editable
            || node.state.checked.is_some()
            || matches!(&*node.role, "checkbox" | "menuitemcheckbox" | "radio" | "menuitemradio" | "switch" | "tab");
        let effect = node.effect_of(command);
        let declared = frame.actions.iter().find(|action| Some(&action.id) == node.action_id.as_ref());
        let contract = self.terms(node).map(|terms| &terms.contract);
        let is_vouched_for =
            effect == Effect::Safe || contract.is_some_and(|contract| contract.effect() == Effect::Safe);
        let is_grave =
            effect >= Effect::Consequential || (!is_vouched_for && !is_a_setting && is_grave_name(node.label()));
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
            () if effect == Effect::Write && !is_vouched_for => Consent::UnlessHarmless,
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
            _ if via.is_outside() && command.may_be_a_shortcut(node) => {
                "the app may take this key for a shortcut; request the control that it stands for".to_owned()
            }
            _ if via.is_outside() && !has_contract && self.settings.expose == Exposure::Contracts => {
                "only actions with a contract are open to outside agents".to_owned()
            }
            _ => return None,
        })
    }

    async fn is_harmless(&self, subject: Option<Subject>) -> bool {
        let Some((judge, subject)) = self.judge.as_ref().zip(subject) else { return false };
        contained(HOOK_TIMEOUT, async { judge(subject).await }).await == Ok(true)
    }

    /// `view` is the name of the view that the control is in.
    pub async fn rule(
        &self,
        proposal: Proposal,
        command: &Command,
        view: &str,
        consent: Consent,
        confirmed: bool,
    ) -> Ruling {
        let (risk, via) = (proposal.risk, proposal.via);
        let subject = Subject::of(&proposal.target, command, view);
        let verdict = match (self.bar(&proposal.target, command, proposal.via), &self.hook) {
            (Some(reason), _) => Verdict::Deny(reason),
            (None, None) => Verdict::Allow,
            (None, Some(hook)) => contained(HOOK_TIMEOUT, async { hook(proposal).await })
                .await
                .unwrap_or_else(|fault| Verdict::Deny(format!("the host's policy {fault}"))),
        };
        let needs_a_second_person = consent == Consent::AnApprover || matches!(verdict, Verdict::NeedsApproval(_));
        let (allow, reason) = match (verdict, consent) {
            (Verdict::Deny(reason), _) => (false, Some(reason)),
            (Verdict::NeedsApproval(reason), _) => (true, Some(reason)),
            (_, Consent::AnApprover) => (true, Some("the policy requires approval for this action".to_owned())),
            (_, Consent::APerson) if !confirmed => (true, Some("this may be hard to undo".to_owned())),
            (_, Consent::UnlessHarmless) if via.is_outside() && !self.is_harmless(subject).await => {
                (true, Some("this is not known to be harmless".to_owned()))
            }
            _ => (true, None),
        };
        Ruling { allow, requires_approval: allow && reason.is_some(), risk, reason, needs_a_second_person }
    }
}

fn names(node: &Node) -> impl Iterator<Item = &String> {
    node.action_id.iter().chain([&node.id]).chain(&node.claimed_id)
}

/// A rule for an id that nothing has would protect nothing, and nobody would notice.
fn check_ids(setting: &str, listed: &[String], known: &[&String]) -> Result<()> {
    let Some(stray) = listed.iter().find(|id| !known.contains(id)) else { return Ok(()) };
    let nearest = known.iter().min_by_key(|id| strsim::levenshtein(id, stray));
    let guess = nearest.map(|id| format!(" The nearest is `{id}`.")).unwrap_or_default();
    Err(GatewayError::Setup(format!(
        "`gateway.{setting}` names `{stray}`, which is no contract, command or declared control.{guess} Correct it, or declare a \
         control of that id with the builder's `control`"
    )))
}
