//! Reaches a tab, whichever replica holds its socket.

mod errand;
#[cfg(feature = "postgres")]
mod relay;
mod socket;

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use serde::{Deserialize, Serialize};
use tokio::sync::{Semaphore, mpsc, oneshot};
use usher_core::Via;

pub(crate) use self::socket::{MAX_MESSAGE_BYTES, serve_socket};
use crate::{
    Gateway, GatewaySettings,
    error::Result,
    gate::Errand,
    ids,
    store::{Session, Stored},
    wire::AskResult,
};

/// How long a tab may take to send a frame, or to read a message.
const PATIENCE: Duration = Duration::from_secs(3);

/// What is asked of a tab. It is small, because `NOTIFY` carries little; the rest is in the store.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Job {
    Observe {
        for_outside: bool,
        with_text: bool,
    },
    Run(i64),
    Errand(Box<Errand>),
    /// Its pending approvals have changed.
    Nudge,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Reply {
    /// The number of the stored frame.
    Frame(i64),
    /// The tab's report is stored.
    Finished,
    Asked(Box<AskResult>),
    /// The tab was certainly not given the job.
    Undelivered,
    /// It may have been.
    Silence,
}

type Call = (Job, oneshot::Sender<Reply>);

struct Connection {
    id: String,
    /// The tenant and the user.
    owner: (String, String),
    calls: mpsc::Sender<Call>,
}

/// The sockets that this replica holds.
pub(crate) struct Tabs {
    pub replica: String,
    pub room: Arc<Semaphore>,
    connections: Mutex<HashMap<String, Connection>>,
    #[cfg(feature = "postgres")]
    asked: relay::Asked,
}

impl Tabs {
    pub fn new(settings: &GatewaySettings) -> Result<Self> {
        Ok(Self {
            replica: ids::random::<8>()?,
            room: Arc::new(Semaphore::new(settings.max_tabs as usize)),
            connections: Mutex::default(),
            #[cfg(feature = "postgres")]
            asked: Default::default(),
        })
    }

    fn connections(&self) -> MutexGuard<'_, HashMap<String, Connection>> {
        self.connections.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn call(&self, session: &str, job: Job) -> Reply {
        let Some(calls) = self.connections().get(session).map(|connection| connection.calls.clone()) else {
            return Reply::Undelivered;
        };
        let (reply, answered) = oneshot::channel();
        match calls.send((job, reply)).await {
            Ok(()) => answered.await.unwrap_or(Reply::Silence),
            Err(_) => Reply::Undelivered,
        }
    }
}

impl Gateway {
    pub(crate) async fn call(&self, session: &Session, job: Job, limit: Duration) -> Reply {
        let reply = async {
            match &session.holder {
                Some(holder) if *holder == self.tabs.replica => self.tabs.call(&session.id, job).await,
                #[cfg(feature = "postgres")]
                Some(holder) => self.relay(holder, &session.id, job).await,
                _ => Reply::Undelivered,
            }
        };
        tokio::time::timeout(limit, reply).await.unwrap_or(Reply::Silence)
    }

    /// A fresh frame, if the tab answers. For an outside agent, its user must allow them.
    pub(crate) async fn observe(&self, session: &Session, via: Via, with_text: bool) -> Result<Option<Stored>> {
        match self.call(session, Job::Observe { for_outside: via.is_outside(), with_text }, 2 * PATIENCE).await {
            Reply::Frame(number) => self.store.frame(&session.id, number).await,
            _ => Ok(None),
        }
    }

    /// Tells a tab that its approvals have changed. Nothing depends on it arriving.
    pub(crate) fn nudge(&self, session: &Session) {
        let (gateway, session) = (self.clone(), session.clone());
        self.background.spawn(async move { gateway.call(&session, Job::Nudge, PATIENCE).await });
    }
}
