//! Policy, approvals and outcomes, from every side.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use futures::future::join_all;
use serde_json::{Value, json};
use usher_core::Command;
use usher_gateway::{Scope, Verdict};

use crate::{
    tab::{Tab, desk, invoked},
    world::{World, assert_ends, eventually, reply},
};

on_both_stores!(
    an_approval_expires,
    a_revoked_key_is_refused_and_so_is_what_it_asked_for,
    the_hosts_policy_is_asked_again_and_fails_closed,
    a_tab_that_vanishes_leaves_an_unknown_outcome_until_it_reports,
    a_request_from_the_tab_passes_the_same_gate,
    exposed_controls_cannot_be_used_to_get_round_a_contract,
    cutting_off_denies_what_is_pending_and_hides_what_follows,
);

async fn an_approval_expires(world: World) {
    let server = world.serve_with(json!({"approval_seconds": 1}), |builder| builder).await;
    let (tab, agent, approver) = server.cast().await;
    let requested = agent.ask("pay", Value::Null).await;
    eventually("it expires", async || agent.last_action().await["error"] == "the approval expired").await;
    assert_ends(&approver.approve(&requested).await, "approval_not_found", "expired");
    assert_eq!((tab.runs(), &agent.get("/inspect").await["pendingApprovals"]), (0, &json!([])));
}

async fn a_revoked_key_is_refused_and_so_is_what_it_asked_for(world: World) {
    let server = world.serve().await;
    let (tab, agent, approver) = server.cast().await;
    let requested = agent.ask("pay", Value::Null).await;
    server.store.revoke_key(&agent.key).await.unwrap();
    assert_eq!(reply(agent.to("GET", "/frame")).await.0, 403);
    assert_ends(&approver.approve(&requested).await, "denied", "revoked");
    assert_eq!(tab.runs(), 0);
}

async fn the_hosts_policy_is_asked_again_and_fails_closed(world: World) {
    let is_frozen = Arc::new(AtomicBool::new(false));
    let frozen = is_frozen.clone();
    let policy = move |proposal: usher_gateway::Proposal| {
        assert_ne!(proposal.action_id, "close");
        std::future::ready(if frozen.load(Ordering::Relaxed) {
            Verdict::Deny("frozen".into())
        } else {
            Verdict::NeedsApproval("new agent".into())
        })
    };
    let server = world.serve_with(json!({"deny": ["pay"]}), |builder| builder.policy(policy)).await;
    let (tab, agent, approver) = server.cast().await;
    assert_ends(&agent.ask("pay", Value::Null).await, "denied", "policy does not let");
    assert_ends(&agent.ask("close", Value::Null).await, "denied", "panicked");
    let requested = agent.ask("tag", Value::Null).await;
    assert_ends(&requested, "awaiting_approval", "new agent");
    is_frozen.store(true, Ordering::Relaxed);
    assert_ends(&approver.approve(&requested).await, "denied", "frozen");
    assert_eq!((tab.runs(), &agent.last_action().await["policy"]["allow"]), (0, &json!(false)));
}

async fn a_tab_that_vanishes_leaves_an_unknown_outcome_until_it_reports(world: World) {
    let server = world.serve().await;
    let (tab, agent, _) = server.cast().await;
    tab.with(|page| page.handler = Box::new(|_| None));
    let body = json!({"actionId": "tag", "frameId": agent.frame_id().await, "idempotencyKey": "k"});
    assert_ends(&agent.post("/actions/request", body.clone()).await, "unknown", "may or may not");

    let again = Tab::join(&server, "acme/ana", "session-1", true).await;
    assert_ends(&agent.post("/actions/request", body.clone()).await, "unknown", "");
    let report = json!({"session": "session-1", "action": 1, "report": invoked(&desk())});
    assert_eq!(server.as_user("acme/bob", "report", report.clone()).await.0, 403);
    server.as_user("acme/ana", "report", report).await;
    assert_ends(&agent.post("/actions/request", body).await, "completed", "");
    assert_eq!((tab.runs(), again.runs()), (1, 0));
}

async fn a_request_from_the_tab_passes_the_same_gate(world: World) {
    let server = world.serve().await;
    let (reader, approver) = (server.agent("bot", &[Scope::Read]).await, server.agent("lee", &[Scope::Approve]).await);
    let ask = async |target: &str, confirmed: bool| {
        let petition = json!({"session": "session-1", "via": "chat", "frame": desk(), "target": target, "command": "click", "confirmed": confirmed});
        server.as_user("acme/ana", "request", petition).await.1
    };
    assert!(ask("refresh", false).await["run"].is_object() && ask("wipe", true).await["run"].is_object());
    assert!(ask("wipe", false).await["wait"].is_object());
    assert_eq!(ask("unlisted", true).await["refused"]["status"], "denied");
    let waiting = ask("pay", true).await["wait"].clone();
    server.as_user("acme/ana", "request", json!({"session": "session-1", "via": "runtime", "frame": desk(), "target": "pay", "command": "focus", "confirmed": false})).await;
    let answer = json!({"approvalId": waiting["approvalId"], "approved": true});
    assert_ends(&server.as_user("acme/ana", "answer", answer).await.1, "denied", "cannot approve");

    let tab = Tab::join(&server, "acme/ana", "session-1", false).await;
    assert_eq!(
        (&reader.get("/inspect").await["frame"], &reader.get("/sessions").await["sessions"]),
        (&Value::Null, &json!([]))
    );
    assert_eq!(approver.get("/approvals").await["pendingApprovals"][1]["id"], waiting["approvalId"]);
    assert_ends(&approver.approve(&waiting).await, "completed", "");
    let admin = server.agent("root", &[Scope::Admin]).await;
    assert_eq!(admin.get("/replay?sessionId=session-1").await["replay"]["actions"][5]["actionId"], "pay:focus");
    assert_eq!(
        (tab.runs(), &admin.get("/replay?sessionId=session-1").await["replay"]["actions"][4]["request"]["via"]),
        (1, &json!("chat"))
    );
    assert_ends(
        &admin.post("/actions/request", json!({"actionId": "tag", "frameId": "session-1:frame:1"})).await,
        "no_frame",
        "",
    );
}

