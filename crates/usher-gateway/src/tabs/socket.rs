//! One tab's socket. Everything that it holds is bounded, and a tab that misbehaves is told why and dropped.

use std::{num::NonZeroU32, time::Duration};

use axum::{
    extract::ws::{CloseFrame, Message, WebSocket},
    http::request::Parts,
};
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use tokio::{
    sync::{mpsc, oneshot},
    time::{Instant, interval_at, sleep_until, timeout},
};
use usher_link::messages::{CloseCode, FromTab, ToTab};

use super::{Call, Connection, Job, PATIENCE, Reply, errand::UnderWay};
use crate::{
    Gateway, GatewayError, Login, ids, input,
    store::{Session, Stage},
};

pub(crate) const MAX_MESSAGE_BYTES: usize = 4 << 20;
const MAX_TABS_PER_USER: usize = 50;
const MAX_QUEUED: usize = 16;
/// Of messages that the gateway did not ask for.
const MAX_UNASKED_PER_SECOND: NonZeroU32 = NonZeroU32::new(50).unwrap();
/// Keeps proxies from closing a quiet socket, and finds one that is dead or whose user has signed out.
const CHECK_EVERY: Duration = Duration::from_secs(20);
const PARTING: Duration = Duration::from_millis(500);
/// The protocol's limit.
const MAX_REASON_BYTES: usize = 123;

struct Closing(CloseCode, String);

impl Closing {
    fn new(code: CloseCode, reason: &str) -> Self {
        Self(code, reason.to_owned())
    }
}

impl From<GatewayError> for Closing {
    fn from(error: GatewayError) -> Self {
        let code = match error {
            GatewayError::Invalid(_) => CloseCode::Malformed,
            GatewayError::Forbidden(_) => CloseCode::NotYours,
            _ => CloseCode::Unavailable,
        };
        Self(code, error.public_message())
    }
}

/// The next message, or `None` for a pong or a ping.
async fn receive(socket: &mut WebSocket) -> Result<Option<FromTab>, Closing> {
    match socket.recv().await {
        Some(Ok(Message::Text(text))) => {
            input::check_density(text.as_bytes())?;
            serde_json::from_str(&text)
                .map(Some)
                .map_err(|error| Closing(CloseCode::Malformed, format!("the message is malformed: {error}")))
        }
        Some(Ok(Message::Binary(_))) => Err(Closing::new(CloseCode::Malformed, "a message must be text")),
        Some(Ok(Message::Ping(_) | Message::Pong(_))) => Ok(None),
        Some(Err(error)) => Err(Closing(CloseCode::TooLarge, error.to_string())),
        Some(Ok(Message::Close(_))) | None => Err(Closing::new(CloseCode::Unavailable, "closed")),
    }
}

pub(crate) async fn serve_socket(gateway: Gateway, login: Login, request: Parts, mut socket: WebSocket) {
    let Closing(code, mut reason) = match Link::join(&gateway, &login, &mut socket).await {
        Ok(mut link) => {
            let Err(closing) = link.serve(&login, &request).await;
            link.leave().await;
            closing
        }
        Err(closing) => closing,
    };
    tracing::debug!(?code, reason, "a tab's socket closed");
    reason.truncate(reason.floor_char_boundary(MAX_REASON_BYTES));
    let goodbye = Message::Close(Some(CloseFrame { code: code as u16, reason: reason.into() }));
    let part = async {
        // Hanging up on unread messages would reset the connection, and lose the reason.
        if socket.send(goodbye).await.is_ok() {
            while let Some(Ok(_)) = socket.recv().await {}
        }
    };
    let _ = timeout(PARTING, part).await;
}

struct Link<'a> {
    gateway: &'a Gateway,
    socket: &'a mut WebSocket,
    session: Session,
    connection: String,
    is_open: bool,
    calls: mpsc::Receiver<Call>,
    last_token: u64,
    /// The frames that were asked for, oldest first, each with its deadline.
    observing: Vec<(u64, Instant, oneshot::Sender<Reply>)>,
    running: Vec<(i64, oneshot::Sender<Reply>)>,
    errand: Option<UnderWay>,
    unasked: DefaultDirectRateLimiter,
}

