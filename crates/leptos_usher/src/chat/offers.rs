//! A candidate of an unsure run, as a button in the chat and as an outline on the page.

use leptos::{prelude::*, task::spawn_local};
use send_wrapper::SendWrapper;
use usher_core::{Fill, Offer};

use crate::use_usher;

const MARK: &str = "data-usher-offered";

#[component]
pub(super) fn Offers(turn: usize) -> impl IntoView {
    let offers = use_usher().outcome(turn).map(|outcome| outcome.offers).unwrap_or_default();
    view! { <div class="usher-candidates">{offers.into_iter().map(|offer| view! { <OfferButton offer/> }).collect_view()}</div> }
}

#[component]
fn OfferButton(offer: Offer) -> impl IntoView {
    let usher = use_usher();
    let is_pointed = RwSignal::new(false);
    if let Some(control) = usher.element(&offer.target.handle) {
        outline(control, is_pointed);
    }
    let name = match offer.fill.as_ref().and_then(Fill::text) {
        Some(value) => format!("{}: {value}", offer.target.label()),
        None => offer.target.label().to_owned(),
    };
    let id = offer.target.id.clone();
    let place = offer.target.within.last().cloned();
    let pick = move |_| {
        let offer = offer.clone();
        // The transcript shows how it ends.
        spawn_local(async move { _ = usher.pick(offer).await });
    };
    // The button may lose the focus as it goes away, after its signal has gone.
    let point = move |at_it: bool| _ = is_pointed.try_set(at_it);
    view! {
        <button
            type="button"
            class="usher-candidate"
            data-usher-candidate=id
            on:click=pick
            on:mouseenter=move |_| point(true)
            on:mouseleave=move |_| point(false)
            on:focus=move |_| point(true)
            on:blur=move |_| point(false)
        >
            <span>{name}</span>
            {place.map(|place| view! { <small>{place}</small> })}
        </button>
    }
}

/// Marks the host's control for as long as the offer or the answer stands. Setting an attribute of this name cannot fail.
pub(super) fn outline(control: web_sys::Element, is_pointed: RwSignal<bool>) {
    let marked = SendWrapper::new(control.clone());
    on_cleanup(move || _ = marked.remove_attribute(MARK));
    Effect::new(move || {
        let _ = control.set_attribute(MARK, if is_pointed.get() { "pointed" } else { "" });
        if is_pointed.get() {
            usher_dom::scroll_into_view(&control);
        }
    });
}
