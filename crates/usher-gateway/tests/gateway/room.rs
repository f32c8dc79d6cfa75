//! What the store keeps and how much, and what it says when it cannot be used.

use serde_json::{Value, json};
use sqlx::Executor;
use usher_gateway::{Caller, Login};

use crate::{
    tab::{Tab, desk, node},
    world::{World, assert_ends, eventually, reply},
};

on_both_stores!(
    a_refusal_is_small_and_keeps_no_frame,
    a_full_store_refuses_and_deletes_no_trace,
    frames_that_nothing_names_are_bounded,
    no_query_or_fragment_is_stored,
    an_export_has_every_request,
    health_says_that_the_database_is_locked,
);

const SIZES_ARE_OFF: &str = "SELECT id FROM usher_sessions s WHERE size <> 512 \
    + (SELECT coalesce(sum(length(body)), 0) FROM usher_events WHERE session = s.id) \
    + (SELECT coalesce(sum(length(body)), 0) FROM usher_frames WHERE session = s.id) \
    + (SELECT coalesce(sum(length(body)), 0) FROM usher_actions WHERE session = s.id)";

async fn a_refusal_is_small_and_keeps_no_frame(world: World) {
    let server = world.serve().await;
    let (_tab, agent, _) = server.cast().await;
    let many: Value = (0..5_000).map(|number| (format!("p{number}"), json!(1))).collect();
    for input in [json!({"x".repeat(60_000): 1}), many] {
        assert_ends(&agent.ask("refresh", input).await, "denied", "");
    }
    let longest = world.column("SELECT body FROM usher_events").await.iter().map(String::len).max();
    assert!(longest.unwrap() < 1_500, "{longest:?}");
    assert_eq!(world.column("SELECT content FROM usher_frames WHERE drop_at IS NULL").await, [""; 0]);
}

async fn a_full_store_refuses_and_deletes_no_trace(mut world: World) {
    world.settings.max_megabytes_per_user = 0.05;
    let server = world.serve().await;
    let (tab, agent, approver) = server.cast().await;
    let (frame, held) = (agent.frame_id().await, agent.ask("pay", Value::Null).await);
    let ask = || reply(agent.to("POST", "/actions/request").json(&json!({"actionId": "tag", "frameId": frame})));
    eventually("it is full", async || ask().await.0 == 507).await;
    assert!(ask().await.1["message"].as_str().unwrap().contains("store.max_megabytes_per_user"));

    assert_ends(&approver.approve(&held).await, "completed", "");
    let own = json!({"session": "session-1", "via": "chat", "frame": desk(), "target": "refresh", "command": "click", "confirmed": false});
    assert!(server.as_user("acme/ana", "request", own).await.1["run"].is_object(), "the user's own chat has room left");
    assert_eq!(agent.get("/replay").await["replay"]["page"]["total"], tab.runs() + 1);
    assert_eq!(world.column(SIZES_ARE_OFF).await, [""; 0]);
    let _bobs = Tab::join(&server, "acme/bob", "session-2", true).await;
    assert_ends(&agent.ask("tag", Value::Null).await, "completed", "");
    server.gateway.shutdown().await;

    world.settings.max_megabytes = 0.04;
    let server = world.serve().await;
    let own = json!({"session": "session-3", "via": "chat", "frame": desk(), "target": "refresh", "confirmed": false});
    assert_eq!(server.as_user("acme/cy", "request", own).await.0, 507);
    assert_eq!(server.store.verify().await.unwrap().faults, [""; 0]);
}

async fn frames_that_nothing_names_are_bounded(world: World) {
    let server = world.serve_with(json!({"requests_per_second": 10_000}), |builder| builder).await;
    let (tab, agent, _) = server.cast().await;
    agent.ask("tag", Value::Null).await;
    for number in 0..270 {
        tab.with(|page| node(&mut page.frame, "status").name = number.to_string());
        agent.frame_id().await;
    }
    assert_eq!(world.column("SELECT content FROM usher_frames").await.len(), 1 + 256);
    assert_eq!(world.column(SIZES_ARE_OFF).await, [""; 0]);
    assert_eq!(server.store.verify().await.unwrap().faults, [""; 0]);
}

async fn no_query_or_fragment_is_stored(world: World) {
    let server = world.serve().await;
    let (tab, agent, _) = server.cast().await;
    tab.with(|page| {
        page.frame.route = "/desk?token=swordfish".into();
        node(&mut page.frame, "refresh").href = Some("/desk#swordfish".into());
    });
    agent.ask("pay", Value::Null).await;
    let stored = world.column("SELECT body FROM usher_frames UNION ALL SELECT body FROM usher_actions").await.concat();
    assert!(stored.contains("/desk") && !stored.contains("swordfish"));
}

async fn an_export_has_every_request(world: World) {
    let server = world.serve_with(json!({"requests_per_second": 10_000}), |builder| builder).await;
    let (_tab, agent, _) = server.cast().await;
    for _ in 0..105 {
        agent.ask("tag", Value::Null).await;
    }
    let packet = json!(server.gateway.export(&Caller::from(Login::new("acme", "ana")), "session-1").await.unwrap());
    assert_eq!((packet["actions"].as_array().unwrap().len(), &packet["page"]), (105, &json!({"total": 105})));
    assert!(server.gateway.export(&Caller::from(Login::new("acme", "bob")), "session-1").await.is_err());
}

async fn health_says_that_the_database_is_locked(world: World) {
    let server = world.serve().await;
    let health = || reply(server.client("").to("GET", "/health"));
    assert_eq!(health().await, (200, json!({"ok": true})));
    let mut other = world.connect().await;
    let lock = if world.settings.url.is_some() { "BEGIN; LOCK TABLE usher_sessions" } else { "BEGIN IMMEDIATE" };
    other.execute(lock).await.unwrap();
    let (status, refusal) = health().await;
    assert!(status == 503 && refusal["message"].as_str().unwrap().contains("locked"), "{refusal}");
    other.execute("ROLLBACK").await.unwrap();
    eventually("it is well again", async || health().await.0 == 200).await;
}

#[tokio::test]
async fn a_file_that_cannot_be_used_is_named_with_the_cause() {
    let world = World::on_sqlite().await;
    std::fs::write(world.file(), "This is a letter, and no database.".repeat(20)).unwrap();
    let message = world.open().await.err().unwrap().to_string();
    assert!(message.contains(world.file().to_str().unwrap()) && message.contains("not a database"), "{message}");
}
