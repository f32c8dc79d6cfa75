//! The switch for outside agents, their pending approvals, and a sample agent for trying both with no key.

use leptos::{prelude::*, task::spawn_local};
use leptos_usher::{ApprovalInbox, OutsideAgentsSwitch, use_outside_agents};

/// Has an agent in this server request the payout, as one with a key would. Returns why, if it is not now pending.
#[server(endpoint = "run_sample_agent")]
async fn run_sample_agent(session_id: String) -> Result<Option<String>, ServerFnError> {
    use leptos_usher::gateway::{ActionRequest, Caller, Scope, Status};

    let (gateway, visitor) = crate::store::Session::with_gateway()?;
    let Some(frame_id) = gateway.current_frame_id(&visitor, &session_id).await? else {
        return Ok(Some("this tab is not connected".to_owned()));
    };
    let agent = Caller::agent(crate::store::TENANT, "sample-agent", &[Scope::Request])
        .for_user(crate::store::Session::current()?.visitor);
    let result = gateway.request(&agent, ActionRequest::new("approve-payout", frame_id)).await?;
    Ok(result.reason.filter(|_| result.status != Status::AwaitingApproval))
}

#[server(endpoint = "visitor_name")]
async fn visitor_name() -> Result<String, ServerFnError> {
    Ok(crate::store::Session::current()?.visitor)
}

#[component]
pub(super) fn Agents() -> impl IntoView {
    let (agents, refusal) = (use_outside_agents(), RwSignal::new(None));
    let is_allowed = agents.are_allowed();
    let visitor = Resource::new(|| (), |()| visitor_name());
    let run = move |_| {
        spawn_local(async move {
            refusal
                .try_set(run_sample_agent(agents.session_id()).await.unwrap_or_else(|error| Some(error.to_string())));
        });
    };
    view! {
        <section class="card" aria-label="Agents" data-usher-ignore>
            <header><h2>"Approvals"</h2><OutsideAgentsSwitch/></header>
            <div class="body">
                <ApprovalInbox/>
                <p class="buttons" hidden=move || !is_allowed.get()>
                    <button class="button" on:click=run>"Let a sample agent ask to pay"</button>
                    <span class="help" role="status">{move || refusal.get().map(|reason| format!("It was refused: {reason}."))}</span>
                </p>
                <p class="help" hidden=move || !is_allowed.get()>
                    "To let in an agent of your own, make its key with "
                    <code>"--user " <Transition>{move || visitor.get().and_then(Result::ok)}</Transition></code>"."
                </p>
            </div>
        </section>
    }
    .into_any()
}
