//! What a caller may read, and how much of a result they are shown. HTTP and MCP both come here.

use std::collections::HashMap;

use usher_core::Via;

use crate::{
    ActionResult, Caller, Event, Gateway, Paging, Replay, Scope, SessionSummary,
    error::{GatewayError, Result},
    ids::Kind,
    store::{Session, Unfinished},
    wire::{
        ActionReply, Format, FrameView, ListQuery, Look, LookQuery, Page, PendingApproval, Trace, TracePage,
        changes_text, frame_text,
    },
};

/// The default and the largest size of a page.
const EVENTS_PER_PAGE: (u32, u32) = (200, 1_000);
const ACTIONS_PER_PAGE: (u32, u32) = (25, 100);
/// A page of a replay ends early once its frames add up to this, since each is embedded several times.
const MAX_REPLAY_BYTES: usize = 4 << 20;

const NO_SESSION: GatewayError = GatewayError::NotFound("there is no such session");

/// How much a look shows besides the frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    Frame,
    Actions,
    Everything,
}

pub(crate) fn shown(caller: &Caller, mut events: Vec<Event>) -> Vec<Event> {
    events.retain(|event| !event.private || caller.sees_private_tabs());
    events
}

/// Whoever can answer a request sees its real input. Other readers see what the trace has.
fn as_shown_to(caller: &Caller, action: Unfinished) -> Option<PendingApproval> {
    let real_input = action.real_input();
    let mut approval = action.approval?;
    if caller.has(Scope::Approve) || caller.is_owner {
        approval.request.input = real_input;
    }
    Some(approval)
}

impl Gateway {
    pub(crate) async fn readable(&self, caller: &Caller, id: Option<&str>) -> Result<Option<Session>> {
        caller.require(Scope::Read)?;
        match id {
            Some(id) => {
                self.store.session(id).await?.filter(|session| caller.sees(session)).ok_or(NO_SESSION).map(Some)
            }
            None => self.store.default_session(caller).await,
        }
    }

    /// The id of a session's current frame, if its tab is open to outside agents. A request has to name one.
    pub async fn current_frame_id(&self, caller: &Caller, session_id: &str) -> Result<Option<String>> {
        let Some(session) = self.readable(caller, Some(session_id)).await? else { return Ok(None) };
        Ok(self.observe(&session, Via::Http, false).await?.map(|now| now.frame.id))
    }

    pub(crate) async fn look(&self, caller: &Caller, query: LookQuery, extent: Extent) -> Result<Look> {
        let since_session = query.since.as_deref().and_then(|since| Some(Kind::Frame.parse(since)?.0));
        let session = self.readable(caller, query.session_id.as_deref().or(since_session)).await?;
        if let Some(session) = session.as_ref().filter(|session| session.is_open) {
            self.store.check_room(&session.tenant, &session.owner, true).await?;
        }
        let (now, pending) = match &session {
            Some(session) if extent == Extent::Frame => (self.observe(session, Via::Http, query.text).await?, None),
            Some(session) => {
                (self.observe(session, Via::Http, query.text).await?, Some(self.pending_in(caller, &session.id).await?))
            }
            None => (None, (extent != Extent::Frame).then(Vec::new)),
        };
        let mut look = Look {
            tenant: caller.tenant.clone(),
            session_id: session.map(|session| session.id),
            frame_id: now.as_ref().map(|now| now.frame.id.clone()),
            pending_approvals: pending,
            ..Look::default()
        };
        let is_brief = query.format == Format::Compact || query.since.is_some();
        let needs_a_view = !is_brief || extent == Extent::Actions;
        let view = now.as_ref().filter(|_| needs_a_view).map(|now| FrameView::of(&now.frame, &self.policy));
        if needs_a_view && extent != Extent::Frame {
            look.actions = Some(view.iter().flat_map(|view| view.actions.clone()).collect());
            look.commands = self
                .commands
                .iter()
                .flat_map(|commands| FrameView::of(&commands.frame, &self.policy).actions)
                .collect();
        }
        match (now, query.since, &look.session_id) {
            (Some(now), Some(since), Some(session)) => {
                let earlier = self.store.frame_for(caller, session, &since).await?;
                let earlier = earlier.ok_or(GatewayError::NotFound("`since` names no frame of this session"))?.frame;
                match query.format {
                    Format::Compact => look.text = Some(changes_text(&earlier, now.frame, query.find.as_deref())),
                    Format::Full => look.diff = Some(earlier.diff(&now.frame)),
                }
            }
            (Some(now), ..) if is_brief => {
                look.text = (extent != Extent::Actions).then(|| frame_text(now.frame, query.find.as_deref()))
            }
            _ => {
                look.geometry = (extent == Extent::Everything).then(|| view.as_ref().map(|view| view.geometry.clone()));
                look.frame = Some(view);
            }
        }
        Ok(look)
    }

    async fn pending_in(&self, caller: &Caller, session: &str) -> Result<Vec<PendingApproval>> {
        let may_see = |Unfinished { request, .. }: &Unfinished| {
            let is_readable = caller.has(Scope::Read) && (!request.is_private || caller.sees_private_tabs());
            is_readable || caller.has(Scope::Approve) || caller.is(&request.actor)
        };
        let waiting = self.store.waiting_in(session).await?.into_iter();
        Ok(waiting.filter(may_see).filter_map(|action| as_shown_to(caller, action)).collect())
    }

