//! Rows that no markup calls rows, and the record that a lone "Delete" acts on.

use std::rc::Rc;

use itertools::Itertools;
use usher_core::{consequence::is_grave_name, digest};

use super::{
    Found,
    groups::{Groups, MAX_ROW_NODES, shortened},
};
use crate::{
    aria::Role,
    page::{Id, Tag},
};

const MAX_DEPTH_IN_A_ROW: usize = 4;
const MAX_KNOWN_LISTS: usize = 32;

impl Groups<'_> {
    /// The element that holds `control` and not `twin`, if the twin's is a sibling of the same build.
    fn row_apart(&self, control: Id, twin: Id) -> Option<Id> {
        let page = self.page;
        let apart = |one: Id, other: Id| {
            page.ancestors(one).take_while(|outer| !page.contains(*outer, other)).enumerate().last()
        };
        let ((depth, row), (twin_depth, twin_row)) = (apart(control, twin)?, apart(twin, control)?);
        let (size, twin_size) = (page.descendants(row).len(), page.descendants(twin_row).len());
        let is_alike = page.tag(row) == page.tag(twin_row)
            && depth.abs_diff(twin_depth) <= 1
            && size < 4 * twin_size
            && twin_size < 4 * size;
        (is_alike && size < MAX_ROW_NODES && !self.scope.roots.contains(&row)).then_some(row)
    }

    /// Rows made of plain `div`s give themselves away by repeating a control.
    ///
    /// A search may leave a list with one row, so the lists that are `known` count too. It gives those that are known then.
    pub(super) fn infer_rows(&self, controls: &mut [Found], in_rows: &[bool], known: &[u32]) -> Vec<u32> {
        let page = self.page;
        let key = |found: &Found| {
            digest(found.role as u32 ^ found.within.last().map_or(0, |name| digest(0, name)), found.label())
        };
        let twins = (0..controls.len()).into_group_map_by(|index| key(&controls[*index]));
        let mut is_placed = in_rows.to_vec();
        let list_of = |row: Id, found: &Found| Some(digest(page.identity(page.parent(row)?), found.label()));
        let mut lists = known.to_vec();
        for group in twins.values().filter(|group| group.len() > 1 || (!known.is_empty() && !in_rows[group[0]])) {
            for (place, &index) in group.iter().enumerate() {
                let neighbours =
                    [place.checked_sub(1), Some(place + 1)].map(|place| Some(controls[*group.get(place?)?].id));
                let apart =
                    neighbours.into_iter().flatten().filter_map(|twin| self.row_apart(controls[index].id, twin)).max();
                let is_known = |row: &Id| list_of(*row, &controls[index]).is_some_and(|list| known.contains(&list));
                let alone = || {
                    page.ancestors(controls[index].id)
                        .take(MAX_DEPTH_IN_A_ROW)
                        .filter(|_| group.len() == 1)
                        .find(is_known)
                };
                let Some(row) = apart.or_else(alone) else { continue };
                if place == 0 && !in_rows[index] {
                    lists.extend(list_of(row, &controls[index]).filter(|list| !known.contains(list)));
                }
                // In an accordion the title is itself a button.
                let title = || {
                    controls[..index]
                        .iter()
                        .rev()
                        .take_while(|other| other.id >= row)
                        .last()
                        .map(|first| first.label().to_owned())
                };
                let text = Some(self.text(row, false)).filter(|text| !text.is_empty()).or_else(title);
                let found = &mut controls[index];
                if let Some(text) = text.filter(|text| *text != found.name && found.within.last() != Some(text)) {
                    found.record = digest(found.record, &text);
                    Rc::make_mut(&mut found.within).push(shortened(text));
                    (found.inferred_row, is_placed[index]) = (Some(row), true);
                }
            }
        }
        // A lone "Delete" acts on whatever the text beside it names.
        for (found, _) in controls.iter_mut().zip(is_placed).filter(|(found, placed)| {
            !placed && matches!(found.role, Role::Button | Role::Link) && is_grave_name(found.label())
        }) {
            let near = page
                .ancestors(found.id)
                .take_while(|outer| !self.scope.roots.contains(outer) && page.descendants(*outer).len() < 40);
            if let Some(text) = near.map(|outer| self.text(outer, false)).find(|text| !text.is_empty()) {
                found.record = digest(found.record, &text);
            }
            // Or on what the field beside it holds.
            let row = page
                .ancestors(found.id)
                .take_while(|outer| page.descendants(*outer).len() < 40 && !self.scope.roots.contains(outer))
                .find(|outer| matches!(page.role(*outer), Role::Row | Role::ListItem));
            let fields =
                row.into_iter().flat_map(|row| page.descendants(row)).filter(|field| page.tag(*field) == Tag::Input);
            found.guard = fields.fold(0, |guard, field| digest(guard, page.value(field)));
        }
        lists.drain(..lists.len().saturating_sub(MAX_KNOWN_LISTS));
        lists
    }
}
