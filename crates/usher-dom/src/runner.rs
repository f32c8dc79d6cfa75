//! Runs in a browser: one at a time for a root, with a memory and a checkpoint that outlive the page.

use std::{cell::RefCell, rc::Rc};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use usher_core::{Agent, Frame, Memory, Progress, RunError, RunEvent, RunOptions, RunOutcome, Start};
use web_sys::{Element, Storage};

use crate::Inspector;

/// A later format gets another prefix, and migrates what it finds under this one.
const KEY_PREFIX: &str = "usher.v1";
/// A run that was interrupted longer ago than this is not taken up again.
const MAX_CHECKPOINT_AGE_MS: f64 = 30_000.0;

thread_local! {
    static BUSY_ROOTS: RefCell<Vec<Element>> = RefCell::default();
}

#[derive(Serialize, Deserialize)]
struct Checkpoint {
    at: f64,
    #[serde(default)]
    user: Option<String>,
    progress: Progress,
}

/// One user's runs on one root.
#[derive(Clone)]
pub struct Runner {
    inspector: Inspector,
    user: Option<String>,
}

impl Runner {
    /// `user` is an opaque name for who is signed in. Without one, the memory lasts only as long as the tab.
    pub fn new(inspector: Inspector, user: Option<String>) -> Self {
        Self { inspector, user }
    }

    /// Runs `agent` with this user's memory in place of its own.
    pub async fn run(&self, agent: Agent, start: Start, options: RunOptions) -> Result<RunOutcome, RunError> {
        let _lock = RootLock::take(self.inspector.root()?)?;
        let memory = Rc::new(RefCell::new(self.memory()));
        let (this, learned, listener) = (self.clone(), memory.clone(), agent.listener.clone());
        let listener = Rc::new(move |event: RunEvent<'_>| {
            if let RunEvent::Invoked(_, progress) = event {
                this.memory_slot().write(&*learned.borrow());
                Slot::checkpoint().write(&Checkpoint {
                    at: js_sys::Date::now(),
                    user: this.user.clone(),
                    progress: progress.clone(),
                });
            }
            listener(event);
        });
        let outcome = Agent { memory: memory.clone(), listener, ..agent }.run(start, options).await;
        Slot::checkpoint().clear();
        self.memory_slot().write(&*memory.borrow());
        outcome
    }

    /// Whether this browser holds anybody's memory or interrupted run.
    pub fn has_stored_anything() -> bool {
        let has_ours =
            |storage: Storage| (0..).map_while(|index| storage.key(index).ok()?).any(|key| key.starts_with(KEY_PREFIX));
        [true, false].into_iter().filter_map(|outlives_the_tab| Slot::open("", outlives_the_tab).storage).any(has_ours)
    }

    /// This user's run that a page load has just interrupted. It is given out once.
    pub fn take_interrupted(&self) -> Option<Progress> {
        let checkpoint = Slot::checkpoint().read::<Checkpoint>();
        Slot::checkpoint().clear();
        checkpoint
            .filter(|checkpoint| {
                checkpoint.user == self.user && js_sys::Date::now() - checkpoint.at < MAX_CHECKPOINT_AGE_MS
            })
            .map(|checkpoint| checkpoint.progress)
    }

    /// This user's map and picks.
    pub fn memory(&self) -> Memory {
        self.memory_slot().read().unwrap_or_default()
    }

    /// Adds a route's controls to the map.
    pub fn learn_route(&self, frame: &Frame) {
        self.update(|memory| memory.learn_route(frame));
    }

    /// Forgets what this user picked.
    pub fn forget_picks(&self) {
        self.update(Memory::forget_picks);
    }

    fn update(&self, change: impl FnOnce(&mut Memory)) {
        let mut memory = self.memory();
        change(&mut memory);
        self.memory_slot().write(&memory);
    }

    fn memory_slot(&self) -> Slot {
        Slot::open(&[".memory.", self.user.as_deref().unwrap_or_default()].concat(), self.user.is_some())
    }
}

/// Storage may be blocked or full. A run works without it, and remembers nothing.
struct Slot {
    storage: Option<Storage>,
    key: String,
}

impl Slot {
    fn open(name: &str, outlives_the_tab: bool) -> Self {
        let open = |window: web_sys::Window| {
            if outlives_the_tab { window.local_storage() } else { window.session_storage() }.ok()?
        };
        Self { storage: web_sys::window().and_then(open), key: [KEY_PREFIX, name].concat() }
    }

    fn checkpoint() -> Self {
        Self::open(".run", false)
    }

    fn text(&self) -> Option<String> {
        self.storage.as_ref()?.get_item(&self.key).ok()?
    }

    fn read<T: DeserializeOwned>(&self) -> Option<T> {
        crate::from_script(js_sys::JSON::parse(&self.text()?).ok()?).ok()
    }

    fn write(&self, value: &impl Serialize) {
        let json = serde_wasm_bindgen::to_value(value)
            .ok()
            .and_then(|value| js_sys::JSON::stringify(&value).ok()?.as_string());
        let _ = self.storage.as_ref().zip(json).map(|(storage, json)| storage.set_item(&self.key, &json));
    }

    fn clear(&self) {
        let _ = self.storage.as_ref().map(|storage| storage.remove_item(&self.key));
    }
}

struct RootLock(Element);

impl RootLock {
    fn take(root: Element) -> Result<Self, RunError> {
        BUSY_ROOTS.with_borrow_mut(|busy| {
            if busy.iter().any(|other| other.contains(Some(&root)) || root.contains(Some(other))) {
                return Err(RunError::Busy);
            }
            busy.push(root.clone());
            Ok(Self(root))
        })
    }
}

impl Drop for RootLock {
    fn drop(&mut self) {
        BUSY_ROOTS.with_borrow_mut(|busy| busy.retain(|root| *root != self.0));
    }
}
