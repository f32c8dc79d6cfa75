//! Whether a person can see an element, after scrolling if need be.

use std::cell::{Cell, OnceCell};

use usher_core::Bounds;

use super::kind;
use crate::{
    aria::Role,
    page::{Flag, Id, Overflow, Page, Position, Tag},
};

/// An element this small is there for screen readers alone.
const TINY: f64 = 2.0;

/// What an element inherits from the styles of its ancestors and its own.
#[derive(Clone, Copy, Default)]
pub(super) struct Ambient {
    /// Something on the way up may move it or cut it off, so its box has to be measured.
    is_displaced: bool,
    is_faded: bool,
    is_gone: bool,
    scrolls_contents: bool,
    awaits_pointer: bool,
    pub refuses_pointer: bool,
    /// The nearest ancestor that scrolls it.
    pub scroller: Option<Id>,
    /// The nearest element, perhaps itself, that is fixed to the viewport.
    pub pin: Option<Id>,
}

pub(super) struct Reach<'a> {
    page: &'a Page,
    ambients: Vec<Cell<Option<Ambient>>>,
    rects: Vec<OnceCell<Box<Bounds>>>,
    viewport: OnceCell<Bounds>,
}

impl<'a> Reach<'a> {
    pub fn new(page: &'a Page) -> Self {
        let count = page.all().len();
        Self {
            page,
            ambients: vec![Cell::new(None); count],
            rects: vec![OnceCell::new(); count],
            viewport: OnceCell::new(),
        }
    }

    pub fn rect(&self, id: Id) -> Bounds {
        **self.rects[id].get_or_init(|| Box::new(self.page.rect(id)))
    }

    pub fn viewport(&self) -> Bounds {
        *self.viewport.get_or_init(|| self.page.viewport())
    }

    pub fn ambient(&self, id: Id) -> Ambient {
        if let Some(ambient) = self.ambients[id].get() {
            return ambient;
        }
        let parent = self.page.parent(id);
        let mut ambient = parent.map_or_else(Ambient::default, |parent| self.ambient(parent));
        if std::mem::take(&mut ambient.scrolls_contents) {
            ambient.scroller = parent;
        }
        if self.page.flag(id, Flag::MayBePlaced) || self.page.flag(id, Flag::MayShift) {
            ambient = self.with_own(id, ambient);
        }
        self.ambients[id].set(Some(ambient));
        ambient
    }

    fn with_own(&self, id: Id, mut ambient: Ambient) -> Ambient {
        let (page, own) = (self.page, self.page.placement(id));
        ambient.scrolls_contents = own.overflow.contains(&Overflow::Scroll);
        ambient.is_displaced |= matches!(own.position, Position::Absolute | Position::Fixed)
            || own.overflow.contains(&Overflow::Clip)
            || (own.overflow.contains(&Overflow::Scroll) && self.rect(id).is_empty())
            || page.flag(id, Flag::MayShift)
            || page.flag(id, Flag::Unindexed);
        ambient.is_faded |= own.transparent && !page.flag(id, Flag::ShowsOnHover);
        ambient.is_gone |= own.clipped_away || own.inert;
        ambient.awaits_pointer |= page.lets_the_pointer_in_on_hover(id);
        ambient.refuses_pointer =
            own.takes_pointer.map_or(ambient.refuses_pointer, |takes| !takes && !ambient.awaits_pointer);
        if own.position == Position::Fixed && !page.ancestors(id).any(|outer| page.tag(outer) == Tag::Iframe) {
            (ambient.pin, ambient.scroller) = (Some(id), None);
        }
        ambient
    }

    pub fn takes_pointer(&self, id: Id) -> bool {
        !self.ambient(id).refuses_pointer
    }

    /// Whether it is showing, outside the flow of the page.
    pub fn floats(&self, id: Id) -> bool {
        let is_out_of_flow =
            |outer| matches!(self.page.placement(outer).position, Position::Absolute | Position::Fixed);
        self.page.presence(id).is_exposed() && self.page.lineage(id).take(2).any(is_out_of_flow)
    }

