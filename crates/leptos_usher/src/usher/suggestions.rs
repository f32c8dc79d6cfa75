//! Requests that fit the screen, for an empty chat. They are in English, which is what the embedded model reads.

use usher_core::{Effect, Frame, Node, Surface};

use super::Usher;

const MAX_SUGGESTIONS: usize = 3;
const MAX_NAME_CHARS: usize = 32;

impl Usher {
    pub(super) fn suggest(self) -> Vec<String> {
        let frame = self.inspector().and_then(|inspector| inspector.observe());
        frame.as_ref().map(fitting).unwrap_or_default()
    }
}

/// A switch to flip, a value to ask for and places to go, each with a name that no other control has.
fn fitting(frame: &Frame) -> Vec<String> {
    let is_plain = |node: &&Node| {
        let is_unique = || frame.interactive().filter(|other| other.name == node.name).count() == 1;
        node.enabled
            && node.effect < Effect::Consequential
            && (1..=MAX_NAME_CHARS).contains(&node.name.len())
            && is_unique()
    };
    let plain = || frame.interactive().take(200).filter(is_plain);
    let switch = plain().filter(|node| !node.role.ends_with("radio")).find_map(|node| {
        Some(format!("Turn {} {}", if node.is_on()? { "off" } else { "on" }, node.name.to_lowercase()))
    });
    let holds_a_setting =
        |node: &&Node| node.editable && node.submit_effect.is_none() && !node.to_control().is_search();
    let question = plain().find(holds_a_setting).map(|node| format!("What is the {}?", node.name.to_lowercase()));
    let is_elsewhere =
        |node: &&Node| node.href.as_ref().is_some_and(|href| *href != frame.route) && node.state.current.is_none();
    let places = plain().filter(is_elsewhere).map(|node| format!("Open {}", node.name));
    switch.into_iter().chain(question).chain(places).take(MAX_SUGGESTIONS).collect()
}
