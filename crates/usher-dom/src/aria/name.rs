//! Accessible names and descriptions. Step names cite <https://www.w3.org/TR/accname-1.2/#computation-steps>.

use super::{Role, generated};
use crate::page::{Attr, Flag, Id, Page, Tag};

/// `aria-owns` can chain further than elements can nest.
const MAX_DEPTH: u32 = 1_100;
/// Where a name for an agent is cut.
const MAX_NAME_BYTES: usize = 400;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Audience {
    /// Exactly what the specifications give.
    Specification,
    /// No field's value, nothing that the host hid, no icon-font glyphs, and a bounded length.
    Agent,
}

/// How the traversal came to a node.
#[derive(Clone, Copy, Default)]
struct Route {
    by_reference: bool,
    /// The referenced node is itself hidden, so all that it holds counts.
    includes_hidden: bool,
    depth: u32,
}

struct Writer<'a> {
    page: &'a Page,
    audience: Audience,
    target: Id,
    text: String,
    /// The elements entered or left since the last text. Their `display` is read only if a space depends on it.
    edges: Vec<Id>,
    used_title: bool,
}

/// The name of `id`, and whether its `title` went into it. `from_content` names it by its text whatever its role.
pub(crate) fn name(page: &Page, id: Id, audience: Audience, from_content: bool) -> (String, bool) {
    let mut writer = Writer::new(page, id, audience);
    // An agent is told of an input that is hidden behind its label.
    if audience == Audience::Agent || page.presence(id).is_exposed() {
        page.visit(id);
        writer.element(
            id,
            Route { includes_hidden: page.presence(id).aria_hidden && page.tag(id) != Tag::Input, ..Route::default() },
            from_content || page.role(id).is_named_by_content() || page.tag(id) == Tag::Summary,
        );
    }
    (tidy(&writer.text, audience), writer.used_title)
}

/// The text of a `label` as it is drawn, even where `aria-label` overrides it.
pub(crate) fn drawn_label(page: &Page, id: Id) -> String {
    let mut writer = Writer::new(page, id, Audience::Agent);
    page.visit(id);
    let _ = writer.host_language_label(id, Route::default());
    tidy(&writer.text, Audience::Agent)
}

/// <https://www.w3.org/TR/accname-1.2/#mapping_additional_nd_description>
pub(crate) fn description(page: &Page, id: Id, title_is_name: bool) -> String {
    if !(page.has(id, Attr::AriaDescribedBy) || page.has(id, Attr::AriaDescription) || page.has(id, Attr::Title)) {
        return String::new();
    }
    let mut writer = Writer::new(page, id, Audience::Agent);
    let _ = writer.references(id, Attr::AriaDescribedBy, Route::default())
        || writer.attribute(id, Attr::AriaDescription)
        || (!title_is_name && writer.attribute(id, Attr::Title));
    tidy(&writer.text, Audience::Agent)
}

/// Collapses white space, and for an agent drops what only an icon font can show.
pub(crate) fn tidy(text: &str, audience: Audience) -> String {
    let (mut tidied, mut rest) = (Vec::with_capacity(text.len()), text.as_bytes());
    let limit = if audience == Audience::Agent { MAX_NAME_BYTES } else { usize::MAX };
    let mut owes_space = false;
    while let [byte, after @ ..] = rest {
        let gap = match rest {
            [b' ' | b'\t' | b'\n' | b'\x0c' | b'\r', ..] => 1,
            _ if *byte < 0xc0 || audience != Audience::Agent => 0,
            // In UTF-8: a no-break space, a zero-width space, and the private use areas.
            [0xc2, 0xa0, ..] => 2,
            [0xe2, 0x80, 0x8b, ..] | [0xee, ..] | [0xef, 0x80..=0xa3, ..] => 3,
            [0xf3, 0xb0..=0xbf, ..] | [0xf4, ..] => 4,
            _ => 0,
        };
        if gap > 0 {
            (owes_space, rest) = (!tidied.is_empty(), &rest[gap..]);
            continue;
        }
        if tidied.len() >= limit && byte & 0xc0 != 0x80 {
            break;
        }
        if std::mem::take(&mut owes_space) {
            tidied.push(b' ');
        }
        tidied.push(*byte);
        rest = after;
    }
    String::from_utf8(tidied).unwrap_or_default()
}

impl<'a> Writer<'a> {
    fn new(page: &'a Page, target: Id, audience: Audience) -> Self {
        page.begin_visits();
        Self { page, audience, target, text: String::with_capacity(64), edges: Vec::new(), used_title: false }
    }

