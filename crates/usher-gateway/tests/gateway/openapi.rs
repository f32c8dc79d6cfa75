//! Holds the OpenAPI document to what the routes really do.

use serde_json::{Value, json};
use usher_gateway::Scope;

use crate::world::{World, reply};

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn every_route_answers_as_its_description_says() {
    let world = World::on_sqlite().await;
    let server = world.serve().await;
    let (_tab, agent, approver) = server.cast().await;
    approver.approve(&agent.ask("pay", Value::Null).await).await;
    let document = server.client("").get("/openapi.json").await;
    assert_eq!(document["servers"], json!([{"url": "/gateway"}]));
    let paths = document["paths"].as_object().unwrap();
    let routes = [
        "/actions",
        "/actions/approve",
        "/actions/request",
        "/approvals",
        "/ask",
        "/frame",
        "/health",
        "/inspect",
        "/replay",
        "/sessions",
        "/trace",
    ];
    assert!(paths.len() == routes.len() && routes.iter().all(|route| paths.contains_key(*route)));

    for (path, item) in paths {
        let (method, operation) = item.as_object().unwrap().iter().next().unwrap();
        let check = |described: &Value, value: &Value| {
            let schema = json!({"allOf": [described["content"]["application/json"]["schema"]], "components": document["components"]});
            jsonschema::validate(&schema, value).unwrap_or_else(|error| panic!("{path}: {error}"));
        };
        let needed = operation["security"][0]["bearer"][0].as_str();
        for scope in [Scope::Read, Scope::Request, Scope::Approve] {
            let pending = agent.ask("pay", Value::Null).await;
            let body = json!({"actionId": "tag", "frameId": pending["frameId"], "approvalId": pending["approvalId"], "approved": true, "goal": "refresh"});
            let scopes = if path == "/ask" { &[scope, Scope::Read][..] } else { &[scope] };
            let request = server.agent("sam", scopes).await.to(&method.to_uppercase(), path);
            operation.get("requestBody").inspect(|described| check(described, &body));
            let (status, answer) = reply(if method == "post" { request.json(&body) } else { request }).await;
            let is_allowed = needed.is_none_or(|needed| needed == scope.as_str());
            assert_eq!(status, if is_allowed { 200 } else { 403 }, "{path} with {scope:?}");
            check(&operation["responses"][if is_allowed { "200" } else { "default" }], &answer);
        }
    }
}
