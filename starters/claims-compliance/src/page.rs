//! A claim that agents can ask to pay or reject. Either needs someone else's approval.

use leptos::{prelude::*, task::spawn_local};
use leptos_usher::{ActionKind, AgentAction, ApprovalInbox, Condition, OutsideAgentsSwitch, use_usher, usher_id};

pub const SUGGESTIONS: &[&str] = &["Approve the payout"];
const CLAIM: &str = "CLM-1";

#[cfg(feature = "ssr")]
static STATUS: std::sync::Mutex<&str> = std::sync::Mutex::new("Ready");

#[cfg(feature = "ssr")]
pub fn contracts() -> Vec<leptos_usher::Contract> {
    vec![approve_payout().into()]
}

fn approve_payout() -> AgentAction {
    let action = AgentAction::new("approve-payout").kind(ActionKind::Approve).confirm();
    action.requires(Condition::says("status", "Ready")).ensures(Condition::says("status", "Paid"))
}

#[cfg(feature = "ssr")]
fn decide(claim: &str, decision: &'static str) -> Result<(), ServerFnError> {
    let mut status = STATUS.lock()?;
    if claim != CLAIM || *status != "Ready" {
        return Err(ServerFnError::new("no such claim is open"));
    }
    *status = decision;
    Ok(())
}

#[server]
async fn claim_status() -> Result<String, ServerFnError> {
    Ok(STATUS.lock()?.to_string())
}

#[server]
async fn pay_claim(claim: String) -> Result<(), ServerFnError> {
    decide(&claim, "Paid")
}

/// Rejects a claim.
#[leptos_usher::command(risk = "destructive")]
#[server]
async fn reject_claim(claim: String) -> Result<(), ServerFnError> {
    leptos_usher::require_approval("reject_claim").await?;
    decide(&claim, "Rejected")
}

#[component]
pub fn Page() -> impl IntoView {
    let usher = use_usher();
    let commands_run = usher.commands_run();
    let status = Resource::new(move || commands_run.get(), |_| claim_status());
    let pay = move |_| {
        let invocation = usher.invocation(&approve_payout());
        spawn_local(async move {
            invocation.finish(&pay_claim(CLAIM.to_owned()).await);
            status.refetch();
        });
    };
    view! {
        <main>
            <h1>"Claim "{CLAIM}</h1>
            <Transition><p role="status" {..usher_id("status")}>{move || status.get().and_then(Result::ok)}</p></Transition>
            <button {..approve_payout().attributes()} on:click=pay>"Approve payout"</button>
            <OutsideAgentsSwitch/>
            <ApprovalInbox/>
        </main>
    }
    .into_any()
}
