//! Keeps a socket open while outside agents are allowed, or while a request of the tab's own waits for approval.

use std::{cell::Cell, rc::Rc};

use futures::{
    SinkExt, StreamExt,
    channel::mpsc::{UnboundedReceiver, unbounded},
    future::{Either, select},
};
use gloo_net::websocket::{Message, WebSocketError, futures::WebSocket};
use leptos::{prelude::*, task::spawn_local};
use usher_core::CancelToken;
use usher_dom::sleep;
use usher_link::{
    messages::{CloseCode, FromTab, ToTab},
    socket_headers,
};

use super::Link;
use crate::client::headers;

const FIRST_RETRY_MS: f64 = 150.0;
const LONGEST_RETRY_MS: f64 = 2_000.0;
/// The gateway hears of the user's activity at most this often.
const ACTIVE_EVERY_MS: f64 = 1_000.0;

impl Link {
    pub(super) fn keep_socket(self) {
        let wanted = Memo::new(move |_| (self.is_open() || !self.waiting.read().is_empty()).then(|| self.is_open()));
        Effect::new(move || {
            let Some(is_open) = wanted.get() else { return };
            let ((outgoing, queued), ended) = (unbounded(), CancelToken::default());
            self.outgoing.set_value(Some(outgoing));
            self.say(FromTab::Active);
            spawn_local(self.stay_connected(is_open, queued, ended.clone()));
            let listeners = self.report_activity();
            on_cleanup(move || {
                listeners.into_iter().for_each(WindowListenerHandle::remove);
                // Closing the queue lets what is in it go out first.
                self.outgoing.try_set_value(None);
                self.is_connected.try_set(false);
                ended.cancel();
            });
        });
    }

    fn report_activity(self) -> [WindowListenerHandle; 3] {
        let last = Rc::new(Cell::new(0.0));
        ["focus", "pointerdown", "keydown"].map(|name| {
            let last = last.clone();
            window_event_listener_untyped(name, move |event| {
                if event.is_trusted()
                    && js_sys::Date::now() - last.get() > ACTIVE_EVERY_MS
                    && self.is_connected.get_untracked()
                {
                    last.set(js_sys::Date::now());
                    self.say(FromTab::Active);
                }
            })
        })
    }

    async fn stay_connected(self, is_open: bool, mut queued: UnboundedReceiver<FromTab>, ended: CancelToken) {
        let (session, mut wait) = (self.session_id(), FIRST_RETRY_MS);
        loop {
            let code = self.converse(is_open, &mut queued, &ended).await;
            // An errand does not outlive its socket.
            self.stepping.try_set_value(None);
            if ended.is_cancelled() {
                break;
            }
            let was_connected = self.is_connected.try_update(std::mem::take) == Some(true);
            wait = if was_connected { FIRST_RETRY_MS } else { LONGEST_RETRY_MS.min(wait * 2.0) };
            if [CloseCode::SignedOut, CloseCode::NotYours, CloseCode::Replaced]
                .iter()
                .any(|last| Some(*last as u16) == code)
            {
                self.begin_anew();
                break;
            }
            // A frame that is too large would get every later socket closed too.
            if [CloseCode::TooLarge, CloseCode::Malformed].iter().any(|fault| Some(*fault as u16) == code) {
                self.unrecorded
                    .update_value(|unrecorded| unrecorded.values_mut().for_each(|report| report.frame = None));
            }
            // The spread keeps a restarted server from getting every tab at once.
            if ended.guard(sleep(wait * (0.5 + js_sys::Math::random() / 2.0))).await.is_none() {
                break;
            }
        }
        for (action, report) in self.unrecorded.try_update_value(std::mem::take).unwrap_or_default() {
            let session = session.clone();
            spawn_local(async move { _ = self.post_report(session, action, report).await });
        }
    }

    /// Returns the code that the gateway closed with, if it did.
    async fn converse(
        self,
        is_open: bool,
        queued: &mut UnboundedReceiver<FromTab>,
        ended: &CancelToken,
    ) -> Option<u16> {
        let protocols = socket_headers::pack(&ended.guard(headers()).await?);
        let mut socket =
            WebSocket::open_with_protocols(&self.address("tab/socket").replacen("http", "ws", 1), &protocols).ok()?;
        let text = |message: &FromTab| serde_json::to_string(message).ok().map(Message::Text);
        let hello = text(&FromTab::Hello { session: self.session.try_get_value()?, is_open })?;
        ended.guard(socket.send(hello)).await?.ok()?;
        loop {
            let reply = match select(queued.next(), socket.next()).await {
                Either::Left((message, _)) => Some(message?),
                Either::Right((Some(Ok(Message::Text(text))), _)) => self.hear(serde_json::from_str(&text).ok()?),
                Either::Right((Some(Err(WebSocketError::ConnectionClose(event))), _)) => return Some(event.code),
                Either::Right((other, _)) => other.map(|_| None)?,
            };
            if let Some(reply) = reply {
                socket.send(text(&reply)?).await.ok()?;
            }
        }
    }

    fn hear(self, message: ToTab) -> Option<FromTab> {
        match message {
            ToTab::Welcome { contracts } => {
                self.contracts.set_value(contracts);
                self.is_connected.set(true);
                self.unrecorded
                    .get_value()
                    .into_iter()
                    .for_each(|(action, report)| _ = self.say(FromTab::Done { action, report }));
            }
            ToTab::Errand { token, via, goal } => spawn_local(self.run_errand(token, via, goal)),
            ToTab::Admitted(admitted) => {
                _ = self.stepping.try_update_value(Option::take)?.map(|step| step.send(admitted))
            }
            ToTab::Observe { token, with_text } => {
                let frame = if with_text { self.observe_with_text() } else { self.observe() }.ok().map(Box::new);
                return Some(FromTab::Observed { token, frame });
            }
            ToTab::Run(order) => spawn_local(self.obey(*order)),
            ToTab::Recorded { action } => self.unrecorded.update_value(|unrecorded| _ = unrecorded.remove(&action)),
            ToTab::Standing { unfinished, latest } => {
                self.waiting.update(|waiting| waiting.retain(|action| *action > latest || unfinished.contains(action)));
                self.news.notify();
            }
        }
        None
    }
}
