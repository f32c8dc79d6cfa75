//! The approvals that wait for the signed-in user.

use std::time::Duration;

use leptos::{ev::MouseEvent, prelude::*, task::spawn_local};
use serde_json::Value;
use usher_core::Risk;
use usher_dom::sleep;
use usher_link::messages::{Answer, InboxEntry, Receipt};

use super::Link;
use crate::{Text, confirm::is_deliberate, text::Sentence, use_usher};

/// This tab's own approvals are pushed. Those of other tabs are only found by asking.
const POLL: Duration = Duration::from_secs(4);
/// After rows have moved, their buttons rest this long, so that a click that was aimed at one cannot land on another.
const REST_MS: f64 = 700.0;

/// The pending approvals as this page knows them.
#[derive(Clone, Copy)]
struct Inbox {
    link: Link,
    entries: RwSignal<Result<Vec<InboxEntry>, String>>,
    /// What came of the last answer.
    message: RwSignal<Option<Sentence>>,
    /// The id of the approval that it was to. One that could not run is listed again.
    answered: StoredValue<String>,
    /// How many rests are under way.
    resting: RwSignal<u32>,
    /// Only the latest listing counts.
    asked: StoredValue<u32>,
    escalation: Option<Callback<String, AnyView>>,
}

impl Inbox {
    fn watch(link: Link) -> Self {
        let inbox = Self {
            link,
            entries: RwSignal::new(Ok(Vec::new())),
            message: RwSignal::new(None),
            answered: StoredValue::default(),
            resting: RwSignal::new(0),
            asked: StoredValue::new(0),
            escalation: None,
        };
        link.on_news_or_every(POLL, move || inbox.refresh());
        inbox
    }

    fn refresh(self) {
        let turn = self.supersede();
        spawn_local(async move {
            let listed = self.link.post("inbox", &()).await.map_err(|refusal| refusal.message);
            if self.asked.try_get_value() == turn && turn.is_some() {
                self.show(listed);
            }
        });
    }

    fn supersede(self) -> Option<u32> {
        self.asked.try_update_value(|asked| {
            *asked += 1;
            *asked
        })
    }

    fn show(self, listed: Result<Vec<InboxEntry>, String>) {
        let before = self.entries.get_untracked().unwrap_or_default();
        if !listed.as_deref().unwrap_or_default().starts_with(&before) {
            self.resting.update(|resting| *resting += 1);
            spawn_local(async move {
                sleep(REST_MS).await;
                self.resting.try_update(|resting| *resting -= 1);
            });
        }
        // What came of an answer would read as news of a request that has come since.
        let answered = self.answered.try_get_value().unwrap_or_default();
        if listed.iter().flatten().any(|entry| entry.id != answered && before.iter().all(|known| known.id != entry.id))
        {
            self.message.set(None);
        }
        self.entries.set(listed);
    }

    fn answer(self, entry: InboxEntry, approved: bool) {
        self.supersede();
        self.show(
            self.entries.get_untracked().map(|all| all.into_iter().filter(|other| other.id != entry.id).collect()),
        );
        self.message.set(None);
        self.answered.set_value(entry.id.clone());
        spawn_local(async move {
            let receipt = self.link.post::<Receipt>("answer", &Answer { approval_id: entry.id, approved }).await;
            self.message.try_set(Some(match receipt.map_err(|refusal| refusal.message) {
                Ok(Receipt { status, .. }) if status == "completed" => Text::ApprovedAndRun.about(&entry.title),
                Ok(Receipt { status, .. }) if status == "denied" && !approved => Text::WillNotRun.about(&entry.title),
                Ok(Receipt { reason: Some(cause), .. } | Receipt { status: cause, .. }) | Err(cause) => {
                    Text::AnswerFailed.about(&entry.title).english(&cause)
                }
            }));
            self.link.news.notify();
        });
    }
}

