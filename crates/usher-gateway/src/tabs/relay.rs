//! Carries jobs and replies between replicas, with PostgreSQL's `LISTEN` and `NOTIFY`.
//!
//! A notification can be lost, and is never repeated. The asker then hears silence.

use std::{
    collections::HashMap,
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use serde::{Deserialize, Serialize};
use sqlx::postgres::PgListener;
use tokio::sync::oneshot;

use super::{Job, Reply};
use crate::{Gateway, error::Result};

#[derive(Serialize, Deserialize)]
enum Envelope {
    Ask { from: String, token: u64, session: String, job: Job },
    Answer { token: u64, reply: Reply },
}

/// The questions that other replicas have yet to answer.
#[derive(Default)]
pub(super) struct Asked {
    last: AtomicU64,
    waiting: Mutex<HashMap<u64, oneshot::Sender<Reply>>>,
}

impl Asked {
    fn waiting(&self) -> MutexGuard<'_, HashMap<u64, oneshot::Sender<Reply>>> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn expect(&self) -> (u64, oneshot::Receiver<Reply>) {
        let (token, (reply, answered)) = (self.last.fetch_add(1, Ordering::Relaxed), oneshot::channel());
        let mut waiting = self.waiting();
        waiting.retain(|_, reply| !reply.is_closed());
        waiting.insert(token, reply);
        (token, answered)
    }
}

fn channel(replica: &str) -> String {
    format!("usher_{replica}")
}

impl Gateway {
    pub(super) async fn relay(&self, holder: &str, session: &str, job: Job) -> Reply {
        let (token, answered) = self.tabs.asked.expect();
        self.post(holder, &Envelope::Ask { from: self.tabs.replica.clone(), token, session: session.to_owned(), job })
            .await;
        answered.await.unwrap_or(Reply::Silence)
    }

    async fn post(&self, replica: &str, envelope: &Envelope) {
        let sent = async { self.store.notify(&channel(replica), &serde_json::to_string(envelope)?).await };
        if let Err(error) = sent.await {
            tracing::warn!(%error, "another replica could not be reached");
        }
    }

    pub(crate) async fn listen_to_replicas(&self) -> Result<()> {
        let Some(url) = &self.store.postgres_url else { return Ok(()) };
        let mut listener = PgListener::connect(url).await?;
        listener.listen(&channel(&self.tabs.replica)).await?;
        let gateway = self.clone();
        self.background.spawn(self.stopping.clone().run_until_cancelled_owned(async move {
            loop {
                match listener.recv().await {
                    Ok(notification) => serde_json::from_str(notification.payload())
                        .into_iter()
                        .for_each(|envelope| gateway.open(envelope)),
                    Err(error) => {
                        tracing::warn!(%error, "the link to other replicas is down, and will be tried again");
                        tokio::time::sleep(Duration::from_secs(1)).await;
                    }
                }
            }
        }));
        Ok(())
    }

    fn open(&self, envelope: Envelope) {
        match envelope {
            Envelope::Answer { token, reply } => {
                _ = self.tabs.asked.waiting().remove(&token).map(|asker| asker.send(reply))
            }
            Envelope::Ask { from, token, session, job } => {
                let gateway = self.clone();
                self.requests.spawn(async move {
                    let reply = tokio::time::timeout(gateway.settings.action_time(), gateway.tabs.call(&session, job));
                    let reply = reply.await.unwrap_or(Reply::Silence);
                    gateway.post(&from, &Envelope::Answer { token, reply }).await;
                });
            }
        }
    }
}
