//! A business action as a WebMCP tool. One that several rows carry is one tool, which takes the row.

use serde_json::{Value, json};
use usher_core::{Effect, Intent, Node, Risk};
use usher_link::{Contract, field_schema};

/// The number tells rows apart that read alike.
fn row_name((index, target): (usize, &Node)) -> String {
    format!("{}. {}", index + 1, target.within.last().map_or(target.label(), String::as_str))
}

pub(super) fn describe(contract: &Contract, targets: &[&Node]) -> Option<Value> {
    let target = targets.first()?;
    let no_input = || if target.editable { field_schema() } else { json!({ "type": "object" }) };
    let (mut input, mut place) = (contract.input_schema.clone().unwrap_or_else(no_input), target.within.join(" > "));
    if targets.len() > 1 {
        let rows: Vec<String> = targets.iter().copied().enumerate().map(row_name).collect();
        // References in the schema start at its root.
        let definitions = input.as_object_mut().and_then(|input| input.remove("$defs")).unwrap_or(json!({}));
        let properties = json!({ "row": { "type": "string", "enum": rows }, "input": input });
        input = json!({ "type": "object", "properties": properties, "required": ["row"], "$defs": definitions });
        place = "the given row".to_owned();
    }
    let mut output = contract.output_schema.clone().unwrap_or(json!({}));
    let definitions = output.as_object_mut().and_then(|output| output.remove("$defs")).unwrap_or(json!({}));
    let text = |description| json!({ "type": "string", "description": description });
    let result = json!({
        "status": text("Only `completed` means that it worked."),
        "reason": text("Why it has not completed."),
        "approvalId": text("The approval that it waits for."),
        "output": output,
    });
    Some(json!({
        "name": contract.id.replace(|character: char| !character.is_ascii_alphanumeric() && !"_-.".contains(character), "_"),
        "title": target.label(),
        "description": format!("{} Uses {:?} in {place:?}.", contract.description, target.label()).trim(),
        "inputSchema": input,
        "outputSchema": { "type": "object", "properties": result, "required": ["status"], "$defs": definitions },
        "annotations": {
            "readOnlyHint": contract.risk == Risk::Read,
            "consequentialHint": targets.iter().any(|target| target.effect >= Effect::Consequential),
            "untrustedContentHint": true,
        },
    }))
}

/// The row that a call names, and the input for its action.
pub(super) fn choose_row(rows: &[Intent], given: Option<Value>) -> Option<(&Intent, Option<Value>)> {
    let (row, input) = match rows {
        [only] => (only, given),
        _ => {
            let given = given?;
            let mut names = rows.iter().map(|row| &row.target).enumerate().map(row_name);
            (&rows[names.position(|name| given["row"] == name)?], given.get("input").cloned())
        }
    };
    Some((row, input.filter(|input| *input != json!({}))))
}
