//! The names that unnamed buttons have shown in tooltips, which exist only while the pointer is over them.

use std::{cell::RefCell, collections::HashMap};

use usher_core::digest;

use super::{Found, Kept, Observation};
use crate::{
    aria::{self, Audience, Role},
    page::{Attr, Flag, Id, Page},
};

/// A look that so many buttons have is taken to mean one thing, if their tooltips agree.
const SAMPLES: usize = 2;
const MAX_LOOKS: usize = 500;

/// The buttons of one look that have been tried, by their identities, each with its tooltip if it had one.
type Tried = Vec<(u32, Option<String>)>;

thread_local! {
    static TRIED: RefCell<HashMap<u32, Tried>> = RefCell::default();
}

/// A digest of its icon, its classes, its place among its neighbours, and the list that they are a row of.
fn look_of(page: &Page, button: Id) -> u32 {
    let is_wrapped = |outer: &Id| page.elements(*outer).count() == 1;
    let holder = page.parent(button).filter(is_wrapped).unwrap_or(button);
    let place = std::iter::successors(Some(holder), |one| page.element_before(*one)).count();
    let is_a_row = |outer: &Id| {
        let mut peers = [page.element_before(*outer), page.element_after(*outer)].into_iter().flatten();
        peers.any(|peer| {
            page.tag(peer) == page.tag(*outer)
                && page.descendants(peer).any(|inner| page.tag(inner) == page.tag(button))
        })
    };
    let list = page.ancestors(holder).find(is_a_row).and_then(|row| page.parent(row)).unwrap_or(holder);
    digest(
        digest(place as u32 ^ page.identity(list).rotate_left(8), &page.classes(button)),
        &page.element(button).inner_html(),
    )
}

/// Its own tooltip, or the one that all of its like have shown.
pub(super) fn known(page: &Page, button: Id) -> Option<String> {
    TRIED.with_borrow(|tried| {
        let tried = (!tried.is_empty()).then(|| tried.get(&look_of(page, button)))??;
        let own = tried.iter().find(|(identity, _)| *identity == page.identity(button));
        let agree = tried.len() >= SAMPLES && tried.iter().all(|(_, text)| *text == tried[0].1);
        own.or(tried.first().filter(|_| agree))?.1.clone()
    })
}

impl Observation {
    /// An unnamed button that may have a tooltip, and has yet to be tried.
    pub fn untried_button(&self) -> Option<&Found> {
        let page = &self.page;
        let hears_hover = |id: Id| page.flag(id, Flag::HearsHover) || page.element(id).has_attribute("data-state");
        let is_untried = |id: Id| {
            let has_been = |tried: &Tried| tried.len() >= SAMPLES || tried.iter().any(|one| one.0 == page.identity(id));
            !TRIED.with_borrow(|tried| tried.get(&look_of(page, id)).is_some_and(has_been))
        };
        let unnamed = self.controls.iter().filter(|found| found.name.is_empty() && found.role == Role::Button);
        unnamed.filter(|found| page.lineage(found.id).take(2).any(hears_hover)).find(|found| is_untried(found.id))
    }

    /// The text of the tooltip that is showing.
    pub fn tooltip(&self) -> Option<String> {
        let page = &self.page;
        let is_one = |id: &Id| page.role(*id) == Role::Tooltip && page.presence(*id).is_exposed();
        let tooltip = page.having(&[Attr::Role], &[], &[]).into_iter().find(is_one)?;
        Some(aria::name(page, tooltip, Audience::Agent, true).0).filter(|text| !text.is_empty())
    }

    /// Later observations give `button` this name.
    pub fn note_tooltip(&self, button: &Found, text: Option<String>) {
        let (look, identity) = (look_of(&self.page, button.id), self.page.identity(button.id));
        TRIED.with_borrow_mut(|tried| {
            if tried.len() >= MAX_LOOKS {
                tried.clear();
            }
            tried.entry(look).or_default().push((identity, text));
        });
        Kept::forget();
    }
}
