//! Finds the controls that something else lies over, wherever the page is scrolled to.
//!
//! A hit test is slow, so geometry names the suspects first. Off the screen, stacking order decides.

use itertools::Itertools;
use usher_core::Bounds;

use super::{kind::Kind, reach::Reach};
use crate::{
    page::{Attr, Flag, Id, Overflow, Page, Position},
    touch::aim_points,
};

struct Cover {
    id: Id,
    rect: Bounds,
    /// Fixed to the viewport, so that scrolling moves other things from under it.
    is_pinned: bool,
}

pub(super) fn drop_covered(page: &Page, reach: &Reach, controls: &mut Vec<Kind>) {
    if !page.is_live {
        return;
    }
    let judge = Judge { page, reach };
    let covers = judge.covers(controls);
    let mut suspects: Vec<Vec<&Cover>> = controls.iter().map(|_| Vec::new()).collect();
    if !covers.is_empty() {
        let middle = |index: &usize| reach.rect(controls[*index].face).center().1;
        let mut by_height = (0..controls.len()).collect_vec();
        by_height.sort_unstable_by(|a, b| middle(a).total_cmp(&middle(b)));
        for cover in &covers {
            let first = by_height.partition_point(|index| !cover.is_pinned && middle(index) < cover.rect.y - 1.0);
            let end = by_height.partition_point(|index| cover.is_pinned || middle(index) <= cover.rect.bottom() + 1.0);
            let level_with_it = by_height.get(first..end).unwrap_or_default();
            for index in level_with_it.iter().filter(|index| judge.may_cover(cover, controls[**index].face)) {
                suspects[*index].push(cover);
            }
        }
        // What spans a scrolling panel covers all that could be scrolled into it.
        let scrolled =
            (0..controls.len()).filter_map(|index| Some((reach.ambient(controls[index].face).scroller?, index)));
        for (panel, group) in scrolled.into_group_map().into_iter().filter(|(_, group)| group.len() > 1) {
            let spans = |cover: &&Cover| {
                cover.id != 0
                    && !page.contains(cover.id, panel)
                    && !page.contains(panel, cover.id)
                    && encloses(cover.rect, reach.rect(panel))
            };
            covers.iter().filter(spans).for_each(|cover| group.iter().for_each(|index| suspects[*index].push(cover)));
        }
    }
    let mut suspects = suspects.into_iter();
    controls.retain(|control| !judge.is_covered(control, &suspects.next().unwrap_or_default()));
}

struct Judge<'a> {
    page: &'a Page,
    reach: &'a Reach<'a>,
}

