//! The JSON that a chat model answers in.

use serde::Deserialize;
use serde_json::{Value, json};
use usher_core::{MAX_CANDIDATES, MAX_TEXT_CHARS, MalformedDecision};

use super::Question;

/// Providers limit a schema's size. Past this, the options are not listed in it, and are checked afterwards.
const MAX_ENUMERATED: usize = 100;

pub(super) const FORMAT: &str = r#" Answer in JSON: {"kind", "choices": [{"option", "probability", "value"}], "reply"}.
"kind" is "question" if the goal only asks, "undo" if it asks to take back the last change, and otherwise "action".
"choices" has up to three options, the best first, each with the probability that it is right. Be honest about doubt.
"value" is what to enter in an editable control: one of its options, the user's exact words, or one of "valueNames". Write a text
yourself only when the goal asks you to. It is "" for any other control, and when the goal gives no value.
For a question, choose the control that shows the answer, or the link that leads to it. "reply" is then a short answer in the
user's language. You cannot see what a field holds: write {value} for that. If what you were given does not hold the answer,
or for an action, "reply" is ""."#;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    Action,
    Question,
    Undo,
}

#[derive(Deserialize)]
pub(super) struct Pick {
    pub option: String,
    pub probability: f64,
    #[serde(default)]
    pub value: String,
}

/// A provider's reply, in one shape.
#[derive(Default, Deserialize)]
pub(super) struct Answer {
    pub kind: Option<Kind>,
    pub choices: Vec<Pick>,
    #[serde(default)]
    pub reply: String,
    /// The probabilities rest on nothing but the model's word.
    #[serde(skip)]
    pub self_reported: bool,
}

/// It has only the keywords that every provider's strict mode takes.
pub(super) fn schema(question: &Question) -> Value {
    let object = |properties: Value, required: &[&str]| json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": false });
    let mut option = json!({ "type": "string" });
    if question.options.len() <= MAX_ENUMERATED {
        option["enum"] = question.options.iter().map(|option| option.key.as_str()).collect();
    }
    let pick = json!({ "option": option, "probability": { "type": "number" }, "value": { "type": "string" } });
    let properties = json!({
        "kind": { "type": "string", "enum": ["action", "question", "undo"] },
        "choices": { "type": "array", "items": object(pick, &["option", "probability", "value"]) },
        "reply": { "type": "string" },
    });
    object(properties, &["kind", "choices", "reply"])
}

impl Answer {
    pub fn parse(question: &Question, text: &str) -> Result<Self, MalformedDecision> {
        // A model that is not held to the schema may put words or a code fence around it.
        let object = text.find('{').zip(text.rfind('}')).and_then(|(start, end)| text.get(start..=end));
        let parsed = object.and_then(|object| serde_json::from_str::<Self>(object).ok());
        let mut answer = parsed.ok_or(MalformedDecision("it is not the JSON that was asked for"))?;
        answer.choices.truncate(MAX_CANDIDATES);
        let is_possible =
            |pick: &Pick| (0.0..=1.0).contains(&pick.probability) && question.choice(&pick.option).is_some();
        if !answer.choices.iter().all(is_possible) {
            return Err(MalformedDecision("its choice is not an option, or its probability is not between 0 and 1"));
        }
        if answer
            .choices
            .iter()
            .map(|pick| &pick.value)
            .chain([&answer.reply])
            .any(|text| text.chars().count() > MAX_TEXT_CHARS)
        {
            return Err(MalformedDecision("it has written more than 2,000 characters"));
        }
        // A model that is sure of two options is sure of neither.
        let sum = answer.choices.iter().map(|pick| pick.probability).sum::<f64>().max(1.0);
        answer.choices.iter_mut().for_each(|pick| pick.probability /= sum);
        Ok(Self { self_reported: true, ..answer })
    }
}
