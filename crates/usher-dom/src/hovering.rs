//! Learns what unnamed buttons are as a person does, by resting the pointer on them.

use usher_core::ActionError;

use crate::{Inspector, settle::sleep, touch};

const POLL_MS: f64 = 50.0;
/// Libraries wait up to 700 ms before they show a tooltip.
const POLLS: usize = 18;
const MAX_BUTTONS: usize = 16;
/// After so many buttons with no tooltip, the page is taken to have none.
const MAX_SILENT: usize = 2;

impl Inspector {
    /// Gives whether it has read any.
    pub(crate) async fn read_tooltips(&self) -> Result<bool, ActionError> {
        let (mut read, mut silent) = (0, 0);
        while read < MAX_BUTTONS && silent < MAX_SILENT {
            // One that is showing already would be taken for the button's.
            let observation = self.look()?;
            let Some(button) = observation.untried_button().filter(|_| observation.tooltip().is_none()) else { break };
            let is_hovered = touch::point_at(&observation, button).is_ok();
            let text = if is_hovered { self.tooltip_once(Option::is_some).await? } else { None };
            touch::point_away();
            *if text.is_some() { &mut read } else { &mut silent } += 1;
            self.tooltip_once(Option::is_none).await?;
            observation.note_tooltip(button, text);
        }
        Ok(read > 0)
    }

    /// The tooltip when it is as awaited, or when the time is up.
    async fn tooltip_once(&self, is_awaited: fn(&Option<String>) -> bool) -> Result<Option<String>, ActionError> {
        for _ in 0..POLLS {
            if is_awaited(&self.look()?.tooltip()) {
                break;
            }
            sleep(POLL_MS).await;
        }
        Ok(self.look()?.tooltip())
    }
}
