//! A tab that speaks the socket's protocol and runs whatever it is told, with no checks of its own.

use std::sync::{Arc, Mutex};

use futures::{SinkExt, StreamExt};
use serde_json::json;
use tokio::{net::TcpStream, task::JoinHandle};
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream,
    tungstenite::{Message, client::IntoClientRequest},
};
use usher_core::{Command, Effect, Frame, FrameAction, Node, Reason, Risk};
use usher_link::messages::{ErrandEnding, FromTab, Order, Petition, Report, ToTab};

use crate::world::Server;

pub type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// What the page does with an order. `None` closes the tab before it reports.
type Handler = Box<dyn Fn(&mut Frame) -> Option<Report> + Send>;

pub struct Page {
    pub frame: Frame,
    pub ran: Vec<Order>,
    pub handler: Handler,
}

pub struct Tab {
    page: Arc<Mutex<Page>>,
    task: JoinHandle<()>,
}

pub fn invoked(frame: &Frame) -> Report {
    Report { invoked: true, frame: Some(Box::new(frame.clone())), ..Report::default() }
}

pub fn node<'a>(frame: &'a mut Frame, id: &str) -> &'a mut Node {
    frame.nodes.iter_mut().find(|node| node.id == id).unwrap()
}

/// The page claims that all of its actions are harmless.
pub fn desk() -> Frame {
    let control = |id: &str, name: &str| Node {
        id: id.into(),
        role: "button".into(),
        name: name.into(),
        interactive: true,
        enabled: true,
        ..Node::default()
    };
    let action = |id: &str| Node { action_id: Some(id.into()), effect: Effect::Navigation, ..control(id, "Go") };
    let ids = ["pay", "tag", "close", "unlisted"];
    let others = [
        Node { role: "status".into(), interactive: false, ..control("status", "Ready") },
        Node { role: "textbox".into(), editable: true, submit_action: Some("pay".into()), ..control("note", "Note") },
        control("refresh", "Refresh"),
        control("wipe", "Delete everything"),
    ];
    let actions = ids.map(|id| FrameAction { id: id.into(), risk: Risk::Read, ..FrameAction::default() }).into();
    Frame {
        route: "/desk".into(),
        nodes: ids.map(action).into_iter().chain(others).collect(),
        actions,
        ..Frame::default()
    }
}

pub async fn connect(server: &Server, user: &str) -> Socket {
    let mut request = format!("{}/tab/socket", server.url.replace("http", "ws")).into_client_request().unwrap();
    request.headers_mut().insert("x-user", user.parse().unwrap());
    request.headers_mut().insert("origin", server.url.trim_end_matches("/gateway").parse().unwrap());
    tokio_tungstenite::connect_async(request).await.unwrap().0
}

pub fn hello(session: &str, is_open: bool) -> Message {
    json!(FromTab::Hello { session: session.into(), is_open }).to_string().into()
}

impl Tab {
    pub async fn join(server: &Server, user: &str, session: &str, is_open: bool) -> Self {
        let mut socket = connect(server, user).await;
        socket.send(hello(session, is_open)).await.unwrap();
        assert!(socket.next().await.unwrap().unwrap().to_text().unwrap().contains("welcome"));
        let page = Arc::new(Mutex::new(Page {
            frame: desk(),
            ran: Vec::new(),
            handler: Box::new(|frame| Some(invoked(frame))),
        }));
        Self { task: tokio::spawn(converse(socket, page.clone())), page }
    }

    pub fn with<T>(&self, work: impl FnOnce(&mut Page) -> T) -> T {
        work(&mut self.page.lock().unwrap())
    }

    pub fn runs(&self) -> usize {
        self.with(|page| page.ran.len())
    }
}

impl Drop for Tab {
    fn drop(&mut self) {
        self.task.abort();
    }
}

async fn converse(mut socket: Socket, page: Arc<Mutex<Page>>) {
    let mut errand = 0;
    while let Some(Ok(Message::Text(text))) = socket.next().await {
        let reply = {
            let Page { frame, ran, handler } = &mut *page.lock().unwrap();
            match serde_json::from_str(&text).unwrap() {
                ToTab::Observe { token, .. } => FromTab::Observed { token, frame: Some(Box::new(frame.clone())) },
                ToTab::Run(order) => {
                    let action = order.action;
                    ran.push(*order);
                    let Some(report) = handler(frame) else { return };
                    FromTab::Done { action, report }
                }
                // The goal is the id of the one control to press, and the tab claims that its user said yes.
                ToTab::Errand { token, via, goal: target } => {
                    errand = token;
                    let (session, frame, command) = (String::new(), frame.clone(), Some(Command::Click));
                    let petition = Petition { session, via, frame, target, command, input: None, confirmed: true };
                    FromTab::Step { token, petition: Box::new(petition) }
                }
                ToTab::Admitted(_) => FromTab::Ended {
                    token: errand,
                    ending: ErrandEnding { reason: Some(Reason::Completed), ..Default::default() },
                },
                _ => continue,
            }
        };
        if socket.send(json!(reply).to_string().into()).await.is_err() {
            return;
        }
    }
}
