//! What the host promises about a business action.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use usher_core::{ActionKind, Condition, Effect, Risk};

/// A business action as the server's policy knows it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Contract {
    /// The id that agents request it by.
    pub id: String,
    /// What it does.
    pub kind: ActionKind,
    /// What it does, in a sentence for agents and approvers.
    pub description: String,
    /// How much harm it can do.
    pub risk: Risk,
    /// Whether it needs approval, whatever its risk.
    pub requires_confirmation: bool,
    /// Whether the host vouches that it needs nobody's yes.
    pub is_safe: bool,
    /// The JSON Schema of its input. No input is checked as `{}`.
    pub input_schema: Option<Value>,
    /// Whether an input that fits the schema can also be read as the handler's type.
    #[serde(skip)]
    pub reads_input: Option<fn(&Value) -> bool>,
    /// The JSON Schema of what its handler reports.
    pub output_schema: Option<Value>,
    /// What must hold on the page before it runs.
    pub preconditions: Vec<Condition>,
    /// What must hold on the page afterwards, for it to count as completed.
    pub postconditions: Vec<Condition>,
}

impl Contract {
    /// A write with no schema and no conditions.
    pub fn new(id: impl Into<String>) -> Self {
        Self { id: id.into(), ..Self::default() }
    }

    /// Whether it needs approval, by its own word or by its risk.
    pub fn needs_approval(&self) -> bool {
        self.requires_confirmation || self.risk >= Risk::External
    }

    /// What the host's word says that it can do.
    pub fn effect(&self) -> Effect {
        match () {
            () if self.needs_approval() => Effect::Guarded,
            () if self.is_safe || self.risk == Risk::Read => Effect::Safe,
            () => Effect::Write,
        }
    }

    /// Its id as words: "Assign claim" for `assign_claim`.
    pub fn title(&self) -> String {
        let mut title = self.id.replace(['_', '-'], " ");
        title.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
        title
    }
}

/// What a field takes when its contract says nothing else.
pub fn field_schema() -> Value {
    json!({"type": "object", "properties": {
        "value": {"type": "string", "description": "Replaces the field's value, or picks the option with this label"},
        "text": {"type": "string", "description": "Is added to the end of the field's value"},
        "key": {"type": "string", "description": "Is pressed in the field, as Enter is"},
    }, "minProperties": 1, "maxProperties": 1})
}
