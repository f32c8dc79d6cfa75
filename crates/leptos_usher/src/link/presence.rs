//! The switch that admits outside agents, and the bar that shows them.

use leptos::{ev::MouseEvent, prelude::*};

use super::{Link, state::Activity, use_outside_agents};
use crate::Text;

/// A switch named "Allow outside agents". No agent can see it, and only a person's click turns it on.
#[component]
pub fn OutsideAgentsSwitch() -> impl IntoView {
    let agents = use_outside_agents();
    let (is_allowed, is_ready) = (agents.are_allowed(), RwSignal::new(false));
    Effect::new(move || is_ready.set(true));
    let toggle = move |event: MouseEvent| agents.allow(event.is_trusted() && !is_allowed.get_untracked());
    view! {
        <button
            type="button"
            role="switch"
            class="usher-switch"
            data-usher-ignore
            aria-checked=move || is_allowed.get().to_string()
            disabled=move || !is_ready.get()
            on:click=toggle
        >
            {agents.0.usher.text(Text::AllowAgents)}
        </button>
    }
}

#[component]
pub(super) fn Presence(link: Link) -> impl IntoView {
    let state = Memo::new(move |_| match (link.activity.get(), link.is_connected.get()) {
        (Some(Activity { actor, control, is_under_way: true }), _) => {
            ("acting", Text::AgentActing.with([&actor, &control]))
        }
        (_, false) => ("connecting", Text::AgentsConnecting.into()),
        (Some(Activity { actor, control, .. }), _) => ("connected", Text::AgentActed.with([&actor, &control])),
        (None, _) => ("connected", Text::AgentsConnected.into()),
    });
    view! {
        <Show when=move || link.is_allowed.get()>
            <div class="usher-presence" data-usher-ignore data-usher-presence=move || state.get().0>
                <p role="status">{move || link.usher.say(state.get().1)}</p>
                <button type="button" class="usher-button" on:click=move |_| link.allow(false)>{link.usher.text(Text::CutOff)}</button>
            </div>
        </Show>
    }
}
