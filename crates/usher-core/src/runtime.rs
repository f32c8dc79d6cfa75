//! Commands by node id, their log, and replay. No model takes part.

use std::{
    cell::RefCell,
    collections::{HashMap, VecDeque},
    rc::Rc,
};

use futures::future::LocalBoxFuture;
use serde::Serialize;

use crate::{
    ActionError, Authority, CancelToken, Command, ConfirmReason, Executor, Frame, Intent, Invoked, Leave, LogEntry,
    Node, Status, Via, eager::start_now,
};

/// The most entries that a runtime's log keeps.
pub const MAX_LOG_ENTRIES: usize = 100;

/// Operates a surface by the ids in its frames. Clones share one log.
///
/// A command's events are sent by the call itself, unless a person or a server has to be asked first. Its future waits
/// for the page to settle, and completes the log entry.
#[derive(Clone)]
pub struct Runtime {
    executor: Executor,
    log: Rc<RefCell<VecDeque<Rc<RefCell<LogEntry>>>>>,
    /// What each id meant when the caller last saw it.
    known: Rc<RefCell<HashMap<String, Node>>>,
}

/// Where and why a replay stopped.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ReplayStop {
    /// The index of the entry that no longer fits.
    pub step: usize,
    /// Why it does not.
    pub reason: String,
}

/// What a replay did.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Replay {
    /// Whether every step was carried out.
    pub completed: bool,
    /// The new entries, one for each step that was carried out.
    pub actions: Vec<LogEntry>,
    /// The first step that no longer fits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<ReplayStop>,
}

impl Runtime {
    /// If the executor has nobody to ask, it refuses what the host marked and trusts its caller with the rest.
    #[doc(hidden)]
    pub fn new(executor: Executor) -> Self {
        Self { executor, log: Rc::default(), known: Rc::default() }
    }

    /// The current frame. Later commands are checked against what its ids mean.
    pub fn inspect(&self) -> Result<Frame, ActionError> {
        let frame = self.executor.surface.observe()?;
        *self.known.borrow_mut() = frame.interactive().map(|node| (node.id.clone(), node.clone())).collect();
        Ok(frame)
    }

    /// The same as [`inspect`](Self::inspect).
    pub fn snapshot(&self) -> Result<Frame, ActionError> {
        self.inspect()
    }

