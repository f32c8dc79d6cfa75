//! Styles and boxes, read from the browser only when a rule asks.

use usher_core::Bounds;
use web_sys::{DomRect, Element};

use super::{Flag, Id, Page, Tag};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Position {
    #[default]
    Static,
    Relative,
    Sticky,
    Absolute,
    Fixed,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Overflow {
    #[default]
    Visible,
    Clip,
    Scroll,
}

/// The styles of one element that decide whether it and its contents can be reached.
#[derive(Clone, Copy, Default)]
pub(crate) struct Placement {
    pub position: Position,
    /// Across, then down.
    pub overflow: [Overflow; 2],
    pub transparent: bool,
    /// `None` when it inherits.
    pub takes_pointer: Option<bool>,
    pub z_index: Option<i32>,
    /// `clip` or `clip-path` leaves nothing of it.
    pub clipped_away: bool,
    pub inert: bool,
}

impl Position {
    pub fn parse(keyword: &str) -> Self {
        match keyword {
            "relative" => Self::Relative,
            "sticky" => Self::Sticky,
            "absolute" => Self::Absolute,
            "fixed" => Self::Fixed,
            _ => Self::Static,
        }
    }
}

fn bounds(rect: &DomRect) -> Bounds {
    Bounds { x: rect.x(), y: rect.y(), width: rect.width(), height: rect.height() }
}

impl Page {
    /// The computed values of the space-separated `properties`, one a line.
    pub fn style(&self, id: Id, properties: &str) -> String {
        self.pseudo_style(id, "", properties)
    }

    pub fn pseudo_style(&self, id: Id, pseudo: &str, properties: &str) -> String {
        self.consult(id);
        self.snapshot.style(id, pseudo, properties)
    }

    pub fn placement(&self, id: Id) -> Placement {
        if !self.flag(id, Flag::MayBePlaced) {
            return Placement::default();
        }
        **self.entries[id].placement.get_or_init(|| Box::new(self.read_placement(id)))
    }

    /// Whether it is transparent and lets the pointer through, both only until that arrives.
    pub fn lets_the_pointer_in_on_hover(&self, id: Id) -> bool {
        self.flag(id, Flag::ShowsOnHover)
            && self.placement(id).transparent
            && self.placement(id).takes_pointer == Some(false)
    }

    fn read_placement(&self, id: Id) -> Placement {
        let style = self
            .style(id, "position overflow-x overflow-y opacity pointer-events z-index clip clip-path interactivity");
        let mut values = style.split('\n');
        let mut next = || values.next().unwrap_or_default();
        let position = Position::parse(next());
        let overflow = [next(), next()].map(|keyword| match (self.tag(id), keyword) {
            (Tag::Iframe, _) => Overflow::Scroll,
            // These two hand their overflow to the viewport.
            (Tag::Html | Tag::Body, "hidden" | "clip") | (Tag::Html, _) => Overflow::Visible,
            (Tag::Body, _) if self.scroll(id).height <= 0.0 => Overflow::Visible,
            (_, "hidden" | "clip") => Overflow::Clip,
            (_, "auto" | "scroll") => Overflow::Scroll,
            _ => Overflow::Visible,
        });
        let (transparent, takes_pointer, z_index) = (next() == "0", Some(next() != "none"), next().parse().ok());
        let is_clipped = matches!(next(), "rect(0px, 0px, 0px, 0px)" | "rect(1px, 1px, 1px, 1px)");
        let is_cut = matches!(next(), "inset(50%)" | "inset(100%)" | "circle(0px)" | "circle(0%)");
        let clipped_away = is_cut || (is_clipped && matches!(position, Position::Absolute | Position::Fixed));
        Placement { position, overflow, transparent, takes_pointer, z_index, clipped_away, inert: next() == "inert" }
    }

    pub fn rect(&self, id: Id) -> Bounds {
        self.consult(id);
        bounds(&self.snapshot.rect(id))
    }

    pub fn lines(&self, id: Id) -> Vec<Bounds> {
        self.snapshot.lines(id).iter().map(bounds).collect()
    }

    /// The scroll offset as the position, and the range of scrolling as the size. Node 0 is the viewport.
    pub fn scroll(&self, id: Id) -> Bounds {
        self.consult(id);
        bounds(&self.snapshot.scroll(id))
    }

    pub fn viewport(&self) -> Bounds {
        bounds(&self.snapshot.viewport())
    }

    /// A point of the outermost viewport, as the element's own document measures it.
    pub fn local_point(&self, id: Id, (x, y): (f64, f64)) -> (f64, f64) {
        let origin = self.snapshot.origin(id);
        (x - origin.x(), y - origin.y())
    }

    pub fn hit(&self, (x, y): (f64, f64)) -> Option<Element> {
        self.snapshot.hit(x, y)
    }
}
