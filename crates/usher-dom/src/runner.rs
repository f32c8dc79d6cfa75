//! Runs in a browser: one at a time for a root, with a memory and a checkpoint that outlive the page.

use std::{cell::RefCell, rc::Rc};

use serde::{Deserialize, Serialize};
use usher_core::{
    Agent, Frame, LogEntry, Memory, Progress, RunError, RunEvent, RunOptions, RunOutcome, Start, privacy::path_of,
};
use web_sys::Element;

use crate::{Inspector, storage::Slot};

/// A run that was interrupted longer ago than this is not taken up again.
const MAX_CHECKPOINT_AGE_MS: f64 = 30_000.0;

thread_local! {
    static BUSY_ROOTS: RefCell<Vec<Element>> = RefCell::default();
}

#[derive(Serialize, Deserialize)]
struct Checkpoint {
    at: f64,
    user: Option<String>,
    /// The path that the last action's link leads to.
    destination: Option<String>,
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
            match event {
                RunEvent::Invoked(action, progress) => {
                    this.store(&mut learned.borrow_mut());
                    this.save_checkpoint(action, progress);
                }
                // The action has loaded no page, so a later load is not the run's.
                RunEvent::Settled(_) => Slot::checkpoint().clear(),
                _ => {}
            }
            listener(event);
        });
        let outcome = Agent { memory: memory.clone(), listener, ..agent }.run(start, options).await;
        Slot::checkpoint().clear();
        self.store(&mut memory.borrow_mut());
        outcome
    }

    fn save_checkpoint(&self, action: &LogEntry, progress: &Progress) {
        let Some(progress) = progress.for_storage() else { return };
        let destination =
            action.target.as_ref().and_then(|link| link.href.as_deref()).map(|href| path_of(href).to_owned());
        Slot::checkpoint().write(&Checkpoint {
            at: js_sys::Date::now(),
            user: self.user.clone(),
            destination,
            progress,
        });
    }

    /// Whether this browser holds anybody's memory or interrupted run.
    pub fn has_stored_anything() -> bool {
        !Slot::all().is_empty()
    }

    /// Removes the maps, picks and interrupted runs of everybody but the user who is signed in, if anybody is.
    pub fn forget_all_but(user: Option<&str>) {
        let is_theirs = |slot: &Slot| match slot.read::<Checkpoint>() {
            Some(checkpoint) => checkpoint.user.as_deref() == user,
            None => slot.is(&Slot::memory(user)),
        };
        Slot::all().iter().filter(|slot| user.is_none() || !is_theirs(slot)).for_each(Slot::clear);
    }

    /// This user's run, if its last action has just loaded this page. It is given out once.
    pub fn take_interrupted(&self) -> Option<Progress> {
        let checkpoint = Slot::checkpoint().read();
        Slot::checkpoint().clear();
        let Checkpoint { at, user, destination, progress } = checkpoint?;
        let is_fresh = js_sys::Date::now() - at < MAX_CHECKPOINT_AGE_MS;
        (user == self.user && is_fresh && was_sent_here(destination.as_deref())?).then_some(progress)
    }

    /// This user's map and picks.
    pub fn memory(&self) -> Memory {
        self.memory_slot().read().map(Memory::migrated).unwrap_or_default()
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
        self.store(&mut memory);
    }

    /// A name that repeats what was typed is left out.
    fn store(&self, memory: &mut Memory) {
        self.inspector.typed_values().iter().for_each(|value| memory.forget_mentions(value));
        self.memory_slot().write(memory);
    }

    fn memory_slot(&self) -> Slot {
        Slot::memory(self.user.as_deref())
    }
}

/// Whether the page before sent the browser here. A reload, the back button or a typed address is the user's own doing.
fn was_sent_here(destination: Option<&str>) -> Option<bool> {
    let window = web_sys::window()?;
    let load = window.performance()?.get_entries_by_type("navigation").get(0);
    let is_afresh = js_sys::Reflect::get(&load, &"type".into()).ok()? == "navigate";
    let is_the_destination = destination == Some(&window.location().pathname().ok()?);
    Some(is_afresh && (is_the_destination || !window.document()?.referrer().is_empty()))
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
