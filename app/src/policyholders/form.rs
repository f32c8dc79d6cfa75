//! One policyholder's form.

use leptos::prelude::*;
use leptos_meta::Title;
use leptos_router::hooks::use_params_map;

use super::{PLANS, Policyholder, SavePolicyholder, load_policyholder};
use crate::{
    changes::cause_of,
    draft::{Draft, drafted},
};

#[component]
pub fn PolicyholderForm() -> impl IntoView {
    let params = use_params_map();
    let holder = Resource::new(
        move || params.read().get("id").unwrap_or_default(),
        async |id| match id.parse() {
            Ok(id) => load_policyholder(id).await,
            Err(_) => Ok((id == "new").then(|| Policyholder { deductible: 500, ..Policyholder::default() })),
        },
    );
    let content = move || {
        holder.get().map(|loaded| match loaded {
            Ok(Some(holder)) => view! { <Fields holder/> }.into_any(),
            Ok(None) => view! { <h1>"There is no such policyholder"</h1> }.into_any(),
            Err(_) => view! {
                <h1>"The policyholder could not be loaded"</h1>
                <p><button class="button" on:click=move |_| holder.refetch()>"Try again"</button></p>
            }
            .into_any(),
        })
    };
    view! {
        <Title text="Policyholder · Claims Desk"/>
        <div class="page"><Suspense>{content}</Suspense></div>
    }
    .into_any()
}

#[component]
fn Fields(holder: Policyholder) -> impl IntoView {
    let Policyholder { id, name, email, phone, city, plan, deductible, paperless, version } = holder;
    let (save, heading) =
        (ServerAction::<SavePolicyholder>::new(), if id == 0 { "New policyholder" } else { &name }.to_owned());
    let field = move |label: &'static str, key: &'static str, kind: &'static str, value: String| {
        let draft = Draft::new(&format!("policyholder:{id}:{key}"), value.clone());
        view! {
            <label>
                <span class="label">{label}</span>
                <input type=kind name=format!("entry[{key}]") value=value use:drafted=draft on:input=move |event| draft.edit(&event)/>
            </label>
        }
    };
    let error = move || save.value().get()?.err().map(|error| view! { <p class="error">{cause_of(&error)}</p> });
    view! {
        <h1>{heading}</h1>
        <ActionForm action=save attr:class="card body form">
            <input type="hidden" name="entry[id]" value=id/>
            <input type="hidden" name="entry[version]" value=version/>
            {field("Name", "name", "text", name)}
            {field("Email", "email", "text", email)}
            {field("Phone", "phone", "tel", phone)}
            {field("City", "city", "text", city)}
            <label>
                <span class="label">"Plan"</span>
                <select name="entry[plan]">{PLANS.map(|option| view! { <option selected=option == plan>{option}</option> })}</select>
            </label>
            {field("Deductible", "deductible", "number", deductible.to_string())}
            <label class="check"><input type="checkbox" name="entry[paperless]" value="true" checked=paperless/>"Paperless billing"</label>
            {error}
            <div class="buttons">
                <button type="submit" class="button primary" disabled=move || save.pending().get() || matches!(*save.value().read(), Some(Ok(())))>"Save"</button>
                <a class="button" href="/policyholders" on:click=move |_| Draft::forget_all(&format!("policyholder:{id}:"))>"Cancel"</a>
            </div>
        </ActionForm>
    }
}
