//! What heads a cell's column.

use crate::{
    aria::{self, Audience, Role},
    page::{Id, Page, Tag},
};

/// The most nodes before a table's cells that are searched for its headers.
const MAX_HEAD_NODES: usize = 300;
/// A table that scrolls may have its headers in another, within so many wrappers.
const MAX_WRAPPERS: usize = 3;

pub(super) fn is_a_table(page: &Page, id: Id) -> bool {
    matches!(page.role(id), Role::Table | Role::Grid | Role::TreeGrid)
}

fn text_of(page: &Page, header: Id) -> Option<String> {
    Some(aria::name(page, header, Audience::Agent, true).0).filter(|name| !name.is_empty())
}

/// Finds each column's header once, for whoever reads a whole table.
#[derive(Default)]
pub(super) struct Headers {
    /// The body and the width of the rows that `known` is for.
    rows: Option<(Id, usize)>,
    known: Vec<(u32, Option<String>)>,
}

impl Headers {
    pub fn of(&mut self, page: &Page, cell: Id) -> Option<String> {
        let (row, position) = (page.parent(cell)?, page.position(cell));
        let rows = Some((page.parent(row)?, page.elements(row).count()));
        if std::mem::replace(&mut self.rows, rows) != rows {
            self.known.clear();
        }
        if let Some((_, header)) = self.known.iter().find(|(known, _)| *known == position) {
            return header.clone();
        }
        self.known.push((position, column_header(page, cell)));
        self.known.last()?.1.clone()
    }
}

pub(super) fn column_header(page: &Page, cell: Id) -> Option<String> {
    let table = page.ancestors(cell).find(|outer| is_a_table(page, *outer))?;
    let first_row = page.descendants(table).find(|row| page.role(*row) == Role::Row)?;
    let header = page
        .children(first_row)
        .find(|header| page.tag(*header) != Tag::Text && page.position(*header) == page.position(cell));
    let has_headers = page.elements(first_row).any(|header| page.role(header) == Role::ColumnHeader);
    if has_headers {
        let is_in_step = page.elements(first_row).count() == page.elements(page.parent(cell)?).count();
        return match is_in_step || !page.is_live {
            true => text_of(page, header.filter(|header| page.role(*header) == Role::ColumnHeader)?),
            false => headers_above(page, table, cell),
        };
    }
    // Plain cells head the columns of a grid of tick boxes, if their own row has none.
    let has_a_box = |cell: &Id| page.descendants(*cell).any(|id| page.is_input(id, "checkbox radio"));
    let boxes_in = |row: Id| page.elements(row).filter(has_a_box).take(2).count();
    if has_a_box(&cell) && page.parent(cell).is_some_and(|row| boxes_in(row) == 2) && boxes_in(first_row) == 0 {
        return text_of(page, header?);
    }
    let wrappers = page.lineage(table).take(MAX_WRAPPERS).filter(|_| page.is_live);
    let before = wrappers.filter_map(|wrapper| page.element_before(wrapper)).next()?;
    let is_all_head = page.descendants(before).take(MAX_HEAD_NODES).all(|id| !is_a_cell(page, id));
    headers_above(page, Some(before).filter(|_| is_all_head)?, cell)
}

pub(super) fn is_a_cell(page: &Page, id: Id) -> bool {
    matches!(page.role(id), Role::Cell | Role::GridCell)
}

/// The headers in `head` that are drawn over the cell, from the top: "Weekend Child".
fn headers_above(page: &Page, head: Id, cell: Id) -> Option<String> {
    let nodes = page
        .descendants(head)
        .take(MAX_HEAD_NODES)
        .take_while(|id| !is_a_cell(page, *id) || page.descendants(*id).is_empty());
    let own = page.rect(cell);
    let is_over_it = |header: &Id| {
        let over = page.rect(*header);
        (over.x..over.right()).contains(&(own.x + own.width / 2.0))
    };
    // One that is alone in its row heads a group of rows.
    let heads_a_column = |id: &Id| {
        page.role(*id) == Role::ColumnHeader && page.parent(*id).is_some_and(|row| page.elements(row).nth(1).is_some())
    };
    let headers = nodes.filter(heads_a_column).filter(is_over_it);
    Some(headers.filter_map(|header| text_of(page, header)).collect::<Vec<_>>().join(" "))
        .filter(|name| !name.is_empty())
}
