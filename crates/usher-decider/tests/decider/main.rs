//! The decider's policy, the embedded model, its download, and the hosted providers against local mocks.

mod conversation;
mod download;
mod embedded;
mod guard;
mod hosted;
mod mock;
mod policy;
mod requests;

use usher_core::{Control, DecisionRequest, Mode};

/// Controls from lines such as `switch Dark theme [on] <Appearance>`. Each one's id is its line.
fn controls(lines: &[&str]) -> Vec<Control> {
    let control = |line: &&str| {
        let (rest, row) = line
            .split_once(" <")
            .map_or((*line, None), |(rest, row)| (rest, Some(row.trim_end_matches('>').to_owned())));
        let (rest, checked) = rest.split_once(" [").map_or((rest, None), |(rest, state)| (rest, Some(state == "on]")));
        let (role, name) = rest.split_once(' ').unwrap();
        Control {
            checked,
            within: Vec::from_iter(row),
            editable: matches!(role, "textbox" | "spinbutton"),
            ..Control::new(*line, role, name)
        }
    };
    lines.iter().map(control).collect()
}

fn task(goal: &str, lines: &[&str]) -> DecisionRequest {
    DecisionRequest { mode: Mode::Task, ..DecisionRequest::new(goal, controls(lines)) }
}