    fn push(&mut self, text: &str) {
        let Some(first) = text.bytes().next() else { return };
        let touches =
            !first.is_ascii_whitespace() && self.text.bytes().last().is_some_and(|last| !last.is_ascii_whitespace());
        let is_block =
            |id: &Id| !self.page.is_live || !matches!(self.page.style(*id, "display").as_str(), "inline" | "contents");
        if touches && self.edges.iter().any(is_block) {
            self.text.push(' ');
        }
        self.edges.clear();
        self.text.push_str(text);
    }

    /// Adds text that stands in for an element. Browsers keep it apart from its neighbours.
    fn word(&mut self, text: &str) -> bool {
        let is_something = !text.trim_ascii().is_empty();
        if is_something {
            self.text.push(' ');
            self.text.push_str(text);
            self.text.push(' ');
        }
        is_something
    }

    fn attribute(&mut self, id: Id, attr: Attr) -> bool {
        self.page.attr(id, attr).is_some_and(|text| self.word(text))
    }

    fn wrote_since(&self, start: usize) -> bool {
        self.text.as_bytes()[start..].iter().any(|byte| !byte.is_ascii_whitespace())
    }

    fn references(&mut self, id: Id, attr: Attr, route: Route) -> bool {
        let (page, start) = (self.page, self.text.len());
        for label in page.references(id, attr) {
            // A custom select often lists the text of its own value among its labels.
            if self.audience == Audience::Agent
                && page
                    .ancestors(label)
                    .take(4)
                    .any(|outer| page.role(outer).holds_value() && page.role(outer) != Role::ListBox)
            {
                continue;
            }
            page.visit(label);
            self.label(label, Route { by_reference: true, ..route });
        }
        self.wrote_since(start)
    }

    fn label(&mut self, label: Id, route: Route) -> bool {
        let start = self.text.len();
        self.text.push(' ');
        let includes_hidden = route.includes_hidden || !self.page.presence(label).is_exposed();
        self.element(label, Route { includes_hidden, depth: route.depth + 1, ..route }, true);
        self.text.push(' ');
        self.wrote_since(start)
    }

    fn child(&mut self, id: Id, route: Route) {
        let (page, presence) = (self.page, self.page.presence(id));
        let is_hidden = !route.includes_hidden && !presence.is_exposed();
        if page.tag(id) == Tag::Text {
            // 2G, Text Node.
            if !is_hidden {
                self.text_node(id);
            }
            return;
        }
        // 2A, Hidden Not Referenced. A child can make itself visible again under `visibility: hidden`.
        if (is_hidden && (presence.removed || presence.aria_hidden)) || !page.visit(id) {
            return;
        }
        let route = Route { depth: route.depth + 1, ..route };
        self.edges.push(id);
        if is_hidden {
            page.children(id).for_each(|child| self.child(child, route));
        } else if self.audience == Audience::Specification || !self.is_submenu(id) {
            self.element(id, route, true);
        }
        self.edges.push(id);
    }

    /// Browsers leave an item's nested menu or subtree out of its name.
    fn is_submenu(&self, id: Id) -> bool {
        matches!(
            (self.page.role(self.target), self.page.role(id)),
            (_, Role::Menu) | (Role::TreeItem, Role::Group | Role::Checkbox)
        )
    }

    fn text_node(&mut self, id: Id) {
        let (text, presence) = (self.page.value(id), self.page.presence(id));
        match presence.case_source {
            _ if self.audience == Audience::Agent && (presence.editable || presence.ignored) => {}
            Some(source) if !text.trim_ascii().is_empty() => {
                let starts_word = self.text.bytes().last().is_none_or(|last| last.is_ascii_whitespace());
                self.push(&generated::transform(text, &self.page.style(source, "text-transform"), starts_word));
            }
            _ => self.push(text),
        }
    }

    fn element(&mut self, id: Id, route: Route, from_content: bool) {
        let (page, start) = (self.page, self.text.len());
        let (role, is_target) = (page.role(id), id == self.target);
        let holds_value = role.holds_value()
            || matches!(role, Role::ProgressBar | Role::Meter)
            || page.tag(id) == Tag::Output
            || page.presence(id).editable;
        let is_private = page.presence(id).ignored || (holds_value && !is_target) || start > 16 * MAX_NAME_BYTES;
        if route.depth > MAX_DEPTH || (self.audience == Audience::Agent && is_private) {
            return;
        }
        // 2B, LabelledBy.
        let is_named = (!route.by_reference && page.has(id, Attr::AriaLabelledBy) && self.references(id, Attr::AriaLabelledBy, route))
            // 2C, Embedded Control.
            || (!is_target && self.embedded_control(id, role, route))
            // 2D, AriaLabel.
            || (page.tag(id) != Tag::Slot && self.attribute(id, Attr::AriaLabel))
            // 2E, Host Language Label.
            || (role != Role::None && self.host_language_label(id, route));
        if is_named {
            return;
        }
        // 2F, Name From Content, and 2H, Recursive Name From Content.
        if from_content && !(is_target && holds_value) {
            self.content(id, route);
        }
        // 2I, Tooltip. HTML-AAM then falls back to a field's placeholder.
        let is_only_an_icon = self.audience == Audience::Agent
            && self.page.has(id, Attr::Title)
            && tidy(&self.text[start..], Audience::Agent).is_empty();
        if (is_only_an_icon || !self.wrote_since(start)) && role != Role::None {
            let has_title = self.attribute(id, Attr::Title);
            self.used_title |= has_title && is_target;
            let _ = has_title
                || (holds_value
                    && (self.attribute(id, Attr::Placeholder) || self.attribute(id, Attr::AriaPlaceholder)));
        }
    }