    pub(crate) async fn pending(&self, caller: &Caller, query: &ListQuery) -> Result<Vec<PendingApproval>> {
        let waiting = self.store.waiting_for(caller, query.offset.into(), query.limit()?).await?;
        Ok(waiting.into_iter().filter_map(|action| as_shown_to(caller, action)).collect())
    }

    /// A result as this caller may see it.
    pub(crate) async fn reply(
        &self,
        caller: &Caller,
        mut result: ActionResult,
        format: Format,
        find: Option<&str>,
    ) -> Result<ActionReply> {
        let named = result.replay_id.as_deref().and_then(|id| Kind::Replay.parse(id));
        let named = named.or(result.approval_id.as_deref().and_then(|id| Kind::Approval.parse(id)));
        let session = self.store.session(named.map_or("", |(session, _)| session)).await?;
        let readable = session.as_ref().filter(|session| caller.has(Scope::Read) && caller.sees(session));
        let events = shown(caller, result.trace.take().filter(|_| readable.is_some()).unwrap_or_default().events);
        let pending_approvals = match (format, &session) {
            (Format::Full, Some(session)) => {
                result.trace = Some(Trace::of(session, events));
                Some(self.pending_in(caller, &session.id).await?)
            }
            (Format::Full, None) => {
                result.trace = Some(Trace::default());
                Some(Vec::new())
            }
            (Format::Compact, _) => {
                let seen = result.frame_seen_id.as_ref();
                let now = result.frame_after_id.as_ref().or(result.frame_id.as_ref());
                if let (Some(session), Some(seen), Some(now)) = (readable, seen, now) {
                    let frames = self
                        .store
                        .frame_for(caller, &session.id, seen)
                        .await?
                        .zip(self.store.frame_for(caller, &session.id, now).await?);
                    result.changes = frames.map(|(seen, now)| changes_text(&seen.frame, now.frame, find));
                }
                result = result.compact();
                None
            }
        };
        Ok(ActionReply { tenant: caller.tenant.clone(), result, completed_before: None, pending_approvals })
    }

    /// The sessions that the caller may read, most recently active first, up to 100.
    pub async fn sessions(&self, caller: &Caller) -> Result<Vec<SessionSummary>> {
        self.list_sessions(caller, &ListQuery::default()).await
    }

    pub(crate) async fn list_sessions(&self, caller: &Caller, query: &ListQuery) -> Result<Vec<SessionSummary>> {
        caller.require(Scope::Read)?;
        Ok(self
            .store
            .sessions(caller, query.offset.into(), query.limit()?)
            .await?
            .into_iter()
            .map(Into::into)
            .collect())
    }

    pub(crate) async fn trace(&self, caller: &Caller, paging: Paging) -> Result<TracePage> {
        let session = self.readable(caller, paging.session_id.as_deref()).await?;
        let total = session.as_ref().map_or(0, |session| session.events);
        let range = paging.range(total, EVENTS_PER_PAGE.0, EVENTS_PER_PAGE.1)?;
        let trace = match &session {
            Some(session) => Trace::of(session, shown(caller, self.store.events(&session.id, range.clone()).await?)),
            None => Trace::default(),
        };
        Ok(TracePage { tenant: caller.tenant.clone(), trace, page: Page::of(&range, total) })
    }

    /// A page of a session's replay, as `GET /replay` gives it.
    pub async fn replay(&self, caller: &Caller, paging: Paging) -> Result<Replay> {
        let Some(session) = self.readable(caller, paging.session_id.as_deref()).await? else {
            return Ok(Replay::of(Trace::default(), Vec::new(), Page::default()));
        };
        let mut max_actions = ACTIONS_PER_PAGE.1;
        loop {
            let range = paging.range(session.actions, ACTIONS_PER_PAGE.0, max_actions)?;
            let trace = Trace::of(&session, shown(caller, self.store.events_of(&session.id, range.clone()).await?));
            let count = u32::try_from(range.clone().count()).unwrap_or(1);
            match self.frames_of(&trace, if count > 1 { MAX_REPLAY_BYTES } else { usize::MAX }).await? {
                Some(frames) => return Ok(Replay::of(trace, frames, Page::of(&range, session.actions))),
                None => max_actions = count / 2,
            }
        }
    }

    /// A session's whole replay, however long, as one audit packet.
    pub async fn export(&self, caller: &Caller, session_id: &str) -> Result<Replay> {
        let session = self.readable(caller, Some(session_id)).await?.ok_or(NO_SESSION)?;
        let all = 1..=session.actions;
        let trace = Trace::of(&session, shown(caller, self.store.events_of(&session.id, all.clone()).await?));
        let frames = self.frames_of(&trace, usize::MAX).await?.unwrap_or_default();
        Ok(Replay::of(trace, frames, Page::of(&all, session.actions)))
    }

    /// The frames that events refer to, unless the references add up to more than `budget` bytes.
    pub(crate) async fn frames_of(&self, trace: &Trace, mut budget: usize) -> Result<Option<Vec<FrameView>>> {
        let mut frames = Vec::new();
        let mut sizes: HashMap<&str, usize> = HashMap::new();
        for reference in trace.events.iter().flat_map(|event| event.frames()) {
            if !sizes.contains_key(reference.id.as_str()) {
                let stored = self.store.frame_named(&trace.session_id, &reference.id).await?;
                sizes.insert(&reference.id, stored.as_ref().map_or(0, |stored| stored.bytes));
                frames.extend(stored.map(|stored| FrameView::of(&stored.frame, &self.policy)));
            }
            let Some(left) = budget.checked_sub(sizes[reference.id.as_str()]) else { return Ok(None) };
            budget = left;
        }
        Ok(Some(frames))
    }
}