/// Lists pending approvals, with buttons to answer those that the user's `Login` may. No agent can see or press them.
#[component]
pub fn ApprovalInbox(
    /// Draws the host's own control beside a request that this user may not approve, given the approval's id.
    #[prop(optional, into)]
    escalation: Option<Callback<String, AnyView>>,
) -> impl IntoView {
    let link = Link::here();
    Effect::new(move || {
        link.inboxes.update(|count| *count += 1);
        on_cleanup(move || _ = link.inboxes.try_update(|count| *count -= 1));
    });
    let inbox = Inbox { escalation, ..Inbox::watch(link) };
    let placeholder = move || match inbox.entries.get() {
        Ok(entries) => entries.is_empty().then(|| link.usher.say(Text::NoApprovals)),
        Err(cause) => Some(link.usher.say(Text::ApprovalsFailed.about(&cause))),
    };
    view! {
        <div class="usher-inbox" role="group" aria-label=link.usher.text(Text::Approvals) data-usher-ignore>
            <Entries inbox/>
            <p class="usher-aside">{placeholder}</p>
        </div>
    }
}

/// What waits, on a page with no inbox of its own. Leaving the page to answer would take the target away.
#[component]
pub(super) fn WaitingHere() -> impl IntoView {
    let link = Link::here();
    let list = move || {
        let inbox = Inbox::watch(link);
        let is_empty = move || inbox.entries.read().as_ref().is_ok_and(Vec::is_empty) && inbox.message.read().is_none();
        view! {
            <div class="usher-inbox usher-waiting" role="group" aria-label=link.usher.text(Text::Approvals) hidden=is_empty data-usher-ignore>
                <Entries inbox/>
            </div>
        }
    };
    let is_needed = move || link.inboxes.get() == 0 && (link.is_allowed.get() || !link.waiting.read().is_empty());
    view! { <Show when=is_needed>{untrack(list)}</Show> }
}

#[component]
fn Entries(inbox: Inbox) -> impl IntoView {
    view! {
        <ul>
            <For each=move || inbox.entries.get().unwrap_or_default() key=|entry| entry.id.clone() let:entry>
                <Entry entry inbox/>
            </For>
        </ul>
        <p role="status">{move || inbox.message.get().map(|message| inbox.link.usher.say(message))}</p>
    }
}

/// An input's properties, each on a line. A text is quoted, so that it cannot pass for another line.
fn input_lines(input: Value) -> Vec<String> {
    match input {
        Value::Object(properties) => {
            properties.iter().map(|(name, value)| format!("{}: {value}", name.escape_debug())).collect()
        }
        bare => vec![bare.to_string()],
    }
}

#[component]
fn Entry(entry: InboxEntry, inbox: Inbox) -> impl IntoView {
    let InboxEntry { id, title, within, actor, risk, input, expires_at, may_approve, is_own, .. } = entry.clone();
    let is_resting = move || inbox.resting.try_get_untracked() != Some(0);
    let answering = |approved: bool| {
        let entry = entry.clone();
        move |click: MouseEvent| {
            if is_deliberate(&click) && !is_resting() {
                inbox.answer(entry.clone(), approved);
            }
        }
    };
    let disabled = move || inbox.resting.get() > 0;
    let input =
        input.into_iter().flat_map(input_lines).map(|line| view! { <p class="usher-input"><code>{line}</code></p> });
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
    let escalation = inbox.escalation.filter(|_| !may_approve).map(|draw| draw.run(id.clone()));
    view! {
        <li class="usher-approval" data-usher-approval=id>
            <div>
                <p><strong>{move || usher.say(Text::ApprovalTitle.about(&title))}</strong>" "{move || within.last().map(|place| usher.say(Text::ApprovalPlace.with([place])))}</p>
                <p class="usher-aside">{move || facts.clone().map(|fact| usher.say(fact)).join(" · ")}</p>
                {input.collect_view()}
            </div>
            <div class="usher-actions">
                <button type="button" class="usher-button" disabled=disabled on:click=answering(false)>{usher.text(if is_own { Text::Withdraw } else { Text::Deny })}</button>
                {may_approve.then(|| view! { <button type="button" class="usher-button usher-primary" disabled=disabled on:click=answering(true)>{usher.text(Text::Approve)}</button> })}
                {escalation}
            </div>
        </li>
    }
}
