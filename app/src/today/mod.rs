//! Today's tasks, and the server functions that store them.

mod page;

use leptos::prelude::*;
use leptos_usher::{ActionKind, AgentAction};
use serde::{Deserialize, Serialize};

pub use self::page::TodayPage;
#[cfg(feature = "ssr")]
use crate::store::Session;

const PRIORITIES: [&str; 3] = ["Normal", "High", "Low"];
const MAX_TITLE_CHARS: usize = 200;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Task {
    pub id: i64,
    pub title: String,
    pub priority: String,
    pub is_done: bool,
}

pub fn tick() -> AgentAction {
    AgentAction::new("tick-task").description("Marks a task as done, or as not done.").kind(ActionKind::Mutate).safe()
}

#[server(endpoint = "list_tasks")]
pub async fn list_tasks() -> Result<Vec<Task>, ServerFnError> {
    let session = Session::current()?;
    let select = sqlx::query_as("SELECT id, title, priority, is_done FROM tasks WHERE workspace = ? ORDER BY id");
    let rows = select.bind(session.workspace).fetch_all(&session.pool).await?;
    Ok(rows.into_iter().map(|(id, title, priority, is_done)| Task { id, title, priority, is_done }).collect())
}

/// Sending the same `token` again adds nothing, so a retry after a lost reply is safe.
#[server(endpoint = "add_task")]
async fn add_task(title: String, priority: String, token: Option<u32>) -> Result<(), ServerFnError> {
    let session = Session::current()?;
    if !(1..=MAX_TITLE_CHARS).contains(&title.trim().chars().count()) || !PRIORITIES.contains(&priority.as_str()) {
        return Err(ServerFnError::new(format!(
            "a task needs a priority, and a title of up to {MAX_TITLE_CHARS} characters"
        )));
    }
    let insert = sqlx::query(
        "INSERT INTO tasks (workspace, title, priority, token) VALUES (?1, ?2, ?3, ?4 || ?2) ON CONFLICT DO NOTHING",
    );
    insert.bind(session.workspace).bind(title.trim()).bind(priority).bind(token).execute(&session.pool).await?;
    Ok(())
}

#[server(endpoint = "set_task_done")]
async fn set_task_done(id: i64, is_done: bool) -> Result<(), ServerFnError> {
    let session = Session::current()?;
    let update = sqlx::query("UPDATE tasks SET is_done = ? WHERE id = ? AND workspace = ?");
    update.bind(is_done).bind(id).bind(session.workspace).execute(&session.pool).await?;
    Ok(())
}

#[server(endpoint = "delete_task")]
async fn delete_task(id: i64) -> Result<(), ServerFnError> {
    let session = Session::current()?;
    sqlx::query("DELETE FROM tasks WHERE id = ? AND workspace = ?")
        .bind(id)
        .bind(session.workspace)
        .execute(&session.pool)
        .await?;
    Ok(())
}
