//! Stop and the offers, floating where the user can reach them when a modal or a small screen hides the chat.

use leptos::{mount::mount_to, prelude::*, wasm_bindgen::JsCast};
use web_sys::{Element, HtmlElement};

use super::offers::Offers;
use crate::{Text, Usher};

const MODALS: &str = "dialog:modal,[aria-modal=true]";

/// The open modal, outside of which nothing takes a click.
pub(super) fn open_modal() -> Option<Element> {
    let modals = document().query_selector_all(MODALS).ok()?;
    let mut modals = (0..modals.length()).rev().filter_map(|at| modals.item(at)?.dyn_into::<Element>().ok());
    modals.find(|modal| modal.get_bounding_client_rect().width() > 0.0)
}

fn can_be_reached(chat: &Element) -> bool {
    let Ok(Some(composer)) = chat.query_selector(".usher-composer") else { return true };
    let area = composer.get_bounding_client_rect();
    let hit = document().element_from_point((area.right() - 24.0) as f32, (area.y() + area.height() / 2.0) as f32);
    hit.is_some_and(|hit| {
        chat.contains(Some(&hit)) || matches!(hit.closest("[data-usher-floating],.usher-confirm"), Ok(Some(_)))
    }) && open_modal().is_none_or(|modal| modal.contains(Some(chat)))
}

/// Looks again after each step, since a step may open or close a modal.
pub(super) fn float_when_hidden(usher: Usher, chat: Element) {
    Effect::new(move |_| {
        let latest = usher.turns.read().last().cloned();
        let has_offers = latest.as_ref().is_some_and(|turn| {
            turn.steps.track();
            turn.ending.read().is_some() && usher.outcome(turn.number).is_some_and(|outcome| !outcome.offers.is_empty())
        });
        let is_wanted = (usher.is_running().get() || has_offers) && !can_be_reached(&chat);
        usher.is_floating.set(is_wanted);
        let (turn, parent) =
            (latest.filter(|_| is_wanted)?, open_modal().map(JsCast::unchecked_into).or_else(|| document().body())?);
        let mounted = untrack(|| mount_to(parent.clone(), move || remote(usher, turn)));
        parent.last_element_child()?.unchecked_into::<HtmlElement>().show_popover().ok()?;
        // The effect holds what it has mounted.
        Some(mounted)
    });
}

fn remote(usher: Usher, turn: crate::usher::Turn) -> impl IntoView {
    let is_dismissed = RwSignal::new(false);
    let body = match turn.ending.get_untracked() {
        Some(ending) => view! {
            <p>{usher.verdict(&turn, &ending)}</p>
            <Offers turn=turn.number/>
            <button type="button" class="usher-button" on:click=move |_| { is_dismissed.set(true); usher.is_floating.set(false) }>{usher.text(Text::Close)}</button>
        }
        .into_any(),
        None => view! {
            <p>{usher.text(Text::Working)}</p>
            <button type="button" class="usher-button" on:click=move |_| usher.stop()>{usher.text(Text::Stop)}</button>
        }
        .into_any(),
    };
    view! {
        <div class="usher-remote" popover="manual" role="group" aria-label=usher.text(Text::Assistant) hidden=is_dismissed data-usher-ignore data-usher-floating>
            {body}
        </div>
    }
}