async fn exposed_controls_cannot_be_used_to_get_round_a_contract(world: World) {
    let server = world.serve_with(json!({"expose": "controls"}), |builder| builder).await;
    let (tab, agent, _) = server.cast().await;
    assert_ends(&agent.ask("note", json!({"key": "Shift+Enter"})).await, "denied", "would set off `pay`");
    assert_ends(&agent.ask("wipe", Value::Null).await, "awaiting_approval", "hard to undo");
    assert_ends(&agent.ask("pay", json!({"key": "Tab"})).await, "awaiting_approval", "");
    assert_ends(&agent.ask("refresh", json!({"value": "x"})).await, "denied", "takes no value");
    assert_ends(&agent.ask("status", Value::Null).await, "not_found", "");
    tab.with(|page| page.frame.nodes[0].action_id = None);
    assert_ends(&agent.ask("pay", Value::Null).await, "awaiting_approval", "");
    tab.with(|page| page.frame.nodes[6].claimed_id = Some("pay".into()));
    assert_ends(&agent.ask("refresh", Value::Null).await, "awaiting_approval", "");
    assert_ends(&agent.ask("note", json!({"text": " seen"})).await, "completed", "");
    assert_eq!(
        tab.with(|page| page.ran.iter().map(|order| order.command.clone()).collect::<Vec<_>>()),
        [Command::Type(" seen".into())]
    );
    assert_eq!(agent.last_action().await["request"]["input"], json!({"text": "[redacted]"}));
}

async fn cutting_off_denies_what_is_pending_and_hides_what_follows(world: World) {
    let server = world.serve().await;
    let (_tab, agent, approver) = server.cast().await;
    let requested = agent.ask("pay", Value::Null).await;
    let _closed = Tab::join(&server, "acme/ana", "session-1", false).await;
    server.as_user("acme/ana", "cut-off", json!({"session": "session-1"})).await;
    assert_ends(&approver.approve(&requested).await, "approval_not_found", "");
    assert_eq!((&agent.last_action().await["status"], agent.frame_id().await), (&json!("denied"), Value::Null));

    let mut frame = desk();
    frame.nodes[0].name = "Diary".into();
    server
        .as_user(
            "acme/ana",
            "request",
            json!({"session": "session-1", "via": "chat", "frame": frame, "target": "pay", "confirmed": true}),
        )
        .await;
    let _open = Tab::join(&server, "acme/ana", "session-1", true).await;
    assert_ends(
        &agent.post("/actions/request", json!({"actionId": "tag", "frameId": "session-1:frame:2"})).await,
        "stale_frame",
        "unknown",
    );
    assert_eq!(reply(agent.to("GET", "/frame?since=session-1:frame:2")).await.0, 404);
    assert!(
        !json!([agent.get("/inspect").await, agent.get("/trace").await, agent.get("/replay").await])
            .to_string()
            .contains("Diary")
    );
    assert!(server.agent("root", &[Scope::Admin]).await.get("/replay").await.to_string().contains("Diary"));
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn replicas_reach_each_others_tabs_and_run_an_action_once() {
    let world = World::on_postgres().await;
    let (one, other) = tokio::join!(world.serve(), world.serve());
    let (tab, agent, approver) = one.cast().await;
    let (agents, approvers) = ([other.client(&agent.key), agent], [other.client(&approver.key), approver]);
    let large = json!({"password": "x".repeat(20_000)});
    assert_ends(&agents[0].ask("tag", large.clone()).await, "completed", "");
    assert_eq!(tab.with(|page| page.ran[0].input.clone()), Some(large));

    for round in 0..5 {
        let body =
            json!({"actionId": "pay", "frameId": agents[0].frame_id().await, "idempotencyKey": format!("k{round}")});
        let requests =
            join_all(agents.iter().cycle().take(6).map(|agent| agent.post("/actions/request", body.clone()))).await;
        assert!(requests.iter().all(|result| result["approvalId"] == requests[0]["approvalId"]));
        let answers = join_all(approvers.iter().cycle().take(6).map(|approver| approver.approve(&requests[0]))).await;
        assert_eq!(
            (answers.iter().filter(|result| result["status"] == "completed").count(), tab.runs()),
            (1, round + 2)
        );
    }
    assert_eq!(other.store.verify().await.unwrap().faults, [""; 0]);
}
