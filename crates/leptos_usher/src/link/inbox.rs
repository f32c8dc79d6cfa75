//! The approvals that wait for the signed-in user.

use std::time::Duration;

use leptos::{ev::MouseEvent, prelude::*, task::spawn_local};
use usher_core::link::{Answer, InboxEntry, Receipt};

use super::Link;
use crate::use_usher;

/// This tab's own approvals are pushed. Those of other tabs are only found by asking.
const POLL: Duration = Duration::from_secs(4);

/// Lists pending approvals, with buttons to answer those that the user's `Login` may. No agent can see or press them.
#[component]
pub fn ApprovalInbox() -> impl IntoView {
    let link = Link::of(use_usher());
    let (entries, message) = (RwSignal::new(Ok(Vec::<InboxEntry>::new())), RwSignal::new(String::new()));
    let asked = StoredValue::new(0_u32);
    let refresh = move || {
        asked.update_value(|asked| *asked += 1);
        let turn = asked.get_value();
        spawn_local(async move {
            let listed = link.post("inbox", &()).await.map_err(|refusal| refusal.message);
            if asked.try_get_value() == Some(turn) {
                entries.set(listed);
            }
        });
    };
    Effect::new(move || {
        link.news.track();
        link.is_connected.track();
        refresh();
        let polling = set_interval_with_handle(
            move || {
                if !document().hidden() {
                    refresh()
                }
            },
            POLL,
        );
        on_cleanup(move || polling.into_iter().for_each(|polling| polling.clear()));
    });
    let answer = Callback::new(move |(entry, approved): (InboxEntry, bool)| {
        entries.update(|entries| entries.iter_mut().for_each(|entries| entries.retain(|other| other.id != entry.id)));
        message.set(String::new());
        spawn_local(async move {
            let receipt = link.post::<Receipt>("answer", &Answer { approval_id: entry.id, approved }).await;
            message.try_set(match receipt.map_err(|refusal| refusal.message) {
                Ok(Receipt { status, .. }) if status == "completed" => {
                    format!("“{}” was approved, and has run.", entry.title)
                }
                Ok(Receipt { status, .. }) if status == "denied" && !approved => {
                    format!("“{}” will not run.", entry.title)
                }
                Ok(Receipt { reason: Some(cause), .. } | Receipt { status: cause, .. }) | Err(cause) => {
                    format!("“{}”: {cause}.", entry.title)
                }
            });
            link.news.notify();
        });
    });
    let placeholder = move || match entries.get() {
        Ok(entries) => entries.is_empty().then(|| "Nothing is waiting for approval.".to_owned()),
        Err(cause) => Some(format!("Approvals could not be loaded: {cause}.")),
    };
    view! {
        <div class="usher-inbox" role="group" aria-label="Approvals" data-usher-ignore>
            <ul>
                <For each=move || entries.get().unwrap_or_default() key=|entry| entry.id.clone() let:entry>
                    <Entry entry answer/>
                </For>
            </ul>
            <p class="usher-aside">{placeholder}</p>
            <p role="status">{message}</p>
        </div>
    }
}

#[component]
fn Entry(entry: InboxEntry, answer: Callback<(InboxEntry, bool)>) -> impl IntoView {
    let InboxEntry { id, title, within, actor, risk, input, expires_at, may_approve, is_own, .. } = entry.clone();
    // A script's click is not trusted, so no agent in the page can say yes.
    let answering = |approved: bool| {
        let entry = entry.clone();
        move |event: MouseEvent| {
            if event.is_trusted() {
                answer.run((entry.clone(), approved));
            }
        }
    };
    let expiry = js_sys::Date::new(&expires_at.into());
    let who = if is_own { "You asked, so someone else must approve".to_owned() } else { format!("Asked by {actor}") };
    view! {
        <li class="usher-approval" data-usher-approval=id>
            <div>
                <p><strong>{title}</strong> {within.last().map(|place| format!(" in {place}"))}</p>
                <p class="usher-aside">{format!("{who} · {} risk · until {:02}:{:02}", risk.as_str(), expiry.get_hours(), expiry.get_minutes())}</p>
                {input.map(|input| view! { <p class="usher-aside"><code>{input.to_string()}</code></p> })}
            </div>
            <div class="usher-actions">
                <button type="button" class="usher-button" on:click=answering(false)>{if is_own { "Withdraw" } else { "Deny" }}</button>
                {may_approve.then(|| view! { <button type="button" class="usher-button usher-primary" on:click=answering(true)>"Approve"</button> })}
            </div>
        </li>
    }
}
