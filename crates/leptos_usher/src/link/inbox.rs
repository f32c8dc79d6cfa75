//! The approvals that wait for the signed-in user.

use std::time::Duration;

use leptos::{ev::MouseEvent, prelude::*, task::spawn_local};
use usher_core::{
    Risk,
    link::{Answer, InboxEntry, Receipt},
};

use super::Link;
use crate::{Text, text::Sentence, use_usher};

/// This tab's own approvals are pushed. Those of other tabs are only found by asking.
const POLL: Duration = Duration::from_secs(4);

/// Lists pending approvals, with buttons to answer those that the user's `Login` may. No agent can see or press them.
#[component]
pub fn ApprovalInbox() -> impl IntoView {
    let link = Link::of(use_usher());
    let (entries, message) = (RwSignal::new(Ok(Vec::<InboxEntry>::new())), RwSignal::new(None::<Sentence>));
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
    link.on_news_or_every(POLL, refresh);
    let answer = Callback::new(move |(entry, approved): (InboxEntry, bool)| {
        entries.update(|entries| entries.iter_mut().for_each(|entries| entries.retain(|other| other.id != entry.id)));
        message.set(None);
        spawn_local(async move {
            let receipt = link.post::<Receipt>("answer", &Answer { approval_id: entry.id, approved }).await;
            message.try_set(Some(match receipt.map_err(|refusal| refusal.message) {
                Ok(Receipt { status, .. }) if status == "completed" => Text::ApprovedAndRun.about(&entry.title),
                Ok(Receipt { status, .. }) if status == "denied" && !approved => Text::WillNotRun.about(&entry.title),
                Ok(Receipt { reason: Some(cause), .. } | Receipt { status: cause, .. }) | Err(cause) => {
                    Text::AnswerFailed.about(&entry.title).english(&cause)
                }
            }));
            link.news.notify();
        });
    });
    let placeholder = move || match entries.get() {
        Ok(entries) => entries.is_empty().then(|| link.usher.say(Text::NoApprovals)),
        Err(cause) => Some(link.usher.say(Text::ApprovalsFailed.about(&cause))),
    };
    view! {
        <div class="usher-inbox" role="group" aria-label=link.usher.text(Text::Approvals) data-usher-ignore>
            <ul>
                <For each=move || entries.get().unwrap_or_default() key=|entry| entry.id.clone() let:entry>
                    <Entry entry answer/>
                </For>
            </ul>
            <p class="usher-aside">{placeholder}</p>
            <p role="status">{move || message.get().map(|message| link.usher.say(message))}</p>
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
    let (usher, expiry) = (use_usher(), js_sys::Date::new(&expires_at.into()));
    let risk = match risk {
        Risk::Read => Text::RiskRead,
        Risk::Write => Text::RiskWrite,
        Risk::External => Text::RiskExternal,
        Risk::Destructive => Text::RiskDestructive,
    };
    let who = if is_own { Text::AskedByYou.into() } else { Text::AskedBy.with([&actor]) };
    let facts =
        [who, risk.into(), Text::Until.with([&format!("{:02}:{:02}", expiry.get_hours(), expiry.get_minutes())])];
    view! {
        <li class="usher-approval" data-usher-approval=id>
            <div>
                <p><strong>{move || usher.say(Text::ApprovalTitle.about(&title))}</strong>" "{move || within.last().map(|place| usher.say(Text::ApprovalPlace.with([place])))}</p>
                <p class="usher-aside">{move || facts.clone().map(|fact| usher.say(fact)).join(" · ")}</p>
                {input.map(|input| view! { <p class="usher-aside"><code>{input.to_string()}</code></p> })}
            </div>
            <div class="usher-actions">
                <button type="button" class="usher-button" on:click=answering(false)>{usher.text(if is_own { Text::Withdraw } else { Text::Deny })}</button>
                {may_approve.then(|| view! { <button type="button" class="usher-button usher-primary" on:click=answering(true)>{usher.text(Text::Approve)}</button> })}
            </div>
        </li>
    }
}
