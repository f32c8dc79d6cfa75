//! A frame: one observation of a page.

mod compact;
mod diff;

use serde::{Deserialize, Serialize};

pub use self::diff::{FrameDiff, NodeChange};
use crate::{Control, ViewContext, wire::is_default};

/// A rectangle in CSS pixels, relative to the viewport.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Bounds {
    /// The left edge.
    pub x: f64,
    /// The top edge.
    pub y: f64,
    /// The width.
    pub width: f64,
    /// The height.
    pub height: f64,
}

impl Bounds {
    /// The right edge.
    pub fn right(&self) -> f64 {
        self.x + self.width
    }

    /// The bottom edge.
    pub fn bottom(&self) -> f64 {
        self.y + self.height
    }

    /// The middle, as `(x, y)`.
    pub fn center(&self) -> (f64, f64) {
        (self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    /// Whether it has no area.
    pub fn is_empty(&self) -> bool {
        self.width <= 0.0 || self.height <= 0.0
    }

    /// Whether the point lies inside.
    pub fn contains(&self, (x, y): (f64, f64)) -> bool {
        self.x <= x && x < self.right() && self.y <= y && y < self.bottom()
    }

    /// The area that both cover, which may be empty.
    pub fn intersection(&self, other: &Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let width = (self.right().min(other.right()) - x).max(0.0);
        Self { x, y, width, height: (self.bottom().min(other.bottom()) - y).max(0.0) }
    }
}

/// A node's ARIA states. Each is absent where it does not apply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase")]
#[allow(missing_docs, reason = "each field is the ARIA state of the same name")]
pub struct State {
    #[serde(skip_serializing_if = "is_default")]
    pub disabled: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub read_only: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub checked: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expanded: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selected: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pressed: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub current: Option<bool>,
}

/// What operating a control can do, from harmless to grave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Effect {
    /// It only shows something else: a link within the app, a tab, a menu.
    Navigation,
    /// It may change something.
    #[default]
    Write,
    /// Its name or its dialog says that it deletes, pays, sends or the like.
    Consequential,
    /// The host marked it as needing confirmation.
    Guarded,
}

/// A control, or a text that tells where the user is or what happened.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase")]
pub struct Node {
    /// An explicit id, else the action's id, else a key, else a path such as `node:0.2`.
    pub id: String,
    /// The ARIA role.
    pub role: String,
    /// The accessible name.
    pub name: String,
    /// The accessible description.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub description: String,
    /// The index of each element on the way down from the root.
    pub path: Vec<u32>,
    /// The element's box.
    pub bounds: Bounds,
    /// Where a person would click: the box of its label, if the element itself is hidden.
    pub hit_target: Bounds,
    /// Whether a person can see it, after scrolling if need be.
    pub visible: bool,
    /// Whether it can be used now.
    pub enabled: bool,
    /// Whether it can take the keyboard focus.
    pub focusable: bool,
    /// Whether it is a control.
    pub interactive: bool,
    /// Whether it takes a value.
    #[serde(skip_serializing_if = "is_default")]
    pub editable: bool,
    /// Its ARIA states.
    #[serde(skip_serializing_if = "is_default")]
    pub state: State,
    /// The business action that it carries.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action_id: Option<String>,
    /// See [`Control::within`].
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub within: Vec<String>,
    /// See [`Control::hint`].
    #[serde(skip_serializing_if = "String::is_empty")]
    pub hint: String,
    /// See [`Control::guessed`].
    #[serde(skip_serializing_if = "is_default")]
    pub guessed: bool,
    /// See [`Control::options`].
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<String>,
    /// What clicking or filling it can do.
    pub effect: Effect,
    /// The path that a link within the app leads to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub href: Option<String>,
    /// A digest of the record that it acts on: its row's text and its section's heading.
    pub record: u32,
    /// What pressing Enter in this field can do, when that submits a form.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub submit_effect: Option<Effect>,
    /// The id of the action or button that pressing Enter in this field sets off.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub submit_action: Option<String>,
    /// The id that it claims, when another element claims it too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub claimed_id: Option<String>,
    /// In a gateway's frame, a digest of the values in its form or row, with a salt that stays in the tab.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seal: Option<u32>,
    /// The inspector's handle. It is empty in a frame that was stored.
    #[serde(skip)]
    pub handle: String,
    /// Identifies the element for as long as it stays on the screen, even if it is renamed.
    #[serde(skip)]
    pub element: u32,
}

impl Node {
    /// The projection that a decider reads.
    pub fn to_control(&self) -> Control {
        let State { disabled, checked, expanded, selected, pressed, current, .. } = self.state;
        Control {
            id: self.handle.clone(),
            role: self.role.clone(),
            name: self.name.clone(),
            description: self.description.clone(),
            disabled,
            editable: self.editable,
            checked,
            expanded,
            selected,
            pressed,
            current,
            within: self.within.clone(),
            hint: self.hint.clone(),
            guessed: self.guessed,
            options: self.options.clone(),
            behind: Vec::new(),
        }
    }

