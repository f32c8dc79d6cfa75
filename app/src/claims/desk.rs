//! One claim, with the actions that decide it.

use leptos::{prelude::*, task::spawn_local};
use leptos_usher::{AgentAction, Invocation, use_usher, usher_id, usher_key};
use serde::{Serialize, de::DeserializeOwned};

use super::{
    Claim, DOCUMENTS, MAX_NOTE_CHARS, PAID, READY, REJECTED, WAITING, actions, move_claim, pay_claim, save_note,
};
use crate::notice::Notice;

type Claims = Resource<Result<Vec<Claim>, ServerFnError>>;

/// Makes a change, tells the user and the agent who asked how it went, and shows whatever the server then holds.
fn carry_out<Input: DeserializeOwned + 'static, Output: Serialize + 'static>(
    (claims, notice): (Claims, Notice),
    invocation: Invocation<Input, Output>,
    change: impl Future<Output = Result<Output, ServerFnError>> + 'static,
) {
    spawn_local(async move {
        let result = change.await;
        invocation.finish(&result);
        notice.report(result);
        // The user may have left the page meanwhile.
        if !claims.is_disposed() {
            claims.refetch();
        }
    });
}

#[component]
pub(super) fn Desk(claim: Claim, claims: Claims) -> impl IntoView {
    let (usher, desk) = (use_usher(), (claims, expect_context::<Notice>()));
    let (title, amount, number) =
        (format!("Claim {}", claim.number), claim.amount(), StoredValue::new(claim.number.clone()));
    let first = StoredValue::new(claim.clone());
    let latest = move || {
        claims
            .get()
            .and_then(Result::ok)
            .and_then(|claims| claims.into_iter().find(|claim| claim.number == number.get_value()))
            .unwrap_or_else(|| first.get_value())
    };
    let status = move || latest().status;
    let document = RwSignal::new(DOCUMENTS[0].to_owned());

    let pay = move |_| carry_out(desk, usher.invocation(&actions::approve_payout()), pay_claim(number.get_value()));
    let request_evidence = move |_| {
        let invocation = usher.invocation(&actions::request_evidence());
        let document = invocation.input().and_then(|input| input.document).unwrap_or_else(|| document.get_untracked());
        carry_out(desk, invocation, move_claim(number.get_value(), untrack(status), WAITING.to_owned(), document));
    };
    let moving = move |action: fn() -> AgentAction, next: &'static str| {
        move |_| {
            carry_out(
                desk,
                usher.invocation(&action()),
                move_claim(number.get_value(), untrack(status), next.to_owned(), String::new()),
            )
        }
    };
    let save = move |event| {
        carry_out(desk, usher.invocation(&actions::note()), save_note(number.get_value(), event_target_value(&event)))
    };
    let is_not_ready = move || status() != READY;
    // The amount is part of the key, so an approval never pays a sum other than the one that was seen.
    let key = usher_key(format!("{}:{}", claim.number, claim.amount_cents));
    view! {
        <section class="card claim" aria-label={format!("{title}, {amount}")} {..key}>
            <header>
                <h2>{title.clone()}</h2>
                <span class="badge" role="status" data-status={status} {..usher_id(actions::STATUS)}>{status}</span>
            </header>
            <div class="body">
                <dl class="facts">
                    <div><dt>"Policyholder"</dt><dd>{claim.holder}</dd></div>
                    <div><dt>"Amount"</dt><dd>{amount.clone()}</dd></div>
                    <div><dt>"Team"</dt><dd>{move || latest().team}</dd></div>
                    <div hidden=move || status() != WAITING><dt>"Awaited"</dt><dd>{move || latest().awaited_document}</dd></div>
                </dl>
                <p>{claim.summary}</p>
                <label>
                    <span class="label">"Note"</span>
                    <textarea rows="2" maxlength={MAX_NOTE_CHARS} {..actions::note().attributes()} prop:value=claim.note.clone() on:change=save>{claim.note.clone()}</textarea>
                </label>
                <div class="buttons">
                    <button class="button primary" disabled={is_not_ready} {..actions::approve_payout().attributes()} on:click=pay>"Approve payout"</button>
                    <button class="button danger" disabled={move || matches!(&*status(), PAID | REJECTED)} {..actions::reject().attributes()} on:click=moving(actions::reject, REJECTED)>"Reject claim"</button>
                    <button class="button" hidden={move || status() != WAITING} {..actions::mark_ready().attributes()} on:click=moving(actions::mark_ready, READY)>"Mark ready"</button>
                    <button class="button" hidden={move || status() != REJECTED} {..actions::reopen().attributes()} on:click=moving(actions::reopen, READY)>"Reopen claim"</button>
                    <span class="buttons" hidden=is_not_ready>
                        <select aria-label="Document" data-usher-safe {..usher_id("evidence-document")} bind:value=document>{DOCUMENTS.map(|name| view! { <option>{name}</option> })}</select>
                        <button class="button" {..actions::request_evidence().attributes()} on:click=request_evidence>"Request evidence"</button>
                    </span>
                </div>
            </div>
        </section>
    }
    .into_any()
}