    fn embedded_control(&mut self, id: Id, role: Role, route: Route) -> bool {
        let page = self.page;
        let is_chosen = |id: &Id| {
            page.role(*id) == Role::Option
                && (page.flag(*id, Flag::Checked) || page.attr_is(*id, Attr::AriaSelected, "true"))
        };
        match role {
            Role::Slider | Role::SpinButton | Role::ScrollBar | Role::ProgressBar | Role::Meter => {
                let _ = self.attribute(id, Attr::AriaValueText)
                    || self.attribute(id, Attr::AriaValueNow)
                    || self.word(page.value(id));
            }
            _ if !role.holds_value() => return false,
            _ if page.has(id, Attr::Value) => _ = self.word(page.value(id)),
            _ if role == Role::ListBox || page.descendants(id).any(|option| is_chosen(&option)) => {
                for option in page.descendants(id).filter(is_chosen) {
                    self.label(option, route);
                }
            }
            _ => self.content(id, route),
        }
        true
    }

    /// <https://www.w3.org/TR/html-aam-1.0/#accessible-name-computations-by-html-element>
    fn host_language_label(&mut self, id: Id, route: Route) -> bool {
        let page = self.page;
        let mut has_label = false;
        if matches!(
            page.tag(id),
            Tag::Button | Tag::Input | Tag::Meter | Tag::Output | Tag::Progress | Tag::Select | Tag::Textarea
        ) {
            for label in page.labels(id).filter(|label| page.visit(*label)) {
                has_label |= self.label(label, route);
            }
        }
        let mut by_child = |tag| page.child(id, tag).is_some_and(|child| page.visit(child) && self.label(child, route));
        match page.tag(id) {
            _ if has_label => true,
            Tag::Fieldset => by_child(Tag::Legend),
            Tag::Figure => by_child(Tag::Figcaption),
            Tag::Table => by_child(Tag::Caption),
            Tag::Svg => by_child(Tag::Title),
            Tag::Img | Tag::Area => self.attribute(id, Attr::Alt),
            Tag::Optgroup | Tag::Option => self.attribute(id, Attr::Label),
            Tag::Br => {
                self.push(" ");
                true
            }
            Tag::Input if page.is_input(id, "button submit reset image") => self.button_caption(id),
            _ => false,
        }
    }

    fn button_caption(&mut self, id: Id) -> bool {
        let page = self.page;
        let default =
            [("submit image", "Submit"), ("reset", "Reset")].into_iter().find(|(types, _)| page.is_input(id, types));
        (page.is_input(id, "image") && self.attribute(id, Attr::Alt))
            || self.word(page.value(id))
            || (page.said(id, Attr::Title).is_none() && default.is_some_and(|(_, caption)| self.word(caption)))
    }

    fn content(&mut self, id: Id, route: Route) {
        let page = self.page;
        self.generated(id, "::before");
        for child in page.children(id).chain(page.references(id, Attr::AriaOwns)) {
            self.child(child, route);
        }
        self.generated(id, "::after");
    }

    /// 2F.ii, Name From Generated Content.
    fn generated(&mut self, id: Id, pseudo: &str) {
        if !self.page.flag(id, Flag::MayGenerateText) || self.page.presence(id).removed {
            return;
        }
        let counter = |name: &str| {
            self.page.forbid_renewal();
            generated::counter_at(&self.page.element(id), pseudo, name)
        };
        let (text, is_alternative) = generated::content_text(&self.page.pseudo_style(id, pseudo, "content"), counter);
        if text.is_empty() {
            return;
        }
        match self.page.pseudo_style(id, pseudo, "visibility display").as_str() {
            style if style.starts_with("hidden") || style.ends_with("none") => {}
            "visible\ninline" if !is_alternative => self.push(&text),
            _ => _ = self.word(&text),
        }
    }
}
