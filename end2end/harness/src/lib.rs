//! A page that uses the parts of `leptos_usher` that the demo does not, for the browser tests.

#![recursion_limit = "256"]

use leptos::{html, prelude::*, task::spawn_local};
use leptos_usher::{
    ActionKind, AgentAction, ConfirmPolicy, GatewayLink, LiveOutlet, LiveViewOptions, OutsideAgentsSwitch, Report,
    RunOptions, Text, UsherChat, UsherLauncher, UsherProvider, decision::DecisionRequest, use_live_view,
    use_live_view_with_options, use_usher,
};

#[wasm_bindgen::prelude::wasm_bindgen]
pub fn mount() {
    console_error_panic_hook::set_once();
    if window().location().search().is_ok_and(|query| query == "?launcher") {
        return leptos::mount::mount_to_body(Launched);
    }
    if window().location().search().is_ok_and(|query| query == "?deployed") {
        leptos::server_fn::client::set_server_url("/desk");
        return leptos::mount::mount_to_body(Deployed);
    }
    leptos::mount::mount_to_body(|| view! { <Outlets/> <Agent/> <Translated/> });
}

#[derive(Clone)]
struct Place(&'static str);

#[component]
fn Counter() -> impl IntoView {
    let count = RwSignal::new(0);
    view! { <button on:click=move |_| *count.write() += 1>{expect_context::<Place>().0} " count " {count}</button> }
}

#[component]
fn Outlets() -> impl IntoView {
    provide_context(Place("Home"));
    let eager = use_live_view(|| view! { <Counter/> });
    let lazy = use_live_view_with_options(
        || view! { <input aria-label="Lazy draft"/> },
        LiveViewOptions::default().mount_on_claim(),
    );
    let [first, second, third] = [false; 3].map(RwSignal::new);
    view! {
        <label><input type="checkbox" bind:checked=first/>"First claims"</label>
        <label><input type="checkbox" bind:checked=second/>"Second is mounted"</label>
        <label><input type="checkbox" bind:checked=third/>"Third claims"</label>
        <section aria-label="Home">{eager.content()} {lazy.content()}</section>
        <leptos::context::Provider value=Place("Outlet")>
            <LiveOutlet view=eager label="First" when=first/>
            <Show when=move || second.get()><LiveOutlet view=eager label="Second"/></Show>
            <LiveOutlet view=lazy label="Third" when=third/>
        </leptos::context::Provider>
    }
}

#[component]
fn Agent() -> impl IntoView {
    let (root, dialog) = (NodeRef::<html::Div>::new(), NodeRef::<html::Dialog>::new());
    let settles = RwSignal::new(0);
    let export = AgentAction::new("export").kind(ActionKind::Export).confirm();
    view! {
        <UsherProvider root confirm=ConfirmPolicy::EveryWrite settle=move |()| async move { *settles.write() += 1 }>
            <div node_ref=root>
                <label><input type="checkbox"/>"Wrap lines"</label>
                <button {..export.attributes()}>"Export"</button>
                <button aria-haspopup="dialog" on:click=move |_| _ = dialog.get().map(|dialog| dialog.show_modal())>"Options"</button>
                <dialog aria-label="Options" node_ref=dialog><label><input type="checkbox"/>"Line numbers"</label></dialog>
            </div>
            <Host settles/>
        </UsherProvider>
    }
}

#[component]
fn Host(settles: RwSignal<u32>) -> impl IntoView {
    let (usher, report) = (use_usher(), RwSignal::new(String::new()));
    let step = async move || -> Result<String, Box<dyn std::error::Error>> {
        let decision = usher.decide(DecisionRequest::new("turn on wrap lines", usher.inspect()?)).await?;
        Ok(usher.execute(&decision.target.ok_or("it abstained")?, None).await?.name)
    };
    let run = async move || -> Result<String, Box<dyn std::error::Error>> {
        let outcome = usher.run("open options, then turn on line numbers", RunOptions::default()).await?;
        Ok(format!("{} after {} settles", outcome.reason.as_str(), settles.get_untracked()))
    };
    let command = async move || -> Result<String, Box<dyn std::error::Error>> {
        let runtime = usher.runtime()?;
        Ok(format!(
            "{:?} {:?}",
            runtime.inspect()?.actions.first().map(|action| (action.kind, action.requires_confirmation)),
            runtime.click("export").await.status
        ))
    };
    let show = move |result: Result<String, Box<dyn std::error::Error>>| {
        report.set(result.unwrap_or_else(|error| error.to_string()))
    };
    view! {
        <button on:click=move |_| spawn_local(async move { show(step().await) })>"Step"</button>
        <button on:click=move |_| spawn_local(async move { show(run().await) })>"Run"</button>
        <button on:click=move |_| spawn_local(async move { show(command().await) })>"Command"</button>
        <output>{report}</output>
    }
}

#[component]
fn Translated() -> impl IntoView {
    let (root, is_german) = (NodeRef::<html::Div>::new(), RwSignal::new(false));
    let texts = move |text| (is_german.get() && text == Text::Failed).then(|| "Fehler: {0}".to_owned());
    let translate =
        move |english: String| (is_german.get() && english.contains("sign in")).then(|| "erst anmelden".to_owned());
    view! {
        <UsherProvider root texts translate map_routes=&["/elsewhere"]>
            <div id="translated" node_ref=root>
                <a href="/elsewhere">"Elsewhere"</a>
                <button id="reopen-claim">"Zoom in"</button><label><input type="checkbox" bind:checked=is_german/>"Deutsch"</label></div>
            <UsherChat/>
        </UsherProvider>
    }
}

#[component]
fn Launched() -> impl IntoView {
    let (root, dialog, heard) =
        (NodeRef::<html::Div>::new(), NodeRef::<html::Dialog>::new(), RwSignal::new(String::new()));
    let on_report = move |report| {
        if let Report::Run(run) = report {
            heard.set(format!("{:?} with {} tokens", run.reason, run.spent.input_tokens));
        }
    };
    view! {
        <UsherProvider root on_report>
            <div node_ref=root>
                <button aria-haspopup="dialog" on:click=move |_| _ = dialog.get().map(|dialog| dialog.show_modal())>"Options"</button>
                <dialog aria-label="Options" node_ref=dialog><label><input type="checkbox"/>"Line numbers"</label></dialog>
            </div>
            <output>{heard}</output>
            <UsherLauncher/>
        </UsherProvider>
    }
}

/// An app under a base path, whose server wants a bearer token and a CSRF token.
#[component]
fn Deployed() -> impl IntoView {
    let root = NodeRef::<html::Div>::new();
    let pairs = [("authorization", "Bearer t0ken"), ("x-csrf-token", "c5rf")];
    let headers = move |()| async move { pairs.map(|(name, value)| (name.to_owned(), value.to_owned())).to_vec() };
    view! {
        <UsherProvider root headers map_routes=&["/settings"]>
            <div id="deployed" node_ref=root><label><input type="checkbox"/>"Wrap lines"</label></div>
            <OutsideAgentsSwitch/>
            <UsherChat><GatewayLink/></UsherChat>
        </UsherProvider>
    }
}