impl Judge<'_> {
    fn covers(&self, controls: &[Kind]) -> Vec<Cover> {
        let (page, reach) = (self.page, self.reach);
        // What lies inside a small control stays inside it.
        let is_inside_a_control = |id: Id| {
            let before = controls[..controls.partition_point(|control| control.id < id)].last();
            before.is_some_and(|control| page.contains(control.id, id) && page.descendants(control.id).len() <= 12)
        };
        let mut covers = Vec::new();
        for id in page.having(&[], &[], &[Flag::MayBePlaced, Flag::MayShift]) {
            if !page.presence(id).is_shown() || is_inside_a_control(id) || page.is_floating(id) {
                continue;
            }
            let placement = page.placement(id);
            let is_lifted = matches!(placement.position, Position::Absolute | Position::Fixed)
                || (placement.position != Position::Sticky
                    && (page.flag(id, Flag::MayShift) || placement.z_index.is_some()))
                || (placement.takes_pointer == Some(true)
                    && page.parent(id).is_some_and(|parent| !reach.takes_pointer(parent)));
            if is_lifted && reach.takes_pointer(id) && reach.rect(id).width * reach.rect(id).height > 4.0 {
                covers.push(Cover { id, rect: reach.rect(id), is_pinned: reach.ambient(id).pin.is_some() });
            }
        }
        for id in page.having(&[], &[], &[Flag::MayGenerateBox]).into_iter().filter(|id| page.presence(*id).is_shown())
        {
            let container = page.lineage(id).find(|outer| page.placement(*outer).position != Position::Static);
            let is_fixed =
                ["::before", "::after"].iter().any(|pseudo| page.pseudo_style(id, pseudo, "position") == "fixed");
            let rect =
                container.filter(|_| !is_fixed).map_or_else(|| reach.viewport(), |container| reach.rect(container));
            // Node 0 stands for a box that only a hit test can find.
            covers.extend(
                (container != Some(id) || is_fixed || !controls.iter().any(|control| control.face == id))
                    .then_some(Cover { id: 0, rect, is_pinned: false }),
            );
        }
        covers
    }

    fn may_cover(&self, cover: &Cover, face: Id) -> bool {
        let page = self.page;
        if cover.id != 0 && (page.contains(cover.id, face) || page.contains(face, cover.id)) {
            return false;
        }
        let (x, y) = self.reach.rect(face).center();
        if !cover.is_pinned || self.reach.ambient(cover.id).pin == self.reach.ambient(face).pin {
            return cover.rect.contains((x, y));
        }
        let viewport = self.reach.viewport();
        let x = x.min(viewport.width - 1.0).max(0.0);
        (cover.rect.x..cover.rect.right()).contains(&x) && !self.can_scroll_clear(face, cover.rect)
    }

    /// Whether scrolling can bring the middle of `face` to a part of the viewport that `cover` leaves free.
    fn can_scroll_clear(&self, face: Id, cover: Bounds) -> bool {
        let (viewport, ambient) = (self.reach.viewport(), self.reach.ambient(face));
        let (has_room_above, has_room_below) = (cover.y > 0.5, cover.bottom() < viewport.height - 0.5);
        if !has_room_above && !has_room_below {
            return false;
        }
        let y = self.reach.rect(face).center().1;
        let (mut highest, mut lowest) = (y, y);
        let scrollers = std::iter::successors(ambient.scroller, |scroller| self.reach.ambient(*scroller).scroller);
        for scroll in scrollers.chain(ambient.pin.is_none().then_some(0)).map(|scroller| self.page.scroll(scroller)) {
            highest -= scroll.height - scroll.y;
            lowest += scroll.y;
        }
        (has_room_above && highest < cover.y) || (has_room_below && lowest >= cover.bottom())
    }

    fn is_covered(&self, control: &Kind, suspects: &[&Cover]) -> bool {
        let (page, face) = (self.page, control.face);
        if (suspects.is_empty() && !page.flag(face, Flag::Unindexed))
            || self.is_untouchable(face) && suspects.is_empty()
        {
            return false;
        }
        let by_stacking = || suspects.iter().any(|cover| self.hides_by_stacking(cover, face));
        let area = self.on_screen(face);
        if !area.contains(self.reach.rect(face).center())
            || self.is_untouchable(face)
            || page.presence(face).awaits_hover
        {
            return by_stacking();
        }
        for point in aim_points(area) {
            let Some(hit) = page.hit(point).and_then(|element| page.find(&element)) else { return by_stacking() };
            if page.contains(face, hit) || page.labels(control.id).any(|label| page.contains(label, hit)) {
                return false;
            }
            let panel = self.reach.ambient(face).scroller;
            let is_floating = |outer: &Id| match page.placement(*outer).position {
                Position::Absolute => panel.is_some_and(|panel| {
                    !page.contains(panel, *outer) && !encloses(self.reach.rect(*outer), self.reach.rect(panel))
                }),
                position => matches!(position, Position::Fixed | Position::Sticky),
            };
            let bar = page.lineage(hit).take_while(|outer| !page.contains(*outer, face)).find(is_floating);
            if bar.is_some_and(|bar| {
                page.placement(bar).position == Position::Sticky || self.can_scroll_clear(face, self.reach.rect(bar))
            }) {
                return by_stacking();
            }
            if !page.contains(hit, face) && encloses(self.reach.rect(hit), area) {
                break;
            }
        }
        true
    }

    /// A hit test passes through it.
    fn is_untouchable(&self, face: Id) -> bool {
        !self.reach.takes_pointer(face)
    }

    /// The part of its box that shows now.
    fn on_screen(&self, face: Id) -> Bounds {
        let windows =
            std::iter::successors(self.reach.ambient(face).scroller, |scroller| self.reach.ambient(*scroller).scroller);
        let shown = self.reach.rect(face).intersection(&self.reach.viewport());
        windows.fold(shown, |shown, window| shown.intersection(&self.reach.rect(window)))
    }

    fn hides_by_stacking(&self, cover: &Cover, face: Id) -> bool {
        let (page, reach) = (self.page, self.reach);
        let (over, under) = (reach.ambient(cover.id), reach.ambient(face));
        let stays_over = if cover.is_pinned && over.pin != under.pin {
            true
        } else {
            let spans = |scroller: Id| {
                over.scroller == reach.ambient(scroller).scroller && encloses(cover.rect, reach.rect(scroller))
            };
            let cuts = |outer: Id| {
                page.placement(outer).overflow != [Overflow::Visible; 2] && !encloses(reach.rect(outer), cover.rect)
            };
            let is_cut = page.ancestors(cover.id).take_while(|outer| !page.contains(*outer, face)).any(cuts);
            !is_cut
                && ((over.scroller == under.scroller && encloses(cover.rect, reach.rect(face)))
                    || under.scroller.is_some_and(spans))
        };
        cover.id != 0 && stays_over && (self.level(cover.id, face), cover.id) > (self.level(face, cover.id), face)
    }

    /// The painting level of `id` in the stacking context that it shares with `other`.
    fn level(&self, id: Id, other: Id) -> i64 {
        let page = self.page;
        let mut level = -1;
        for outer in page.lineage(id).take_while(|outer| !page.contains(*outer, other)) {
            let placement = page.placement(outer);
            match (placement.z_index, placement.position) {
                _ if page.flag(outer, Flag::ModalDialog) || page.has(outer, Attr::Popover) => return i64::MAX,
                (Some(z_index), _) => level = 2 * i64::from(z_index),
                (None, Position::Fixed | Position::Sticky) => level = 0,
                (None, Position::Relative | Position::Absolute) if level == -1 => level = 0,
                _ => {}
            }
        }
        level
    }
}

fn encloses(outer: Bounds, inner: Bounds) -> bool {
    outer.x <= inner.x + 1.0
        && outer.y <= inner.y + 1.0
        && outer.right() >= inner.right() - 1.0
        && outer.bottom() >= inner.bottom() - 1.0
}
