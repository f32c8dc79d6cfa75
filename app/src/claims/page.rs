//! The Claims page: the queue, the open claim, and what agents see and ask for.

use leptos::prelude::*;
use leptos_meta::Title;
use leptos_router::hooks::use_query_map;
use leptos_usher::{use_usher, usher_id};

use super::{Claim, agents::Agents, desk::Desk, geometry_panel::GeometryPanel, list_claims};

#[component]
pub fn ClaimsPage() -> impl IntoView {
    let commands_run = use_usher().commands_run();
    let claims = Resource::new(move || commands_run.get(), |_| list_claims());
    let all = move || claims.get().and_then(Result::ok).unwrap_or_default();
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
    let absence = move || match claims.get()? {
        Err(_) => Some(view! { <p class="card empty" role="alert">"The claims could not be loaded."</p> }),
        Ok(_) => open().is_none().then(|| view! { <p class="card empty" role="alert">"There is no such claim."</p> }),
    };
    view! {
        <Title text="Claims · Claims Desk"/>
        <div class="page">
            <h1>"Claims"</h1>
            <p class="lead">"Agents can prepare a claim. Paying or rejecting one needs someone else’s approval. Try asking “Assign CLM-1042 to the fraud team”."</p>
            <Transition>
                <nav class="queue" aria-label="Queue">
                    <For each=all key=|claim| claim.number.clone() children=entry/>
                </nav>
                <div>
                    <For each=open key=|claim| claim.number.clone() let:claim>
                        <Desk claim claims/>
                    </For>
                    {absence}
                </div>
            </Transition>
            <Agents/>
            <GeometryPanel/>
        </div>
    }
    .into_any()
}
