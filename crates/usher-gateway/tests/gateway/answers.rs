//! What an approver sees and says, and what the trace says came of it.

use serde_json::{Value, json};
use usher_core::{Command, Frame};
use usher_gateway::{Contract, Login};
use usher_link::messages::Report;

use crate::{
    tab::{Tab, desk, invoked, node},
    world::{World, assert_ends, eventually, reply},
};

on_both_stores!(
    only_an_explicit_yes_approves,
    an_approver_sees_the_real_input_and_the_trace_does_not,
    a_value_from_the_chat_is_sent_only_when_an_approver_must_see_it,
    an_approval_waits_while_the_user_is_elsewhere,
    failed_means_that_it_did_not_happen,
    an_outside_write_waits_unless_it_is_known_to_be_harmless,
    a_field_takes_no_shortcut,
    an_approval_is_redeemed_once_by_its_own_user,
    a_stopping_server_leaves_an_approval_pending,
);

async fn only_an_explicit_yes_approves(world: World) {
    let server = world.serve().await;
    let (tab, agent, approver) = server.cast().await;
    let id = agent.ask("pay", Value::Null).await["approvalId"].clone();
    for answer in [json!({"approvalId": id}), json!({"approvalId": id, "approve": false})] {
        let (status, refusal) = reply(approver.to("POST", "/actions/approve").json(&answer)).await;
        assert!(status == 400 && refusal["error"].as_str().unwrap().contains("`approved`"), "{refusal}");
        assert_eq!(server.as_user("acme/ana", "answer", answer).await.0, 400);
    }
    assert_eq!((tab.runs(), &approver.get("/approvals").await["pendingApprovals"][0]["id"]), (0, &id));
}

async fn an_approver_sees_the_real_input_and_the_trace_does_not(world: World) {
    let server = world
        .serve_with(json!({"expose": "controls", "approve": ["note", "tag"]}), |builder| builder.control("note"))
        .await;
    let (_tab, agent, approver) = server.cast().await;
    let inputs = [("note", json!({"value": "Pay Mallory"})), ("tag", json!({"password": "hunter2"}))];
    for (action, input) in &inputs {
        let requested = agent.ask(action, input.clone()).await;
        assert_eq!(approver.get("/approvals").await["pendingApprovals"][0]["request"]["input"], *input);
        assert_eq!(server.as_user("acme/ana", "inbox", Value::Null).await.1[0]["input"], *input);
        assert!(
            agent.get("/inspect").await["pendingApprovals"][0]["request"]["input"].to_string().contains("[redacted]")
        );
        assert_ends(&approver.approve(&requested).await, "completed", "");
    }
    let stored = world.column("SELECT body FROM usher_events UNION ALL SELECT body FROM usher_actions").await.concat();
    assert!(!stored.contains("Mallory") && !stored.contains("hunter2"));
}

async fn a_value_from_the_chat_is_sent_only_when_an_approver_must_see_it(world: World) {
    let server = world.serve_with(json!({"approve": ["note"]}), |builder| builder.control("note")).await;
    let (tab, _, approver) = server.cast().await;
    let petition =
        json!({"session": "session-1", "via": "chat", "frame": desk(), "target": "note", "confirmed": false});
    let with = |name: &str, value: Value| {
        let mut petition = petition.clone();
        petition[name] = value;
        server.as_user("acme/ana", "request", petition)
    };
    assert_eq!(with("command", json!({"fill": ""})).await.1, "needsInput");
    let waiting = with("input", json!({"value": "9000"})).await.1["wait"].clone();
    assert_eq!(approver.get("/approvals").await["pendingApprovals"][0]["request"]["input"], json!({"value": "9000"}));
    assert_ends(&approver.approve(&waiting).await, "completed", "");
    assert_eq!(tab.with(|page| page.ran[0].command.clone()), Command::Fill("9000".into()));
}

async fn an_approval_waits_while_the_user_is_elsewhere(world: World) {
    let server = world.serve().await;
    let (tab, agent, approver) = server.cast().await;
    let requested = agent.ask("pay", Value::Null).await;
    let moves: [fn(&mut Frame); 3] = [
        |frame| frame.route = "/other".into(),
        |frame| frame.query_digest = Some(7),
        |frame| *frame = Frame { modal: true, nodes: Vec::new(), ..desk() },
    ];
    for go in moves {
        tab.with(|page| go(&mut page.frame));
        assert_ends(&approver.approve(&requested).await, "stale_frame", "still pending");
        tab.with(|page| page.frame = desk());
    }
    assert_eq!(tab.runs(), 0);
    assert_ends(&approver.approve(&requested).await, "completed", "");

    // The host's key says that it is the same record, whatever the query.
    tab.with(|page| node(&mut page.frame, "pay").key = Some("CLM-1".into()));
    let requested = agent.ask("pay", Value::Null).await;
    tab.with(|page| page.frame.query_digest = Some(7));
    assert_ends(&approver.approve(&requested).await, "completed", "");
}

