//! The requests of all the sessions that a caller may read, in the order of time.

use crate::{
    Caller, Event, Gateway, Paging, Replay,
    error::Result,
    reading::shown,
    wire::{ListQuery, Page, Trace},
};

const REQUESTS_PER_PAGE: (u32, u32) = (25, 100);

impl Gateway {
    /// A page of the requests in the caller's 100 latest sessions, tabs and commands alike, as one audit packet.
    ///
    /// With no `paging`, it has all of them.
    pub async fn history(&self, caller: &Caller, paging: Option<Paging>) -> Result<Replay> {
        let sessions = self.list_sessions(caller, &ListQuery::default()).await?;
        let total = sessions.iter().map(|session| session.actions).sum();
        let (usual, most) = REQUESTS_PER_PAGE;
        let range = paging.map_or(Ok(1..=total), |paging| paging.range(total, usual, most))?;
        // No session has more than this many requests on the page or after it.
        let depth = total + 1 - range.start();
        let mut requests: Vec<(&str, Vec<Event>)> = Vec::new();
        for session in &sessions {
            let events = self.store.events_of(&session.id, session.actions + 1 - depth..=session.actions).await?;
            let apart = events.chunk_by(|one, next| one.replay_id == next.replay_id);
            requests.extend(apart.map(|events| (session.id.as_str(), events.to_vec())));
        }
        requests.sort_by_cached_key(|(_, events)| events.first().map(|event| event.timestamp.clone()));
        requests.drain(..requests.len().saturating_sub(depth as usize));
        requests.truncate(range.clone().count());

        let (mut trace, mut frames) = (Trace::default(), Vec::new());
        for (session, events) in requests {
            let one = Trace { session_id: session.to_owned(), events: shown(caller, events), ..Trace::default() };
            frames.extend(self.frames_of(&one, usize::MAX).await?.unwrap_or_default());
            trace.events.extend(one.events);
        }
        frames.sort_by(|a, b| a.id.cmp(&b.id));
        frames.dedup_by(|a, b| a.id == b.id);
        trace.started_at = trace.events.first().map(|event| event.timestamp.clone()).unwrap_or_default();
        Ok(Replay::of(trace, frames, Page::of(&range, total)))
    }
}
