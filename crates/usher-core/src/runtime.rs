//! Commands by node id, their log, and replay. No model takes part.

use std::{cell::RefCell, collections::VecDeque, rc::Rc};

use futures::{FutureExt, future::LocalBoxFuture};
use serde::Serialize;

use crate::{
    ActionError, Command, ConfirmPolicy, ConfirmReason, Confirmation, Effect, Frame, Hook, LogEntry, Node, Permit,
    Status, Surface, gate,
    index::{Index, digest},
};

/// The most entries that a runtime's log keeps.
pub const MAX_LOG_ENTRIES: usize = 100;

/// Operates a surface by the ids in its frames. Clones share one log.
///
/// A command's events are sent by the call itself, unless a person or a gateway has to be asked first. Its future waits
/// for the page to settle, and completes the log entry.
#[derive(Clone)]
pub struct Runtime {
    surface: Rc<dyn Surface>,
    confirm: Option<Hook<Confirmation, bool>>,
    policy: ConfirmPolicy,
    log: Rc<RefCell<VecDeque<Rc<RefCell<LogEntry>>>>>,
    /// What each id meant when the caller last saw it.
    known: Rc<RefCell<Vec<Node>>>,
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
    /// A runtime with nobody to ask: it refuses what the host marked, and trusts its caller with the rest.
    #[doc(hidden)]
    pub fn new(surface: Rc<dyn Surface>) -> Self {
        Self { surface, confirm: None, policy: ConfirmPolicy::default(), log: Rc::default(), known: Rc::default() }
    }

    /// Asks `confirm` before every action that `policy` names.
    #[must_use]
    #[doc(hidden)]
    pub fn confirming(self, confirm: Hook<Confirmation, bool>, policy: ConfirmPolicy) -> Self {
        Self { confirm: Some(confirm), policy, ..self }
    }

    /// The current frame. Later commands are checked against what its ids mean.
    pub fn inspect(&self) -> Result<Frame, ActionError> {
        let frame = self.surface.observe()?;
        *self.known.borrow_mut() = frame.interactive().cloned().collect();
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
            let find =
                || self.surface.observe().and_then(|frame| Ok((find_again(recorded, &frame)?.clone(), Rc::new(frame))));
            if let Command::Fill(_) = recorded.command
                && let Ok((field, _)) = find()
            {
                self.surface.approach(&field).await;
            }
            let entry = self.carry_out(&recorded.target_id, find(), recorded.command.clone(), recorded.confirmed).await;
            if let Some(reason) = entry.error {
                return Replay { completed: false, actions, stopped: Some(ReplayStop { step, reason }) };
            }
            actions.push(entry);
        }
        Replay { completed: true, actions, stopped: None }
    }

    fn command(&self, id: Option<&str>, command: Command) -> LocalBoxFuture<'static, LogEntry> {
        let found = self.surface.observe().and_then(|frame| {
            let target = match id {
                Some(id) => self.resolve(id, &frame)?.clone(),
                None => self.surface.focused(&frame).ok_or_else(|| ActionError::NotFound(":focus".to_owned()))?,
            };
            Ok((target, Rc::new(frame)))
        });
        self.carry_out(id.unwrap_or_default(), found, command, false)
    }

    fn resolve<'a>(&self, id: &str, frame: &'a Frame) -> Result<&'a Node, ActionError> {
        if frame.duplicate_ids.iter().any(|duplicate| duplicate == id) {
            return Err(ActionError::Ambiguous(id.to_owned()));
        }
        let node = frame.node(id).ok_or_else(|| ActionError::NotFound(id.to_owned()))?;
        match self.known.borrow().iter().find(|known| known.id == node.id) {
            Some(known) if !known.means_the_same_as(node) => {
                Err(ActionError::Stale("the id now means another control or record"))
            }
            _ => Ok(node),
        }
    }

    fn carry_out(
        &self,
        id: &str,
        found: Result<(Node, Rc<Frame>), ActionError>,
        command: Command,
        was_confirmed: bool,
    ) -> LocalBoxFuture<'static, LogEntry> {
        let (target, frame) = match found {
            Ok(found) => found,
            Err(error) => return self.refuse(id, command, &error),
        };
        let effect = target.effect_of(&command);
        let insists = was_confirmed || effect == Effect::Guarded;
        let by_policy = self.confirm.as_ref().and_then(|_| self.policy.reason(effect, false));
        let reason = by_policy.or(insists.then_some(ConfirmReason::Consequential)).filter(|_| target.enabled);
        if reason.is_none() && self.surface.gatekeeper().is_none() {
            return self.invoke(&frame, &target, command, false, None);
        }
        let this = self.clone();
        async move {
            let cleared = async {
                if let Some(reason) = reason {
                    let question = Confirmation { target: target.clone(), command: command.clone(), reason };
                    gate::confirm(this.confirm.as_ref(), question).await?;
                }
                let permit = gate::admit(&*this.surface, &target, &command, reason.is_some()).await?;
                let frame = this.surface.observe()?;
                Ok((gate::recheck(&target, &command, &frame)?.clone(), Rc::new(frame), permit))
            };
            match cleared.await {
                Ok((target, frame, permit)) => this.invoke(&frame, &target, command, reason.is_some(), permit).await,
                Err(error) => this.refuse(&target.id, command, &error).await,
            }
        }
        .boxed_local()
    }

    fn invoke(
        &self,
        frame: &Rc<Frame>,
        target: &Node,
        command: Command,
        confirmed: bool,
        permit: Option<Permit>,
    ) -> LocalBoxFuture<'static, LogEntry> {
        let (entry, settling) = match gate::invoke(&*self.surface, frame, target, &command, confirmed, permit) {
            Ok(invoked) => invoked,
            Err(error) => return self.refuse(&target.id, command, &error),
        };
        let entry = self.record(entry);
        let this = self.clone();
        async move {
            let settled = settling.await;
            let after = this.surface.observe().ok();
            after.iter().for_each(|after| this.take_note_of(after));
            let mut entry = entry.borrow_mut();
            entry.frame_after = after.map(Rc::new);
            // A replay has the pick as its next step.
            if let Err(error) = settled
                && !matches!(error, ActionError::Unpicked { .. })
            {
                (entry.status, entry.error) = (error.status(), Some(error.to_string()));
            }
            entry.clone()
        }
        .boxed_local()
    }

    /// A path id keeps the meaning that the caller inspected, or removing one row would aim it at the next.
    fn take_note_of(&self, frame: &Frame) {
        let ids = Index::new(frame.nodes.len(), &|at| Some(digest(0, &frame.nodes[at].id)));
        for known in self.known.borrow_mut().iter_mut().filter(|known| !known.has_path_id()) {
            if let Some(at) = ids.get(digest(0, &known.id)).find(|at| frame.nodes[*at].id == known.id) {
                *known = frame.nodes[at].clone();
            }
        }
    }

    fn refuse(&self, id: &str, command: Command, error: &ActionError) -> LocalBoxFuture<'static, LogEntry> {
        let frame = self.surface.observe().ok().map(Rc::new);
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
        std::future::ready(entry).boxed_local()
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
