use proptest::prelude::*;
use serde_json::json;
use usher_core::{Action, Decision, DecisionRequest, Frame, Memory, Mode, Node, digest};

use crate::fake::node;

#[test]
fn the_wire_formats_keep_their_names_and_defaults() {
    let request: DecisionRequest =
        serde_json::from_value(json!({ "goal": "g", "controls": [{ "id": "c1", "role": "link" }], "later": 1 }))
            .unwrap();
    assert_eq!((request.mode, request.action), (Mode::Step, Action::Click));
    let expected = json!({ "outcome": "selected", "target": "c1", "probability": 0.5, "model": "", "elapsedMs": 0.0, "costSource": "unavailable" });
    assert_eq!(json!(Decision::selected("c1", 0.5)), expected);
}

#[test]
fn a_stored_memory_of_the_first_format_opens_whole() {
    let stored = json!({
        "places": [{ "key": "/settings", "signs": [{ "name": "Dark" }, { "name": "Home", "to": "/" }] }],
        "picks": [{ "part": "night mode", "control": { "role": "switch", "name": "Dark", "within": ["Looks"] } }],
    });
    assert_eq!(json!(serde_json::from_value::<Memory>(stored.clone()).unwrap()), stored);
}

/// Stored logs hold these, and would no longer replay.
#[test]
fn the_digest_never_changes() {
    assert_eq!(
        [digest(0, ""), digest(0, "Claim CLM-1042"), digest(7, "Größe ✓")],
        [0x7a0b_824e, 0x20f1_8fa0, 0x1e4b_7dd7]
    );
}

fn frames(names: &'static str) -> impl Strategy<Value = Frame> {
    let nodes = prop::collection::vec((names, any::<bool>()), 0..8);
    let numbered = |(at, (name, on)): (usize, (String, bool))| {
        let mut node = Node { id: format!("node:{at}"), ..node("switch", &name) };
        node.state.checked = Some(on);
        node
    };
    nodes.prop_map(move |nodes| Frame {
        nodes: nodes.into_iter().enumerate().map(numbered).collect(),
        ..Frame::default()
    })
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_diff_accounts_for_every_node(before in frames("[a-d]"), after in frames("[a-d]")) {
        let diff = before.diff(&after);
        prop_assert_eq!(before.nodes.len() + diff.added.len() - diff.removed.len(), after.nodes.len());
        prop_assert_eq!(diff.is_empty(), before == after);
    }

    #[test]
    fn no_name_can_add_a_line_to_the_compact_form(frame in frames("[\"\\\\\n\r\u{2028} a:]{0,8}")) {
        prop_assert_eq!(frame.to_string().split(['\n', '\r', '\u{2028}']).count(), frame.nodes.len() + 2);
    }
}