    /// Clicks a control.
    pub fn click(&self, id: &str) -> LocalBoxFuture<'static, LogEntry> {
        self.command(Some(id), Command::Click)
    }

    /// Gives a control the keyboard focus.
    pub fn focus(&self, id: &str) -> LocalBoxFuture<'static, LogEntry> {
        self.command(Some(id), Command::Focus)
    }

    /// Adds `text` to the end of a field.
    pub fn type_text(&self, id: &str, text: &str) -> LocalBoxFuture<'static, LogEntry> {
        self.command(Some(id), Command::Type(text.to_owned()))
    }

    /// Presses a key, such as `Enter` or `Shift+Tab`, in a control or else in the one that has the focus.
    pub fn key(&self, id: Option<&str>, key: &str) -> LocalBoxFuture<'static, LogEntry> {
        self.command(id, Command::Key(key.to_owned()))
    }

    /// The latest [`MAX_LOG_ENTRIES`] commands, oldest first, refused ones included.
    pub fn action_log(&self) -> Vec<LogEntry> {
        self.log.borrow().iter().map(|entry| entry.borrow().clone()).collect()
    }

    /// Carries out the completed entries of `log` again, up to the first that no longer fits.
    pub async fn replay(&self, log: &[LogEntry]) -> Replay {
        let mut actions = Vec::new();
        for (step, recorded) in log.iter().enumerate().filter(|(_, entry)| entry.status == Status::Completed) {
            let found = self.executor.surface.observe().and_then(|frame| find_again(recorded, &frame).cloned());
            // A recorded yes is no permission.
            let leave = if recorded.confirmed { Leave::Navigation(ConfirmReason::Consequential) } else { self.leave() };
            let entry = self.carry_out(&recorded.target_id, found, recorded.command.clone(), leave).await;
            if let Some(reason) = entry.error {
                return Replay { completed: false, actions, stopped: Some(ReplayStop { step, reason }) };
            }
            actions.push(entry);
        }
        Replay { completed: true, actions, stopped: None }
    }

    fn command(&self, id: Option<&str>, command: Command) -> LocalBoxFuture<'static, LogEntry> {
        let surface = &self.executor.surface;
        let found = surface.observe().and_then(|frame| match id {
            Some(id) => self.resolve(id, &frame).cloned(),
            None => surface.focused(&frame).ok_or_else(|| ActionError::NotFound(":focus".to_owned())),
        });
        let runtime = self.clone();
        let id = id.unwrap_or_default().to_owned();
        start_now(async move { runtime.carry_out(&id, found, command, runtime.leave()).await })
    }

    fn leave(&self) -> Leave {
        if self.executor.confirm.is_some() { Leave::Harmless { judged_harmless: None } } else { Leave::Unmarked }
    }

    fn resolve<'a>(&self, id: &str, frame: &'a Frame) -> Result<&'a Node, ActionError> {
        if frame.duplicate_ids.iter().any(|duplicate| duplicate == id) {
            return Err(ActionError::Ambiguous(id.to_owned()));
        }
        let node = frame.node(id).ok_or_else(|| ActionError::NotFound(id.to_owned()))?;
        match self.known.borrow().get(&node.id) {
            Some(known) if !known.means_the_same_as(node) => {
                Err(ActionError::Stale("the id now means another control or record"))
            }
            _ => Ok(node),
        }
    }

    async fn carry_out(&self, id: &str, found: Result<Node, ActionError>, command: Command, leave: Leave) -> LogEntry {
        let invoked = async {
            let intent = Intent::new(found?, command.clone());
            self.executor.execute(intent, Authority { via: Via::Runtime, leave }, &CancelToken::default()).await
        };
        let Invoked { entry, settling } = match invoked.await {
            Ok(invoked) => invoked,
            Err(error) => return self.refuse(id, command, &error),
        };
        let entry = self.record(entry);
        let settled = settling.await;
        let after = self.executor.surface.observe().ok();
        after.iter().for_each(|after| self.take_note_of(after));
        let mut entry = entry.borrow_mut();
        entry.frame_after = after.map(Rc::new);
        // A replay has the pick as its next step.
        if let Err(error) = settled
            && !matches!(error, ActionError::Unpicked { .. })
        {
            entry.status = error.status();
            entry.error = Some(error.to_string());
        }
        entry.clone()
    }

    /// A path id keeps the meaning that the caller inspected, or removing one row would aim it at the next.
    fn take_note_of(&self, frame: &Frame) {
        let mut known = self.known.borrow_mut();
        for node in frame.nodes.iter().filter(|node| !node.has_path_id()) {
            known.entry(node.id.clone()).and_modify(|known| known.clone_from(node));
        }
    }

    fn refuse(&self, id: &str, command: Command, error: &ActionError) -> LogEntry {
        let frame = self.executor.surface.observe().ok().map(Rc::new);
        let entry = LogEntry {
            command,
            target_id: id.to_owned(),
            target: None,
            status: error.status(),
            error: Some(error.to_string()),
            confirmed: false,
            frame_before: frame.clone(),
            frame_after: frame,
        };
        self.record(entry.clone());
        entry
    }

    fn record(&self, entry: LogEntry) -> Rc<RefCell<LogEntry>> {
        let (entry, mut log) = (Rc::new(RefCell::new(entry)), self.log.borrow_mut());
        if log.len() == MAX_LOG_ENTRIES {
            log.pop_front();
        }
        log.push_back(entry.clone());
        entry
    }
}

fn find_again<'a>(recorded: &LogEntry, frame: &'a Frame) -> Result<&'a Node, ActionError> {
    let missing = || ActionError::NotFound(recorded.target_id.clone());
    let target = recorded.target.as_ref().ok_or_else(missing)?;
    let found = frame.find_same(target).ok_or_else(|| match frame.node(&target.id) {
        Some(_) => ActionError::Stale("the id now means another control or record"),
        None => missing(),
    })?;
    let toggles = |node: &Node| (node.state.checked, node.state.pressed, node.state.expanded);
    if recorded.command == Command::Click && toggles(found) != toggles(target) {
        return Err(ActionError::Stale("its state is not the recorded one, so a click would do the opposite"));
    }
    Ok(found)
}
