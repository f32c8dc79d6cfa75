//! What belongs to the root: its subtree and its popups, less whatever a modal blocks.

use super::reach::Reach;
use crate::{
    aria::Role,
    page::{Attr, Flag, Id, Page, Position, Tag},
};

#[derive(Clone)]
pub(super) struct Scope {
    /// The root, then the popups that it owns.
    pub roots: Vec<Id>,
    /// The modal on top, and the popups that open over it. Empty when there is none.
    modal: Vec<Id>,
}

/// The menus, lists and dialogs that are showing.
fn popups(page: &Page) -> Vec<Id> {
    let mut popups = page.having(&[Attr::Role, Attr::Popover], &[Tag::Dialog], &[]);
    popups.retain(|id| {
        let is_popup = page.role(*id).is_dialog() || matches!(page.role(*id), Role::Menu | Role::ListBox);
        (is_popup || page.has(*id, Attr::Popover)) && page.presence(*id).is_exposed()
    });
    popups
}

/// The same, and whatever else floats from near `body`, as a component library's menu does even with no role.
pub(crate) fn overlays(page: &Page) -> Vec<Id> {
    let mut overlays = popups(page);
    let Some(body) = page.ancestors(page.root).find(|outer| page.tag(*outer) == Tag::Body) else { return overlays };
    for id in page.children(body).filter(|child| !page.contains(*child, page.root)) {
        let floats = |id: &Id| {
            page.tag(*id) != Tag::Text
                && page.presence(*id).is_exposed()
                && matches!(page.placement(*id).position, Position::Absolute | Position::Fixed)
                && !page.rect(*id).is_empty()
        };
        overlays.extend(std::iter::once(id).chain(page.children(id)).filter(floats));
    }
    // The outermost first, so that a popup is taken whole and not by a list inside it.
    overlays.sort_unstable();
    overlays
}

impl Scope {
    pub fn new(page: &Page, reach: &Reach, opened: &[u32]) -> Self {
        let popups = popups(page);
        let is_modal = |id: &Id| {
            let claims_to_be = page.role(*id).is_dialog() && page.attr_is(*id, Attr::AriaModal, "true");
            page.flag(*id, Flag::ModalDialog) || (claims_to_be && !page.presence(*id).inert && reach.is_reachable(*id))
        };
        let modals: Vec<Id> = popups.iter().copied().filter(is_modal).collect();
        let top = topmost(page, &modals);

        let mut scope = Self { roots: vec![page.root], modal: Vec::from_iter(top) };
        let controlled = |scope: &Self| -> Vec<Id> {
            let links = [Attr::AriaControls, Attr::AriaOwns, Attr::PopoverTarget];
            let owners = page.having(&links, &[], &[]).into_iter().filter(|id| scope.holds(page, *id));
            let targets = owners.flat_map(|owner| links.into_iter().flat_map(move |attr| page.references(owner, attr)));
            // Only a popup is adopted: a button that controls a whole other panel does not widen the root.
            targets
                .filter(|target| popups.iter().any(|popup| page.contains(*target, *popup)) || reach.floats(*target))
                .collect()
        };
        let candidates = if opened.is_empty() { popups.clone() } else { overlays(page) };
        loop {
            let mut owned = candidates.iter().copied().filter(|popup| {
                Some(*popup) == top
                    || opened.contains(&page.identity(*popup))
                    || page.references(*popup, Attr::AriaLabelledBy).any(|label| scope.holds(page, label))
            });
            let is_apart =
                |id: &Id| !scope.roots.iter().any(|root| page.contains(*root, *id) || page.contains(*id, *root));
            match owned.find(is_apart).or_else(|| controlled(&scope).into_iter().find(is_apart)) {
                Some(popup) => scope.roots.insert(1 + scope.roots[1..].partition_point(|other| *other < popup), popup),
                None => break,
            }
        }
        if let Some(top) = top.filter(|top| !page.flag(*top, Flag::ModalDialog)) {
            scope.modal.extend(
                popups.iter().chain(&scope.roots[1..]).filter(|popup| **popup > top && !modals.contains(popup)),
            );
        }
        scope
    }

    /// Whether it lies under one of the roots, and the host has not hidden it.
    pub fn holds(&self, page: &Page, id: Id) -> bool {
        self.roots.iter().any(|root| page.contains(*root, id)) && !page.presence(id).ignored
    }

    pub fn has_modal(&self) -> bool {
        !self.modal.is_empty()
    }

    /// Whether no modal blocks it.
    pub fn admits(&self, page: &Page, id: Id) -> bool {
        self.modal.is_empty() || self.modal.iter().any(|open| page.contains(*open, id))
    }

    /// Whether its text may be shown to an agent.
    pub fn shows(&self, page: &Page, id: Id) -> bool {
        let presence = page.presence(id);
        presence.is_shown() && !presence.ignored && !presence.editable
    }
}

fn topmost(page: &Page, modals: &[Id]) -> Option<Id> {
    let hit = |modal: Id| page.hit(page.rect(modal).center()).and_then(|element| page.find(&element));
    let is_on_top = |modal: &&Id| modals.len() > 1 && hit(**modal).is_some_and(|hit| page.contains(**modal, hit));
    modals.iter().rev().find(is_on_top).or(modals.last()).copied()
}
