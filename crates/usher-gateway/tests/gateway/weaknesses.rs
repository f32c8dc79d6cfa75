//! One test for each of eight ways in which a gateway with this wire format can go wrong.

use futures::future::join_all;
use serde_json::{Value, json};
use usher_gateway::{Reach, Scope};
use usher_link::messages::Report;

use crate::{
    tab::{Tab, invoked, node},
    world::{World, assert_ends, reply},
};

on_both_stores!(
    nobody_approves_their_own_request,
    the_audit_names_who_really_acted,
    an_approval_is_checked_again,
    nothing_is_open_by_default,
    a_retry_runs_nothing_twice,
    contracts_are_checked,
    approvals_and_ids_survive_a_restart,
    nothing_leaks,
);

async fn nobody_approves_their_own_request(world: World) {
    let server = world.serve().await;
    let (tab, agent, approver) = server.cast().await;
    let body = json!({"actionId": "pay", "frameId": agent.frame_id().await, "approved": true, "approvalActor": "lee"});
    let requested = agent.post("/actions/request", body).await;
    assert_ends(&requested, "awaiting_approval", "requires approval");
    assert_eq!(
        reply(
            agent
                .to("POST", "/actions/approve")
                .json(&json!({"approvalId": requested["approvalId"], "approved": true}))
        )
        .await
        .0,
        403
    );
    assert_ends(&server.agent("BOT ", &[Scope::Admin]).await.approve(&requested).await, "denied", "cannot approve");
    assert_eq!(tab.runs(), 0);
    assert_ends(&approver.approve(&requested).await, "completed", "");
    assert_eq!(agent.last_action().await["approval"]["actor"], "lee");
}

async fn the_audit_names_who_really_acted(world: World) {
    let server = world.serve().await;
    let (_tab, agent, approver) = server.cast().await;
    let frame = agent.frame_id().await;
    agent.post("/actions/request", json!({"actionId": "tag", "frameId": frame, "actor": "ceo"})).await;
    assert_eq!(agent.last_action().await.get("approval"), None);
    let requested = agent.ask("pay", Value::Null).await;
    approver
        .post("/actions/approve", json!({"approvalId": requested["approvalId"], "approved": true, "actor": "ceo"}))
        .await;
    let trace = agent.get("/trace").await;
    let lines = trace["trace"]["events"]
        .as_array()
        .unwrap()
        .iter()
        .map(|event| json!([event["replayId"], event["status"], event["actor"]]));
    let (first, second) = ("session-1:replay:1", "session-1:replay:2");
    let expected = json!([
        [first, "requested", "bot"],
        [first, "completed", "bot"],
        [second, "requested", "bot"],
        [second, "approved", "lee"],
        [second, "completed", "bot"]
    ]);
    assert_eq!(lines.collect::<Value>(), expected);
}

async fn an_approval_is_checked_again(world: World) {
    let server = world.serve().await;
    let (tab, agent, approver) = server.cast().await;
    assert_ends(&agent.post("/actions/request", json!({"actionId": "tag"})).await, "stale_frame", "frameId");
    type Change = fn(&mut usher_core::Frame);
    let changes: [(Change, &str, &str); 5] = [
        (|frame| node(frame, "pay").seal = Some(7), "stale_frame", "values"),
        (|frame| node(frame, "pay").record = 7, "stale_frame", "another record"),
        (|frame| frame.nodes.retain(|node| node.id != "pay"), "stale_frame", "gone"),
        (|frame| node(frame, "pay").enabled = false, "disabled", ""),
        (|frame| node(frame, "status").name = "Frozen".into(), "denied", "precondition"),
    ];
    for (change, status, reason) in changes {
        tab.with(|page| node(&mut page.frame, "pay").seal = Some(1));
        let requested = agent.ask("pay", Value::Null).await;
        tab.with(|page| change(&mut page.frame));
        assert_ends(&approver.approve(&requested).await, status, reason);
        tab.with(|page| page.frame = crate::tab::desk());
        assert_ends(&approver.approve(&requested).await, "approval_not_found", "");
    }
    assert_eq!(tab.runs(), 0);

    let requested = agent.ask("pay", Value::Null).await;
    tab.with(|page| {
        page.frame.nodes.iter_mut().for_each(|node| node.bounds.y -= 300.0);
        node(&mut page.frame, "refresh").name = "Refresh (12:01)".into();
    });
    assert_ends(&approver.approve(&requested).await, "completed", "");
}

