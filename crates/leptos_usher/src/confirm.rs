//! The prompt that a consequential action waits for. Only a person can answer it.

use std::sync::{Arc, Mutex};

use futures::channel::oneshot;
use leptos::{ev::MouseEvent, html, prelude::*};
use usher_core::{Command, ConfirmReason, Confirmation};
use usher_dom::embed_view;
use web_sys::Element;

use crate::{Text, Usher, text::Sentence};

/// What may block, trap the focus or close when the user reaches for a prompt outside it.
const ENCLOSURES: &str = "dialog,[popover],[role=dialog],[role=alertdialog],[role=menu]";

/// The open question, if there is one.
#[derive(Clone, Copy, Default)]
pub(crate) struct Question {
    open: RwSignal<Option<Open>>,
    prompt: NodeRef<html::Div>,
    refuse: NodeRef<html::Button>,
}

#[derive(Clone)]
struct Open {
    title: Sentence,
    detail: Vec<Sentence>,
    answer: Arc<Mutex<Option<oneshot::Sender<bool>>>>,
}

/// Closes the prompt however the wait ends, cancellation included.
struct Showing(Question, Option<usher_dom::Embedding>);

impl Drop for Showing {
    fn drop(&mut self) {
        // Both fail only if the provider has gone, and the prompt with it.
        let _ = self.0.prompt.try_get_untracked().flatten().map(|prompt| prompt.hide_popover());
        let _ = self.1.as_ref().map(usher_dom::Embedding::restore);
        self.0.open.try_set(None);
    }
}

impl Question {
    pub async fn ask(self, title: Sentence, detail: Vec<Sentence>, target: Option<Element>) -> bool {
        let Some(prompt) =
            self.prompt.try_get_untracked().flatten().filter(|_| self.open.with_untracked(Option::is_none))
        else {
            return false;
        };
        let (sender, answer) = oneshot::channel();
        self.open.set(Some(Open { title, detail, answer: Arc::new(Mutex::new(Some(sender))) }));
        let enclosure = target.and_then(|target| target.closest(ENCLOSURES).ok()?);
        let _showing = Showing(self, enclosure.and_then(|enclosure| embed_view(&prompt, &enclosure).ok()));
        leptos::task::tick().await;
        if prompt.show_popover().is_err() {
            return false;
        }
        // The safe answer has the focus, so that a stray Enter confirms nothing.
        let _ = self.refuse.get_untracked().map(|button| button.focus());
        answer.await.unwrap_or(false)
    }

    fn answer(self, is_yes: bool) {
        let sender = self.open.get_untracked().and_then(|open| open.answer.lock().ok()?.take());
        let _ = sender.map(|sender| sender.send(is_yes));
    }
}

/// The question, and its details.
pub(crate) fn wording(Confirmation { target, command, reason, .. }: &Confirmation) -> (Sentence, Vec<Sentence>) {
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
    (
        title,
        target.within.last().map(|place| Text::ConfirmPlace.with([place])).into_iter().chain([why.into()]).collect(),
    )
}

#[component]
pub(crate) fn ConfirmPrompt(usher: Usher) -> impl IntoView {
    let question = usher.question;
    let title = move || question.open.get().map(|open| usher.say(open.title));
    let detail = move || {
        question
            .open
            .get()
            .map(|open| open.detail.into_iter().map(|part| usher.say(part)).collect::<Vec<_>>().join(" "))
    };
    // A script's click is not trusted, so neither this agent nor any other in the page can say yes.
    let answer = move |is_yes: bool| {
        move |event: MouseEvent| {
            if event.is_trusted() || !is_yes {
                question.answer(is_yes);
            }
        }
    };
    let refuse_on_escape = move |event: leptos::ev::KeyboardEvent| {
        event.stop_propagation();
        if event.key() == "Escape" {
            event.prevent_default();
            question.answer(false);
        }
    };
    view! {
        <div>
            <div
                class="usher-confirm"
                popover="manual"
                role="alertdialog"
                aria-labelledby="usher-confirm-title"
                aria-describedby="usher-confirm-detail"
                data-usher-ignore
                node_ref=question.prompt
                on:keydown=refuse_on_escape
                on:click=|event| event.stop_propagation()
            >
                <p class="usher-confirm-title" id="usher-confirm-title">{title}</p>
                <p class="usher-confirm-detail" id="usher-confirm-detail">{detail}</p>
                <div class="usher-actions">
                    <button type="button" class="usher-button" node_ref=question.refuse on:click=answer(false)>{usher.text(Text::Cancel)}</button>
                    <button type="button" class="usher-button usher-primary" on:click=answer(true)>{usher.text(Text::Confirm)}</button>
                </div>
            </div>
        </div>
    }
}
