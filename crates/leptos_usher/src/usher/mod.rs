//! The handle through which an app asks its agent for things.

#[cfg(feature = "gateway")]
mod apart;
mod command;
mod drive;
mod engine;
mod executor;
mod history;
mod map;
mod run;
mod session;
mod suggestions;
mod teaching;
mod transcript;
mod verdict;

use std::{cell::RefCell, rc::Rc, sync::Arc};

use futures::FutureExt;
use leptos::{html::Div, prelude::*};
use send_wrapper::SendWrapper;
use usher_core::{
    ActionError, CancelToken, ConfirmPolicy, Control, Decision, DecisionRequest, Lesson, LogEntry, Node, Offer,
    RunError, RunOptions, RunOutcome, Runtime, Start,
};
use usher_dom::{Inspector, Receipt, Recorder, single_step};

pub(crate) use self::{
    engine::load as load_engine,
    teaching::Teaching,
    transcript::{Ending, Step, Turn},
};
pub use self::{session::forget_user, transcript::Saved};
use crate::{AsyncHook, ErrorCode, Report, Root, Text, UsherError, action::Invoking, endpoint::request_decision};

pub(crate) const IS_BROWSER: bool = cfg!(all(target_arch = "wasm32", not(feature = "ssr")));

#[derive(Clone)]
pub(crate) struct Config {
    pub root: Root,
    pub exclude: String,
    pub policy: ConfirmPolicy,
    pub map_routes: &'static [&'static str],
    pub settle: Option<AsyncHook<(), ()>>,
    pub before_action: Option<AsyncHook<Node, ()>>,
    pub check_saved: Option<AsyncHook<LogEntry, Saved>>,
    pub lessons: Vec<Lesson>,
    pub on_report: Option<Callback<Report>>,
    pub texts: Option<Callback<Text, Option<String>>>,
    pub translate: Option<Callback<String, Option<String>>>,
}

/// What exists only in the browser. It is made on first use.
struct Browser {
    inspector: Inspector,
    runtime: Runtime,
    /// The user whose map was seeded since the page loaded.
    mapped_for: RefCell<Option<String>>,
    /// The outcomes of the latest turns, by turn number.
    outcomes: RefCell<Vec<(usize, RunOutcome)>>,
    /// Follows the user while they show how something is done.
    recorder: RefCell<Option<Recorder>>,
}

impl Browser {
    fn new(usher: Usher, Config { root, exclude, settle, .. }: Config) -> Self {
        let inspector =
            settle.into_iter().fold(Inspector::new(move || root.get()).exclude(exclude), |inspector, settle| {
                inspector.settle_with(Rc::new(move |()| settle.call(()).map(Ok).boxed_local()))
            });
        let runtime = Runtime::new(usher.executor(Rc::new(inspector.clone())));
        Self {
            inspector,
            runtime,
            mapped_for: RefCell::default(),
            outcomes: RefCell::default(),
            recorder: RefCell::default(),
        }
    }
}

/// The agent of the nearest [`UsherProvider`](crate::UsherProvider).
///
/// On the server it is inert: whatever needs the page fails with [`ActionError::NoRoot`].
#[derive(Clone, Copy)]
pub struct Usher {
    pub(crate) config: StoredValue<Config>,
    browser: StoredValue<Option<SendWrapper<Rc<Browser>>>>,
    /// Stops the run that is under way, if one is.
    running: RwSignal<Option<CancelToken>>,
    /// Set at the first run.
    pub(crate) engine: RwSignal<Option<engine::Engine>>,
    pub(crate) turns: RwSignal<Vec<Turn>>,
    pub(crate) pick_count: RwSignal<usize>,
    pub(crate) lessons: RwSignal<Vec<Lesson>>,
    /// The request that the user is showing the way to do.
    pub(crate) being_shown: RwSignal<Option<String>>,
    /// Stop and the offers are outside the chat, which the user cannot reach.
    pub(crate) is_floating: RwSignal<bool>,
    pub(crate) last_decision: RwSignal<Option<Arc<(DecisionRequest, Decision)>>>,
    pub(crate) cursor: NodeRef<Div>,
    pub(crate) commands_run: RwSignal<u64>,
    /// How many views track that count.
    pub(crate) watchers: StoredValue<usize>,
    /// Whether the server has a gateway, once it has said so or a `GatewayLink` has.
    pub(crate) has_gateway: StoredValue<Option<bool>>,
    /// The chat's options, which a run that goes on after a page load takes the host's values from.
    pub(crate) options: StoredValue<Option<Callback<(), RunOptions>>>,
    #[cfg(feature = "gateway")]
    pub(crate) link: StoredValue<Option<crate::link::Link>>,
    /// What the host said of the chat's last action, when the gateway has asked it already.
    pub(crate) saved: StoredValue<Option<Saved>>,
    /// What an agent has for the handler whose events are being sent.
    pub(crate) invoking: StoredValue<Option<Invoking>>,
}

/// Gives the agent of the nearest [`UsherProvider`](crate::UsherProvider).
///
/// # Panics
///
/// If there is no provider above the caller.
#[track_caller]
pub fn use_usher() -> Usher {
    use_context().expect(
        "use_usher and Usher's components must be inside an <UsherProvider>; wrap them in one (in the same island)",
    )
}

