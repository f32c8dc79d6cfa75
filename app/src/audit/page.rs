//! The Audit page: picks what the viewer shows.

use leptos::{prelude::*, task::spawn_local};
use leptos_meta::Title;
use wasm_bindgen_futures::JsFuture;

use super::{
    Recording, example_packet, list_recordings,
    packet::{MAX_BYTES, Packet},
    recording_page,
    viewer::{Viewer, clock},
};

async fn read_file(file: web_sys::File) -> Result<Packet, String> {
    if file.size() > MAX_BYTES {
        return Err(format!("it is larger than {} MB", MAX_BYTES / 1e6));
    }
    let text = JsFuture::from(file.text()).await.ok().and_then(|text| text.as_string());
    Packet::parse(&text.ok_or("it could not be read")?)
}

/// What is shown. A packet that fails to open leaves the last one in place.
#[derive(Clone, Copy, Default)]
struct Shown {
    packet: RwSignal<Option<Packet>>,
    /// The address of a recording. A file has none.
    export: RwSignal<Option<String>>,
    fault: RwSignal<Option<String>>,
    latest: StoredValue<u32>,
}

impl Shown {
    fn open(
        self,
        name: String,
        export: Option<String>,
        packet: impl Future<Output = Result<Packet, String>> + 'static,
    ) {
        self.latest.update_value(|latest| *latest += 1);
        let turn = self.latest.get_value();
        spawn_local(async move {
            match packet.await {
                _ if self.latest.try_get_value() != Some(turn) => {}
                Err(cause) => self.fault.set(Some(format!("{name} could not be opened: {cause}."))),
                Ok(packet) => {
                    self.packet.set(Some(packet));
                    self.export.set(export);
                    self.fault.set(None);
                }
            }
        });
    }

    fn open_recording(self, session_id: String, before: Option<u32>) {
        let export = format!("/api/audit_packet?session_id={session_id}");
        let packet =
            async move { Packet::read(recording_page(session_id, before).await.map_err(|error| error.to_string())?) };
        self.open("The recording".to_owned(), Some(export), packet);
    }
}

#[component]
pub fn AuditPage() -> impl IntoView {
    let (shown, recordings) = (Shown::default(), RwSignal::new(Vec::<Recording>::new()));
    Effect::new(move || {
        spawn_local(async move {
            match list_recordings().await {
                Ok(listed) => {
                    if let Some(latest) = listed.first().filter(|_| shown.latest.try_get_value() == Some(0)) {
                        shown.open_recording(latest.session_id.clone(), None);
                    }
                    recordings.try_set(listed);
                }
                Err(_) => _ = shown.fault.try_set(Some("Your recordings could not be loaded.".to_owned())),
            }
        });
    });
    let open_file = move |event| {
        let input: web_sys::HtmlInputElement = event_target(&event);
        if let Some(file) = input.files().and_then(|files| files.get(0)) {
            shown.open(file.name(), None, read_file(file));
        }
        input.set_value("");
    };
    let open_example = move |_| {
        shown.open("The example".to_owned(), None, async {
            Packet::parse(&example_packet().await.map_err(|error| error.to_string())?)
        });
    };
    let option = |Recording { session_id, started_at, actions }| {
        view! { <option value=session_id>{format!("{} {} ({actions})", started_at.get(..10).unwrap_or_default(), clock(&started_at))}</option> }
    };
    let earlier = move || {
        let Packet { session_id, page, .. } = shown.packet.get().filter(|_| shown.export.read().is_some())?;
        page.before.map(|before| view! { <button class="button" on:click=move |_| shown.open_recording(session_id.clone(), Some(before))>"Earlier"</button> })
    };
    view! {
        <Title text="Audit · Claims Desk"/>
        <div class="page">
            <h1>"Audit"</h1>
            <p class="lead">"What each agent saw, who approved, and what changed."</p>
            <div class="audit" data-usher-ignore>
                <div class="buttons">
                    <select aria-label="Recording" hidden=move || recordings.read().is_empty() on:change:target=move |event| shown.open_recording(event.target().value(), None)>
                        {move || recordings.get().into_iter().map(option).collect_view()}
                    </select>
                    {earlier}
                    {move || shown.export.get().map(|href| view! { <a class="button" href=href download="audit-packet.json">"Export"</a> })}
                    <label class="button file">"Open a packet"<input type="file" accept=".json,application/json" on:change=open_file/></label>
                    <button class="button" on:click=open_example>"Open the example"</button>
                </div>
                {move || shown.fault.get().map(|fault| view! { <p class="fault" role="alert">{fault}</p> })}
                {move || match shown.packet.get().filter(|packet| !packet.actions.is_empty()) {
                    Some(packet) => view! { <Viewer actions=packet.actions/> }.into_any(),
                    None => view! { <p class="card empty">"No agent’s action is recorded here."</p> }.into_any(),
                }}
            </div>
        </div>
    }
    .into_any()
}