impl<'a> Link<'a> {
    async fn join(gateway: &'a Gateway, login: &Login, socket: &'a mut WebSocket) -> Result<Self, Closing> {
        let first = timeout(PATIENCE, receive(socket)).await;
        let first = first.map_err(|_| Closing::new(CloseCode::Unresponsive, "no hello came"))??;
        let Some(FromTab::Hello { session, is_open }) = first else {
            return Err(Closing::new(CloseCode::Malformed, "the first message must be a hello"));
        };
        let owner = (login.tenant.clone(), login.user.clone());
        if gateway.tabs.connections().values().filter(|other| other.owner == owner).count() >= MAX_TABS_PER_USER {
            return Err(Closing::new(CloseCode::TooFast, "this user has too many tabs connected"));
        }
        let (session, connection) = (gateway.store.own_session(&session, login).await?, ids::random::<8>()?);
        let (sender, calls) = mpsc::channel(MAX_QUEUED);
        gateway
            .tabs
            .connections()
            .insert(session.id.clone(), Connection { id: connection.clone(), owner, calls: sender });
        let (observing, running, unasked) =
            (Vec::new(), Vec::new(), RateLimiter::direct(Quota::per_second(MAX_UNASKED_PER_SECOND)));
        Ok(Self {
            gateway,
            socket,
            session,
            connection,
            is_open,
            calls,
            last_token: 0,
            observing,
            running,
            errand: None,
            unasked,
        })
    }

    async fn serve(&mut self, login: &Login, request: &Parts) -> Result<std::convert::Infallible, Closing> {
        let gateway = self.gateway;
        gateway.store.attach(&self.session.id, &gateway.tabs.replica, &self.connection, self.is_open).await?;
        self.send(&ToTab::Welcome { contracts: gateway.policy.contracts().cloned().collect() }).await?;
        self.send_standing().await?;
        let (mut checks, mut has_spoken) = (interval_at(Instant::now() + CHECK_EVERY, CHECK_EVERY), true);
        loop {
            let deadline = self.observing.first().map(|(_, deadline, _)| *deadline);
            tokio::select! {
                // What the tab has said comes first, so that a busy server does not blame it for a delay.
                biased;
                () = gateway.stopping.cancelled() => return Err(Closing::new(CloseCode::Unavailable, "the server is stopping")),
                message = receive(self.socket) => {
                    has_spoken = true;
                    self.hear(message?).await?;
                }
                () = sleep_until(deadline.unwrap_or_else(Instant::now)), if deadline.is_some() => {
                    return Err(Closing::new(CloseCode::Unresponsive, "the tab did not send a frame in time"));
                }
                call = self.calls.recv(), if self.observing.len() < MAX_QUEUED => {
                    self.carry_out(call.ok_or_else(|| Closing::new(CloseCode::Replaced, "the session has connected again"))?).await?;
                }
                _ = checks.tick() => {
                    if !std::mem::take(&mut has_spoken) {
                        return Err(Closing::new(CloseCode::Unresponsive, "the tab did not answer a ping"));
                    }
                    if gateway.door.login(request).await.ok().is_none_or(|now| (&now.tenant, &now.user) != (&login.tenant, &login.user)) {
                        return Err(Closing::new(CloseCode::SignedOut, "the user has signed out"));
                    }
                    self.write(Message::Ping(Default::default())).await?;
                }
            }
        }
    }

