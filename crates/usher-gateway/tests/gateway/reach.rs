//! Whose tabs a key reaches.

use serde_json::{Value, json};
use usher_gateway::{Reach, Scope};

use crate::{
    tab::Tab,
    world::{World, assert_ends, reply},
};

on_both_stores!(a_users_key_reaches_nobody_else);

async fn a_users_key_reaches_nobody_else(world: World) {
    let server = world.serve().await;
    let (anas, for_all, _) = server.cast().await;
    let (frame, requested) = (for_all.frame_id().await, for_all.ask("pay", Value::Null).await);
    let (_, key) = server.store.add_key("acme", "bobs-bot", Reach::User("bob".into()), &[Scope::Admin]).await.unwrap();
    let agent = server.client(&key);

    assert_eq!(agent.get("/inspect").await["frame"], Value::Null);
    for path in ["/frame", "/trace", "/replay"] {
        assert_eq!(reply(agent.to("GET", &format!("{path}?sessionId=session-1"))).await.0, 404);
    }
    assert_eq!(
        [&agent.get("/sessions").await["sessions"], &agent.get("/approvals").await["pendingApprovals"]],
        [&json!([]); 2]
    );
    assert_ends(&agent.post("/actions/request", json!({"actionId": "tag", "frameId": frame})).await, "no_frame", "");
    assert_ends(&agent.approve(&requested).await, "approval_not_found", "");

    let bobs = Tab::join(&server, "acme/bob", "session-2", true).await;
    let _later = Tab::join(&server, "acme/ana", "session-3", true).await;
    assert_ends(&agent.ask("tag", Value::Null).await, "completed", "");
    assert_eq!((anas.runs(), bobs.runs()), (0, 1));
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_socket_signs_in_with_a_credential_in_its_subprotocol_and_with_no_other_header() {
    use tokio_tungstenite::tungstenite::client::IntoClientRequest;

    let world = World::on_sqlite().await;
    let server = world.serve().await;
    for (header, is_admitted) in [("authorization", true), ("x-user", false)] {
        let mut request = format!("{}/tab/socket", server.url.replace("http", "ws")).into_client_request().unwrap();
        let protocols = format!("usher, headers.{}", hex::encode(format!("{header}:acme/ana")));
        request.headers_mut().insert("sec-websocket-protocol", protocols.parse().unwrap());
        request.headers_mut().insert("origin", server.url.trim_end_matches("/gateway").parse().unwrap());
        assert_eq!(tokio_tungstenite::connect_async(request).await.is_ok(), is_admitted, "{header}");
    }
}
