//! Goals in plain words, whose steps the tab chooses.

use serde_json::{Value, json};

use crate::world::{Agent, World, assert_ends, reply};

on_both_stores!(
    a_step_is_the_agents_own_request_and_a_retry_runs_nothing,
    a_tab_cannot_approve_what_it_has_chosen_in_an_agents_name
);

async fn ask(agent: &Agent, body: Value) -> Value {
    reply(agent.to("POST", "/ask").json(&body)).await.1
}

async fn a_step_is_the_agents_own_request_and_a_retry_runs_nothing(world: World) {
    let server = world.serve().await;
    let (_tab, agent, _) = server.cast().await;
    // On PostgreSQL, through a replica that does not hold the tab's socket.
    let elsewhere =
        if world.settings.url.is_some() { world.serve().await.client(&agent.key) } else { server.client(&agent.key) };
    let goal = json!({"goal": "tag", "idempotencyKey": "once"});
    assert_eq!(ask(&elsewhere, goal.clone()).await, json!({"status": "completed", "actions": 1}));
    assert_eq!(ask(&elsewhere, goal).await["status"], "repeated");
    assert_eq!(ask(&agent, json!({"goal": "pay", "idempotencyKey": "once"})).await["code"], "conflict");
    assert_eq!(ask(&agent, json!({"goal": "x".repeat(1_001)})).await["code"], "invalid_request");
    let action = agent.last_action().await;
    assert_eq!((&action["request"]["actor"], &action["confirmed"]), (&json!("bot"), &json!(false)));

    assert_eq!(ask(&agent, json!({"goal": "refresh"})).await["actions"], 0);
    assert!(agent.last_action().await["error"].as_str().unwrap().contains("only actions with a contract"));
}

async fn a_tab_cannot_approve_what_it_has_chosen_in_an_agents_name(world: World) {
    let server = world.serve().await;
    let (tab, agent, approver) = server.cast().await;
    let asked = ask(&agent, json!({"goal": "pay"})).await;
    assert_eq!(asked["status"], "awaiting_approval");
    let answer = json!({"approvalId": asked["approvalId"], "approved": true});
    assert_ends(&server.as_user("acme/ana", "answer", answer).await.1, "denied", "cannot approve their own");
    assert_eq!(tab.runs(), 0);
    assert_ends(&approver.approve(&asked).await, "completed", "");
}
