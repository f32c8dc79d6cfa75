//! A packet's requests, and for one of them the geometry before and after.

use leptos::prelude::*;
use leptos_usher::page::{Frame, FrameDiff, Node};

use super::packet::Action;
use crate::geometry::{Mark, draw};

/// The time of day in an ISO 8601 time.
pub(super) fn clock(time: &str) -> String {
    time.get(11..19).filter(|_| time.ends_with('Z')).map_or_else(|| time.to_owned(), |clock| format!("{clock} UTC"))
}

fn title(action: &Action) -> String {
    action.target.as_ref().map_or(&action.action_id, |target| &target.title).clone()
}

#[component]
pub(super) fn Viewer(actions: Vec<Action>) -> impl IntoView {
    let chosen = RwSignal::new(actions.len().saturating_sub(1));
    let row = move |(place, action): (usize, &Action)| {
        let (time, title, actor, status) =
            (clock(&action.requested_at), title(action), action.request.actor.clone(), action.status.clone());
        view! {
            <li>
                <button aria-current=move || (chosen.get() == place).then_some("true") on:click=move |_| chosen.set(place)>
                    <span class="label">{title}</span>" "
                    <span class="help">{actor}" · "{time}</span>" "
                    <span class="badge" data-status=status.clone()>{status.replace('_', " ")}</span>
                </button>
            </li>
        }
    };
    let rows = actions.iter().enumerate().rev().map(row).collect_view();
    view! {
        <ul class="card requests" aria-label="Requests">{rows}</ul>
        {move || actions.get(chosen.get()).cloned().map(|action| view! { <Detail action/> })}
    }
}

fn facts(
    Action { request, confirmed, policy, approval, output, error, status, .. }: &Action,
) -> Vec<(&'static str, String)> {
    let policy = policy.as_ref().map(|policy| match (policy.allow, policy.requires_approval) {
        (false, _) => "Not allowed",
        (true, true) => "Allowed with approval",
        (true, false) => "Allowed",
    });
    let approval = approval.as_ref().map(|approval| {
        format!(
            "{} by {} at {}",
            if approval.approved { "Approved" } else { "Denied" },
            approval.actor,
            clock(&approval.timestamp)
        )
    });
    let lines = [
        (
            "Requested by",
            Some(request.via.as_ref().map_or(request.actor.clone(), |via| format!("{} ({via})", request.actor))),
        ),
        ("Policy", policy.map(str::to_owned)),
        ("Approval", approval.or(confirmed.then(|| "Confirmed at the screen".to_owned()))),
        ("Outcome", Some(error.clone().unwrap_or(status.replace('_', " ")))),
        ("Input", request.input.as_ref().map(ToString::to_string)),
        ("Output", output.as_ref().map(ToString::to_string)),
    ];
    lines.into_iter().filter_map(|(name, text)| Some((name, text?))).collect()
}

fn changes(diff: &FrameDiff) -> Vec<String> {
    let named = |node: &Node| {
        [format!("“{}”", node.label())]
            .into_iter()
            .chain(node.state.words().into_iter().map(str::to_owned))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let route = diff.route.iter().map(|route| format!("The route became {route}"));
    let changed =
        diff.changed.iter().map(|change| format!("{} became {}", named(&change.before), named(&change.after)));
    let added = diff.added.iter().map(|node| format!("{} appeared", named(node)));
    route
        .chain(changed)
        .chain(added)
        .chain(diff.removed.iter().map(|node| format!("{} went away", named(node))))
        .collect()
}

#[component]
fn Detail(action: Action) -> impl IntoView {
    let (title, facts) = (title(&action), facts(&action));
    let (before, after) = (action.frame_before.map(Frame::from), action.frame_after.map(Frame::from));
    let diff = before.as_ref().zip(after.as_ref()).map(|(before, after)| before.diff(after)).unwrap_or_default();
    let target_id = action.target.and_then(|target| target.node_id).unwrap_or(action.action_id);
    let target = before.as_ref().and_then(|frame| frame.node(&target_id)).cloned();
    let side = |label: &'static str, frame: Option<Frame>, only_here: &[Node], if_only_here: Mark| {
        let mark = |node: &Node| match () {
            () if target.as_ref().is_some_and(|target| target.id == node.id && target.means_the_same_as(node)) => {
                Some(Mark::Target)
            }
            () if only_here.contains(node) => Some(if_only_here),
            () => diff
                .changed
                .iter()
                .any(|change| change.before == *node || change.after == *node)
                .then_some(Mark::Changed),
        };
        let drawing = match frame {
            Some(frame) => draw(&frame, label, &mark).into_any(),
            None => view! { <p class="help">"No frame was recorded."</p> }.into_any(),
        };
        view! { <figure><figcaption class="label">{label}</figcaption>{drawing}</figure> }
    };
    let sides = (side("Before", before, &diff.removed, Mark::Removed), side("After", after, &diff.added, Mark::Added));
    let changes = changes(&diff).into_iter().map(|change| view! { <li>{change}</li> }).collect_view();
    view! {
        <section class="card" aria-label="Request">
            <header><h2>{title}</h2></header>
            <div class="body">
                <dl class="facts">{facts.into_iter().map(|(name, text)| view! { <div><dt>{name}</dt><dd>{text}</dd></div> }).collect_view()}</dl>
                <div class="panel">{sides}</div>
                <p class="legend">{["target", "changed", "added", "removed"].map(|mark| view! { <span data-mark=mark>{mark}</span> })}</p>
                <ul class="changes" aria-label="Changes">{changes}</ul>
            </div>
        </section>
    }
}
