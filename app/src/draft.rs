//! What the user has typed and the server does not have yet. It outlives a reload, another page and a failed save.

use leptos::{ev::Event, prelude::*, task::spawn_local, wasm_bindgen::JsCast};
use serde::{Deserialize, Serialize};
use web_sys::{Element, HtmlInputElement, Storage};

use crate::changes::{Changes, cause_of};

const PREFIX: &str = "demo.draft.";

#[derive(Clone, Serialize, Deserialize)]
struct Typed {
    text: String,
    /// What was saved when the typing began.
    seen: String,
}

#[derive(Clone, Copy)]
pub struct Draft {
    name: StoredValue<String>,
    saved: RwSignal<String>,
    typed: RwSignal<Option<Typed>>,
    /// Why it is not saved. It is empty if it has only been found again.
    fault: RwSignal<Option<String>>,
    changes: Changes,
}

fn storage() -> Option<Storage> {
    window().session_storage().ok()?
}

/// A directive that shows the draft in an `input` or a `textarea`.
pub fn drafted(element: Element, draft: Draft) {
    let field: HtmlInputElement = element.unchecked_into();
    // In an effect, since the page must hydrate as the server drew it.
    Effect::new(move |before: Option<()>| {
        if before.is_none() {
            draft.recover(&field);
        }
        if draft.text() != field.value() {
            field.set_value(&draft.text());
        }
    });
}

impl Draft {
    pub fn new(name: &str, saved: String) -> Self {
        let (typed, fault) = Default::default();
        Self {
            name: StoredValue::new(format!("{PREFIX}{name}")),
            saved: RwSignal::new(saved),
            typed,
            fault,
            changes: expect_context(),
        }
    }

    /// Follows what the server holds, for as long as nothing is typed over it.
    pub fn following(self, latest: impl Fn() -> String + 'static) -> Self {
        Effect::new(move || {
            Some(latest()).filter(|_| !self.changes.is_sending()).into_iter().for_each(|latest| self.saved.set(latest))
        });
        self
    }

    /// Forgets the drafts whose names start so.
    pub fn forget_all(start: &str) {
        let Some(storage) = storage() else { return };
        let names =
            (0..storage.length().unwrap_or(0)).rev().filter_map(|index| storage.key(index).ok()?).collect::<Vec<_>>();
        names
            .iter()
            .filter(|name| name.starts_with(&format!("{PREFIX}{start}")))
            .for_each(|name| _ = storage.remove_item(name));
    }

    pub fn text(self) -> String {
        self.typed.get().map_or_else(|| self.saved.get(), |typed| typed.text)
    }

    pub fn is_refused(self) -> bool {
        self.fault.read().as_ref().is_some_and(|fault| !fault.is_empty())
    }

    /// Finds what was typed before a reload, or before the wasm arrived.
    fn recover(self, field: &HtmlInputElement) {
        let early = Some(field.value()).filter(|text| *text != field.default_value()).map(|text| self.with_text(text));
        let stored = || serde_json::from_str::<Typed>(&storage()?.get_item(&self.name.read_value()).ok()??).ok();
        let found = early.or_else(stored).filter(|typed| typed.text != self.saved.get_untracked());
        self.fault.set(found.is_some().then(String::new));
        self.keep(found, true);
    }

    fn with_text(self, text: String) -> Typed {
        Typed { text, seen: self.typed.get_untracked().map_or_else(|| self.saved.get_untracked(), |typed| typed.seen) }
    }

    fn keep(self, typed: Option<Typed>, is_stored: bool) {
        let json = typed.as_ref().filter(|_| is_stored).and_then(|typed| serde_json::to_string(typed).ok());
        if let Some((storage, name)) = storage().zip(self.name.try_get_value()) {
            // Without storage, it still lasts as long as the field.
            let _ = json.map_or_else(|| storage.remove_item(&name), |json| storage.set_item(&name, &json));
        }
        self.typed.try_set(typed);
    }

    /// For `on:input`. Only a person's typing is stored, since an agent may be entering a value that the host keeps secret.
    pub fn edit(self, event: &Event) {
        self.keep(Some(self.with_text(event_target_value(event))), event.is_trusted());
    }

    pub fn discard(self) {
        self.keep(None, false);
        self.fault.try_set(None);
    }

    /// `send` is given the text, and what was saved when the typing began.
    pub async fn save<F>(self, send: impl FnOnce(String, String) -> F) -> Result<(), ServerFnError>
    where
        F: Future<Output = Result<(), ServerFnError>>,
    {
        // The field may be gone by the time that it is this change's turn.
        let (name, at_first) = (self.name.get_value(), self.typed.get_untracked());
        let sending = async {
            let Some(Typed { text, seen }) = self.typed.try_get_untracked().unwrap_or(at_first) else { return Ok(()) };
            let result = send(text.clone(), seen).await;
            if result.is_ok() {
                storage().inspect(|storage| _ = storage.remove_item(&name));
                self.saved.try_set(text.clone());
                let since = self.typed.try_get_untracked().flatten().filter(|now| now.text != text);
                self.keep(since.map(|now| Typed { seen: text, ..now }), true);
            }
            result
        };
        let result = self.changes.send(sending).await;
        self.fault.try_set(result.as_ref().err().map(cause_of));
        result
    }

    /// Says by the field why it is not saved, and lets the user try again or let it go.
    pub fn status<F>(self, send: impl Fn(String, String) -> F + Copy + Send + Sync + 'static) -> impl IntoView
    where
        F: Future<Output = Result<(), ServerFnError>> + 'static,
    {
        let retry = move |_| {
            // Having read why it was refused, the user may save over what someone else has written.
            if self.is_refused() {
                self.typed.update(|typed| typed.iter_mut().for_each(|typed| typed.seen = self.saved.get_untracked()));
            }
            spawn_local(async move { _ = self.save(send).await });
        };
        let show = move |fault: String| {
            let text = if fault.is_empty() {
                "This is not saved yet.".to_owned()
            } else {
                format!("This is not saved: {fault}.")
            };
            view! {
                <div class="unsaved">
                    <p role="alert">{text}</p>
                    <span class="buttons" data-usher-ignore>
                        <button type="button" class="button" on:click=retry>"Save it"</button>
                        <button type="button" class="button" on:click=move |_| self.discard()>"Discard"</button>
                    </span>
                </div>
            }
        };
        move || self.fault.get().map(show)
    }
}
