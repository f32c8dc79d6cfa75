//! The paged table.

use leptos::{ev::MouseEvent, prelude::*, task::spawn_local};
use leptos_meta::Title;
use leptos_router::hooks::{use_navigate, use_query_map};

use super::{PER_PAGE, Policyholder, delete_policyholder, list_policyholders};
use crate::{changes::Changes, draft::Draft, loaded::Loaded, workspace::Icon};

#[component]
pub fn PolicyholdersPage() -> impl IntoView {
    let (search, page, changes) = (RwSignal::new(String::new()), RwSignal::new(1), expect_context::<Changes>());
    let listing = Loaded::new(move || (search.get(), page.get()), |(search, page)| list_policyholders(search, page));
    let total = move || listing.get().unwrap_or_default().total;
    let pages = move || total().div_ceil(PER_PAGE).max(1);
    // The last row of the last page may have been deleted.
    Effect::new(move || {
        page.maybe_update(|page| listing.get().is_some() && std::mem::replace(page, pages().min(*page)) != *page)
    });
    let saved = use_query_map().read_untracked().get("saved");
    let has_saved = saved.is_some();
    Effect::new(move || {
        if let Some(id) = &saved {
            Draft::forget_all(&format!("policyholder:{id}:"));
            changes.announce();
        }
    });
    let find = move |event| {
        search.set(event_target_value(&event));
        page.set(1);
    };
    view! {
        <Title text="Policyholders · Claims Desk"/>
        <div class="page">
            <h1>"Policyholders"</h1>
            {has_saved.then(|| view! { <p class="lead" role="status">"The policyholder was saved."</p> })}
            <div class="buttons">
                <input class="search" placeholder="Search…" title="Search" on:input=find/>
                <a class="button primary" href="/policyholders/new">"New policyholder"</a>
            </div>
            <Transition>
                <table class="card table">
                    <thead><tr><th>"Name"</th><th>"City"</th><th>"Plan"</th><th>"Deductible"</th><td></td></tr></thead>
                    <tbody>
                        <For each=move || listing.get().unwrap_or_default().rows key=|row| (row.id, row.version) let:holder>
                            <Row holder/>
                        </For>
                    </tbody>
                </table>
                <div class="buttons pager">
                    <span class="help">{total}" found · Page "{page}" of "{pages}</span>
                    <button class="button" disabled=move || page.get() == 1 on:click=move |_| *page.write() -= 1>"Previous"</button>
                    <button class="button" disabled={move || page.get() >= pages()} on:click=move |_| *page.write() += 1>"Next"</button>
                </div>
                {listing.warning()}
            </Transition>
        </div>
    }
    .into_any()
}

#[component]
fn Row(holder: Policyholder) -> impl IntoView {
    let Policyholder { id, name, city, plan, deductible, .. } = holder;
    let (changes, navigate, question) = (expect_context::<Changes>(), use_navigate(), format!("Delete {name}?"));
    let open = move |click: MouseEvent| {
        click.stop_propagation();
        navigate(&format!("/policyholders/{id}"), Default::default());
    };
    let edit = open.clone();
    let delete = move |click: MouseEvent| {
        click.stop_propagation();
        if window().confirm_with_message(&question) == Ok(true) {
            spawn_local(async move { _ = changes.once(format!("policyholder {id}"), delete_policyholder(id)).await });
        }
    };
    view! {
        <tr on:click=open>
            <td>{name}</td>
            <td>{city}</td>
            <td>{plan}</td>
            <td>"$"{deductible}</td>
            <td>
                <button class="icon-button" title="Edit" on:click=edit><Icon path="M4 20l1-4L16 5l3 3L8 19zM14 7l3 3"/></button>
                <button class="icon-button" title="Delete" on:click=delete><Icon path="M5 7h14M10 4h4M7 7l1 13h8l1-13"/></button>
            </td>
        </tr>
    }
}
