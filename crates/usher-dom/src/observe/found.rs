//! A control as the inspector holds it. Names of groups are shared, since a page has thousands of controls.

use std::rc::Rc;

use usher_core::{Node, State, digest};

use super::{Gesture, kind};
use crate::{
    aria::Role,
    page::{Id, Page},
};

#[derive(Clone)]
pub(crate) struct Found {
    pub id: Id,
    /// What a person would click: the control, or the label that it hides behind.
    pub face: Id,
    pub role: Role,
    pub name: String,
    pub description: String,
    pub hint: String,
    pub guessed: bool,
    pub gesture: Gesture,
    pub editable: bool,
    pub state: State,
    pub within: Rc<Vec<String>>,
    pub inferred_row: Option<Id>,
    pub record: u32,
    /// A digest of values that say which record it acts on. It goes into its handle, and never into a frame.
    pub guard: u32,
    /// Its element's identity, and a digest of what it does there.
    pub meaning: (u32, u32),
    /// The number in its handle.
    pub handle: u32,
}

impl Found {
    pub fn label(&self) -> &str {
        if self.name.is_empty() { &self.hint } else { &self.name }
    }

    /// Sets [`meaning`](Self::meaning), once all else about them is settled.
    pub fn note_meanings(page: &Page, controls: &mut [Self]) {
        let mut group = (Rc::default(), 0);
        for found in controls {
            if !Rc::ptr_eq(&group.0, &found.within) {
                group = (found.within.clone(), found.within.iter().fold(0, |key, name| digest(key, name)));
            }
            let seed = (found.record ^ found.role as u32 ^ (found.gesture as u32) << 8).rotate_left(11)
                ^ group.1.rotate_left(5)
                ^ found.guard;
            found.meaning = (page.identity(found.id), digest(seed, found.label()));
        }
    }

    /// Takes on the states of a control inside it that a person sees as the same one. That one gets the click.
    pub fn absorb(&mut self, inner: Self) {
        let (own, other) = (&mut self.state, inner.state);
        own.disabled |= other.disabled;
        for (own, other) in [
            (&mut own.expanded, other.expanded),
            (&mut own.selected, other.selected),
            (&mut own.pressed, other.pressed),
            (&mut own.current, other.current),
        ] {
            *own = own.or(other);
        }
        if self.description.is_empty() {
            self.description = inner.description;
        }
        self.face = inner.face;
    }

    pub fn to_node(&self, page: &Page) -> Node {
        Node {
            role: self.role.as_str().to_owned(),
            name: self.name.clone(),
            description: self.description.clone(),
            visible: true,
            enabled: !self.state.disabled,
            focusable: page.is_focusable(self.id),
            interactive: true,
            editable: self.editable,
            state: self.state,
            within: self.within.to_vec(),
            hint: self.hint.clone(),
            guessed: self.guessed,
            options: kind::options(page, self.id),
            record: self.record,
            handle: format!("c{}", self.handle),
            element: self.meaning.0,
            ..Node::default()
        }
    }

    /// Appends the fields that `js/controls.js` reads, each ended by a NUL, which no text of a page holds.
    pub fn pack(&self, page: &Page, previous: Option<&Self>, numbers: &mut Vec<u32>, texts: &mut String) {
        let State { disabled, checked, expanded, selected, pressed, current, .. } = self.state;
        let states = [checked, expanded, selected, pressed, current]
            .iter()
            .rev()
            .fold(0, |bits, state| bits << 2 | state.map_or(0, |on| 1 + u32::from(on)));
        let is_in_the_same_place = previous.is_some_and(|previous| Rc::ptr_eq(&previous.within, &self.within));
        let within = if is_in_the_same_place { &[][..] } else { &self.within };
        let options = kind::options(page, self.id);
        let flags = [disabled, self.editable, self.guessed, is_in_the_same_place]
            .iter()
            .rev()
            .fold(states, |bits, flag| bits << 1 | u32::from(*flag));
        numbers.extend([self.handle, flags, within.len() as u32, options.len() as u32]);
        for text in [self.role.as_str(), &self.name, &self.description, &self.hint]
            .into_iter()
            .chain(within.iter().chain(&options).map(String::as_str))
        {
            texts.push_str(text);
            texts.push('\0');
        }
    }
}
