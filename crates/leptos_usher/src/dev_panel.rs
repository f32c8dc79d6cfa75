//! Shows a developer what Usher saw and thought.

use leptos::prelude::*;
use usher_core::{Control, Decision, DecisionRequest, Fill};
use usher_dom::{Finding, audit_labels};

use crate::use_usher;

/// A panel for development: the last decision, its candidates and their odds, the controls that it was made over, and those
/// that Usher cannot name. It is in English, and hidden from every agent.
#[component]
pub fn UsherDevPanel() -> impl IntoView {
    let usher = use_usher();
    let findings = RwSignal::new(Vec::<Finding>::new());
    let is_open = RwSignal::new(false);
    Effect::new(move || {
        usher.last_decision.track();
        if is_open.get() {
            findings.set(usher.inspector().and_then(|inspector| audit_labels(&inspector.root()?)).unwrap_or_default());
        }
    });
    let finding = |Finding { role, id, remedy, .. }| view! { <li><code>{role} " " {id}</code> " " {remedy}</li> };
    view! {
        <details class="usher-dev" data-usher-ignore on:toggle=move |_| is_open.update(|is_open| *is_open = !*is_open)>
            <summary>"What Usher sees"</summary>
            <Show when=move || is_open.get()>
                {move || usher.last_decision.get().map(|last| decision(&last.0, &last.1))}
                <h3>"Controls that it cannot name or tell apart: " {move || findings.read().len()}</h3>
                <ul>{move || findings.get().into_iter().map(finding).collect_view()}</ul>
            </Show>
        </details>
    }
}

fn described(control: &Control) -> String {
    let place = control.within.last().map(|place| format!(" in {place}")).unwrap_or_default();
    format!("{} “{}”{place}", control.role, control.label())
}

fn decision(request: &DecisionRequest, decision: &Decision) -> impl IntoView + use<> {
    let candidates =
        decision.candidates.iter().map(|candidate| (&candidate.target, &candidate.fill, candidate.probability));
    let weighed = decision.target.iter().map(|target| (target, &decision.fill, decision.probability)).chain(candidates);
    let odds = |(id, fill, probability): (&String, &Option<Fill>, f64)| {
        let control = request.controls.iter().find(|control| control.id == *id).map(described);
        let value = fill.as_ref().and_then(Fill::text).map(|value| format!(" = {value}"));
        view! { <li><b>{format!("{}% ", (100.0 * probability) as u8)}</b> {control} {value}</li> }
    };
    let summary = format!(
        "{:?} at {}%, in {} ms, by {}",
        decision.outcome,
        (100.0 * decision.probability) as u8,
        decision.elapsed_ms as u32,
        decision.model
    );
    view! {
        <h3>{format!("“{}”", request.goal)}</h3>
        <p>{summary}</p>
        <ul>{weighed.map(odds).collect_view()}</ul>
        <h3>{format!("{} controls on “{}”", request.controls.len(), request.context.view)}</h3>
        <ul>{request.controls.iter().map(|control| view! { <li>{described(control)}</li> }).collect_view()}</ul>
    }
}
