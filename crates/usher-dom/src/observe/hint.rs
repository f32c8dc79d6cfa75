//! Guesses what an unnamed control is, from its icon, its attributes and the text beside it.

use super::{
    Found,
    beside::{own_label, text_beside},
    columns::column_header,
    tooltips,
};
use crate::{
    aria::{self, Audience, Role},
    page::{Attr, Id, Page, Tag},
};

/// An attribute whose name ends so holds a tooltip, whichever library draws that.
const TOOLTIPS: [&str; 5] = ["tooltip", "-tip", "-title", "tooltip-content", "tippy-content"];
const ICON_NAMES: [&str; 5] = ["data-icon", "data-lucide", "href", "xlink:href", "src"];
const ICON_PREFIXES: [&str; 11] =
    ["fa-", "bi-", "icon-tabler-", "icon-", "mdi-", "glyphicon-", "octicon-", "lucide-", "codicon-", "anticon-", "i-"];
const ICON_STYLES: &str = "fw lg sm xs 2x solid regular light brands spin only button white tabler";
/// What the icons of these names stand for.
const DEEDS: [(&str, &str); 2] = [("plus", "add"), ("pencil", "edit")];
const EMOJI: [(&str, &str); 10] = [
    ("🗑", "delete"),
    ("✏✎🖉", "edit"),
    ("⚙", "settings"),
    ("🔍🔎", "search"),
    ("📌", "pin"),
    ("📋", "copy"),
    ("💾", "save"),
    ("🔄↻⟳", "refresh"),
    ("⋮⋯", "more"),
    ("👁", "view"),
];
const MAX_HINT_CHARS: usize = 80;
const MAX_SYMBOL_CHARS: usize = 3;

/// Whether a name such as "×" or "…" says too little by itself.
pub(super) fn is_symbol(name: &str) -> bool {
    !name.chars().any(char::is_alphanumeric)
}

pub(super) fn guess(page: &Page, controls: &[Found], index: usize) -> String {
    let found @ Found { id, .. } = &controls[index];
    let beside = || text_beside(page, controls, index);
    let cell = || page.lineage(*id).take(5).find(|outer| page.role(*outer) == Role::Cell);
    let column = || column_header(page, cell()?);
    let is_field = found.editable || found.state.checked.is_some() || page.role(*id).holds_value();
    let hint = (is_field.then(|| own_label(page, *id).or_else(column).or_else(beside)).flatten())
        .or_else(|| page.lineage(*id).take(2).find_map(|holder| tooltip(page, holder)))
        .or_else(|| tooltips::known(page, *id))
        .or_else(|| (*id..page.end(*id)).take(8).find_map(|part| icon(page, part, *id)))
        .or_else(|| identifier(page, *id))
        .or_else(beside);
    aria::tidy(&hint.unwrap_or_default(), Audience::Agent).chars().take(MAX_HINT_CHARS).collect()
}

/// What else a person goes by, where a control has a name.
pub(super) fn drawn_text(page: &Page, Found { id, name, editable, guessed, .. }: &Found) -> String {
    let is_overridden = page.has(*id, Attr::AriaLabel) && page.labels(*id).next().is_some();
    let placeholder = || {
        page.attr(*id, Attr::Placeholder)
            .filter(|_| page.labels(*id).next().is_none())
            .map(|text| aria::tidy(text, Audience::Agent))
    };
    let wrappers_title = || {
        let title = page.said(page.parent(*id)?, Attr::Title).filter(|_| page.tag(*id) == Tag::Button)?;
        (page.elements(page.parent(*id)?).count() == 1).then(|| aria::tidy(title, Audience::Agent))
    };
    // People ask for "the date", where the label says "When?".
    let noun = || (*editable && name.trim_end_matches([' ', '*']).ends_with('?')).then(|| identifier(page, *id))?;
    // A badge shows a value, and its column says of what.
    let column = || {
        let cell = page.lineage(*id).take(2).find(|cell| *guessed && page.role(*cell) == Role::Cell)?;
        column_header(page, cell)
    };
    is_overridden
        .then(|| aria::drawn_label(page, *id))
        .or_else(placeholder)
        .or_else(|| unit_after(page, *id))
        .or_else(wrappers_title)
        .or_else(noun)
        .or_else(column)
        .filter(|text| !name.contains(text.as_str()))
        .unwrap_or_default()
}

