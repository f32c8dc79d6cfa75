//! What a person does around typing a value: focuses the field first, and afterwards picks the option or moves on.

use usher_core::{ActionError, Command, Effect, Node, Surface, text::fold_case};

use crate::{
    Inspector,
    aria::Role,
    observe::{Found, Observation},
    page::{Attr, Id, Position},
    settle::{Watch, sleep},
    touch::{self, Entered},
};

impl Inspector {
    /// A field may redraw itself as it takes the focus, which would wipe a value that was entered in the same task.
    pub(crate) async fn focus_ahead(&self, handle: &str) {
        let Ok(observation) = self.look() else { return };
        if let Some(field) = observation.by_handle(handle).filter(|field| field.editable && !field.state.disabled)
            && touch::focused(&observation).is_none_or(|focused| focused.id != field.id)
            && self.touch(&observation, field, &Command::Focus).is_ok()
        {
            sleep(0.0).await;
        }
    }

    /// Many fields take a value only when they lose the focus, and a combobox only when its option is picked.
    pub(crate) async fn finish_filling(
        &self,
        field: &Node,
        entered: &Entered,
        mut watch: Watch,
    ) -> Result<(), ActionError> {
        if !field.options.is_empty() || field.to_control().is_search() {
            return self.settled(watch).await;
        }
        let typed = fold_case(entered.value().trim());
        if field.state.expanded.is_some() && !typed.is_empty() {
            self.settled(watch).await?;
            let frame = self.observe()?;
            if let Some(closed) = frame.by_handle(&field.handle).filter(|field| field.state.expanded == Some(false)) {
                self.perform(closed, &Command::Key("ArrowDown".to_owned()))?.await?;
            }
            watch = Watch::begin();
        }
        let (frame, observation) = (self.observe()?, self.look()?);
        let suggested = suggestions(&observation, &field.handle);
        let mut typed_in_full = suggested.iter().filter(|option| fold_case(option.label()) == typed);
        let only = typed_in_full.next().filter(|_| typed_in_full.next().is_none());
        match only.and_then(|option| frame.by_handle(&option.to_node(&observation.page).handle)) {
            Some(option) if option.state.selected == Some(true) => {}
            Some(option) if option.enabled && option.effect <= Effect::Write => {
                return self.perform(option, &Command::Click)?.await;
            }
            // The list stays open for whoever chooses next.
            _ if !suggested.is_empty() => {}
            _ => entered.leave().await?,
        }
        self.settled(watch).await
    }
}

/// The options of a list that the field controls, or that floats beside it.
fn suggestions<'a>(observation: &'a Observation, field: &str) -> Vec<&'a Found> {
    let (page, Some(field)) = (&observation.page, observation.by_handle(field)) else { return Vec::new() };
    let is_its_list = |list: Id| {
        matches!(page.placement(list).position, Position::Absolute | Position::Fixed)
            || [Attr::AriaControls, Attr::AriaOwns]
                .iter()
                .any(|link| page.references(field.id, *link).any(|id| id == list))
    };
    let is_suggested = |found: &&Found| {
        found.role == Role::Option
            && page.ancestors(found.id).take_while(|outer| !page.contains(*outer, field.id)).any(is_its_list)
    };
    observation.controls.iter().filter(is_suggested).collect()
}