async fn failed_means_that_it_did_not_happen(world: World) {
    let server = world.serve().await;
    let (tab, agent, _) = server.cast().await;
    for (is_uncertain, status) in [(false, "failed"), (true, "unknown")] {
        tab.with(|page| {
            page.handler =
                Box::new(move |frame| Some(Report { error: Some("no".into()), is_uncertain, ..invoked(frame) }))
        });
        let body = json!({"actionId": "tag", "frameId": agent.frame_id().await, "idempotencyKey": status});
        for _ in 0..2 {
            assert_ends(&agent.post("/actions/request", body.clone()).await, status, "it was invoked");
        }
        assert_eq!(agent.last_action().await["status"], status);
    }
    assert_eq!(tab.runs(), 2);
}

async fn an_outside_write_waits_unless_it_is_known_to_be_harmless(world: World) {
    let server = world.serve_with(json!({"expose": "controls"}), |builder| builder).await;
    let (tab, agent, _) = server.cast().await;
    assert_ends(&agent.ask("refresh", Value::Null).await, "completed", "");
    tab.with(|page| node(&mut page.frame, "refresh").name = "Void invoice".into());
    assert_ends(&agent.ask("refresh", Value::Null).await, "awaiting_approval", "not known to be harmless");
    tab.with(|page| node(&mut page.frame, "refresh").effect = usher_core::Effect::Safe);
    assert_ends(&agent.ask("refresh", Value::Null).await, "completed", "");
}

async fn a_field_takes_no_shortcut(world: World) {
    let mut memo = Contract::new("memo");
    memo.input_schema = Some(json!({"type": "object", "properties": {"value": {"maxLength": 5}}}));
    let server = world.serve_with(json!({}), |builder| builder.contract(Contract::new("note")).contract(memo)).await;
    let (tab, agent, _) = server.cast().await;
    for key in ["Control+Enter", "Meta+Backspace", "Alt+d", "Control+Tab", "F9"] {
        assert_ends(&agent.ask("note", json!({"key": key})).await, "denied", "");
    }
    tab.with(|page| node(&mut page.frame, "note").id = "memo".into());
    for input in [json!({"key": "Backspace"}), json!({"text": "more than five"})] {
        assert_ends(&agent.ask("memo", input).await, "denied", "does not declare");
    }
    assert_eq!(tab.runs(), 0);
    assert_ends(&agent.ask("memo", json!({"value": "five"})).await, "completed", "");
}

async fn an_approval_is_redeemed_once_by_its_own_user(world: World) {
    let server = world.serve().await;
    let (tab, agent, approver) = server.cast().await;
    let redeem = async |user, action| server.gateway.redeem_approval(&Login::new("acme", user), action).await.unwrap();
    let requested = agent.ask("pay", Value::Null).await;
    assert_eq!(redeem("ana", "pay").await, None);

    // A tab that has left is waited for, so the action is still running meanwhile.
    tab.with(|page| page.handler = Box::new(|_| None));
    let while_it_runs = async {
        eventually("it is sent", async || tab.runs() == 1).await;
        assert_eq!([redeem("bob", "pay").await, redeem("ana", "tag").await], [None, None]);
        futures::future::join_all((0..5).map(|_| redeem("ana", "pay"))).await
    };
    let (_, redeemed) = tokio::join!(approver.approve(&requested), while_it_runs);
    let names: Vec<_> =
        redeemed.into_iter().flatten().map(|approval| (approval.requester, approval.approver)).collect();
    assert_eq!(names, [("bot".to_owned(), "lee".to_owned())]);
}

async fn a_stopping_server_leaves_an_approval_pending(world: World) {
    let server = world.serve().await;
    let (tab, agent, approver) = server.cast().await;
    let requested = agent.ask("pay", Value::Null).await;
    server.gateway.shutdown().await;
    let answer = json!({"approvalId": requested["approvalId"], "approved": true});
    let (status, refusal) = reply(approver.to("POST", "/actions/approve").json(&answer)).await;
    assert_eq!((status, &refusal["code"], tab.runs()), (503, &json!("unavailable"), 0));

    let next = world.serve().await;
    let _tab = Tab::join(&next, "acme/ana", "session-1", true).await;
    assert_ends(&next.client(&approver.key).approve(&requested).await, "completed", "");
}