    /// What to call it: its name, or else its hint.
    pub fn label(&self) -> &str {
        if self.name.is_empty() { &self.hint } else { &self.name }
    }

    /// Whether both are the same control for the same record, whatever their state and place.
    pub fn means_the_same_as(&self, other: &Self) -> bool {
        self.record == other.record
            && self.role == other.role
            && self.label() == other.label()
            && self.within == other.within
    }

    /// Whether the id is only a position, which another element may come to have.
    pub fn has_path_id(&self) -> bool {
        self.id.starts_with(PATH_ID_PREFIX)
    }
}

/// What a path id starts with.
pub const PATH_ID_PREFIX: &str = "node:";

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

/// One observation: controls with their roles, names, states and bounds. It holds no field's value.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    /// `ROUTE:frame:N`.
    pub id: String,
    /// The host's name for the screen, or else the page's path.
    #[serde(default)]
    pub route: String,
    /// When it was observed, in ISO 8601.
    #[serde(default)]
    pub created_at: String,
    /// The names of the view and its outlet.
    #[serde(default)]
    pub context: ViewContext,
    /// The root's box.
    #[serde(default)]
    pub root_bounds: Bounds,
    /// Controls, headings and messages, in document order.
    pub nodes: Vec<Node>,
    /// The business actions among them.
    #[serde(default)]
    pub actions: Vec<FrameAction>,
    /// Ids that several elements claim. Those elements get path ids instead.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub duplicate_ids: Vec<String>,
    /// A modal is open, so whatever lies behind it is left out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub modal: bool,
}

impl Frame {
    /// The nodes that are controls.
    pub fn interactive(&self) -> impl Iterator<Item = &Node> {
        self.nodes.iter().filter(|node| node.interactive)
    }

    /// The projection that a decider reads.
    pub fn controls(&self) -> Vec<Control> {
        self.interactive().map(Node::to_control).collect()
    }

    /// The node with this id, or the one that carries the action with this id.
    pub fn node(&self, id: &str) -> Option<&Node> {
        let carries = |node: &&Node| node.action_id.as_deref() == Some(id);
        self.nodes.iter().find(|node| node.id == id).or_else(|| self.nodes.iter().find(carries))
    }

    /// A control of another frame: found by its id, or by its meaning when its id is only a path.
    pub fn find_same(&self, target: &Node) -> Option<&Node> {
        let same: Vec<&Node> = self.interactive().filter(|node| node.means_the_same_as(target)).collect();
        match same[..] {
            [only] if target.has_path_id() => Some(only),
            _ => same.into_iter().find(|node| node.id == target.id),
        }
    }

    /// The control that an inspector's handle means.
    pub fn by_handle(&self, handle: &str) -> Option<&Node> {
        self.interactive().find(|node| node.handle == handle)
    }

    /// Whether a decider would read the same from both frames.
    pub fn reads_the_same_as(&self, other: &Self) -> bool {
        self.context == other.context
            && self.interactive().count() == other.interactive().count()
            && self.interactive().zip(other.interactive()).all(|(a, b)| a.means_the_same_as(b) && a.state == b.state)
    }
}
