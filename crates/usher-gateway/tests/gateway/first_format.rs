//! What the first release stored opens whole, on either database.

use serde_json::{Value, json};

use crate::{
    tab::Tab,
    world::{World, assert_ends, reply},
};

on_both_stores!(it_opens_whole_and_its_keys_keep_their_reach);

const DUMP: &str = include_str!("../../../../end2end/fixtures/v1/usher.sql");
const KNOWN: &str = include_str!("../../../../end2end/fixtures/v1/known.json");

async fn restore(world: &World) {
    std::fs::write(world.file(), "").unwrap();
    let mut migrator = sqlx::migrate!();
    migrator.dangerous_set_table_name("usher_migrations");
    migrator.run_to(1, &mut world.connect().await).await.unwrap();
    let is_ours = |line: &&str| line.starts_with("INSERT INTO \"usher_") && !line.contains("usher_migrations");
    world.sql(&DUMP.lines().filter(is_ours).collect::<String>()).await;
}

async fn it_opens_whole_and_its_keys_keep_their_reach(world: World) {
    restore(&world).await;
    let (server, known) = (world.serve().await, serde_json::from_str::<Value>(KNOWN).unwrap());
    let [agent, supervisor, revoked] =
        ["agent", "supervisor", "revoked"].map(|name| server.client(known["keys"][name].as_str().unwrap()));

    let found = server.store.verify().await.unwrap();
    assert_eq!((found.faults.len(), found.heads.len()), (0, 2));
    for (session, events, head) in found.heads {
        assert!(known["heads"].as_str().unwrap().contains(&format!("{session}\t{events}\t{head}\n")));
    }
    let replay = supervisor.get(&format!("/replay?sessionId={}", known["sessionId"].as_str().unwrap())).await;
    let actions = replay["replay"]["actions"].as_array().unwrap();
    assert_eq!(
        actions.iter().map(|action| json!([action["actionId"], action["status"]])).collect::<Value>(),
        known["statuses"]
    );
    assert!(actions.iter().all(|action| action["frameBefore"].is_object()));
    assert_eq!(supervisor.get("/approvals").await["pendingApprovals"][0]["id"], known["pending"]);
    assert_ends(&agent.post("/actions/request", known["paying"].clone()).await, "completed", "");
    assert_eq!(reply(revoked.to("GET", "/frame")).await.0, 403);
    assert_eq!(world.column("SELECT id FROM usher_sessions WHERE size = 0").await, [""; 0]);

    let newcomers = Tab::join(&server, "demo/newcomer", "session-1", true).await;
    assert_ends(&agent.ask("tag", Value::Null).await, "completed", "");
    assert_eq!(newcomers.runs(), 1);
}
