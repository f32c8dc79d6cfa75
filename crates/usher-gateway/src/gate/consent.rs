//! A user's switch for outside agents, which covers their tab and the commands that run as them.

use super::commands;
use crate::{Event, Gateway, Login, Status, error::Result, store::Session};

impl Gateway {
    /// Denies what outside agents have pending for the tab's user, and their commands from now on.
    pub(crate) async fn cut_off(&self, login: &Login, tab: &Session) -> Result<()> {
        let commands = self.store.ensure_session(&commands::session_id(&login.tenant, &login.user), login).await?;
        self.store.set_cut_off(&commands.id, true).await?;
        let mut pending = self.store.waiting_in(&tab.id).await?;
        pending.extend(self.store.waiting_in(&commands.id).await?);
        for action in pending.iter().filter(|action| action.request.via.is_outside()) {
            let denial = Event::ending(&action.request.action_id, Status::Denied, Some(CUT_OFF.to_owned()));
            self.close(action, Event { actor: login.user.clone(), ..denial }).await?;
        }
        Ok(())
    }

    pub(crate) async fn let_in(&self, login: &Login) -> Result<()> {
        self.store.set_cut_off(&commands::session_id(&login.tenant, &login.user), false).await
    }
}

pub(super) const CUT_OFF: &str = "the user cut outside agents off";
