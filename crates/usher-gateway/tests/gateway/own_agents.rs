//! Agents that users let in themselves: with a key that they have made, or through OAuth.

use serde_json::{Value, json};
use usher_gateway::{Grant, OAuth};

use crate::{
    tab::Tab,
    world::{World, assert_ends, reply},
};

const RESOURCE: &str = "https://app.test/gateway/mcp";

on_both_stores!(
    a_user_makes_and_revokes_a_key_and_is_no_second_person_for_it,
    a_token_counts_only_for_this_gateway_and_its_own_user
);

async fn a_user_makes_and_revokes_a_key_and_is_no_second_person_for_it(world: World) {
    let server = world.serve_with(json!({"expose": "controls"}), |builder| builder).await;
    let _tab = Tab::join(&server, "acme/ana", "session-1", true).await;
    let agent =
        server.client(server.as_user("acme/ana", "add-key", json!({"name": "helper"})).await.1.as_str().unwrap());
    for (action, status) in [("wipe", "completed"), ("pay", "denied")] {
        let answer = json!({"approvalId": agent.ask(action, Value::Null).await["approvalId"], "approved": true});
        assert_ends(&server.as_user("acme/ana", "answer", answer).await.1, status, "");
    }
    assert_eq!(agent.last_action().await["request"]["actor"], "ana/helper");

    assert_eq!(server.as_user("acme/bo", "keys", json!({})).await.1, json!([]));
    let key = json!({"name": server.as_user("acme/ana", "keys", json!({})).await.1[0]["id"]});
    assert_eq!(server.as_user("acme/bo", "revoke-key", key.clone()).await.0, 404);
    assert_eq!(server.as_user("acme/ana", "revoke-key", key).await.0, 200);
    assert_eq!(reply(agent.to("GET", "/frame")).await.0, 403);
}

async fn a_token_counts_only_for_this_gateway_and_its_own_user(world: World) {
    let verify = async |token: String| {
        let [user, audience, scope] = token.split(',').map(str::to_owned).collect::<Vec<_>>().try_into().ok()?;
        Some(Grant { tenant: "acme".to_owned(), user, client: "chat".to_owned(), audience: vec![audience], scope })
    };
    let server =
        world.serve_with(json!({}), |builder| builder.oauth(OAuth::new(RESOURCE, "https://login.test", verify))).await;
    let _tab = Tab::join(&server, "acme/ana", "session-1", true).await;
    let metadata = server.client("").get("/.well-known/oauth-protected-resource").await;
    assert_eq!(
        (&metadata["resource"], &metadata["authorization_servers"]),
        (&json!(RESOURCE), &json!(["https://login.test"]))
    );
    for (token, status, challenge) in [
        (
            "nonsense".to_owned(),
            401,
            r#"resource_metadata="https://app.test/gateway/.well-known/oauth-protected-resource""#,
        ),
        ("ana,https://other.test/mcp,usher:read".to_owned(), 401, "resource_metadata"),
        (format!("ana,{RESOURCE},usher:admin"), 403, "insufficient_scope"),
    ] {
        let refusal = server.client(&token).to("GET", "/frame").send().await.unwrap();
        assert!(
            refusal.status() == status && refusal.headers()["www-authenticate"].to_str().unwrap().contains(challenge),
            "{token}"
        );
    }
    let frame_of = async |user| server.client(&format!("{user},{RESOURCE},usher:read")).frame_id().await;
    assert!(frame_of("ana").await.is_string() && frame_of("bo").await.is_null());
}
