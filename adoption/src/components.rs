//! A page made of thaw's components. Each change is sent to the server, where the check reads it.

use leptos::{prelude::*, task::spawn_local};
use thaw::*;

use crate::workspace::save;

fn record(what: String) {
    spawn_local(async move { _ = save(what).await });
}

fn watch<T: std::fmt::Debug + PartialEq + Clone + Send + Sync + 'static>(name: &'static str, start: T) -> RwSignal<T> {
    let signal = RwSignal::new(start);
    Effect::watch(
        move || signal.get(),
        move |value, before, _| {
            if Some(value) != before {
                record(format!("{name} {value:?}"))
            }
        },
        false,
    );
    signal
}

#[component]
pub fn Workspace() -> impl IntoView {
    let (tab, is_open) = (RwSignal::new("general".to_owned()), RwSignal::new(false));
    let (currency, region) = (watch("currency", "Euro".to_owned()), watch("region", None::<String>));
    let (date, digest) = (watch("date", None), watch("digest", false));
    let delete = move |_| {
        is_open.set(false);
        record("deleted".to_owned());
    };
    view! {
        <ConfigProvider>
            <h1>"Project"</h1>
            <TabList selected_value=tab>
                <Tab value="general">"General"</Tab>
                <Tab value="notifications">"Notifications"</Tab>
            </TabList>
            <Show when=move || tab.get() == "general" fallback=move || view! { <Switch checked=digest label="Weekly digest"/> }>
                <Field label="Currency"><Select value=currency><option>"Euro"</option><option>"Yen"</option></Select></Field>
                <Field label="Region">
                    <Combobox selected_options=region>
                        <ComboboxOption value="north" text="North"/>
                        <ComboboxOption value="south" text="South"/>
                    </Combobox>
                </Field>
                <Field label="Due date"><DatePicker value=date/></Field>
                <Menu on_select=|key: &'static str| record(format!("menu {key}"))>
                    <MenuTrigger slot><Button>"More actions"</Button></MenuTrigger>
                    <MenuItem value="duplicate">"Duplicate"</MenuItem>
                    <MenuItem value="export">"Export"</MenuItem>
                </Menu>
                <Button on_click=move |_| is_open.set(true)>"Delete project"</Button>
            </Show>
            <Dialog open=is_open>
                <DialogSurface>
                    <DialogBody>
                        <DialogTitle>"Delete this project?"</DialogTitle>
                        <DialogActions>
                            <Button on_click=move |_| is_open.set(false)>"Cancel"</Button>
                            <Button on_click=delete>"OK"</Button>
                        </DialogActions>
                    </DialogBody>
                </DialogSurface>
            </Dialog>
        </ConfigProvider>
    }
    .into_any()
}
