//! The Claims page: the queue, the open claim, and what agents see and ask for.

use leptos::prelude::*;
use leptos_meta::Title;
use leptos_router::hooks::use_query_map;
use leptos_usher::{use_usher, usher_id};

use super::{Claim, agents::Agents, desk::Desk, geometry_panel::GeometryPanel, list_claims};
use crate::loaded::Loaded;

#[component]
pub fn ClaimsPage() -> impl IntoView {
    let commands_run = use_usher().commands_run();
    let claims = Loaded::new(move || commands_run.get(), |_| list_claims());
    let all = move || claims.get().unwrap_or_default();
    let query = use_query_map();
    let open = move || {
        let wanted = query.read().get("claim");
        all().into_iter().find(|claim| wanted.as_ref().is_none_or(|wanted| *wanted == claim.number))
    };
    let entry = move |Claim { number, holder, .. }: Claim| {
        let number = StoredValue::new(number);
        let status =
            move || all().into_iter().find(|claim| claim.number == number.get_value()).map(|claim| claim.status);
        let is_open = move || open().is_some_and(|claim| claim.number == number.get_value()).then_some("true");
        view! {
            <a class="card" href=format!("/claims?claim={}", number.get_value()) aria-current={is_open} {..usher_id(format!("claim:{}", number.get_value()))}>
                <span class="label">{number.get_value()}</span>" "
                <span class="help">{holder}</span>
                <span class="badge" aria-hidden="true" data-status=status>{status}</span>
            </a>
        }
    };
    let absence = move || {
        (claims.get().is_some() && open().is_none())
            .then(|| view! { <p class="card empty" role="alert">"There is no such claim."</p> })
    };
    view! {
        <Title text="Claims · Claims Desk"/>
        <div class="page">
            <h1>"Claims"</h1>
            <p class="lead">"You can pay or reject a claim yourself. When an agent asks to, the chat included, a second person must approve. Try asking “Assign CLM-1042 to the fraud team”."</p>
            <Transition>
                <nav class="queue" aria-label="Queue">
                    <For each=all key=|claim| claim.number.clone() children=entry/>
                </nav>
                <div>
                    <For each=open key=|claim| claim.number.clone() let:claim>
                        <Desk claim claims/>
                    </For>
                    {absence}
                    {claims.warning()}
                </div>
            </Transition>
            <Agents/>
            <GeometryPanel/>
        </div>
    }
    .into_any()
}
