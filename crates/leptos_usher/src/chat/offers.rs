//! The candidates of an unsure run, as buttons in the chat and as outlines on the page.

use leptos::{prelude::*, task::spawn_local};
use send_wrapper::SendWrapper;
use usher_core::{Fill, Offer};

use crate::{
    Usher,
    tag::{Tag, button, set, tag},
};

const MARK: &str = "data-usher-offered";

/// They last until the next request.
pub(super) fn offers_view(usher: Usher, turn: usize, offers: Vec<Offer>) -> Tag {
    tag("div", "usher-candidates").redraw(move |list| {
        let is_latest = usher.turns.with(|turns| turns.last().is_some_and(|last| last.number == turn));
        offers.iter().filter(|_| is_latest).fold(list, |list, offer| list.child(offer_view(usher, offer.clone())))
    })
}

fn offer_view(usher: Usher, offer: Offer) -> Tag {
    let name = match &offer.fill {
        Some(Fill::Span(value) | Fill::Option(value)) => format!("{}: {value}", offer.target.label()),
        _ => offer.target.label().to_owned(),
    };
    let mut view = button("usher-candidate").attribute("data-usher-candidate", &offer.target.id);
    view = view.child(tag("span", "").text(&name));
    if let Some(place) = offer.target.within.last() {
        view = view.child(tag("small", "").text(place));
    }
    if let Some(control) = usher.element(&offer.target.handle) {
        view = outlining(view, control);
    }
    view.on("click", move |_| {
        let offer = offer.clone();
        // The transcript shows how it ends.
        spawn_local(async move { _ = usher.pick(offer).await });
    })
}

fn outlining(mut view: Tag, control: web_sys::Element) -> Tag {
    set(&control, MARK, Some(""));
    for (event, is_pointed) in [("mouseenter", true), ("focus", true), ("mouseleave", false), ("blur", false)] {
        let control = control.clone();
        view = view.on(event, move |_| {
            // The button may lose the focus as it goes away, after the mark has gone.
            if control.has_attribute(MARK) {
                set(&control, MARK, Some(if is_pointed { "pointed" } else { "" }));
            }
            if is_pointed {
                usher_dom::scroll_into_view(&control);
            }
        });
    }
    let control = SendWrapper::new(control);
    on_cleanup(move || set(&control, MARK, None));
    view
}
