//! Business actions, as a page declares them.

use serde::{Deserialize, Serialize};

use super::Bounds;

macro_rules! keywords {
    ($(#[$doc:meta])* $name:ident { $($(#[$attribute:meta])* $variant:ident = $word:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        pub enum $name {
            $($(#[$attribute])* #[doc = concat!("`", $word, "`")] #[serde(rename = $word)] $variant,)*
        }

        impl $name {
            /// The word for it in JSON and in attributes.
            pub fn as_str(self) -> &'static str {
                match self { $(Self::$variant => $word,)* }
            }

            /// The value that `word` stands for.
            pub fn from_word(word: &str) -> Option<Self> {
                match word { $($word => Some(Self::$variant),)* _ => None }
            }
        }
    };
}

keywords! {
    /// What a business action does.
    ActionKind {
        Navigate = "navigate", Open = "open", Select = "select", Input = "input", Submit = "submit",
        Approve = "approve", Reject = "reject", Mutate = "mutate", Export = "export", #[default] Custom = "custom",
    }
}

keywords! {
    /// How much harm a business action can do. `External` and `Destructive` need confirmation.
    Risk { Read = "read", #[default] Write = "write", External = "external", Destructive = "destructive", }
}

/// A control that the host declared as a business action.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct FrameAction {
    /// The action's id.
    pub id: String,
    /// What it does.
    pub kind: ActionKind,
    /// How much harm it can do.
    pub risk: Risk,
    /// Whether a person has to confirm it.
    pub requires_confirmation: bool,
    /// Whether it can be used now.
    pub enabled: bool,
    /// Its control's box.
    pub bounds: Bounds,
}
