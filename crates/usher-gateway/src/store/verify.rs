//! Checks every chain against its events and frames. It can run beside a live server.

use std::collections::HashSet;

use super::{
    Session, Store,
    sessions::{genesis, select},
};
use crate::{
    Event,
    error::Result,
    ids::{self, Kind},
};

const BATCH: i64 = 1_000;

/// What a check of the whole trace found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verification {
    /// Each session's id, its number of events and the hash of its last. Keep these elsewhere to detect a rewrite.
    pub heads: Vec<(String, i64, String)>,
    /// The first fault of each session that has one.
    pub faults: Vec<String>,
}

impl Store {
    /// Finds events and frames that were edited, removed, added or reordered.
    pub async fn verify(&self) -> Result<Verification> {
        let mut found = Verification::default();
        loop {
            let after = found.heads.last().map(|head| head.0.clone()).unwrap_or_default();
            let batch =
                select("WHERE id > $2 ORDER BY id LIMIT $3").bind(after).bind(BATCH).fetch_all(&self.reader).await?;
            if batch.is_empty() {
                break;
            }
            for session in batch {
                found.faults.extend(self.first_fault(&session).await?);
                found.heads.push((session.id, session.events, session.head));
            }
        }
        let strays = sqlx::query_scalar::<_, String>(
            "SELECT DISTINCT e.session FROM usher_events e LEFT JOIN usher_sessions s ON s.id = e.session \
             WHERE s.id IS NULL OR e.number > s.events OR e.number < 1",
        );
        let strays = strays.fetch_all(&self.reader).await?;
        found.faults.extend(strays.iter().map(|session| format!("session {session} has events outside its chain")));
        Ok(found)
    }

    async fn first_fault(&self, session: &Session) -> Result<Option<String>> {
        let Session { id, tenant, owner, started_at, .. } = session;
        let (mut head, mut checked_frames, mut actions) = (genesis(id, tenant, owner, *started_at), HashSet::new(), 0);
        for first in (1..=session.events).step_by(BATCH as usize) {
            let last = session.events.min(first + BATCH - 1);
            let select = sqlx::query_as::<_, (i64, i64, String, String)>(
                "SELECT number, request, body, hash FROM usher_events WHERE session = $1 AND number BETWEEN $2 AND $3 ORDER BY number",
            );
            let mut rows = select.bind(id).bind(first).bind(last).fetch_all(&self.reader).await?.into_iter();
            for number in first..=last {
                let fault = |what: &str| Ok(Some(format!("event {id}:{number} {what}")));
                let Some((_, action, body, hash)) = rows.next().filter(|row| row.0 == number) else {
                    return fault("is missing");
                };
                let event = serde_json::from_str::<Event>(&body).ok().filter(|_| ids::digest(&body) == hash);
                let Some(event) = event.filter(|event| event.replay_id == Kind::Replay.id(id, action)) else {
                    return fault("was edited");
                };
                if event.previous_hash != head {
                    return fault("does not follow what comes before it");
                }
                for frame in
                    event.frames().filter(|frame| checked_frames.insert(frame.digest.clone())).collect::<Vec<_>>()
                {
                    let body = self.frame_row(id, Kind::Frame.parse(&frame.id).map_or(0, |(_, number)| number)).await?;
                    if body.is_none_or(|(body, _)| ids::digest(&body) != frame.digest) {
                        return fault(&format!("refers to {}, which was edited or is missing", frame.id));
                    }
                }
                (head, actions) = (hash, actions.max(action));
            }
        }
        let ends_as_recorded = head == session.head && actions == session.actions;
        Ok((!ends_as_recorded).then(|| format!("session {id} does not end where its record says")))
    }
}
