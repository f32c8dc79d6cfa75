//! The conditions that a node inherits: hidden, inert, ignored, disabled.

use super::{Attr, Flag, Id, Page, Tag};

/// The attributes that can make an element's presence differ from its parent's.
const BEARING: u64 = 1 << Attr::Hidden as u8
    | 1 << Attr::Popover as u8
    | 1 << Attr::AriaHidden as u8
    | 1 << Attr::Inert as u8
    | 1 << Attr::UsherIgnore as u8
    | 1 << Attr::UsherView as u8
    | 1 << Attr::AriaDisabled as u8
    | 1 << Attr::ContentEditable as u8;

/// What ends further left than this has been put out of sight, and not scrolled there.
const PARKED_PX: f64 = -5_000.0;

#[derive(Clone, Copy, Default)]
pub(crate) struct Presence {
    /// It has no box: `display: none`, or closed `details`.
    pub removed: bool,
    /// Its own box stays, but `content-visibility` removes its children.
    skips_contents: bool,
    pub invisible: bool,
    /// It is hidden only until the pointer is over its row, and counts as shown.
    pub awaits_hover: bool,
    pub aria_hidden: bool,
    pub inert: bool,
    /// The host hid it from agents.
    pub ignored: bool,
    pub in_disabled_fieldset: bool,
    pub aria_disabled: bool,
    /// It lies in editable content, or is text that shows a value.
    pub editable: bool,
    /// The nearest element whose `text-transform` has to be read.
    pub case_source: Option<Id>,
}

impl Presence {
    pub fn is_shown(self) -> bool {
        !self.removed && !self.invisible
    }

    pub fn is_exposed(self) -> bool {
        self.is_shown() && !self.aria_hidden
    }
}

impl Page {
    pub fn presence(&self, id: Id) -> Presence {
        self.entries[id].presence
    }

    pub(super) fn settle_presence(&mut self) {
        // The browser's own stylesheet places these.
        for id in self.having(&[Attr::Popover], &[Tag::Dialog, Tag::Iframe], &[]) {
            self.entries[id].flags |= u32::from(self.is_live) << Flag::MayBePlaced as u8;
        }
        for id in self.all() {
            let inherited = self.parent(id).map(|parent| self.inherited(parent, id)).unwrap_or_default();
            let entry = &self.entries[id];
            let is_plain = entry.attributes & BEARING == 0
                && entry.flags == 0
                && !matches!(entry.tag, Tag::Dialog | Tag::Datalist | Tag::Input | Tag::Button);
            self.entries[id].presence = if is_plain { inherited } else { self.with_own(id, inherited) };
        }
        for id in self.having(&[Attr::Role], &[], &[]) {
            if self.tag(id) == Tag::Input && self.attr_is(id, Attr::Role, "combobox") {
                self.mark_drawn_value(id);
            }
        }
    }

    /// Counts as shown the controls that a `:hover` rule would show. A tooltip stays hidden.
    pub fn reveal_hover_actions(&mut self) {
        for id in self.having(&[], &[], &[Flag::RevealedOnHover]) {
            let is_a_control = |inner: Id| {
                matches!(self.tag(inner), Tag::Button | Tag::A | Tag::Input)
                    || self.role(inner).is_widget()
                    || self.flag(inner, Flag::HasHandler)
            };
            let Some(parent) = self.parent(id).filter(|parent| self.presence(*parent).is_shown()) else { continue };
            let is_parked = || self.is_live && self.flag(id, Flag::MayShift) && self.rect(id).right() < PARKED_PX;
            let is_in_sight = self.presence(id).is_shown() && !is_parked();
            if is_in_sight || self.has(id, Attr::Hidden) || !(id..self.end(id)).any(is_a_control) {
                continue;
            }
            let own = self.with_own(id, self.inherited(parent, id));
            self.entries[id].presence = Presence { removed: false, invisible: false, awaits_hover: true, ..own };
            for inner in self.descendants(id) {
                let inherited = self.inherited(self.parent(inner).unwrap_or(id), inner);
                self.entries[inner].presence = Presence { invisible: false, ..self.with_own(inner, inherited) };
            }
        }
    }

    /// A custom select keeps its input empty, and draws the chosen value beside it.
    fn mark_drawn_value(&mut self, input: Id) {
        let is_widget = |outer: &Id| {
            self.descendants(*outer).len() <= 16
                && *outer != self.root
                && !self
                    .descendants(*outer)
                    .any(|other| other != input && matches!(self.tag(other), Tag::Input | Tag::Button | Tag::A))
        };
        let Some(widget) =
            self.ancestors(input).take(2).take_while(is_widget).last().filter(|_| self.value(input).is_empty())
        else {
            return;
        };
        let named: Vec<Id> =
            self.references(input, Attr::AriaLabelledBy).chain(self.references(input, Attr::AriaDescribedBy)).collect();
        for id in self.descendants(widget) {
            let is_label = self.ancestors(id).any(|outer| {
                self.tag(outer) == Tag::Label
                    || named.contains(&outer)
                    || self.has(outer, Attr::Role) && self.contains(widget, outer)
            });
            self.entries[id].presence.editable |= self.tag(id) == Tag::Text && !is_label;
        }
    }

    fn inherited(&self, parent: Id, id: Id) -> Presence {
        let mut presence = self.presence(parent);
        presence.removed |= std::mem::take(&mut presence.skips_contents);
        let is_first = |tag| self.tag(id) == tag && self.child(parent, tag) == Some(id);
        match self.tag(parent) {
            Tag::Details => presence.removed |= !self.has(parent, Attr::Open) && !is_first(Tag::Summary),
            Tag::Fieldset => {
                presence.in_disabled_fieldset |= self.has(parent, Attr::Disabled) && !is_first(Tag::Legend)
            }
            Tag::Iframe => presence.removed |= presence.invisible,
            _ => {}
        }
        presence
    }

    fn with_own(&self, id: Id, mut presence: Presence) -> Presence {
        let is_closed_dialog = self.tag(id) == Tag::Dialog && !self.has(id, Attr::Open);
        let hides_by_default = is_closed_dialog || self.has(id, Attr::Hidden) || self.has(id, Attr::Popover);
        presence.removed |=
            self.tag(id) == Tag::Datalist || self.is_input(id, "hidden") || (hides_by_default && !self.is_live);
        if !presence.removed && (hides_by_default || self.flag(id, Flag::MayHide)) {
            let style = self.style(id, "display visibility content-visibility");
            let mut values = style.split('\n');
            presence.removed = values.next() == Some("none");
            presence.invisible = values.next() != Some("visible");
            presence.skips_contents = values.next() == Some("hidden");
        }
        presence.aria_hidden |=
            self.attr_is(id, Attr::AriaHidden, "true") && !matches!(self.tag(id), Tag::Html | Tag::Body);
        presence.inert = self.has(id, Attr::Inert) || (presence.inert && !self.flag(id, Flag::ModalDialog));
        presence.ignored = self.has(id, Attr::UsherIgnore)
            || self.flag(id, Flag::Excluded)
            || (presence.ignored && !self.has(id, Attr::UsherView));
        presence.aria_disabled |= self.attr_is(id, Attr::AriaDisabled, "true");
        presence.editable |= self.attr_in(id, Attr::ContentEditable, " true plaintext-only");
        if self.flag(id, Flag::MayChangeCase) {
            presence.case_source = Some(id);
        } else if self.tag(id) == Tag::Button {
            // Browsers reset `text-transform` on buttons.
            presence.case_source = None;
        }
        presence
    }
}
