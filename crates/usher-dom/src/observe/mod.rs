//! From a page to the controls that a person could use.

mod cover;
mod effect;
mod frame;
mod groups;
mod hint;
mod kind;
mod privacy;
mod reach;
mod scope;

use usher_core::{Node, ViewContext};

pub(crate) use self::{effect::default_button, frame::build_frame, kind::is_secret, scope::popups};
use self::{groups::Groups, kind::Kind, reach::Reach, scope::Scope};
use crate::{
    aria::{self, Audience, Role},
    page::{Attr, Id, Page, Tag},
};

/// A control and where it is in the page.
pub(crate) struct Found {
    pub id: Id,
    /// What a person would click: the control, or the label that it hides behind.
    pub face: Id,
    pub node: Node,
}

/// The controls of one moment, with the page that they were read from.
pub(crate) struct Observation {
    pub page: Page,
    pub controls: Vec<Found>,
    scope: Scope,
}

impl Observation {
    /// `opened` are the identities of the popups that appeared after an action in this root.
    pub fn of(page: Page, opened: &[u32]) -> Self {
        let reach = Reach::new(&page);
        let scope = Scope::new(&page, &reach, opened);
        let mut candidates = kind::candidates(&page, &scope);
        candidates.retain_mut(|candidate| reach.face(candidate.id).map(|face| candidate.face = face).is_some());
        cover::drop_covered(&page, &reach, &mut candidates);

        let mut controls: Vec<Found> = Vec::with_capacity(candidates.len());
        for Kind { id, face, role, guessed } in candidates {
            let node = describe(&page, &reach, id, face, role, guessed);
            // `<li role="tab"><a href>` is one control to a person.
            let is_inner_half = |outer: &Found| page.contains(outer.id, id) && outer.node.name == node.name && !node.editable && !role.is_checkable();
            if !controls.last().is_some_and(is_inner_half) {
                controls.push(Found { id, face, node });
            }
        }
        for index in 0..controls.len() {
            if controls[index].node.name.is_empty() || hint::is_symbol(&controls[index].node.name) {
                controls[index].node.hint = hint::guess(&page, &controls, index);
                controls[index].node.guessed |= controls[index].node.name.is_empty();
            }
        }
        Groups::new(&page, &scope).place(&mut controls);
        privacy::scrub(&page, &mut controls);
        Self { page, controls, scope }
    }

    pub fn by_handle(&self, handle: &str) -> Option<&Found> {
        self.controls.iter().find(|found| found.node.handle == handle)
    }

    /// Whether a modal is in front of it.
    pub fn is_blocked(&self, id: Id) -> bool {
        !self.scope.admits(&self.page, id)
    }

    /// The view is named by its root or its main heading, and its location by the nearest name around it.
    pub fn context(&self) -> ViewContext {
        let page = &self.page;
        let name = |id| Some(aria::name(page, id, Audience::Agent, false).0).filter(|name| !name.is_empty());
        let label = |id| (page.has(id, Attr::AriaLabel) || page.has(id, Attr::AriaLabelledBy)).then(|| name(id)).flatten();
        let heading = || page.descendants(page.root).filter(|id| page.tag(*id) == Tag::H1 && self.scope.shows(page, *id)).find_map(name);
        let mut view = label(page.root).or_else(heading).unwrap_or_else(|| aria::tidy(&page.document().title(), Audience::Agent));
        privacy::scrub_secrets(page, [&mut view]);
        ViewContext { view, location: page.ancestors(page.root).find_map(label).unwrap_or_else(|| "Main".to_owned()) }
    }
}

fn describe(page: &Page, reach: &Reach, id: Id, face: Id, role: Role, guessed: bool) -> Node {
    let (name, title_is_name) = aria::name(page, id, Audience::Agent, guessed);
    let mut state = kind::state(page, id, role);
    state.disabled |= !reach.takes_pointer(face) && !kind::is_drawn_by_another(page, id);
    let description = aria::description(page, id, title_is_name);
    Node {
        role: role.as_str().to_owned(),
        description: if description == name { String::new() } else { description },
        name,
        visible: true,
        enabled: !state.disabled,
        focusable: page.is_focusable(id),
        interactive: true,
        editable: kind::takes_value(page, id) && !state.read_only,
        state,
        guessed,
        options: kind::options(page, id),
        ..Node::default()
    }
}
