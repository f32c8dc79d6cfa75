//! The switch for outside agents, their keys and approvals, and stand-ins for an agent and a supervisor.

use leptos::{ev::MouseEvent, prelude::*, task::spawn_local};
use leptos_usher::{AgentKeys, ApprovalInbox, OutsideAgentsSwitch, use_outside_agents};

use crate::changes::{cause_of, is_a_repeat};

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

/// The demo has nobody else, so a visitor plays their own supervisor. A real app signs one in with `Login::reviewer`.
#[server(endpoint = "approve_as_supervisor")]
async fn approve_as_supervisor(approval_id: String) -> Result<Option<String>, ServerFnError> {
    use leptos_usher::gateway::{Caller, Scope};

    let (gateway, _) = crate::store::Session::with_gateway()?;
    let supervisor = Caller::agent(crate::store::TENANT, "sample-supervisor", &[Scope::Approve])
        .for_user(crate::store::Session::current()?.visitor);
    Ok(gateway.answer(&supervisor, &approval_id, true).await?.reason)
}

/// Runs a stand-in's request, and shows why it was refused, if it was.
fn play(
    click: &MouseEvent,
    refusal: RwSignal<Option<String>>,
    request: impl Future<Output = Result<Option<String>, ServerFnError>> + 'static,
) {
    if click.is_trusted() && !is_a_repeat(click) {
        refusal.set(None);
        spawn_local(async move { _ = refusal.try_set(request.await.unwrap_or_else(|error| Some(cause_of(&error)))) });
    }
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
    let run = move |click| play(&click, refusal, run_sample_agent(agents.session_id()));
    let escalation = move |id: String| {
        let approve = move |click| play(&click, refusal, approve_as_supervisor(id.clone()));
        view! { <button class="usher-button usher-primary" on:click=approve>"Play the supervisor, and say yes"</button> }.into_any()
    };
    view! {
        <section class="card" id="agents" aria-label="Agents" data-usher-ignore>
            <header><h2>"Approvals"</h2><OutsideAgentsSwitch/></header>
            <div class="body">
                <ApprovalInbox escalation/>
                <p class="help" hidden=is_allowed>"Allow outside agents to try a sample one, or to connect your own."</p>
                <p class="help" role="status">{move || refusal.get().map(|reason| format!("It was refused: {reason}."))}</p>
                <Show when=move || is_allowed.get()>
                    <p><button class="button" on:click=run>"Let a sample agent ask to pay"</button></p>
                    <h3>"Connect your own agent"</h3>
                    <AgentKeys/>
                </Show>
                <p class="help" hidden=move || !is_allowed.get()>
                    "On the command line, make its key with "
                    <code>"--user " <Transition>{move || visitor.get().and_then(Result::ok)}</Transition></code>"."
                </p>
            </div>
        </section>
    }
    .into_any()
}
