//! Runs in a browser: one at a time for a root, with a memory and a checkpoint that outlive the page.

use std::{cell::RefCell, rc::Rc};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use usher_core::{
    Agent, Conversation, Frame, Lesson, Memory, Progress, Reason, RunError, RunEvent, RunOptions, RunOutcome, Start,
    privacy::path_of,
};
use web_sys::Element;

use crate::{Inspector, aftermath::Aftermath, settle, storage::Slot};

/// A run that was interrupted longer ago than this is not taken up again.
const MAX_CHECKPOINT_AGE_MS: f64 = 30_000.0;
const CONVERSATION: &str = "conversation";

thread_local! {
    static BUSY_ROOTS: RefCell<Vec<Element>> = RefCell::default();
}

#[derive(Serialize, Deserialize)]
struct Checkpoint {
    at: f64,
    user: Option<String>,
    /// The path that the last action's link leads to.
    destination: Option<String>,
    /// The entry of the browser's history that the run was going back to.
    #[serde(default)]
    landmark: Option<String>,
    /// Digests of the errors that the page showed before the last action.
    #[serde(default)]
    alarms: Vec<u32>,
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

    /// Runs `agent` with this user's memory and conversation in place of its own.
    pub async fn run(&self, agent: Agent, mut start: Start, options: RunOptions) -> Result<RunOutcome, RunError> {
        let _lock = RootLock::take(self.inspector.root()?)?;
        loop {
            let outcome = self.run_on_this_page(agent.clone(), start, options.clone()).await;
            // A page that comes back from the browser's cache takes the run over from the page that it had gone on to.
            let was_left = outcome.as_ref().is_ok_and(|outcome| outcome.reason == Reason::Cancelled)
                && !options.cancel_token().is_cancelled();
            match was_left.then(|| self.take_interrupted()).flatten() {
                Some(progress) => start = Start::Resume(Box::new(progress)),
                None => {
                    Slot::checkpoint().clear();
                    return outcome;
                }
            }
        }
    }

    async fn run_on_this_page(&self, agent: Agent, start: Start, options: RunOptions) -> Result<RunOutcome, RunError> {
        let (memory, conversation) = (Rc::new(RefCell::new(self.memory())), Rc::new(RefCell::new(self.conversation())));
        let (this, kept, listener) = (self.clone(), (memory.clone(), conversation.clone()), agent.listener.clone());
        let store = Rc::new(move || {
            this.store(&mut kept.0.borrow_mut());
            this.keep(CONVERSATION, &*kept.1.borrow());
        });
        let (this, store_now, cancel) = (self.clone(), store.clone(), options.cancel_token().clone());
        let listener = Rc::new(move |event: RunEvent<'_>| {
            match event {
                RunEvent::Invoked(action, progress) => {
                    store_now();
                    let link = action.target.as_ref().and_then(|link| link.href.as_deref());
                    this.save_checkpoint(progress, link.map(path_of), None);
                }
                RunEvent::Returning(landmark, progress) => this.save_checkpoint(progress, None, Some(landmark)),
                // The action has loaded no page, so a later load is not the run's.
                RunEvent::Settled(_) | RunEvent::Returned => Slot::checkpoint().clear(),
                _ => {}
            }
            listener(event);
        });
        let outcome = Agent { memory, conversation, listener, ..agent }.run(start, options).await;
        // What a page knew before it was left is out of date.
        if !outcome.as_ref().is_ok_and(|outcome| outcome.reason == Reason::Cancelled) || cancel.is_cancelled() {
            store();
        }
        outcome
    }

    fn save_checkpoint(&self, progress: &Progress, destination: Option<&str>, landmark: Option<&str>) {
        let Some(progress) = progress.for_storage() else { return };
        Slot::checkpoint().write(&Checkpoint {
            at: js_sys::Date::now(),
            user: self.user.clone(),
            destination: destination.map(str::to_owned),
            landmark: landmark.map(str::to_owned),
            alarms: self.inspector.aftermath().alarms_before.clone(),
            progress,
        });
    }

    /// What this user's earlier turns in this tab left behind.
    pub fn conversation(&self) -> Conversation {
        self.kept(CONVERSATION).unwrap_or_default()
    }

    /// See [`Conversation::note_lasting`].
    pub fn note_lasting(&self, name: String) {
        let mut conversation = self.conversation();
        conversation.note_lasting(name);
        self.keep(CONVERSATION, &conversation);
    }

    /// Keeps something of this user's for as long as the tab, or until they sign out.
    pub fn keep(&self, name: &str, value: &impl Serialize) {
        Slot::of_tab(name, self.user.as_deref()).write(value);
    }

    /// What was kept under that name.
    pub fn kept<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        Slot::of_tab(name, self.user.as_deref()).read()
    }

    pub(crate) fn inspector(&self) -> &Inspector {
        &self.inspector
    }

    /// Whether this browser holds anybody's memory or interrupted run.
    pub fn has_stored_anything() -> bool {
        !Slot::all().is_empty()
    }

    /// Removes the maps, picks and interrupted runs of everybody but the user who is signed in, if anybody is.
    pub fn forget_all_but(user: Option<&str>) {
        let is_theirs = |slot: &Slot| match slot.read::<Checkpoint>() {
            Some(checkpoint) => checkpoint.user.as_deref() == user,
            None => user.is_some_and(|user| slot.is_of(user)),
        };
        Slot::all().iter().filter(|slot| user.is_none() || !is_theirs(slot)).for_each(Slot::clear);
    }

    /// This user's run, if its last action has just loaded this page. It is given out once.
    pub fn take_interrupted(&self) -> Option<Progress> {
        let checkpoint = Slot::checkpoint().read();
        Slot::checkpoint().clear();
        let Checkpoint { at, user, destination, landmark, alarms, progress } = checkpoint?;
        let is_fresh = js_sys::Date::now() - at < MAX_CHECKPOINT_AGE_MS;
        let has_arrived =
            if landmark.is_some() { landmark == settle::landmark() } else { was_sent_here(destination.as_deref())? };
        *self.inspector.aftermath() =
            if landmark.is_some() { Aftermath::default() } else { Aftermath::of_page_load(alarms) };
        (user == self.user && is_fresh && has_arrived).then_some(progress)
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

    /// Keeps a lesson for this user.
    pub fn teach(&self, lesson: Lesson) {
        self.update(|memory| memory.teach(lesson));
    }

    /// Forgets the lesson that has this request.
    pub fn forget_lesson(&self, request: &str) {
        self.update(|memory| memory.forget_lesson(request));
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
    let is_the_destination = destination == Some(&window.location().pathname().ok()?);
    let has_a_referrer = !window.document()?.referrer().is_empty();
    // A page that was left and restored keeps the type of its first load.
    let load = settle::load_type();
    let was_sent = load == "sent" || (load == "navigate" && (is_the_destination || has_a_referrer));
    Some(was_sent && !settle::has_been_left())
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
