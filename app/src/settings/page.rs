//! The Settings page, drawn from the catalog.

use leptos::{
    attr::Attribute,
    ev::{Event, MouseEvent},
    prelude::*,
    task::spawn_local,
};
use leptos_meta::Title;
use leptos_usher::usher_id;

use super::{
    Preferences,
    catalog::{Kind, MAX_VALUE_CHARS, SECTIONS, Setting},
    save_setting,
};
use crate::draft::{Draft, drafted};

#[component]
pub fn SettingsPage() -> impl IntoView {
    let preferences = expect_context::<Preferences>();
    let reset = move |click: MouseEvent| {
        // An agent's click has had a person's yes already, because of `data-usher-confirm`.
        if !click.is_trusted()
            || window().confirm_with_message("Reset all settings, and erase your profile?") == Ok(true)
        {
            preferences.reset();
        }
    };
    let section = |(title, settings): &'static (&str, &[Setting])| {
        view! {
            // Each can be put back as it was, so no agent needs a yes for one.
            <section class="card" aria-label=*title data-usher-safe>
                <h2>{*title}</h2>
                {settings.iter().map(|setting| view! { <Row setting/> }).collect_view()}
            </section>
        }
    };
    view! {
        <Title text="Settings · Claims Desk"/>
        <div class="page">
            <h1>"Settings"</h1>
            <p class="lead">"Changes are saved as you make them."</p>
            {SECTIONS.iter().map(section).collect_view()}
            <p><button class="button danger" data-usher-confirm on:click=reset>"Reset all settings"</button></p>
        </div>
    }
}

#[component]
fn Row(setting: &'static Setting) -> impl IntoView {
    let Setting { key, label, help, kind, .. } = *setting;
    let caption = match kind {
        Kind::Radios(_) => view! { <span class="label">{label}</span> }.into_any(),
        _ => view! { <label class="label" for=key>{label}</label> }.into_any(),
    };
    let field = match kind {
        Kind::Text(_) | Kind::Paragraph | Kind::Number { .. } => view! { <TypedField setting/> }.into_any(),
        _ => view! { <ChosenField setting/> }.into_any(),
    };
    view! {
        <div class="setting">
            <div>{caption} <p class="help" id=format!("{key}-help")>{help}</p></div>
            {field}
        </div>
    }
}

fn identity(key: &'static str) -> impl Attribute {
    (view! { <{..} id=key aria-describedby=format!("{key}-help")/> }, usher_id(format!("setting:{key}")))
}

#[component]
fn TypedField(setting: &'static Setting) -> impl IntoView {
    let (Setting { key, kind, .. }, preferences) = (*setting, expect_context::<Preferences>());
    let value = Memo::new(move |_| preferences.get(key));
    let first = value.get_untracked();
    let draft = Draft::new(&format!("setting:{key}"), first.clone()).following(move || value.get());
    let send = move |text, _seen| save_setting(key.to_owned(), text);
    let field = match kind {
        Kind::Number { min, max } => {
            view! { <input type="number" min=min max=max value=first use:drafted=draft/> }.into_any()
        }
        Kind::Text(kind) => {
            view! { <input type=kind maxlength=MAX_VALUE_CHARS value=first use:drafted=draft/> }.into_any()
        }
        _ => view! { <textarea rows="2" maxlength=MAX_VALUE_CHARS use:drafted=draft>{first}</textarea> }.into_any(),
    };
    let saving = view! {
        <{..}
            aria-invalid=move || draft.is_refused().then_some("true")
            on:input=move |event| draft.edit(&event)
            on:change=move |_| spawn_local(async move { _ = draft.save(send).await })
        />
    };
    (field.add_any_attr((identity(key), saving)), draft.status(send))
}

#[component]
fn ChosenField(setting: &'static Setting) -> impl IntoView {
    let (Setting { key, label, kind, .. }, preferences) = (*setting, expect_context::<Preferences>());
    let value = Memo::new(move |_| preferences.get(key));
    let first = value.get_untracked();
    let is_on = move || value.get() == "true";
    let save = move |event: Event| preferences.save(key, event_target_value(&event));
    let toggle = move || preferences.save(key, (value.get_untracked() != "true").to_string());
    let field = match kind {
        Kind::Switch => {
            view! { <button class="switch" role="switch" aria-checked=value on:click=move |_| toggle()></button> }
                .into_any()
        }
        Kind::Slider { min, max } => {
            let dragged = RwSignal::new(None);
            let release = move |event| {
                save(event);
                dragged.set(None);
            };
            return view! {
                <span class="slider">
                    <input type="range" min=min max=max value=first prop:value={value} {..identity(key)} on:input=move |event| dragged.set(Some(event_target_value(&event))) on:change=release/>
                    <output for=key aria-live="off">{move || dragged.get().unwrap_or_else(|| value.get())}</output>
                </span>
            }
            .into_any();
        }
        Kind::Select(options) => {
            let option = |option: &&'static str| view! { <option selected=first == *option>{*option}</option> };
            view! { <select prop:value=value on:change=save>{options.iter().map(option).collect_view()}</select> }
                .into_any()
        }
        Kind::Radios(options) => {
            let radio = move |option: &&'static str| {
                let option = *option;
                let is_chosen = move || value.get() == option;
                view! {
                    <label>
                        <input type="radio" value=option checked=is_chosen prop:checked=is_chosen name={key} {..usher_id(format!("setting:{key}:{option}"))} on:change=save/>
                        {option}
                    </label>
                }
            };
            return view! { <div class="segments" role="radiogroup" aria-label=label>{options.iter().map(radio).collect_view()}</div> }.into_any();
        }
        _ => view! { <input type="checkbox" checked=is_on prop:checked=is_on on:change=move |_| toggle()/> }.into_any(),
    };
    field.add_any_attr(identity(key)).into_any()
}
