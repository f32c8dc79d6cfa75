//! One claim, with the actions that decide it.

use leptos::{ev::MouseEvent, prelude::*, task::spawn_local};
use leptos_usher::{AgentAction, Invocation, use_usher, usher_id, usher_key};
use serde::{Serialize, de::DeserializeOwned};

use super::{
    Claim, DOCUMENTS, MAX_NOTE_CHARS, PAID, READY, REJECTED, WAITING, actions, move_claim, pay_claim, save_note,
};
use crate::{
    changes::{Changes, is_a_repeat},
    draft::{Draft, drafted},
    loaded::Loaded,
};

#[derive(Clone, Copy)]
struct Decisions {
    number: StoredValue<String>,
    status: RwSignal<String>,
    changes: Changes,
}

impl Decisions {
    /// Moves the claim to its `next` status, once, and tells the agent who asked how it went.
    fn make<Input: DeserializeOwned + 'static, Output: Serialize + 'static>(
        self,
        (click, invocation): (MouseEvent, Invocation<Input, Output>),
        next: &'static str,
        change: impl Future<Output = Result<Output, ServerFnError>> + 'static,
    ) {
        if is_a_repeat(&click) {
            return;
        }
        let number = self.number.get_value();
        spawn_local(async move {
            let result = self.changes.once(number, change).await;
            if result.is_ok() {
                self.status.try_set(next.to_owned());
            }
            invocation.finish(&result);
        });
    }
}

#[component]
pub(super) fn Desk(claim: Claim, claims: Loaded<Vec<Claim>>) -> impl IntoView {
    let (usher, changes) = (use_usher(), expect_context::<Changes>());
    let (title, amount, number) =
        (format!("Claim {}", claim.number), claim.amount(), StoredValue::new(claim.number.clone()));
    let first = StoredValue::new(claim.clone());
    let latest = move || {
        let found = claims.get().into_iter().flatten().find(|claim| claim.number == number.get_value());
        found.unwrap_or_else(|| first.get_value())
    };
    let decisions = Decisions { number, status: RwSignal::new(claim.status.clone()), changes };
    Effect::new(move || decisions.status.set(latest().status));
    let status = move || decisions.status.get();
    let document = RwSignal::new(DOCUMENTS[0].to_owned());

    let pay = move |click| {
        decisions.make((click, usher.invocation(&actions::approve_payout())), PAID, pay_claim(number.get_value()))
    };
    let moved = move |next: &str, document| move_claim(number.get_value(), untrack(status), next.to_owned(), document);
    let request_evidence = move |click| {
        let invocation = usher.invocation(&actions::request_evidence());
        let document = invocation.input().and_then(|input| input.document).unwrap_or_else(|| document.get_untracked());
        decisions.make((click, invocation), WAITING, moved(WAITING, document));
    };
    let moving = move |action: fn() -> AgentAction, next: &'static str| {
        move |click| decisions.make((click, usher.invocation(&action())), next, moved(next, String::new()))
    };
    let note = Draft::new(&format!("note:{}", claim.number), claim.note.clone()).following(move || latest().note);
    let send = move |text, seen| save_note(number.get_value(), text, seen);
    let save = move |_| {
        // The claim may be closed before it is this change's turn.
        let (invocation, number) = (usher.invocation(&actions::note()), number.get_value());
        spawn_local(async move { invocation.finish(&note.save(|text, seen| save_note(number, text, seen)).await) });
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
                    <textarea rows="2" maxlength={MAX_NOTE_CHARS} {..actions::note().attributes()} use:drafted=note on:input=move |event| note.edit(&event) on:change=save>{claim.note.clone()}</textarea>
                </label>
                {note.status(send)}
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