async fn nothing_is_open_by_default(world: World) {
    let server = world.serve().await;
    let (tab, agent, approver) = server.cast().await;
    for (key, status) in [("", 401), ("constructor", 403), ("__proto__", 403), (&approver.key, 403)] {
        let (got, body) = reply(server.client(key).to("GET", "/inspect")).await;
        assert_eq!((got, body["error"].is_string()), (status, true), "{key}");
    }
    let preflight = agent.to("OPTIONS", "/inspect").header("origin", "https://other.example").send().await.unwrap();
    assert_eq!((preflight.status().as_u16(), preflight.headers().get("access-control-allow-origin")), (204, None));
    assert!(server.store.add_key("acme", "nobody", Reach::AllUsers, &[]).await.is_err());
    assert_ends(&agent.ask("refresh", Value::Null).await, "denied", "only actions with a contract");
    assert_ends(&agent.ask("unlisted", Value::Null).await, "denied", "no contract");

    let requested = agent.ask("pay", Value::Null).await;
    for approved in [json!("false"), json!(0), Value::Null] {
        let answer = json!({"approvalId": requested["approvalId"], "approved": approved});
        assert_eq!(reply(approver.to("POST", "/actions/approve").json(&answer)).await.0, 400);
    }
    assert_eq!(
        reply(agent.to("POST", "/tab/inbox").header("x-user", "acme/ana").header("origin", "https://other.example"))
            .await
            .0,
        403
    );
    assert_eq!(server.as_user("", "inbox", Value::Null).await.0, 401);
    assert_eq!(tab.runs(), 0);
    assert!(
        world
            .column("SELECT id || hash || subject FROM usher_keys")
            .await
            .iter()
            .all(|row| !row.contains(&agent.key[20..]))
    );
}

async fn a_retry_runs_nothing_twice(world: World) {
    let server = world.serve().await;
    let (tab, agent, approver) = server.cast().await;
    let body = json!({"actionId": "tag", "frameId": agent.frame_id().await});
    let send = |body: &Value| {
        reply(agent.to("POST", "/actions/request").header("idempotency-key", "k1").body(body.to_string()))
    };
    for (_, reply) in join_all((0..20).map(|_| send(&body))).await {
        assert_eq!(
            (&reply["result"]["status"], &reply["result"]["replayId"]),
            (&json!("completed"), &json!("session-1:replay:1"))
        );
    }
    assert_eq!(send(&json!({"actionId": "close", "frameId": body["frameId"]})).await.0, 409);
    assert_eq!(tab.runs(), 1);

    let requested = agent.ask("pay", Value::Null).await;
    let answers = join_all((0..20).map(|_| approver.approve(&requested))).await;
    assert_eq!((answers.iter().filter(|result| result["status"] == "completed").count(), tab.runs()), (1, 2));
}

async fn contracts_are_checked(world: World) {
    let server = world.serve().await;
    let (tab, agent, _) = server.cast().await;
    let pay = &agent.get("/actions").await["actions"][0];
    assert_eq!(
        (&pay["risk"], &pay["requiresConfirmation"], &pay["contract"]["preconditions"]),
        (&json!("external"), &json!(true), &json!(["status says “Ready”"]))
    );
    assert_ends(&agent.ask("tag", json!({"label": "far too long"})).await, "denied", "input/label is longer than 8");
    assert_eq!(tab.runs(), 0);

    assert_ends(&agent.ask("close", Value::Null).await, "unknown", "postcondition does not hold");
    for (output, status, reason) in [(json!({}), "unknown", "output does not fit"), (json!({"id": 4}), "completed", "")]
    {
        tab.with(|page| {
            page.handler = Box::new(move |frame| {
                node(frame, "status").name = "Closed".into();
                Some(Report { output: Some(output.clone()), ..invoked(frame) })
            })
        });
        assert_ends(&agent.ask("close", Value::Null).await, status, reason);
    }
    assert_eq!(agent.last_action().await["output"], json!({"id": 4}));
    assert_ends(&agent.ask("pay", Value::Null).await, "denied", "precondition does not hold");

    let frame = agent.frame_id().await;
    drop(tab);
    assert_ends(&agent.post("/actions/request", json!({"actionId": "tag", "frameId": frame})).await, "no_frame", "");
}

