//! What a tab knows of its link to the gateway.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use futures::channel::{mpsc::UnboundedSender, oneshot};
use leptos::{prelude::*, server_fn::client::get_server_url, task::spawn_local};
use usher_core::{ActionError, CancelToken, Frame, Node, Surface};
use usher_dom::Inspector;
use usher_link::{
    Contract,
    messages::{Admission, CutOff, FromTab, Report},
};

use crate::{Usher, use_usher};

/// What an agent is doing in this tab, or did last.
#[derive(Clone, PartialEq)]
pub(super) struct Activity {
    pub actor: String,
    pub control: String,
    pub is_under_way: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub(super) usher: Usher,
    pub(super) path: StoredValue<Option<&'static str>>,
    pub(super) session: StoredValue<String>,
    pub(super) salt: StoredValue<String>,
    /// A `GatewayLink` is mounted.
    pub(super) is_shown: RwSignal<bool>,
    /// How many `ApprovalInbox`es are.
    pub(super) inboxes: RwSignal<usize>,
    pub(super) is_allowed: RwSignal<bool>,
    /// Fires when the user cuts outside agents off.
    pub(super) cut_off: StoredValue<CancelToken>,
    pub(super) is_connected: RwSignal<bool>,
    pub(super) outgoing: StoredValue<Option<UnboundedSender<FromTab>>>,
    pub(super) contracts: StoredValue<Vec<Contract>>,
    /// This tab's own requests that wait for approval.
    pub(super) waiting: RwSignal<BTreeSet<i64>>,
    /// Reports that the gateway has yet to acknowledge.
    pub(super) unrecorded: StoredValue<BTreeMap<i64, Report>>,
    /// Takes the gate's answer to the step of an errand.
    pub(super) stepping: StoredValue<Option<oneshot::Sender<Result<Admission, String>>>>,
    /// The token of that errand.
    pub(super) errand: StoredValue<u64>,
    pub(super) activity: RwSignal<Option<Activity>>,
    /// Fires when approvals may have changed.
    pub(super) news: Trigger,
}

/// A session's id need only be unique, since the gateway ties it to the user. A salt need only be unknown to it.
fn random_text() -> String {
    let random = || (js_sys::Math::random() * 2f64.powi(32)) as u32;
    format!("{:08x}{:08x}", random(), random())
}

impl Link {
    /// It is made with the provider, so that it outlives any route and needs no component.
    pub(crate) fn start(usher: Usher) -> Self {
        let link = Self {
            usher,
            path: Default::default(),
            session: Default::default(),
            salt: Default::default(),
            is_shown: Default::default(),
            inboxes: Default::default(),
            is_allowed: Default::default(),
            cut_off: Default::default(),
            is_connected: Default::default(),
            outgoing: Default::default(),
            contracts: Default::default(),
            waiting: Default::default(),
            unrecorded: Default::default(),
            stepping: Default::default(),
            errand: Default::default(),
            activity: Default::default(),
            news: Trigger::new(),
        };
        Effect::new(move || untrack(|| link.outlive_page_loads()));
        link.keep_socket();
        link.keep_webmcp_tools();
        link.watch_commands();
        link
    }

    pub(crate) fn of(usher: Usher) -> Result<Self, ActionError> {
        usher.link.try_get_value().flatten().ok_or(ActionError::NoRoot)
    }

    /// The link of the provider above the caller.
    #[track_caller]
    pub(super) fn here() -> Self {
        Self::of(use_usher()).expect("a provider makes its link before its children")
    }

    pub(super) fn session_id(self) -> String {
        self.session.try_get_value().unwrap_or_default()
    }

    /// The whole address of one of the gateway's routes.
    pub(super) fn address(self, route: &str) -> String {
        let gateway =
            self.path.try_get_value().flatten().map_or_else(|| format!("{}/gateway", get_server_url()), str::to_owned);
        let (address, here) = (format!("{gateway}/{route}"), location().href().unwrap_or_default());
        web_sys::Url::new_with_base(&address, &here).map_or(address, |url| url.href())
    }

    /// The page as the gateway may see it.
    pub(super) fn inspector(self) -> Result<Inspector, ActionError> {
        Ok(self.usher.inspector()?.for_record(self.salt.try_get_value().ok_or(ActionError::NoRoot)?))
    }

    pub(super) fn observe(self) -> Result<Frame, ActionError> {
        self.inspector()?.observe()
    }

    /// The same, with a node for each line of the page's text.
    pub(super) fn observe_with_text(self) -> Result<Frame, ActionError> {
        let inspector = self.inspector()?;
        let mut frame = inspector.observe()?;
        let line = |(number, name)| Node {
            id: format!("text:{number}"),
            role: "text".to_owned(),
            name,
            visible: true,
            ..Node::default()
        };
        frame.nodes.extend(inspector.prose().into_iter().enumerate().map(line));
        Ok(frame)
    }

    /// Whether outside agents are allowed, and the user can see them.
    pub(super) fn is_open(self) -> bool {
        self.is_allowed.try_get() == Some(true) && self.is_shown.try_get() == Some(true)
    }

    /// While the tab is open to outside agents, the token that fires when they are cut off.
    pub(super) fn consent(self) -> Option<CancelToken> {
        self.cut_off.try_get_value().filter(|_| untrack(|| self.is_open()))
    }

    /// Takes a new session, as when another user has signed in. Consent does not carry over.
    pub(super) fn begin_anew(self) {
        self.close();
        self.waiting.set(BTreeSet::new());
        self.session.set_value(random_text());
        self.salt.set_value(random_text());
    }

    /// The user's own answer, which also holds for the commands that outside agents run as them.
    pub(super) fn allow(self, is_allowed: bool) {
        match (self.is_allowed.get_untracked(), is_allowed) {
            (false, true) => {
                // Not tried again, since it could then undo a later cutting off.
                spawn_local(async move { _ = self.post::<()>("let-in", &()).await });
                self.is_allowed.set(true);
            }
            (true, false) => {
                let cut_off = CutOff { session: self.session_id() };
                spawn_local(async move {
                    let _ = self.post_persistently::<()>("cut-off", cut_off).await;
                    self.news.notify();
                });
                self.close();
            }
            _ => {}
        }
    }

    fn close(self) {
        self.cut_off.update_value(|token| std::mem::take(token).cancel());
        self.activity.set(None);
        self.is_allowed.set(false);
    }

    /// Calls `refresh` at once, when the gateway has news, and at this interval while the page is visible.
    pub(super) fn on_news_or_every(self, interval: Duration, refresh: impl Fn() + Copy + 'static) {
        Effect::new(move || {
            self.news.track();
            self.is_connected.track();
            refresh();
            let polling = set_interval_with_handle(
                move || {
                    if !document().hidden() {
                        refresh()
                    }
                },
                interval,
            );
            on_cleanup(move || polling.into_iter().for_each(|polling| polling.clear()));
        });
    }

    /// Queues a message for the socket. Returns whether there is one.
    pub(super) fn say(self, message: FromTab) -> bool {
        let sent = self.outgoing.try_with_value(|outgoing| outgoing.as_ref()?.unbounded_send(message).ok());
        sent.flatten().is_some()
    }
}
