//! The executor, with this app's prompt, cursor, model and gateway wired in.

use std::rc::Rc;

use futures::FutureExt;
use leptos::prelude::*;
use usher_core::{ActionError, Admitting, Executor, Hook, Node, Permit, Surface};
use usher_dom::{Inspector, guide_cursor};

use super::Usher;
use crate::endpoint::judge_harmless;

#[cfg(not(feature = "gateway"))]
pub(super) fn no_link() -> ActionError {
    let remedy = "the server has a gateway, which every action must pass; turn on leptos_usher's `gateway` feature in the \
        browser's build";
    ActionError::Gateway(remedy.to_owned())
}

impl Usher {
    /// Asks the model and the user what needs asking, and then the gateway if the server has one.
    pub(crate) fn executor(self, surface: Rc<dyn Surface>) -> Executor {
        Executor {
            surface,
            policy: self.config.try_with_value(|config| config.policy).unwrap_or_default(),
            show: None,
            judge: Some(Rc::new(|subject| judge_harmless(subject).map(|verdict| verdict == Ok(true)).boxed_local())),
            confirm: Some(Rc::new(move |question| self.confirm(question).boxed_local())),
            overseer: Some(Rc::new(move |action| self.oversee(action).boxed_local())),
        }
    }

    /// Only the server knows, so a page cannot shed the policy by leaving a component out.
    pub(super) async fn has_gateway(self) -> Result<bool, ActionError> {
        match self.has_gateway.try_get_value().ok_or(ActionError::NoRoot)? {
            Some(known) => Ok(known),
            None => Ok(self.introduce().await.map_err(|error| ActionError::Gateway(error.message))?.has_gateway),
        }
    }

    #[cfg(feature = "gateway")]
    async fn oversee(self, action: Admitting) -> Result<Option<Box<dyn Permit>>, ActionError> {
        if !self.has_gateway().await? {
            return Ok(None);
        }
        Ok(Some(Box::new(crate::link::Link::of(self)?.seek_ticket(action).await?)))
    }

    #[cfg(not(feature = "gateway"))]
    async fn oversee(self, _: Admitting) -> Result<Option<Box<dyn Permit>>, ActionError> {
        if self.has_gateway().await? { Err(no_link()) } else { Ok(None) }
    }

    /// Points the cursor at each target, and then calls the host's own hook.
    pub(crate) fn presentation(self, inspector: &Inspector) -> Hook<Node, Result<(), ActionError>> {
        let inspector = inspector.clone();
        Rc::new(move |target| {
            let hook = self.config.try_with_value(|config| config.before_action.clone()).flatten();
            let cursor = self.cursor.try_get_untracked().flatten().filter(|cursor| cursor.is_connected());
            let shown = cursor.and_then(|cursor| Some((cursor, inspector.reveal(&target.handle)?)));
            Box::pin(async move {
                if let Some((cursor, target)) = shown {
                    // Showing it afresh puts it above any dialog that has opened since. Reading its size lets it glide.
                    let _ = cursor.hide_popover().and_then(|()| cursor.show_popover()).map(|()| cursor.offset_width());
                    guide_cursor(&cursor, &target).await;
                }
                if let Some(hook) = hook {
                    hook.call(target).await;
                }
                Ok(())
            })
        })
    }
}