    /// What a person would click to operate the control: the control, or a label that stands in for it.
    pub fn face(&self, id: Id) -> Option<Id> {
        let page = self.page;
        let presence = page.presence(id);
        let is_direct = (presence.is_exposed() || (presence.is_shown() && kind::takes_its_holder_away(page, id)))
            && self.is_reachable(id);
        // A custom select hides its input for as long as it shows a choice.
        if !is_direct && page.tag(id) == Tag::Input && page.role(id) == Role::ComboBox && page.presence(id).is_exposed()
        {
            return page.parent(id).filter(|widget| page.has_text(*widget) && self.is_reachable(*widget));
        }
        // A drawn slider keeps its input out of sight, inside its thumb.
        if !is_direct && page.is_input(id, "range") && page.presence(id).is_exposed() {
            return page.parent(id).filter(|thumb| !page.has_text(*thumb) && self.is_reachable(*thumb));
        }
        if !kind::is_drawn_by_another(page, id) || (is_direct && self.takes_pointer(id)) {
            return is_direct.then_some(id);
        }
        let is_usable = |label: &Id| {
            let presence = page.presence(*label);
            presence.is_exposed() && !presence.inert && !presence.ignored && self.is_reachable(*label)
        };
        page.labels(id).find(is_usable).or(is_direct.then_some(id))
    }

    pub fn is_reachable(&self, id: Id) -> bool {
        let (page, ambient) = (self.page, self.ambient(id));
        // A transparent native input that lies over its drawing is what a person clicks.
        let lies_over_drawing = || {
            (page.is_input(id, "checkbox radio file range color") || page.tag(id) == Tag::Select)
                && !page.parent(id).is_some_and(|parent| self.ambient(parent).is_faded)
                && (page.placement(id).position == Position::Absolute
                    || page.parent(id).is_some_and(|parent| page.flag(parent, Flag::MayGenerateText)))
        };
        if ambient.is_gone || (ambient.is_faded && !lies_over_drawing()) {
            return false;
        }
        let has_a_size =
            matches!(page.tag(id), Tag::Button | Tag::Input | Tag::Select | Tag::Textarea) || page.has_text(id);
        !page.is_live
            || page.presence(id).awaits_hover
            || (has_a_size && !ambient.is_displaced)
            || self.is_in_bounds(id)
    }

    fn is_in_bounds(&self, id: Id) -> bool {
        let page = self.page;
        let (mut rect, mut position) = (self.rect(id), page.placement(id).position);
        if rect.is_empty() && page.placement(id).overflow == [Overflow::Visible; 2] {
            // A box of no size can still show its children, as the wrapper of a floating panel does.
            let mut elements =
                page.children(id).filter(|child| page.tag(*child) != Tag::Text && page.presence(*child).is_shown());
            return elements.any(|child| self.is_reachable(child));
        }
        if rect.is_empty() || (rect.width <= TINY && rect.height <= TINY) {
            return false;
        }
        for outer in page.ancestors(id) {
            let placement = page.placement(outer);
            if position == Position::Fixed && page.tag(outer) != Tag::Iframe {
                break;
            }
            if position == Position::Absolute
                && placement.position == Position::Static
                && page.tag(outer) != Tag::Iframe
            {
                continue;
            }
            position = placement.position;
            if placement.overflow != [Overflow::Visible; 2] {
                rect = through(rect, self.rect(outer), placement.overflow);
                if rect.width < TINY || rect.height < TINY {
                    return false;
                }
            }
        }
        if position == Position::Fixed {
            return !rect.intersection(&self.viewport()).is_empty();
        }
        if rect.right() > 0.0 && rect.bottom() > 0.0 && rect.x < self.viewport().width {
            return true;
        }
        // A page scrolls no further back than its start, which is on the right when it reads from right to left.
        let (scroll, is_rtl) = (page.scroll(0), page.style(0, "direction") == "rtl");
        let left = -scroll.x - if is_rtl { scroll.width } else { 0.0 };
        rect.bottom() > -scroll.y && rect.right() > left && rect.x < left + scroll.width + self.viewport().width
    }
}

/// Where `rect` can appear in a `window` that clips or scrolls it.
fn through(rect: Bounds, window: Bounds, [across, down]: [Overflow; 2]) -> Bounds {
    let cut = rect.intersection(&window);
    let (x, width) = match across {
        Overflow::Visible => (rect.x, rect.width),
        Overflow::Clip => (cut.x, cut.width),
        Overflow::Scroll => (window.x, window.width),
    };
    let (y, height) = match down {
        Overflow::Visible => (rect.y, rect.height),
        Overflow::Clip => (cut.y, cut.height),
        Overflow::Scroll => (window.y, window.height),
    };
    Bounds { x, y, width, height }
}
