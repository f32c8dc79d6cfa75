//! The Audit page: picks what the viewer shows.

use std::error::Error;

use leptos::{prelude::*, task::spawn_local};
use leptos_meta::Title;
use leptos_usher::audit::{AuditViewer, Packet};
use wasm_bindgen_futures::JsFuture;

use super::{example_packet, history_page};
use crate::changes::cause_of;

const MAX_BYTES: f64 = 50e6;

#[derive(Clone)]
enum Source {
    /// A page of the visitor's own history, by the `before` of each step back from the latest.
    History(Vec<u32>),
    Example,
    File(String),
}

impl Source {
    fn name(&self) -> String {
        match self {
            Self::History(_) => "Your history".to_owned(),
            Self::Example => "The example".to_owned(),
            Self::File(name) => format!("The file {name}"),
        }
    }
}

async fn read_file(file: web_sys::File) -> Result<Packet, Box<dyn Error>> {
    if file.size() > MAX_BYTES {
        return Err(format!("it is larger than {} MB", MAX_BYTES / 1e6).into());
    }
    let text = JsFuture::from(file.text()).await.ok().and_then(|text| text.as_string());
    Ok(Packet::parse(&text.ok_or("it could not be read")?)?)
}

/// What is shown. A packet that fails to open leaves the last one in place.
#[derive(Clone, Copy, Default)]
struct Shown {
    packet: RwSignal<Option<(Source, Packet)>>,
    fault: RwSignal<Option<String>>,
    latest: StoredValue<u32>,
}

impl Shown {
    fn open(self, source: Source, packet: impl Future<Output = Result<Packet, Box<dyn Error>>> + 'static) {
        self.latest.update_value(|latest| *latest += 1);
        let turn = self.latest.get_value();
        spawn_local(async move {
            match packet.await {
                _ if self.latest.try_get_value() != Some(turn) => {}
                Err(cause) => self.fault.set(Some(format!("{} could not be opened: {cause}.", source.name()))),
                Ok(packet) => {
                    self.packet.set(Some((source, packet)));
                    self.fault.set(None);
                }
            }
        });
    }

    fn open_history(self, steps: Vec<u32>) {
        let page = history_page(steps.last().copied());
        self.open(Source::History(steps), async { Ok(Packet::read(page.await.map_err(|error| cause_of(&error))?)?) });
    }

    /// The steps to the pages before and after this one, if it is of the history.
    fn neighbours(self) -> [Option<Vec<u32>>; 2] {
        match &*self.packet.read() {
            Some((Source::History(steps), packet)) => [
                packet.earlier().map(|before| [&steps[..], &[before]].concat()),
                steps.split_last().map(|(_, later)| later.to_vec()),
            ],
            _ => [None, None],
        }
    }
}

#[component]
pub fn AuditPage() -> impl IntoView {
    let shown = Shown::default();
    Effect::new(move || shown.open_history(Vec::new()));
    let open_file = move |event| {
        let input: web_sys::HtmlInputElement = event_target(&event);
        if let Some(file) = input.files().and_then(|files| files.get(0)) {
            shown.open(Source::File(file.name()), read_file(file));
        }
        input.set_value("");
    };
    let open_example = move |_| {
        shown.open(Source::Example, async {
            Ok(Packet::parse(&example_packet().await.map_err(|error| cause_of(&error))?)?)
        });
    };
    let source = move || shown.packet.read().as_ref().map(|(source, _)| source.clone());
    let is_own = move || matches!(source(), Some(Source::History(_)));
    // Both stay in place, so that the keyboard's focus does too.
    let paging = move |side: usize, label: &'static str| {
        let steps = move || shown.neighbours()[side].take();
        let is_needed = move || shown.neighbours().iter().any(Option::is_some);
        view! {
            <button class="button" hidden=move || !is_needed() aria-disabled=move || steps().is_none().to_string() on:click=move |_| steps().into_iter().for_each(|steps| shown.open_history(steps))>{label}</button>
        }
    };
    view! {
        <Title text="Audit · Claims Desk"/>
        <div class="page">
            <h1>"Audit"</h1>
            <p class="lead">"Who did what to which record, who approved it, and what changed."</p>
            <div class="audit" data-usher-ignore>
                <div class="buttons">
                    <label class="button file">"Open a packet"<input type="file" accept=".json,application/json" on:change=open_file/></label>
                    <button class="button" on:click=open_example>"Open the example"</button>
                </div>
                {move || shown.fault.get().map(|fault| view! { <p class="fault" role="alert">{fault}</p> })}
                <div class="buttons">
                    <h2>{move || source().map_or("Your history".to_owned(), |source| source.name())}</h2>
                    {paging(0, "Earlier")}
                    {paging(1, "Later")}
                    <a class="button" href="/api/audit_packet" download="audit-packet.json" hidden=move || !is_own()>"Export"</a>
                    <button class="button" hidden=is_own on:click=move |_| shown.open_history(Vec::new())>"Back to your history"</button>
                </div>
                {move || shown.packet.get().map(|(_, packet)| view! { <AuditViewer packet/> })}
            </div>
        </div>
    }
    .into_any()
}
