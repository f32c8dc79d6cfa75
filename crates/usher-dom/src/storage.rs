//! What the browser keeps between pages. Storage may be blocked or full: a run works without it, and remembers nothing.

use serde::{Serialize, de::DeserializeOwned};
use web_sys::Storage;

/// A format that this code could misread gets another prefix.
const KEY_PREFIX: &str = "usher.v1";
const MEMORY: &str = ".memory.";
const TAB: &str = ".tab.";

pub(crate) struct Slot {
    storage: Option<Storage>,
    key: String,
}

fn storage(outlives_the_tab: bool) -> Option<Storage> {
    let window = web_sys::window()?;
    if outlives_the_tab { window.local_storage() } else { window.session_storage() }.ok()?
}

impl Slot {
    /// A user's map and picks. With no user, they last only as long as the tab.
    pub fn memory(user: Option<&str>) -> Self {
        Self { storage: storage(user.is_some()), key: format!("{KEY_PREFIX}{MEMORY}{}", user.unwrap_or_default()) }
    }

    /// The run that a page load interrupts.
    pub fn checkpoint() -> Self {
        Self { storage: storage(false), key: format!("{KEY_PREFIX}.run") }
    }

    /// Something of a user's that lasts only as long as the tab.
    pub fn of_tab(name: &str, user: Option<&str>) -> Self {
        Self { storage: storage(false), key: format!("{KEY_PREFIX}{TAB}{name}.{}", user.unwrap_or_default()) }
    }

    /// Everybody's memory and conversation, and the checkpoint if there is one.
    pub fn all() -> Vec<Self> {
        let memories = |storage: Storage| {
            let keys: Vec<String> = (0..).map_while(|index| storage.key(index).ok()?).collect();
            let ours = keys
                .into_iter()
                .filter(|key| [MEMORY, TAB].iter().any(|kind| key.starts_with(&format!("{KEY_PREFIX}{kind}"))));
            ours.map(move |key| Self { storage: Some(storage.clone()), key })
        };
        let checkpoint = Some(Self::checkpoint()).filter(|slot| slot.text().is_some());
        [true, false].into_iter().filter_map(storage).flat_map(memories).chain(checkpoint).collect()
    }

    /// Whether it is this user's memory, or one of their tab's.
    pub fn is_of(&self, user: &str) -> bool {
        let of_tab = self.key.strip_prefix(&format!("{KEY_PREFIX}{TAB}")).and_then(|rest| rest.split_once('.'));
        self.key == Self::memory(Some(user)).key || of_tab.is_some_and(|(_, owner)| owner == user)
    }

    fn text(&self) -> Option<String> {
        self.storage.as_ref()?.get_item(&self.key).ok()?
    }

    pub fn read<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_str(&self.text()?).ok()
    }

    pub fn write(&self, value: &impl Serialize) {
        if let (Some(storage), Ok(json)) = (&self.storage, serde_json::to_string(value)) {
            let _ = storage.set_item(&self.key, &json);
        }
    }

    pub fn clear(&self) {
        if let Some(storage) = &self.storage {
            let _ = storage.remove_item(&self.key);
        }
    }
}
