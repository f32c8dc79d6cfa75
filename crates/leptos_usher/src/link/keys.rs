//! The signed-in user's own keys, and the configuration that an MCP client needs for one.

use js_sys::Promise;
use leptos::{ev::SubmitEvent, prelude::*, task::spawn_local};
use serde_json::json;
use usher_link::messages::{KeyName, OwnKey};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::{Link, http::Refused};
use crate::{Text, confirm::is_deliberate, text::Sentence};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "clipboard"], js_name = writeText)]
    fn copy(text: &str) -> Result<Promise, JsValue>;
}

#[derive(Clone, Copy)]
struct Keys {
    link: Link,
    listed: RwSignal<Vec<OwnKey>>,
    /// That of the key that was just made. Its secret is nowhere else.
    configuration: RwSignal<Option<String>>,
    message: RwSignal<Option<Sentence>>,
    is_busy: RwSignal<bool>,
}

impl Keys {
    /// Makes one change at a time, and then lists the keys afresh.
    fn change(self, work: impl Future<Output = Result<(), Refused>> + 'static) {
        if self.is_busy.try_update(|is_busy| std::mem::replace(is_busy, true)) != Some(false) {
            return;
        }
        spawn_local(async move {
            let listed = work.await.and(self.link.post("keys", &()).await);
            let listed = listed.map(|listed| self.listed.try_set(listed));
            self.message.try_set(listed.err().map(|refusal| Text::Failed.about(&refusal.message)));
            self.is_busy.try_set(false);
        });
    }

    async fn add(self, name: RwSignal<String>) -> Result<(), Refused> {
        let secret: String = self.link.post("add-key", &KeyName { name: name.get_untracked() }).await?;
        let headers = json!({ "Authorization": format!("Bearer {secret}") });
        let server = json!({ "type": "http", "url": self.link.address("mcp"), "headers": headers });
        self.configuration.try_set(Some(format!("{:#}", json!({ "mcpServers": { "usher": server } }))));
        name.try_set(String::new());
        Ok(())
    }

    async fn revoke(self, id: String) -> Result<(), Refused> {
        self.link.post::<()>("revoke-key", &KeyName { name: id.clone() }).await?;
        self.configuration.try_update(|shown| shown.take_if(|shown| shown.contains(&id)));
        Ok(())
    }

    async fn copy(self) {
        let copying = copy(&self.configuration.get_untracked().unwrap_or_default());
        let has_copied = async { JsFuture::from(copying?).await }.await.is_ok();
        self.message.try_set(Some(if has_copied { Text::Copied } else { Text::NotCopied }.into()));
    }
}

/// Lets the user make and revoke keys for agents of their own, and copy an MCP client's configuration. No agent can see it.
///
/// Their `Login` needs `making_keys`.
#[component]
pub fn AgentKeys() -> impl IntoView {
    let (link, name) = (Link::here(), RwSignal::new(String::new()));
    let (listed, configuration, message, is_busy) = Default::default();
    let (usher, keys) = (link.usher, Keys { link, listed, configuration, message, is_busy });
    Effect::new(move || keys.change(async { Ok(()) }));
    let add = move |event: SubmitEvent| {
        event.prevent_default();
        keys.change(keys.add(name));
    };
    let entry = move |OwnKey { id, name }| {
        let revoke = move |click| {
            if is_deliberate(&click) {
                keys.change(keys.revoke(id.clone()));
            }
        };
        view! { <li><span>{name}</span><button type="button" class="usher-button" on:click=revoke>{usher.text(Text::RevokeKey)}</button></li> }
    };
    let shown = move |configuration: String| {
        view! {
            <p class="usher-aside">{usher.text(Text::KeyShownOnce)}</p>
            <pre role="group" tabindex="0" aria-label=usher.text(Text::ClientConfiguration)>{configuration}</pre>
            <button type="button" class="usher-button" on:click=move |_| spawn_local(keys.copy())>{usher.text(Text::Copy)}</button>
        }
    };
    view! {
        <div class="usher-keys" role="group" aria-label=usher.text(Text::YourKeys) data-usher-ignore>
            <form on:submit=add>
                <input required maxlength="60" aria-label=usher.text(Text::KeyName) placeholder=usher.text(Text::KeyName) bind:value=name/>
                <button class="usher-button">{usher.text(Text::MakeKey)}</button>
            </form>
            {move || keys.configuration.get().map(shown)}
            <ul><For each=move || keys.listed.get() key=|key| key.id.clone() children=entry/></ul>
            <p role="status">{move || keys.message.get().map(|message| usher.say(message))}</p>
        </div>
    }
}
