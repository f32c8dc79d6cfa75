//! Writes a command out as a run that has just carried it out, so that a model can say whether the request is then done.
//!
//! `training/reader/proposals.py` writes its training cases in the same way.

use serde_json::Value;
use usher_core::{Control, ControlName, DecisionRequest, Mode, Served, ViewContext};

use super::fields::{Field, Subject};
use crate::language::Word;

fn spoken(words: &[Word]) -> String {
    words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ")
}

fn written(field: &Field<'_>, value: &Value) -> String {
    let plain = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let record = field.records.iter().find(|(id, _)| *id == plain).map(|(_, label)| label.clone());
    let per_unit = if field.name.last().is_some_and(|word| word.is_any("cents")) { 100.0 } else { 1.0 };
    record.or_else(|| Some((value.as_f64()? / per_unit).to_string())).unwrap_or(plain)
}

fn step(role: &str, name: String, state: Option<bool>, value: String) -> Served {
    Served {
        state,
        value,
        ..Served::new(String::new(), ControlName { role: role.to_owned(), name, within: Vec::new() })
    }
}

pub(super) fn scene(request: &str, subject: &Subject<'_>, schema: &Value) -> DecisionRequest {
    let is_given = |field: &&Field<'_>| field.is_a_change() || (!field.records.is_empty() && !field.value.is_null());
    let given: Vec<&Field<'_>> = subject.fields.iter().filter(is_given).collect();
    let of_field = |field: &&Field<'_>| match field.value {
        Value::Bool(is_on) => step("switch", spoken(&field.name), Some(*is_on), String::new()),
        Value::Null => step(
            "button",
            format!("clear {}", spoken(&field.name)),
            None,
            written(field, field.current.unwrap_or(field.value)),
        ),
        value => step("textbox", spoken(&field.name), None, written(field, value)),
    };
    let steps: Vec<Served> =
        given.iter().map(of_field).chain([step("button", spoken(&subject.name), None, String::new())]).collect();
    let line = |Served { control: ControlName { role, name, .. }, .. }: &Served| {
        format!("{} {role}: {name}", if role == "textbox" { "Filled" } else { "Invoked" })
    };
    let declared = schema["properties"].as_object().into_iter().flat_map(|properties| properties.keys());
    let left = declared.filter(|name| given.iter().all(|field| field.path.split('.').next() != Some(name)));
    let fields = left
        .map(|name| Control { editable: true, ..Control::new(name, "textbox", spoken(&crate::language::words(name))) });
    let button =
        Control { description: subject.description.to_owned(), ..Control::new("", "button", spoken(&subject.name)) };
    DecisionRequest {
        mode: Mode::Task,
        history: steps.iter().map(line).collect(),
        steps,
        context: ViewContext { view: "command".to_owned(), location: String::new() },
        ..DecisionRequest::new(request, fields.chain([button]).collect())
    }
}
