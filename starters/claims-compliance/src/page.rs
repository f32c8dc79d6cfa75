//! A claim that agents can ask to pay or reject, with someone else's approval. A person may pay it themselves.

use leptos::{prelude::*, task::spawn_local};
use leptos_usher::{ActionKind, AgentAction, ApprovalInbox, Condition, OutsideAgentsSwitch, use_usher, usher_id};

use crate::data::resilient;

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
    let (is_paying, has_failed, attempts) = (RwSignal::new(false), RwSignal::new(false), RwSignal::new(0));
    let status = resilient(move || (commands_run.get(), attempts.get()), claim_status);
    let pay = move |_| {
        let invocation = usher.invocation(&approve_payout());
        is_paying.set(true);
        spawn_local(async move {
            let result = pay_claim(CLAIM.to_owned()).await;
            invocation.finish(&result);
            // After a payment the button stays off, so a second click cannot land before the new status does.
            is_paying.try_set(result.is_ok());
            has_failed.try_set(result.is_err());
            attempts.try_update(|attempts| *attempts += 1);
        });
    };
    view! {
        <main>
            <h1>"Claim "{CLAIM}</h1>
            <Transition>
                <p role="status" {..usher_id("status")}>{move || status.get()}</p>
                <button {..approve_payout().attributes()} disabled=move || is_paying.get() || status.get().as_deref() != Some("Ready") on:click=pay>"Approve payout"</button>
            </Transition>
            <p role="alert">{move || has_failed.get().then_some("The payout was not confirmed. The status above says whether it went through.")}</p>
            <OutsideAgentsSwitch/>
            <ApprovalInbox/>
        </main>
    }
    .into_any()
}
