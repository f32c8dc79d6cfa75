//! Takes the chat's commands through the gate, and hears of other agents' commands.

use std::time::Duration;

use leptos::{prelude::*, task::spawn_local};
use usher_core::ActionError;
use usher_link::messages::{Invoke, Receipt};

use super::Link;
use crate::endpoint::Proposed;

const POLL: Duration = Duration::from_secs(5);

impl Link {
    pub(crate) async fn request_command(self, command: &Proposed, confirmed: bool) -> Result<(), ActionError> {
        let input = serde_json::from_str(&command.input).map_err(|error| ActionError::Gateway(error.to_string()))?;
        let invoke = Invoke { id: command.id.clone(), input, confirmed };
        let Receipt { status, reason, .. } = self.post("command", &invoke).await.map_err(|refusal| {
            let doubt = if matches!(refusal.status, 0 | 500..507) { "; it may still have run" } else { "" };
            ActionError::Gateway(refusal.message + doubt)
        })?;
        self.news.notify();
        match status.as_str() {
            "completed" => Ok(()),
            "awaiting_approval" => Err(ActionError::AwaitingApproval),
            "denied" => Err(ActionError::Forbidden(reason.unwrap_or(status))),
            _ => Err(ActionError::Gateway(reason.unwrap_or(status))),
        }
    }

    /// Asks only while some view tracks the count.
    pub(super) fn watch_commands(self) {
        let known = StoredValue::new(None::<i64>);
        let check = move || {
            if self.usher.watchers.get_value() > 0 && self.usher.has_gateway.get_value() == Some(true) {
                spawn_local(async move {
                    let Ok(latest) = self.post::<i64>("changes", &()).await else { return };
                    // Before the first answer there is no knowing what the page was rendered from.
                    if known
                        .try_update_value(|known| known.replace(latest).unwrap_or(0))
                        .is_some_and(|before| before != latest)
                    {
                        self.usher.commands_run.update(|count| *count += 1);
                    }
                });
            }
        };
        self.on_news_or_every(POLL, check);
    }
}
