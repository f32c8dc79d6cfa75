//! A packet's requests, and for one of them the page before and after.

use std::sync::Arc;

use leptos::prelude::*;
use usher_core::{Frame, Node};

use super::{
    Mark, Packet, draw,
    story::{Story, plainly},
};
use crate::{Text, Usher, use_usher};

/// Lists a packet's requests, the latest first, and shows the chosen one in detail. No agent can see it.
#[component]
pub fn AuditViewer(
    /// What to show.
    packet: Packet,
) -> impl IntoView {
    let (usher, chosen) = (use_usher(), RwSignal::new(0));
    let stories: Arc<[Story]> = packet.actions.into_iter().rev().map(Story::of).collect();
    if stories.is_empty() {
        return view! { <p class="usher-audit usher-aside" data-usher-ignore>{usher.text(Text::AuditEmpty)}</p> }
            .into_any();
    }
    let listed = stories.clone();
    view! {
        <div class="usher-audit" data-usher-ignore>
            <ul class="usher-requests" aria-label=usher.text(Text::AuditRequests)>
                {move || listed.iter().enumerate().map(|(place, story)| row(usher, story, place, chosen)).collect_view()}
            </ul>
            {move || stories.get(chosen.get()).map(|story| detail(usher, story))}
        </div>
    }
    .into_any()
}

fn row(usher: Usher, story: &Story, place: usize, chosen: RwSignal<usize>) -> AnyView {
    let record = story.record().map(|record| usher.say(Text::ApprovalPlace.with([record])));
    let about = [story.who()].into_iter().chain(story.consent()).map(|fact| usher.say(fact)).chain([story.when()]);
    let (about, status) = (about.collect::<Vec<_>>().join(" · "), story.action.status.clone());
    view! {
        <li>
            <button type="button" aria-current=move || (chosen.get() == place).then_some("true") on:click=move |_| chosen.set(place)>
                <span><strong>{usher.say(story.deed())}</strong>" "{record}</span>" "
                <span class="usher-status" data-status=status.clone()>{status.replace('_', " ")}</span>" "
                <span class="usher-aside">{about}</span>
            </button>
        </li>
    }
    .into_any()
}

fn facts(usher: Usher, story: &Story) -> impl Iterator<Item = (String, String)> {
    let consent = story.consent().or(story.needed_no_approval().then(|| Text::AuditNoApprovalNeeded.into()));
    let output = story.action.output.as_ref().filter(|output| output.get("accepted").is_none() && !output.is_null());
    let facts = [
        (Text::AuditWho, Some(usher.say(story.who()))),
        (Text::AuditRecord, story.record().map(str::to_owned)),
        (Text::AuditWhen, Some(story.when())),
        (Text::AuditApproval, consent.map(|consent| usher.say(consent))),
        (Text::AuditCause, story.action.error.clone()),
        (Text::AuditInput, story.input()),
        (Text::AuditOutput, output.map(plainly)),
    ];
    facts.into_iter().filter_map(move |(name, text)| Some((usher.say(name), text?)))
}

fn detail(usher: Usher, story: &Story) -> AnyView {
    let diff = story.diff();
    let side = |label: Text, frame: Option<&Frame>, only_here: &[Node], if_only_here: Mark| {
        let is_the_target = |node: &Node| {
            story.target.as_ref().is_some_and(|target| target.id == node.id && target.means_the_same_as(node))
        };
        let has_changed =
            |node: &Node| diff.changed.iter().any(|change| change.before == *node || change.after == *node);
        let mark = |node: &Node| match () {
            () if is_the_target(node) => Some(Mark::Target),
            () if only_here.contains(node) => Some(if_only_here),
            () => has_changed(node).then_some(Mark::Changed),
        };
        let drawing = match frame {
            Some(frame) => draw(frame, &usher.say(label), &mark).into_any(),
            None => view! { <p class="usher-aside">{usher.say(Text::AuditNoFrame)}</p> }.into_any(),
        };
        view! { <figure><figcaption>{usher.say(label)}</figcaption>{drawing}</figure> }
    };
    // A command runs on the server, and has no page to show.
    let sides = (story.before.is_some() && !story.target.as_ref().is_some_and(Node::is_command)).then(|| {
        let before = side(Text::AuditBefore, story.before.as_ref(), &diff.removed, Mark::Removed);
        (before, side(Text::AuditAfter, story.after.as_ref(), &diff.added, Mark::Added))
    });
    let facts =
        facts(usher, story).map(|(name, text)| view! { <div><dt>{name}</dt><dd>{text}</dd></div> }).collect_view();
    let changes = story.changes(&diff).into_iter().map(|change| view! { <li>{usher.say(change)}</li> }).collect_view();
    view! {
        <section aria-label=usher.say(Text::AuditRequest)>
            <h2>{story.title().to_owned()}</h2>
            <dl>{facts}</dl>
            <ul aria-label=usher.say(Text::AuditChanges)>{changes}</ul>
            <div class="usher-sides">{sides}</div>
        </section>
    }
    .into_any()
}
