//! The prompt that an action waits for. Only a person can answer it.

use futures::{StreamExt, channel::mpsc::unbounded};
use leptos::{
    attr::Attribute,
    ev::{Custom, KeyboardEvent, MouseEvent, on},
    mount::mount_to,
    prelude::*,
    wasm_bindgen::JsCast,
};
use usher_core::{Command, ConfirmReason, Confirmation};
use web_sys::HtmlElement;

use crate::{Text, Usher};

/// What may block, trap the focus or close when the user reaches for a prompt outside it.
const ENCLOSURES: &str = "dialog,[popover],[role=dialog],[role=alertdialog],[role=menu]";

/// Hides the prompt before it is unmounted, which gives the focus back.
struct Showing(HtmlElement);

impl Drop for Showing {
    fn drop(&mut self) {
        let _ = self.0.hide_popover();
    }
}

/// Whether a person made this click, and meant it for what is under the pointer now.
///
/// A script's click is not trusted, so no agent in the page can say yes. A double click's second half was aimed earlier.
pub(crate) fn is_deliberate(click: &MouseEvent) -> bool {
    click.is_trusted() && click.detail() <= 1
}

impl Usher {
    /// One question at a time: another is refused. The prompt closes however the wait ends, cancellation included.
    pub(crate) async fn confirm(self, question: Confirmation) -> bool {
        let enclosure = self.element(&question.target.handle).and_then(|target| target.closest(ENCLOSURES).ok()?);
        let parent = enclosure.map(JsCast::unchecked_into).or_else(|| document().body());
        let Some(parent) = parent.filter(|_| matches!(document().query_selector(".usher-confirm"), Ok(None))) else {
            return false;
        };
        let (sender, mut answers) = unbounded();
        let _mounted = mount_to(parent.clone(), move || {
            view! { <Prompt usher=self question on_answer=move |is_yes| _ = sender.unbounded_send(is_yes)/> }
        });
        let Some(prompt) = parent.last_element_child().map(|prompt| Showing(prompt.unchecked_into())) else {
            return false;
        };
        prompt.0.show_popover().is_ok() && answers.next().await == Some(true)
    }
}

/// Listens on the element itself. With Leptos's event delegation, `on:click` would hear only after the host's listeners.
fn on_click(handler: impl Fn(MouseEvent) + 'static) -> impl Attribute {
    on(Custom::new("click"), handler)
}

#[component]
fn Prompt(usher: Usher, question: Confirmation, #[prop(into)] on_answer: Callback<bool>) -> impl IntoView {
    let on_key = move |event: KeyboardEvent| {
        event.stop_propagation();
        if event.key() == "Escape" {
            event.prevent_default();
            on_answer.run(false);
        }
    };
    let accept = move |click: MouseEvent| {
        if is_deliberate(&click) {
            on_answer.run(true);
        }
    };
    let (title, detail) = wording(usher, &question);
    // Its events stop here, so that the dialog or menu around it does not take them for its own.
    view! {
        <div
            class="usher-confirm"
            popover="manual"
            role="alertdialog"
            aria-labelledby="usher-confirm-title"
            aria-describedby="usher-confirm-detail"
            data-usher-ignore
            {..on(Custom::new("keydown"), on_key)}
            {..on_click(|click| click.stop_propagation())}
        >
            <p class="usher-confirm-title" id="usher-confirm-title">{title}</p>
            <p class="usher-confirm-detail" id="usher-confirm-detail">{detail}</p>
            <div class="usher-actions">
                // The safe answer has the focus, so that a stray Enter confirms nothing.
                <button type="button" class="usher-button" autofocus {..on_click(move |_| on_answer.run(false))}>
                    {usher.text(Text::Cancel)}
                </button>
                <button type="button" class="usher-button usher-primary" {..on_click(accept)}>
                    {usher.text(Text::Confirm)}
                </button>
            </div>
        </div>
    }
}

/// The question, and its details.
fn wording(usher: Usher, Confirmation { target, command, reason, .. }: &Confirmation) -> (String, String) {
    if target.is_command() {
        return (usher.say(Text::ConfirmRun.about(target.label())), target.description.clone());
    }
    let title = match command {
        Command::Fill(value) | Command::Type(value) => Text::ConfirmFill.with([target.label(), value]),
        Command::Key(key) => Text::ConfirmKey.with([target.label(), key]),
        _ => Text::ConfirmPress.with([target.label()]),
    };
    let why = match reason {
        ConfirmReason::Repeat => Text::ConfirmRepeat,
        ConfirmReason::Consequential => Text::ConfirmGrave,
        ConfirmReason::Draft => Text::ConfirmDraft,
        ConfirmReason::Written => Text::ConfirmWritten,
        ConfirmReason::Unknown => Text::ConfirmUnknown,
        _ => Text::ConfirmWrite,
    };
    let place = target.within.last().map(|place| usher.say(Text::ConfirmPlace.with([place])) + " ");
    (usher.say(title), place.unwrap_or_default() + &usher.say(why))
}
