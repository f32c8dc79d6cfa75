mod support;

use serde_json::json;

#[tokio::test]
async fn an_agent_adds_a_job_once_however_often_it_retries() {
    let app = support::App::start().await;
    for _ in 0..2 {
        let request = json!({"actionId": "add_job", "input": {"title": "Oil the gate"}, "idempotencyKey": "first"});
        assert_eq!(app.post("bot", "request", request).await["status"], "completed");
    }
    assert_eq!(
        app.post("bot", "request", json!({"actionId": "add_job", "input": {"title": 7}})).await["status"],
        "denied"
    );
    assert_eq!(app.page().await.matches("<li>Oil the gate").count(), 1);
    assert!(app.store.verify().await.unwrap().faults.is_empty());
}
