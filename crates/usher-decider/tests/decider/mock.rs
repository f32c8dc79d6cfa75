//! A local HTTP server that gives scripted replies, and records what it is sent.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
};

use axum::{
    Router,
    body::Bytes,
    http::{HeaderMap, Uri},
    response::{IntoResponse, Response},
};
use serde_json::Value;

pub struct Received {
    pub path: String,
    pub headers: HeaderMap,
    pub body: Value,
}

pub struct Mock {
    pub url: String,
    pub received: Arc<Mutex<Vec<Received>>>,
}

/// Once the replies run out, it never answers.
pub async fn serve<R: IntoResponse>(replies: impl IntoIterator<Item = R>) -> Mock {
    let replies: Arc<Mutex<VecDeque<Response>>> =
        Arc::new(Mutex::new(replies.into_iter().map(R::into_response).collect()));
    let received = Arc::new(Mutex::new(Vec::new()));
    let record = received.clone();
    let answer = async move |uri: Uri, headers: HeaderMap, body: Bytes| {
        record.lock().unwrap().push(Received {
            path: uri.to_string(),
            headers,
            body: serde_json::from_slice(&body).unwrap_or_default(),
        });
        let reply = replies.lock().unwrap().pop_front();
        match reply {
            Some(reply) => reply,
            None => std::future::pending().await,
        }
    };
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, Router::new().fallback(answer)).into_future());
    Mock { url, received }
}
