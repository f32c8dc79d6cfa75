//! The prompt that a consequential action waits for. Only a person can answer it.

use futures::{StreamExt, channel::mpsc::unbounded};
use leptos::{prelude::document, wasm_bindgen::JsCast};
use usher_core::{Command, ConfirmReason, Confirmation};
use web_sys::{Element, Event, HtmlElement, KeyboardEvent};

use crate::{
    Text, Usher,
    tag::{button, tag},
    text::Sentence,
};

/// What may block, trap the focus or close when the user reaches for a prompt outside it.
const ENCLOSURES: &str = "dialog,[popover],[role=dialog],[role=alertdialog],[role=menu]";

const PROMPT: &str = ".usher-confirm";

/// Closes the prompt however the wait ends, cancellation included.
struct Showing(HtmlElement);

impl Drop for Showing {
    fn drop(&mut self) {
        // Hiding it first gives the focus back.
        let _ = self.0.hide_popover();
        self.0.remove();
    }
}

impl Usher {
    pub(crate) async fn confirm(self, confirmation: Confirmation) -> bool {
        let (title, detail) = wording(self, &confirmation);
        self.ask(title, &detail, self.element(&confirmation.target.handle)).await
    }

    /// One question at a time: another is refused.
    pub(crate) async fn ask(self, title: Sentence, detail: &str, target: Option<Element>) -> bool {
        let (sender, mut answers) = unbounded();
        // A script's click is not trusted, so neither this agent nor any other in the page can say yes.
        let answering = |is_yes: bool| {
            let sender = sender.clone();
            move |event: Event| _ = (event.is_trusted() || !is_yes).then(|| sender.unbounded_send(is_yes))
        };
        let on_escape = answering(false);
        let on_key = move |event: Event| {
            event.stop_propagation();
            if event.dyn_ref::<KeyboardEvent>().is_some_and(|event| event.key() == "Escape") {
                event.prevent_default();
                on_escape(event);
            }
        };
        let refuse = button("usher-button").text(&self.say(Text::Cancel)).on("click", answering(false));
        let accept = button("usher-button usher-primary").text(&self.say(Text::Confirm)).on("click", answering(true));
        let prompt = tag("div", "usher-confirm")
            .attribute("popover", "manual")
            .attribute("role", "alertdialog")
            .attribute("aria-labelledby", "usher-confirm-title")
            .attribute("aria-describedby", "usher-confirm-detail")
            .attribute("data-usher-ignore", "")
            .on("keydown", on_key)
            .on("click", |event| event.stop_propagation())
            .child(tag("p", "usher-confirm-title").attribute("id", "usher-confirm-title").text(&self.say(title)))
            .child(tag("p", "usher-confirm-detail").attribute("id", "usher-confirm-detail").text(detail))
            // The safe answer has the focus, so that a stray Enter confirms nothing.
            .child(tag("div", "usher-actions").child(refuse.attribute("autofocus", "")).child(accept));
        let prompt = Showing(prompt.0.unchecked_into());
        let parent = target.and_then(|target| target.closest(ENCLOSURES).ok()?).or(document().body().map(Into::into));
        let is_showing = matches!(document().query_selector(PROMPT), Ok(None))
            && parent.is_some_and(|parent| parent.append_child(&prompt.0).is_ok())
            && prompt.0.show_popover().is_ok();
        is_showing && answers.next().await == Some(true)
    }
}

/// The question, and its details.
fn wording(usher: Usher, Confirmation { target, command, reason, .. }: &Confirmation) -> (Sentence, String) {
    let title = match command {
        Command::Fill(value) | Command::Type(value) => Text::ConfirmFill.with([target.label(), value]),
        Command::Key(key) => Text::ConfirmKey.with([target.label(), key]),
        _ => Text::ConfirmPress.with([target.label()]),
    };
    let why = match reason {
        ConfirmReason::Repeat => Text::ConfirmRepeat,
        ConfirmReason::Consequential => Text::ConfirmGrave,
        _ => Text::ConfirmWrite,
    };
    let place = target.within.last().map(|place| usher.say(Text::ConfirmPlace.with([place])) + " ");
    (title, place.unwrap_or_default() + &usher.say(why))
}
