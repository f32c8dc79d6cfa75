//! What a tab knows of its link to the gateway.

use std::{collections::BTreeMap, time::Duration};

use futures::channel::mpsc::UnboundedSender;
use leptos::{prelude::*, task::spawn_local};
use usher_core::{
    CancelToken, Command,
    link::{Contract, CutOff, FromTab, Report},
};

use crate::Usher;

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
    pub(super) path: StoredValue<&'static str>,
    pub(super) session: StoredValue<String>,
    pub(super) salt: StoredValue<String>,
    pub(super) is_allowed: RwSignal<bool>,
    /// Fires when the user cuts outside agents off.
    pub(super) cut_off: StoredValue<CancelToken>,
    pub(super) is_connected: RwSignal<bool>,
    pub(super) outgoing: StoredValue<Option<UnboundedSender<FromTab>>>,
    pub(super) contracts: StoredValue<Vec<Contract>>,
    /// This tab's own requests that wait for approval, with the values that never left it.
    pub(super) waiting: RwSignal<BTreeMap<i64, Option<Command>>>,
    /// Reports that the gateway has yet to acknowledge.
    pub(super) unrecorded: StoredValue<BTreeMap<i64, Report>>,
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
    pub(crate) fn new(usher: Usher) -> Self {
        Self {
            usher,
            path: StoredValue::new("/gateway"),
            session: Default::default(),
            salt: Default::default(),
            is_allowed: Default::default(),
            cut_off: Default::default(),
            is_connected: Default::default(),
            outgoing: Default::default(),
            contracts: Default::default(),
            waiting: Default::default(),
            unrecorded: Default::default(),
            activity: Default::default(),
            news: Trigger::new(),
        }
    }

    /// The provider's link, which is made with it so that it outlives any route.
    pub(super) fn of(usher: Usher) -> Self {
        usher.link.get_value().unwrap_or_else(|| Self::new(usher))
    }

    /// Takes a new session, as when another user has signed in. Consent does not carry over.
    pub(super) fn begin_anew(self) {
        self.allow(false);
        self.waiting.set(BTreeMap::new());
        self.session.set_value(random_text());
        self.salt.set_value(random_text());
    }

    pub(super) fn allow(self, is_allowed: bool) {
        if !is_allowed && self.is_allowed.get_untracked() {
            self.cut_off.update_value(|token| std::mem::take(token).cancel());
            let cut_off = CutOff { session: self.session.get_value() };
            spawn_local(async move {
                let _ = self.post_persistently::<()>("cut-off", cut_off).await;
                self.news.notify();
            });
            self.activity.set(None);
        }
        self.is_allowed.set(is_allowed);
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
