//! The candidates of an unsure run, as buttons in the chat and as outlines on the page.

use leptos::{prelude::*, task::spawn_local};
use usher_core::{Fill, Offer};

use crate::use_usher;

const MARK: &str = "data-usher-offered";

#[component]
pub(super) fn Offers(number: usize, offers: Vec<Offer>) -> impl IntoView {
    let usher = use_usher();
    let is_latest =
        Memo::new(move |_| usher.turns.with(|turns| turns.last().is_some_and(|last| last.number == number)));
    let button = move |offer: Offer| {
        let handle = StoredValue::new(offer.target.handle.clone());
        let mark = move |state: Option<&str>| {
            let Some(element) = handle.try_with_value(|handle| usher.element(handle)).flatten() else { return };
            // Neither call fails with a valid attribute name.
            let _ = state.map_or_else(|| element.remove_attribute(MARK), |state| element.set_attribute(MARK, state));
        };
        let point = move || {
            mark(Some("pointed"));
            handle.with_value(|handle| usher.element(handle)).inspect(usher_dom::scroll_into_view);
        };
        Effect::new(move || {
            let element = handle.with_value(|handle| usher.element(handle)).map(send_wrapper::SendWrapper::new);
            mark(Some(""));
            on_cleanup(move || _ = element.map(|element| element.remove_attribute(MARK)));
        });
        let name = match &offer.fill {
            Some(Fill::Span(value) | Fill::Option(value)) => format!("{}: {value}", offer.target.label()),
            _ => offer.target.label().to_owned(),
        };
        let (id, place) = (offer.target.id.clone(), offer.target.within.last().cloned());
        let pick = move |_| {
            let offer = offer.clone();
            // The transcript shows how it ends.
            spawn_local(async move { _ = usher.pick(offer).await });
        };
        view! {
            <button
                type="button"
                class="usher-candidate"
                data-usher-candidate=id
                on:click=pick
                on:mouseenter=move |_| point()
                on:focus=move |_| point()
                on:mouseleave=move |_| mark(Some(""))
                on:blur=move |_| mark(is_latest.try_get_untracked().unwrap_or_default().then_some(""))
            >
                <span>{name}</span>
                {place.map(|place| view! { <small>{place}</small> })}
            </button>
        }
    };
    move || {
        (is_latest.get() && !offers.is_empty())
            .then(|| view! { <div class="usher-candidates">{offers.iter().cloned().map(button).collect_view()}</div> })
    }
}
