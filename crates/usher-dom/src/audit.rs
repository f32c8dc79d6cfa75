//! Finds what an agent or a screen reader cannot use.

use itertools::Itertools;
use serde::Serialize;
use usher_core::{ActionError, Node, Surface};
use web_sys::Element;

use crate::{
    Inspector,
    aria::{self, Audience, Role},
    observe::Observation,
    page::{Attr, Id, Page},
};

/// What is wrong with a control.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Problem {
    /// It has no accessible name.
    Unnamed,
    /// Nothing tells it from another control.
    Ambiguous,
    /// A keyboard, a screen reader or a pointer cannot get to it.
    Unreachable,
}

/// One control's problem, and its remedy.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// What is wrong.
    pub kind: Problem,
    /// Its id in a frame. Empty when it is not in one.
    pub id: String,
    /// Its role.
    pub role: String,
    /// Its name, or else its hint.
    pub name: String,
    /// What to do about it.
    pub remedy: &'static str,
}

fn full_name(node: &Node) -> (&str, &str, &[String]) {
    (&node.role, &node.name, &node.within)
}

/// Reports the unnamed, ambiguous and unreachable controls under `root`.
pub fn audit_labels(root: &Element) -> Result<Vec<Finding>, ActionError> {
    let root = root.clone();
    let inspector = Inspector::new(move || Some(root.clone()));
    let (frame, observation) = (inspector.observe()?, inspector.look()?);
    let page = &observation.page;
    let nodes: Vec<&Node> = frame.interactive().collect();
    let namesakes = (0..nodes.len()).into_group_map_by(|index| full_name(nodes[*index]));

    let mut findings = Vec::new();
    for (index, (node, found)) in nodes.iter().zip(&observation.controls).enumerate() {
        let mut report = |kind, remedy| {
            findings.push(Finding {
                kind,
                id: node.id.clone(),
                role: node.role.clone(),
                name: node.label().to_owned(),
                remedy,
            })
        };
        let is_twin = |other: usize| other != index && (node.href.is_none() || nodes[other].href != node.href);
        if !node.name.chars().any(char::is_alphanumeric) {
            report(Problem::Unnamed, "Give it visible text, a <label> or aria-label.");
        } else if namesakes[&full_name(node)].iter().copied().any(is_twin) {
            report(Problem::Ambiguous, "Name what it acts on, or put it in a named row or group.");
        }
        let claims = [Attr::UsherId, Attr::UsherAction, Attr::UsherKey, Attr::Id].map(|attr| page.attr(found.id, attr));
        if frame.duplicate_ids.iter().any(|duplicate| claims.contains(&Some(duplicate))) {
            report(Problem::Ambiguous, "Give it an id that no other element has.");
        }
        let is_steered =
            matches!(page.role(found.id), Role::Option | Role::TreeItem | Role::MenuItem | Role::Row | Role::GridCell);
        if node.guessed && !page.role(found.id).is_widget() && node.role == "button" {
            report(Problem::Unreachable, "Make it a <button> or a link, or give it a role and tabindex=\"0\".");
        } else if node.enabled && !node.focusable && !is_steered {
            report(Problem::Unreachable, "Give it tabindex=\"0\", or use a native control.");
        } else if !page.presence(found.id).is_shown() {
            report(
                Problem::Unreachable,
                "Hide the input visually, not with display or visibility, so that a keyboard reaches it.",
            );
        }
    }
    findings.extend(page.descendants(page.root).filter_map(|id| unlisted(&observation, id)));
    Ok(findings)
}

/// A control that is drawn, and that the inspector does not offer all the same.
fn unlisted(observation: &Observation, id: Id) -> Option<Finding> {
    let page: &Page = &observation.page;
    let presence = page.presence(id);
    let is_meant_for_use =
        page.role(id).is_widget() && page.is_focusable(id) && page.tab_index(id).is_none_or(|index| index >= 0);
    if !is_meant_for_use || !presence.is_shown() || presence.ignored || presence.inert || observation.is_blocked(id) {
        return None;
    }
    let name = aria::name(page, id, Audience::Agent, false).0;
    let is_listed =
        observation.controls.iter().any(|found| found.id == id || (page.contains(found.id, id) && found.name == name));
    let remedy = match () {
        () if is_listed || crate::observe::is_secret(page, id, &name) => return None,
        () if presence.aria_hidden => "Remove aria-hidden, or take it out of the tab order.",
        // A skip link shows itself when it has the focus.
        () if page.attr(id, Attr::Href).is_some_and(|href| href.starts_with('#')) => return None,
        () => "It is covered, clipped or transparent. Show it, or hide it with hidden or inert.",
    };
    Some(Finding {
        kind: Problem::Unreachable,
        id: String::new(),
        role: page.role(id).as_str().to_owned(),
        name,
        remedy,
    })
}
