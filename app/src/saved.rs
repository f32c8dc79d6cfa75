//! Answers Usher's question "was that saved?" from the database, never from the screen.

use leptos_usher::{
    Saved,
    page::{Command, LogEntry, Node},
};

use crate::{settings, today};

pub async fn check(action: LogEntry) -> Saved {
    let Some(target) = &action.target else { return Saved::Unknown };
    let is_stored = match target.id.split(':').collect::<Vec<_>>()[..] {
        ["setting", key, ..] => setting_is_stored(key, target, &action.command).await,
        ["task", id, operation] => task_is_stored(id, operation, target).await,
        _ => None,
    };
    is_stored.map_or(Saved::Unknown, |is_stored| if is_stored { Saved::Yes } else { Saved::No })
}

async fn setting_is_stored(key: &str, target: &Node, command: &Command) -> Option<bool> {
    let wanted = match (command, target.state.checked) {
        (Command::Fill(value), _) => value.clone(),
        (Command::Click, Some(_)) if target.role == "radio" => target.name.clone(),
        (Command::Click, Some(was_on)) => (!was_on).to_string(),
        _ => return None,
    };
    Some(settings::load_settings().await.ok()?.get(key) == Some(&wanted))
}

async fn task_is_stored(id: &str, operation: &str, target: &Node) -> Option<bool> {
    let tasks = today::list_tasks().await.ok()?;
    let task = tasks.iter().find(|task| task.id.to_string() == id);
    Some(if operation == "delete" {
        task.is_none()
    } else {
        task.is_some_and(|task| Some(!task.is_done) == target.state.checked)
    })
}
