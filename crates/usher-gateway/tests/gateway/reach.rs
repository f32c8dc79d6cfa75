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
