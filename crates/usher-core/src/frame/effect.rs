//! What a command can do to a control.

use serde::{Deserialize, Serialize};

use crate::{Command, Node};

/// Keys that move the caret or the highlight, or edit the text, in any field.
const EDITING_KEYS: [&str; 11] = [
    "ArrowDown",
    "ArrowLeft",
    "ArrowRight",
    "ArrowUp",
    "Backspace",
    "Delete",
    "End",
    "Home",
    "PageDown",
    "PageUp",
    "Space",
];

/// What operating a control can do, from harmless to grave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Effect {
    /// It only shows something else: a link within the app, a tab, a menu.
    Navigation,
    /// It does no harm, by its role and place or by the host's `data-usher-safe`.
    Safe,
    /// It may change something, and the page does not say how much.
    #[default]
    Write,
    /// Its name or its dialog says that it deletes, pays, sends or the like.
    Consequential,
    /// The host marked it as needing confirmation.
    Guarded,
}

/// The key of a chord that holds no modifier but Shift.
fn plain_key(chord: &str) -> &str {
    chord.strip_prefix("Shift+").unwrap_or(chord)
}

fn is_editing_key(key: &str) -> bool {
    key.chars().count() == 1 || EDITING_KEYS.contains(&key)
}

impl Command {
    /// Whether it only moves the focus, and so sets off no action.
    pub fn only_moves_the_focus(&self) -> bool {
        matches!(self, Self::Focus) || matches!(self, Self::Key(chord) if matches!(plain_key(chord), "Tab" | "Escape"))
    }

    /// Whether the app may take it for a shortcut, which could do anything, whatever `target` is.
    pub fn may_be_a_shortcut(&self, target: &Node) -> bool {
        let Self::Key(chord) = self else { return false };
        match plain_key(chord) {
            "Tab" | "Escape" | "Enter" | "Space" | " " => false,
            key if target.editable => !is_editing_key(key),
            key => !(key.starts_with("Arrow") || matches!(key, "Home" | "End" | "PageUp" | "PageDown")),
        }
    }
}

impl Node {
    /// What `command` can do when it is sent to this node.
    pub fn effect_of(&self, command: &Command) -> Effect {
        match command {
            _ if command.only_moves_the_focus() => Effect::Navigation,
            _ if command.may_be_a_shortcut(self) => self.effect.max(Effect::Consequential),
            Command::Key(chord) if self.editable && plain_key(chord) == "Enter" => {
                self.effect.max(self.effect_of_enter())
            }
            _ => self.effect,
        }
    }

    /// Enter submits a field's form. With no form, a script may still take it for "send".
    fn effect_of_enter(&self) -> Effect {
        match self.submit_effect.unwrap_or(Effect::Write) {
            Effect::Write if self.to_control().is_search() => Effect::Safe,
            effect => effect,
        }
    }
}