async fn approvals_and_ids_survive_a_restart(world: World) {
    let first = world.serve_with(json!({"approve": ["tag"]}), |builder| builder).await;
    let (_tab, agent, approver) = first.cast().await;
    let requested = agent.ask("tag", json!({"password": "rent", "undeclared": 1})).await;
    first.gateway.shutdown().await;

    let second = world.serve().await;
    let (agent, approver) = (second.client(&agent.key), second.client(&approver.key));
    assert_eq!(agent.get("/inspect").await["pendingApprovals"][0]["id"], requested["approvalId"]);
    let tab = Tab::join(&second, "acme/ana", "session-1", true).await;
    assert_ends(&approver.approve(&requested).await, "completed", "");
    assert_eq!(tab.with(|page| page.ran[0].input.clone()), Some(json!({"password": "rent"})));
    assert_eq!(agent.ask("tag", Value::Null).await["replayId"], "session-1:replay:2");
    assert_eq!(second.store.verify().await.unwrap().faults, [""; 0]);
}

async fn nothing_leaks(world: World) {
    let server = world.serve().await;
    let (tab, agent, approver) = server.cast().await;
    let (frame, requested) = (agent.frame_id().await, agent.ask("pay", json!({"memo": "swordfish"})).await);
    let stranger =
        server.client(&server.store.add_key("rival", "spy", Reach::AllUsers, &[Scope::Admin]).await.unwrap().1);
    assert_eq!(stranger.get("/inspect").await["frame"], Value::Null);
    for path in ["/frame", "/trace", "/replay"] {
        assert_eq!(reply(stranger.to("GET", &format!("{path}?sessionId=session-1"))).await.0, 404);
    }
    assert_eq!(
        (&stranger.get("/sessions").await["sessions"], &stranger.get("/approvals").await["pendingApprovals"]),
        (&json!([]), &json!([]))
    );
    assert_ends(&stranger.post("/actions/request", json!({"actionId": "tag", "frameId": frame})).await, "no_frame", "");
    assert_ends(&stranger.approve(&requested).await, "approval_not_found", "");
    assert_eq!(server.as_user("acme/bob", "inbox", Value::Null).await.1, json!([]));
    let answer = json!({"approvalId": requested["approvalId"], "approved": true});
    assert_ends(&server.as_user("acme/bob", "answer", answer).await.1, "approval_not_found", "");

    tab.with(|page| {
        page.handler = Box::new(|frame| {
            Some(Report {
                error: Some("hunter2 is wrong".into()),
                output: Some(json!({"apiToken": "abc123"})),
                ..invoked(frame)
            })
        })
    });
    let blind = server.agent("blind", &[Scope::Request]).await;
    let body = json!({"actionId": "tag", "frameId": frame, "input": {"label": "urgent", "password": "hunter2"}});
    let (_, told) = reply(blind.to("POST", "/actions/request").json(&body)).await;
    assert_ends(&told["result"], "failed", "[redacted] is wrong");
    assert_eq!((&told["result"]["trace"]["events"], &told["pendingApprovals"]), (&json!([]), &json!([])));

    let mut seen =
        json!([agent.get("/inspect").await, approver.get("/approvals").await, agent.get("/replay").await]).to_string();
    approver.post("/actions/approve", json!({"approvalId": requested["approvalId"], "approved": false})).await;
    seen.extend(world.column("SELECT body FROM usher_events UNION ALL SELECT body FROM usher_actions").await);
    assert!(seen.contains("urgent") && ["hunter2", "swordfish", "abc123"].iter().all(|secret| !seen.contains(secret)));
}