    async fn carry_out(&mut self, (job, reply): Call) -> Result<(), Closing> {
        let answer = match job {
            _ if reply.is_closed() => return Ok(()),
            Job::Nudge => self.send_standing().await.map(|()| Reply::Finished)?,
            Job::Observe { for_outside: true, .. } | Job::Errand(_) if !self.is_open => Reply::Undelivered,
            Job::Errand(errand) => {
                self.last_token += 1;
                let message = ToTab::Errand { token: self.last_token, via: errand.via, goal: errand.goal.clone() };
                self.errand = Some(UnderWay::new(self.last_token, *errand, reply));
                return self.send(&message).await;
            }
            Job::Observe { with_text, .. } => {
                self.last_token += 1;
                self.observing.push((self.last_token, Instant::now() + PATIENCE, reply));
                return self.send(&ToTab::Observe { token: self.last_token, with_text }).await;
            }
            Job::Run(number) => match self.gateway.store.unfinished(&self.session.id, number).await? {
                Some(action)
                    if action.stage == Stage::Running && (self.is_open || !action.request.via.is_outside()) =>
                {
                    self.running.retain(|(_, reply)| !reply.is_closed());
                    self.running.push((number, reply));
                    return self.send(&ToTab::Run(Box::new(action.order))).await;
                }
                _ => Reply::Undelivered,
            },
        };
        // The asker may have given up.
        let _ = reply.send(answer);
        Ok(())
    }

    async fn hear(&mut self, message: Option<FromTab>) -> Result<(), Closing> {
        let asker = match &message {
            Some(FromTab::Observed { token, .. }) => {
                self.observing.extract_if(.., |asked| asked.0 == *token).next().map(|asked| asked.2)
            }
            Some(FromTab::Done { action, .. }) => {
                self.running.extract_if(.., |asked| asked.0 == *action).next().map(|asked| asked.1)
            }
            _ => None,
        };
        if asker.is_none() && self.unasked.check().is_err() {
            return Err(Closing::new(CloseCode::TooFast, "the tab sends too many messages"));
        }
        let (gateway, session) = (self.gateway, self.session.id.clone());
        let reply = match message {
            Some(FromTab::Hello { .. }) => {
                return Err(Closing::new(CloseCode::Malformed, "the tab has said hello already"));
            }
            Some(FromTab::Active) => return Ok(gateway.store.mark_active(&session).await?),
            Some(FromTab::Observed { frame: Some(frame), .. }) if asker.is_some() => {
                Reply::Frame(gateway.store.put_frame(&session, *frame, !self.is_open).await?.number)
            }
            Some(FromTab::Done { action, report }) => {
                gateway.finish(&session, action, report).await?;
                self.send(&ToTab::Recorded { action }).await?;
                Reply::Finished
            }
            Some(FromTab::Step { token, petition }) => {
                let admitted = match self.errand.as_mut().filter(|errand| errand.token == token && errand.is_awaited())
                {
                    Some(errand) => errand.step(gateway, &session, *petition).await,
                    None => Err("the agent is no longer waiting".to_owned()),
                };
                return self.send(&ToTab::Admitted(admitted)).await;
            }
            Some(FromTab::Ended { token, ending }) => {
                if let Some(errand) = self.errand.take_if(|errand| errand.token == token) {
                    errand.end(ending);
                }
                return Ok(());
            }
            Some(FromTab::Observed { .. }) | None => Reply::Undelivered,
        };
        let _ = asker.map(|asker| asker.send(reply));
        Ok(())
    }

    async fn send_standing(&mut self) -> Result<(), Closing> {
        // In this order, an action that begins meanwhile is never taken for one that has ended.
        let latest = self.gateway.store.session(&self.session.id).await?.map_or(0, |session| session.actions);
        let unfinished = self.gateway.store.unfinished_numbers(&self.session.id).await?;
        self.send(&ToTab::Standing { unfinished, latest }).await
    }

    async fn send(&mut self, message: &ToTab) -> Result<(), Closing> {
        self.write(serde_json::to_string(message).map_err(GatewayError::from)?.into()).await
    }

    async fn write(&mut self, message: Message) -> Result<(), Closing> {
        let sent = timeout(PATIENCE, self.socket.send(message)).await;
        sent.ok()
            .and_then(Result::ok)
            .ok_or_else(|| Closing::new(CloseCode::Unresponsive, "the tab has stopped reading"))
    }

    async fn leave(mut self) {
        self.gateway.tabs.connections().retain(|_, connection| connection.id != self.connection);
        self.calls.close();
        while let Ok((_, reply)) = self.calls.try_recv() {
            let _ = reply.send(Reply::Undelivered);
        }
        if let Err(error) = self.gateway.store.detach(&self.session.id, &self.connection).await {
            tracing::warn!(%error, "a tab's leaving could not be stored");
        }
    }
}
