//! The trace, replays, hooks, retention and the stored format.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use usher_gateway::Notice;

use crate::{
    tab::{Tab, invoked, node},
    world::{World, eventually},
};

on_both_stores!(
    verifying_finds_each_kind_of_tampering,
    a_replay_has_both_frames_and_each_is_stored_once,
    compact_looks_and_diffs,
    a_failing_hook_loses_nothing,
    retention_deletes_whole_idle_sessions,
    a_later_format_is_refused,
);

async fn verifying_finds_each_kind_of_tampering(world: World) {
    let server = world.serve().await;
    let (_tab, agent, _) = server.cast().await;
    for _ in 0..3 {
        agent.ask("tag", Value::Null).await;
    }
    server.gateway.shutdown().await;
    let tables = ["usher_events", "usher_frames", "usher_sessions"];
    world.sql(&tables.map(|table| format!("CREATE TABLE old_{table} AS SELECT * FROM {table};")).concat()).await;
    for (tampering, fault) in [
        ("UPDATE usher_events SET body = replace(body, 'bot', 'ceo') WHERE number = 3", "session-1:3 was edited"),
        ("UPDATE usher_events SET request = 9 WHERE number = 2", "session-1:2 was edited"),
        ("DELETE FROM usher_events WHERE number = 4", "session-1:4 is missing"),
        ("DELETE FROM usher_events WHERE number = 6", "session-1:6 is missing"),
        ("DELETE FROM usher_events WHERE number = 6; UPDATE usher_sessions SET events = 5", "does not end where"),
        (
            "DELETE FROM usher_events WHERE number = 1; UPDATE usher_events SET number = 1 WHERE number = 2",
            "session-1:1 does not follow",
        ),
        (
            "INSERT INTO usher_events SELECT session, 7, request, body, hash FROM usher_events WHERE number = 6",
            "outside its chain",
        ),
        ("UPDATE usher_frames SET body = replace(body, 'Ready', 'Paid')", "frame:1, which was edited"),
        ("UPDATE usher_sessions SET owner = 'bob'", "session-1:1 does not follow"),
        ("DELETE FROM usher_sessions", "outside its chain"),
    ] {
        assert_eq!(server.store.verify().await.unwrap().faults, [""; 0]);
        world.sql(tampering).await;
        let faults = server.store.verify().await.unwrap().faults.join("\n");
        assert!(faults.contains(fault), "{tampering}: {faults}");
        world
            .sql(
                &tables
                    .map(|table| format!("DELETE FROM {table}; INSERT INTO {table} SELECT * FROM old_{table};"))
                    .concat(),
            )
            .await;
    }
}

fn pays(tab: &Tab) {
    tab.with(|page| {
        page.handler = Box::new(|frame| {
            node(frame, "status").name = "Paid".into();
            Some(invoked(frame))
        })
    });
}

async fn a_replay_has_both_frames_and_each_is_stored_once(world: World) {
    let server = world.serve().await;
    let (tab, agent, approver) = server.cast().await;
    for _ in 0..4 {
        agent.ask("tag", Value::Null).await;
    }
    pays(&tab);
    approver.approve(&agent.ask("pay", Value::Null).await).await;
    let replay = agent.get("/replay?limit=2").await["replay"].clone();
    assert_eq!((&replay["formatVersion"], &replay["page"]), (&json!(1), &json!({"total": 5, "before": 4})));
    let paid = &replay["actions"][1];
    let status = |frame: &str| paid[frame]["geometry"]["nodes"][4]["name"].clone();
    assert_eq!([status("frameBefore"), status("frameAfter")], ["Ready", "Paid"]);
    assert_eq!(
        (&paid["policy"]["requiresApproval"], &paid["approval"]["approved"], &paid["evidence"]),
        (&json!(true), &json!(true), &json!({"invoked": true, "observed": true}))
    );
    assert_eq!(world.column("SELECT content FROM usher_frames").await.len(), 2);
    let page = agent.get("/trace?after=2&limit=3").await;
    assert_eq!(
        (&page["trace"]["events"][0]["id"], &page["page"]),
        (&json!("session-1:3"), &json!({"total": 11, "before": 3, "after": 5}))
    );
}

async fn compact_looks_and_diffs(world: World) {
    let server = world.serve().await;
    let (tab, agent, _) = server.cast().await;
    let look = agent.get("/inspect?format=compact").await;
    assert!(look["text"].as_str().unwrap().contains("\nnote textbox \"Note\"\n") && look.get("frame").is_none());
    assert_eq!(
        agent.get("/frame?format=compact&find=NOTE|zebra").await["text"],
        "frame session-1:frame:1 \"\"\nnote textbox \"Note\"\n"
    );
    pays(&tab);
    let result = agent
        .post("/actions/request", json!({"actionId": "tag", "frameId": look["frameId"], "format": "compact"}))
        .await;
    assert_eq!((&result["changes"], result.get("trace")), (&json!("~ status status \"Paid\"\n"), None));
    let diff = agent.get(&format!("/frame?since={}", look["frameId"].as_str().unwrap())).await;
    assert_eq!(
        (&diff["diff"]["changed"][0]["after"]["name"], &diff["frameId"]),
        (&json!("Paid"), &result["frameAfterId"])
    );
}

async fn a_failing_hook_loses_nothing(world: World) {
    let broken = world.serve_with(json!({}), |builder| builder.on_event(async |_| Err("down"))).await;
    let (_tab, agent, approver) = broken.cast().await;
    assert_eq!(approver.approve(&agent.ask("pay", Value::Null).await).await["status"], "completed");
    broken.gateway.shutdown().await;

    let calls = Arc::new(Mutex::new(Vec::new()));
    let heard = calls.clone();
    let flaky = move |Notice { user, event, .. }| {
        let is_first = {
            let mut calls = heard.lock().unwrap();
            calls.push(format!("{user} {:?}", event.status));
            calls.len() == 1
        };
        assert!(!is_first, "the first call panics");
        std::future::ready(Ok::<_, String>(()))
    };
    let _mended = world.serve_with(json!({}), |builder| builder.on_event(flaky)).await;
    eventually("all are delivered", async || world.column("SELECT session FROM usher_outbox").await.is_empty()).await;
    let mut delivered = calls.lock().unwrap().split_off(1);
    delivered.sort();
    assert_eq!(delivered, ["ana Approved", "ana Completed", "ana Requested"]);
}

async fn retention_deletes_whole_idle_sessions(mut world: World) {
    let server = world.serve().await;
    let (_old, agent, _) = server.cast().await;
    agent.ask("tag", Value::Null).await;
    let _recent = Tab::join(&server, "acme/ana", "session-2", true).await;
    agent.ask("tag", Value::Null).await;
    server.gateway.shutdown().await;
    world
        .sql("UPDATE usher_sessions SET touched_at = touched_at - 31 * CAST(86400000 AS BIGINT) WHERE id = 'session-1'")
        .await;

    world.settings.retention_days = Some(30.0);
    let server = world.serve().await;
    let left =
        "SELECT session FROM usher_events UNION SELECT session FROM usher_frames UNION SELECT id FROM usher_sessions";
    eventually("the idle one goes", async || world.column(left).await == ["session-2"]).await;
    assert_eq!(server.store.verify().await.unwrap().faults, [""; 0]);
}

async fn a_later_format_is_refused(world: World) {
    world.open().await.unwrap();
    world.sql("INSERT INTO usher_migrations (version, description, success, checksum, execution_time) SELECT 99, '', success, checksum, 0 FROM usher_migrations WHERE version = 1").await;
    assert!(world.open().await.err().unwrap().to_string().contains("format 99"));
}
