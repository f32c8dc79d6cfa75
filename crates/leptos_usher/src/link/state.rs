//! What a tab knows of its link to the gateway, and what of it outlives a page load.

use std::{collections::BTreeMap, time::Duration};

use futures::channel::mpsc::UnboundedSender;
use gloo_net::http::Request;
use leptos::{ev, prelude::*, task::spawn_local};
use serde::{
    Deserialize, Serialize,
    de::{DeserializeOwned, IgnoredAny},
};
use usher_core::{
    CancelToken, Command,
    link::{Contract, CutOff, FromTab, Report},
};
use usher_dom::sleep;

use crate::Usher;

const RETRIES_MS: [f64; 6] = [500.0, 1_000.0, 2_000.0, 5_000.0, 15_000.0, 30_000.0];
const STORAGE_KEY: &str = "usher.v1.link";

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

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Carried {
    session: String,
    salt: String,
    is_allowed: bool,
    waiting: Vec<i64>,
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

    /// The entry exists only between one page and the next, so a duplicated tab inherits neither session nor consent.
    pub(super) fn outlive_page_loads(self) {
        let storage = || window().session_storage().ok().flatten();
        let take = move || {
            let (storage, text) =
                storage().and_then(|storage| storage.get_item(STORAGE_KEY).ok()?.map(|text| (storage, text)))?;
            storage.remove_item(STORAGE_KEY).ok()?;
            serde_json::from_str::<Carried>(&text).ok()
        };
        let restore = move |Carried { session, salt, is_allowed, waiting }| {
            self.salt.set_value(salt);
            self.session.set_value(session);
            self.is_allowed.set(is_allowed);
            self.waiting.set(waiting.into_iter().map(|action| (action, None)).collect());
        };
        take().map_or_else(|| self.begin_anew(), restore);
        let leaving = window_event_listener(ev::pagehide, move |_| {
            let waiting = self.waiting.with_untracked(|waiting| waiting.keys().copied().collect());
            let carried = Carried {
                session: self.session.get_value(),
                salt: self.salt.get_value(),
                is_allowed: self.is_allowed.get_untracked(),
                waiting,
            };
            // Without storage, the next page starts a session of its own.
            let _ = storage()
                .zip(serde_json::to_string(&carried).ok())
                .map(|(storage, text)| storage.set_item(STORAGE_KEY, &text));
        });
        let returning = window_event_listener(ev::pageshow, move |_| take().into_iter().for_each(restore));
        on_cleanup(move || [leaving, returning].into_iter().for_each(WindowListenerHandle::remove));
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

    pub(super) async fn post<Reply: DeserializeOwned>(
        self,
        route: &str,
        body: &impl Serialize,
    ) -> Result<Reply, Refused> {
        #[derive(Deserialize)]
        struct Refusal {
            error: String,
        }
        let url = format!("{}/tab/{route}", self.path.try_get_value().unwrap_or_default());
        let unreachable = |error| Refused { status: 0, message: format!("the gateway could not be reached: {error}") };
        let response = Request::post(&url).json(body).map_err(unreachable)?.send().await.map_err(unreachable)?;
        let status = response.status();
        let misrouted = |_| Refused {
            status,
            message: format!("{url} answered {status}; nest the gateway's router at the path that <GatewayLink> names"),
        };
        if response.ok() {
            return response.json().await.map_err(misrouted);
        }
        Err(Refused { status, message: response.json::<Refusal>().await.map_err(misrouted)?.error })
    }

    /// If the gateway cannot be reached, this goes on trying for a minute after it has returned the error.
    pub(super) async fn post_persistently<Reply: DeserializeOwned>(
        self,
        route: &'static str,
        body: impl Serialize + 'static,
    ) -> Result<Reply, String> {
        let refusal = match self.post(route, &body).await {
            Ok(reply) => return Ok(reply),
            Err(refusal) => refusal,
        };
        if matches!(refusal.status, 0 | 429 | 500..) {
            spawn_local(async move {
                for wait in RETRIES_MS {
                    sleep(wait).await;
                    if self.post::<IgnoredAny>(route, &body).await.is_ok() {
                        break;
                    }
                }
            });
        }
        Err(refusal.message)
    }
}

pub(super) struct Refused {
    /// 0 when there was no reply.
    pub status: u16,
    pub message: String,
}
