//! Bad input gets a clear refusal, and the gateway goes on serving.

use futures::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::Message;
use usher_gateway::{Contract, GatewayBuilder, Scope};

use crate::{
    tab::{Socket, connect, hello},
    world::{World, assert_ends, reply, start},
};

on_both_stores!(bad_bodies_and_queries_are_refused_in_json);

async fn bad_bodies_and_queries_are_refused_in_json(world: World) {
    let server = world.serve().await;
    let (tab, agent, approver) = server.cast().await;
    let nested = |depth| format!(r#"{{"actionId": "tag", "input": {}{}}}"#, "[".repeat(depth), "]".repeat(depth));
    for (body, cause) in [
        ("{".to_owned(), "not valid"),
        (String::new(), "not valid"),
        (r#"["tag"]"#.to_owned(), "not valid"),
        ("{}".to_owned(), "actionId"),
        (r#"{"actionId": "a\u0000b"}"#.to_owned(), "one line"),
        (nested(40), "nested"),
        (nested(20_000), "recursion"),
        (json!({"actionId": "tag", "input": "x".repeat(70_000)}).to_string(), "larger than"),
    ] {
        let (status, refusal) = reply(agent.to("POST", "/actions/request").body(body)).await;
        assert!(status == 400 && refusal["error"].as_str().unwrap().contains(cause), "{cause}: {status} {refusal}");
    }
    for (path, status) in [
        ("/trace?limit=0", 400),
        ("/trace?after=-1", 400),
        ("/frame?format=xml", 400),
        ("/replay?sessionId=%00", 404),
        ("/nowhere", 404),
        ("/actions/request", 404),
    ] {
        let (got, refusal) = reply(agent.to("GET", path)).await;
        assert_eq!(
            (got, refusal["code"].is_string(), &refusal["message"]),
            (status, true, &refusal["error"]),
            "{path}"
        );
    }
    for id in ["", "\0", "session-1:frame:-1", "session-1:frame:99999999999999999999", "session-1:approval:7"] {
        assert_ends(
            &agent.post("/actions/request", json!({"actionId": "tag", "frameId": id})).await,
            "stale_frame",
            "",
        );
        assert_ends(&approver.approve(&json!({"approvalId": id})).await, "approval_not_found", "");
    }
    assert_ends(&agent.ask("tag", json!({"label": "a\0'; --"})).await, "completed", "");
    assert_eq!(tab.runs(), 1);
}

async fn closing(socket: &mut Socket) -> u16 {
    while let Some(Ok(message)) = socket.next().await {
        if let Message::Close(Some(frame)) = message {
            assert!(!frame.reason.is_empty());
            return frame.code.into();
        }
    }
    panic!("the socket ended without a reason");
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_misbehaving_tab_is_told_why_and_dropped() {
    let world = World::on_sqlite().await;
    let server = world.serve().await;
    let (_tab, agent, _) = server.cast().await;
    let greeted = |messages: Vec<Message>| [hello("session-2", false)].into_iter().chain(messages).collect::<Vec<_>>();
    for (messages, code) in [
        (vec![], 4408),
        (vec![hello("../x", true)], 4400),
        (vec![hello("session-1", true)], 4403),
        (greeted(vec!["é".repeat(500).into()]), 4400),
        (greeted(vec![format!("\"{}\"", "é".repeat(500)).into()]), 4400),
        (greeted(vec![vec![1, 2].into()]), 4400),
        (
            greeted(vec![
                format!(
                    r#"{{"observed": {{"token": 1, "frame": {{"id": "", "nodes": [{}{{}}]}}}}}}"#,
                    "{},".repeat(1_000_000)
                )
                .into(),
            ]),
            4400,
        ),
        (
            greeted(vec![format!(r#"{{"done": {{"action": 1, "report": {{"output": {}"#, "[".repeat(50_000)).into()]),
            4400,
        ),
        (greeted(vec![r#"{"observed": {"token": 9}}"#.into(); 200]), 4429),
    ] {
        let mut socket = connect(&server, "acme/bob").await;
        for message in messages {
            socket.feed(message).await.unwrap();
        }
        socket.flush().await.unwrap();
        assert_eq!(closing(&mut socket).await, code);
    }

    // The header of a 1 GB text frame is enough.
    let mut socket = connect(&server, "acme/bob").await;
    let header = [[0x81, 0xff].as_slice(), &(1u64 << 30).to_be_bytes(), &[0; 4]].concat();
    tokio::io::AsyncWriteExt::write_all(socket.get_mut(), &header).await.unwrap();
    assert_eq!(closing(&mut socket).await, 1009);
    assert_ends(&agent.ask("tag", Value::Null).await, "completed", "");
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_tab_that_stops_reading_is_dropped() {
    let world = World::on_sqlite().await;
    let server = world.serve().await;
    let agent = server.agent("bot", &[Scope::Read]).await;
    let mut socket = connect(&server, "acme/ana").await;
    socket.send(hello("session-1", true)).await.unwrap();
    socket.next().await;
    let frames = futures::future::join_all((0..100).map(|_| agent.frame_id())).await;
    assert!(frames.iter().all(Value::is_null));
    assert_eq!(closing(&mut socket).await, 4408);
}

#[tokio::test]
async fn a_key_past_its_rate_is_told_to_wait() {
    let world = World::on_sqlite().await;
    let server = world.serve_with(json!({"requests_per_second": 1}), |builder| builder).await;
    let agent = server.agent("bot", &[Scope::Read]).await;
    let replies = futures::future::join_all((0..10).map(|_| agent.to("GET", "/trace").send())).await;
    assert!(replies.iter().flatten().any(|reply| reply.status() == 429 && reply.headers().contains_key("retry-after")));
}

#[tokio::test]
async fn wiring_mistakes_fail_at_start_up_with_the_remedy() {
    let world = World::on_sqlite().await;
    let store = world.open().await.unwrap();
    let builder = GatewayBuilder::default;
    let mut broken = Contract::new("pay");
    broken.input_schema = Some(json!({"type": "money"}));
    let declaring = || builder().contract(Contract::new("reopen-claim")).control("wipe");
    for (builder, settings, remedy) in [
        (builder().contract(broken), json!({}), "a schema of the contract `pay`"),
        (builder().contract(Contract::new("a")).contract(Contract::new("a")), json!({}), "two contracts"),
        (builder(), json!({"allowed_origins": ["*"]}), "must look like"),
        (declaring(), json!({"deny": ["wipe", "reopen_claim"]}), "The nearest is `reopen-claim`"),
        (declaring(), json!({"approve": ["Wipe"]}), "`gateway.approve` names `Wipe`"),
    ] {
        let mistake = start(builder, store.clone(), settings).await.err().unwrap().to_string();
        assert!(mistake.contains(remedy), "{mistake}");
    }
}