/// The one word that follows a field, as "seconds" or "MB" does, before the end of its box or the next label.
pub(super) fn unit_after(page: &Page, field: Id) -> Option<String> {
    let is_plain = page.tag(field) == Tag::Input && !page.has(field, Attr::Type);
    let outer = page.parent(field).filter(|_| is_plain || page.is_input(field, "number text"))?;
    let after =
        (page.end(field)..page.end(outer)).take_while(|id| page.tag(*id) != Tag::Label && !page.role(*id).is_widget());
    let mut texts = after
        .filter(|id| page.tag(*id) == Tag::Text && page.presence(*id).is_shown() && !page.presence(*id).ignored)
        .map(|id| page.value(id).trim());
    let unit = texts.find(|text| !text.is_empty()).filter(|_| texts.all(str::is_empty))?;
    let is_a_symbol = unit.chars().count() <= MAX_SYMBOL_CHARS && page.is_input(field, "number");
    (unit.chars().all(char::is_lowercase) || (is_a_symbol && unit != "*")).then(|| unit.to_owned())
}

pub(super) fn tooltip(page: &Page, id: Id) -> Option<String> {
    let element = page.element(id);
    let title = page.said(id, Attr::Title).filter(|_| page.descendants(id).len() < 12).map(str::to_owned);
    let names = element.get_attribute_names().into_iter().filter_map(|name| name.as_string());
    let tooltips = names.filter(|name| TOOLTIPS.iter().any(|ending| name.ends_with(ending)));
    tooltips.filter_map(|name| element.get_attribute(&name)).find(|text| !is_symbol(text)).or(title)
}

fn icon(page: &Page, part: Id, control: Id) -> Option<String> {
    if page.tag(part) == Tag::Text {
        // An icon font draws a ligature such as "delete", which the author hid from screen readers.
        let is_label =
            !page.role(control).holds_value() && !page.presence(part).editable && !page.presence(part).ignored;
        let text = page.value(part);
        let emoji = EMOJI.iter().find(|(glyphs, _)| text.contains(|glyph| glyphs.contains(glyph)));
        return Some(emoji.map_or_else(|| spaced(text), |(_, name)| (*name).to_owned()))
            .filter(|text| is_label && !text.is_empty());
    }
    let element = page.element(part);
    let file = ICON_NAMES
        .iter()
        .filter(|_| part != control)
        .find_map(|name| element.get_attribute(name))
        .filter(|url| !url.starts_with("data:"));
    let stem = file.as_deref().and_then(|url| url.split('?').next()?.rsplit(['/', '#']).next()?.split('.').next());
    // Material UI names an icon only for its tests.
    let (classes, test_id) = (element.get_attribute("class").unwrap_or_default(), element.get_attribute("data-testid"));
    // In `v-icon` and `v-btn--icon`, what comes first is the library's.
    let is_a_glyph = |name: &&str| name.len() > 2 && !name.ends_with('-');
    let mut glyphs = classes.split(' ').filter_map(|class| {
        ICON_PREFIXES
            .iter()
            .find_map(|prefix| class.strip_prefix(prefix))
            .or(class.strip_suffix("-icon").filter(is_a_glyph))
    });
    glyphs
        .find(|glyph| !ICON_STYLES.split(' ').any(|style| style == *glyph))
        .map(|glyph| glyph.trim_end_matches("-o"))
        .or(test_id.as_deref().and_then(|name| name.strip_suffix("Icon")))
        .or(stem.filter(|stem| stem.len() < 30))
        .map(|glyph| DEEDS.iter().find(|(name, _)| *name == glyph).map_or(glyph, |(_, deed)| deed))
        .map(spaced)
        .filter(|text| !text.is_empty())
}

fn identifier(page: &Page, id: Id) -> Option<String> {
    let test_id = page.element(id).get_attribute("data-testid");
    let path = page
        .attr(id, Attr::Href)
        .and_then(|href| href.split(['?', '#']).next()?.rsplit('/').find(|segment| !segment.is_empty()));
    let names =
        [page.attr(id, Attr::UsherId), page.attr(id, Attr::Name), test_id.as_deref(), page.attr(id, Attr::Id), path];
    // An id with digits in it is usually generated.
    names
        .into_iter()
        .flatten()
        .find(|name| name.len() > 2 && !name.bytes().any(|byte| byte.is_ascii_digit()))
        .map(spaced)
}

/// `cardNumber`, `card_number` and `Card-number` as `card number`.
pub(super) fn spaced(identifier: &str) -> String {
    let (mut words, mut previous) = (String::new(), ' ');
    for character in identifier.chars() {
        let is_part = character.is_alphanumeric();
        let starts_word =
            !previous.is_alphanumeric() || (previous.is_ascii_lowercase() && character.is_ascii_uppercase());
        if is_part && starts_word && !words.is_empty() {
            words.push(' ');
        }
        words.extend(is_part.then(|| character.to_ascii_lowercase()));
        previous = character;
    }
    words
}
