mod support;

use serde_json::json;

#[tokio::test]
async fn a_rejection_waits_for_someone_other_than_its_requester() {
    let app = support::App::start().await;
    let requested = app.post("bot", "request", json!({"actionId": "reject_claim", "input": {"claim": "CLM-1"}})).await;
    assert_eq!(requested["status"], "awaiting_approval");
    let answer = json!({"approvalId": requested["approvalId"], "approved": true});
    assert_eq!(app.post("bot", "approve", answer.clone()).await["status"], "denied");
    assert!(!app.page().await.contains("Rejected"));

    assert_eq!(app.post("supervisor", "approve", answer).await["status"], "completed");
    assert!(app.page().await.contains("Rejected"));
    assert!(app.store.verify().await.unwrap().faults.is_empty());
}
