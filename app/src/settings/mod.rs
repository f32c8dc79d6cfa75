//! The user's settings, and the server functions that store them.

mod catalog;
mod page;

use std::collections::BTreeMap;

use leptos::{prelude::*, task::spawn_local};

pub use self::{catalog::control_ids, page::SettingsPage};
#[cfg(feature = "ssr")]
use crate::store::Session;
use crate::{changes::Changes, draft::Draft};

type Values = BTreeMap<String, String>;

fn defaults() -> Values {
    catalog::all().map(|setting| (setting.key.to_owned(), setting.default.to_owned())).collect()
}

/// Only the server has the stored values. The browser is sent them with the page.
fn stored() -> Result<Values, ServerFnError> {
    #[cfg(feature = "ssr")]
    return Ok(defaults().into_iter().chain(Session::current()?.settings).collect());
    #[cfg(not(feature = "ssr"))]
    Ok(defaults())
}

#[server(endpoint = "load_settings")]
pub async fn load_settings() -> Result<Values, ServerFnError> {
    stored()
}

#[server(endpoint = "save_setting")]
async fn save_setting(key: String, value: String) -> Result<(), ServerFnError> {
    let session = Session::current()?;
    let setting = catalog::all()
        .find(|setting| setting.key == key)
        .ok_or_else(|| ServerFnError::new("there is no such setting"))?;
    if let Some(fault) = setting.fault(&value) {
        return Err(ServerFnError::new(fault));
    }
    let upsert = sqlx::query(
        "INSERT INTO settings (workspace, key, value) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET value = excluded.value",
    );
    upsert.bind(session.workspace).bind(key).bind(value).execute(&session.pool).await?;
    Ok(())
}

#[server(endpoint = "reset_settings")]
async fn reset_settings() -> Result<(), ServerFnError> {
    let session = Session::current()?;
    sqlx::query("DELETE FROM settings WHERE workspace = ?").bind(session.workspace).execute(&session.pool).await?;
    Ok(())
}

/// The settings as the page shows them.
#[derive(Clone, Copy)]
pub struct Preferences {
    values: RwSignal<Values>,
    changes: Changes,
}

impl Preferences {
    pub fn provide(changes: Changes) -> Self {
        let values = RwSignal::new(SharedValue::new(|| stored().unwrap_or_else(|_| defaults())).into_inner());
        let reload = move || async move {
            // What is on the screen stays while the server cannot be reached.
            load_settings()
                .await
                .ok()
                .filter(|_| !changes.is_sending())
                .into_iter()
                .for_each(|latest| values.set(latest));
        };
        Effect::watch(move || changes.track(), move |(), _, _| spawn_local(reload()), false);
        let preferences = Self { values, changes };
        provide_context(preferences);
        preferences
    }

    pub fn get(self, key: &str) -> String {
        self.values.with(|values| values.get(key).cloned().unwrap_or_default())
    }

    pub fn is_on(self, key: &str) -> bool {
        self.get(key) == "true"
    }

    /// Shows the change at once, and takes it back if the server refuses.
    fn save(self, key: &'static str, value: String) {
        let show = move |value: String| self.values.write().insert(key.to_owned(), value).unwrap_or_default();
        let previous = show(value.clone());
        spawn_local(async move {
            if self.changes.report(save_setting(key.to_owned(), value)).await.is_err() {
                show(previous);
            }
        });
    }

    fn reset(self) {
        spawn_local(async move {
            if self.changes.once("reset".to_owned(), reset_settings()).await.is_ok() {
                Draft::forget_all("setting:");
                self.values.set(defaults());
            }
        });
    }
}