impl Usher {
    pub(crate) fn new(config: Config) -> Self {
        let usher = Self {
            config: StoredValue::new(config),
            browser: StoredValue::new(None),
            running: RwSignal::new(None),
            engine: RwSignal::new(None),
            turns: RwSignal::default(),
            pick_count: RwSignal::new(0),
            lessons: RwSignal::default(),
            being_shown: RwSignal::default(),
            is_floating: RwSignal::default(),
            last_decision: RwSignal::default(),
            cursor: NodeRef::new(),
            commands_run: RwSignal::new(0),
            watchers: StoredValue::new(0),
            has_gateway: StoredValue::new(None),
            options: StoredValue::new(None),
            #[cfg(feature = "gateway")]
            link: StoredValue::new(None),
            saved: StoredValue::new(None),
            invoking: StoredValue::new(None),
        };
        #[cfg(feature = "gateway")]
        usher.link.set_value(Some(crate::link::Link::start(usher)));
        usher
    }

    fn browser_so_far(self) -> Option<Rc<Browser>> {
        self.browser.try_with_value(|browser| browser.as_deref().cloned())?
    }

    fn browser(self) -> Result<Rc<Browser>, ActionError> {
        let make = || {
            let browser = Rc::new(Browser::new(self, self.config.try_get_value().filter(|_| IS_BROWSER)?));
            self.browser.set_value(Some(SendWrapper::new(browser.clone())));
            Some(browser)
        };
        self.browser_so_far().or_else(make).ok_or(ActionError::NoRoot)
    }

    pub(crate) fn inspector(self) -> Result<Inspector, ActionError> {
        Ok(self.browser()?.inspector.clone())
    }

    pub(crate) fn chat_options(self) -> RunOptions {
        self.options.try_get_value().flatten().and_then(|options| options.try_run(())).unwrap_or_default()
    }

    /// Works toward `goal` until it is met or there is a reason to stop. One run at a time: another fails as busy.
    pub async fn run(self, goal: &str, options: RunOptions) -> Result<RunOutcome, RunError> {
        self.start(goal.to_owned(), Start::Goal(goal.to_owned()), options).await
    }

    /// Goes on with an unsure run through one of its offers, and remembers the pick for this user.
    pub async fn pick(self, offer: Offer) -> Result<RunOutcome, RunError> {
        self.start(offer.target.label().to_owned(), Start::Pick(Box::new(offer)), RunOptions::default()).await
    }

    /// Puts back the switches, options and fields that a run changed. `turn` is from its [`RunOutcome`].
    pub async fn undo(self, turn: u32) -> Result<RunOutcome, RunError> {
        self.start(self.say(Text::Undo), Start::Undo(turn), RunOptions::default()).await
    }

    /// Forgets what this user has picked.
    pub async fn forget_picks(self) -> Result<(), RunError> {
        (engine::load().await?.forget_picks)(self).await?;
        self.pick_count.try_set(0);
        Ok(())
    }

    /// Cancels the run that is under way, at whatever it is waiting for. What it has done remains.
    pub fn stop(self) {
        self.running.try_get_untracked().flatten().inspect(|token| token.cancel());
    }

    /// Whether a run is under way.
    pub fn is_running(self) -> Signal<bool> {
        Signal::derive(move || self.running.try_with(Option::is_some) == Some(true))
    }

    /// The controls that a person could use now. With the next two, this is the API for a host's own planner.
    pub fn inspect(self) -> Result<Vec<Control>, ActionError> {
        self.browser()?.inspector.inspect()
    }

    /// Asks the server for one decision.
    pub async fn decide(self, mut request: DecisionRequest) -> Result<Decision, UsherError> {
        if !IS_BROWSER {
            return Err(UsherError::new(ErrorCode::Misconfigured, "on the server, call `UsherServer::decide`"));
        }
        request.mask_particulars();
        request_decision(request).await
    }

    /// Clicks a control, or fills it when given a value. The caller owns confirmation and settling.
    ///
    /// With a gateway it passes the gate like any other action, and returns once the page has settled.
    pub async fn execute(self, id: &str, value: Option<&str>) -> Result<Receipt, ActionError> {
        let inspector = self.inspector()?;
        let surface = if self.has_gateway().await? { Rc::new(inspector) } else { inspector.unsettled() };
        single_step(self.executor(surface), id.to_owned(), value.map(str::to_owned)).await
    }

    /// Frames, commands by id, the action log and replay. A command that is not known to be harmless waits for the user.
    pub fn runtime(self) -> Result<Runtime, ActionError> {
        Ok(self.browser()?.runtime.clone())
    }

    pub(crate) fn outcome(self, turn: usize) -> Option<RunOutcome> {
        self.browser_so_far()?
            .outcomes
            .borrow()
            .iter()
            .find(|(number, _)| *number == turn)
            .map(|(_, outcome)| outcome.clone())
    }

    pub(crate) fn element(self, handle: &str) -> Option<web_sys::Element> {
        self.browser_so_far()?.inspector.element(handle)
    }
}
