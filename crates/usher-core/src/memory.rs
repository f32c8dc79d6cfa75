//! What the loop remembers for one user: a map of the app, the user's picks, and their lessons.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::{
    Control, Effect, Frame, Lesson, Node, Served, digest,
    privacy::{mask_particulars, path_of},
};

const MAX_PLACES: usize = 64;
const MAX_SIGNS_PER_PLACE: usize = 120;
const MAX_PICKS: usize = 100;
const MAX_LESSONS: usize = 100;
/// How many links, tabs or menus deep a control is still said to lie behind another.
const MAX_HOPS: usize = 3;
/// Bounds what the map adds to one request.
const MAX_NAMES_PER_CONTROL: usize = 160;
const MAX_NAMES_PER_REQUEST: usize = 1_500;

/// A control that was seen in a place, and the place that it leads to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Sign {
    name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    to: Option<String>,
}

/// A route, or what a tab or menu reveals.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Place {
    key: String,
    signs: Vec<Sign>,
}

/// One user's map, picks and lessons. All are bounded, and forget the oldest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Memory {
    places: Vec<Place>,
    picks: Vec<Served>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    lessons: Vec<Lesson>,
}

/// A place's key is its path and a digest of the rest, since a query or a fragment may hold a token.
pub(crate) fn key_of(place: &str) -> String {
    let path = path_of(place);
    if path == place { place.to_owned() } else { format!("{path} {:08x}", digest(0, &place[path.len()..])) }
}

/// The key of the place that a node leads to, if it only navigates.
pub(crate) fn destination(route: &str, node: &Node) -> Option<String> {
    let revealed = || format!("{route}#{}:{}", node.role, node.label());
    (node.effect == Effect::Navigation && !node.editable).then(|| key_of(&node.href.clone().unwrap_or_else(revealed)))
}

impl Memory {
    /// The map alone, without the user's picks and lessons.
    #[must_use]
    pub fn impersonal(self) -> Self {
        Self { picks: Vec::new(), lessons: Vec::new(), ..self }
    }

    /// Brings a stored memory up to date. One of format 1 has whole addresses as its keys.
    #[must_use]
    pub fn migrated(mut self) -> Self {
        for Place { key, signs } in &mut self.places {
            let keys = signs.iter_mut().filter_map(|sign| sign.to.as_mut()).chain([key]);
            keys.for_each(|key| *key = key_of(key));
        }
        self
    }

    /// Records the controls of a route, replacing what was known of it.
    pub fn learn_route(&mut self, frame: &Frame) {
        self.learn(key_of(&frame.route), &frame.route, frame.interactive());
    }

    /// Records what appeared when `via` was invoked.
    pub(crate) fn learn_passage(&mut self, before: &Frame, via: &Node, after: &Frame) {
        let Some(key) = destination(&before.route, via) else { return };
        if before.route != after.route {
            self.learn(key, &after.route, after.interactive());
            return self.learn_route(after);
        }
        let revealed = before.diff(after).added;
        // Closing a menu reveals what it covered, which does not lie behind it.
        if via.state.expanded != Some(true) && !revealed.is_empty() && key != key_of(&before.route) {
            self.learn(key, &after.route, revealed.iter().filter(|node| node.interactive));
        }
    }

    fn learn<'a>(&mut self, key: String, route: &str, nodes: impl Iterator<Item = &'a Node>) {
        let mut signs: Vec<Sign> = Vec::new();
        for node in nodes.filter(|node| !node.label().is_empty()) {
            let mut name = node.label().to_owned();
            mask_particulars(&mut name, "");
            if signs.len() < MAX_SIGNS_PER_PLACE && !signs.iter().any(|sign| sign.name == name) {
                signs.push(Sign { name, to: destination(route, node) });
            }
        }
        self.places.retain(|place| place.key != key);
        push_bounded(&mut self.places, Place { key, signs }, MAX_PLACES);
    }

    /// Drops the names that echo a value, which a later request would otherwise carry to the server.
    pub fn forget_mentions(&mut self, value: &str) {
        self.places.iter_mut().for_each(|place| place.signs.retain(|sign| !sign.name.contains(value)));
    }

    fn place(&self, key: &str) -> Option<&Place> {
        self.places.iter().find(|place| place.key == key)
    }

    /// The frame's controls, each with what is known to lie behind it and is not on the screen already.
    pub(crate) fn annotate(&self, frame: &Frame) -> Vec<Control> {
        let on_screen: HashSet<&str> = frame.interactive().map(Node::label).collect();
        let here = key_of(&frame.route);
        let doors: Vec<_> = frame.interactive().map(|node| destination(&frame.route, node)).collect();
        let mut budget = MAX_NAMES_PER_REQUEST;
        let mut controls = frame.controls();
        for (control, door) in controls.iter_mut().zip(&doors) {
            let is_open = control.expanded == Some(true) || control.selected == Some(true);
            let Some(start) = door.as_deref().filter(|key| *key != here && !is_open) else { continue };
            let mut queue = vec![(start, 1)];
            let mut next = 0;
            while let Some(&(key, hops)) = queue.get(next) {
                next += 1;
                for sign in self.place(key).into_iter().flat_map(|place| &place.signs) {
                    let has_room = budget > 0 && control.behind.len() < MAX_NAMES_PER_CONTROL;
                    if !has_room || on_screen.contains(sign.name.as_str()) || control.behind.contains(&sign.name) {
                        continue;
                    }
                    budget -= 1;
                    control.behind.push(sign.name.clone());
                    // A place that a control on the screen leads to is not behind this one.
                    let is_further = |to: &&str| *to != here && !doors.iter().any(|door| door.as_deref() == Some(to));
                    queue.extend(
                        sign.to.as_deref().filter(|_| hops < MAX_HOPS).filter(is_further).map(|to| (to, hops + 1)),
                    );
                }
            }
        }
        controls
    }

    /// What the user picked when the decider was unsure, oldest first.
    pub fn picks(&self) -> &[Served] {
        &self.picks
    }

    /// Forgets the picks, and keeps the map.
    pub fn forget_picks(&mut self) {
        self.picks.clear();
    }

    /// What the user has taught, oldest first.
    pub fn lessons(&self) -> &[Lesson] {
        &self.lessons
    }

    /// Keeps a lesson, in place of any other for the same request.
    pub fn teach(&mut self, lesson: Lesson) {
        self.forget_lesson(lesson.request());
        push_bounded(&mut self.lessons, lesson, MAX_LESSONS);
    }

    /// Forgets the lesson that has this [request](Lesson::request).
    pub fn forget_lesson(&mut self, request: &str) {
        self.lessons.retain(|lesson| lesson.request() != request);
    }

    pub(crate) fn remember_pick(&mut self, pick: Served) {
        self.picks.retain(|known| known.part != pick.part || known.control != pick.control);
        push_bounded(&mut self.picks, pick, MAX_PICKS);
    }
}

fn push_bounded<T>(list: &mut Vec<T>, item: T, limit: usize) {
    list.push(item);
    list.drain(..list.len().saturating_sub(limit));
}
