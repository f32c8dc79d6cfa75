//! The errors that a page shows.

use usher_core::consequence::is_a_warning;
use wasm_bindgen::JsCast;

use super::{Found, Observation, default_button, hint::spaced, kind, privacy, tone::sounds_wrong};
use crate::{
    aria::{self, Audience, Role},
    page::{Attr, Id, Page, Tag},
    touch::number,
};

const SUSPECTS: &str = "[role=alert],[role=status],[aria-live],[class*=error i],[class*=invalid i],[class*=danger i],\
    [class*=text-red],[class*=toast i],[class*=flash i],[class*=destructive i],[data-type=error],[id*=error i]";
const INVALID: &str = "[aria-invalid=true],.is-invalid,.input-error,[class^=border-red],[class*=' border-red']";
const MAX_SUSPECTS: u32 = 100;
const MAX_NODES: usize = 60;
/// With this much more green than blue, a colour only warns.
const AMBER: f64 = 60.0;

pub(crate) struct Alarm {
    id: Id,
    pub text: String,
    /// The form that it is in.
    pub form: Option<Id>,
    /// The page itself marks it as an error, and not only by a colour.
    pub is_plain: bool,
    /// It is announced, or drawn as a banner or a toast.
    pub is_a_notice: bool,
}

impl Alarm {
    pub fn is_beside(&self, page: &Page, field: Id) -> bool {
        let holds_both = |outer: Id| {
            page.contains(outer, self.id)
                && page.descendants(outer).filter(|inner| kind::takes_value(page, *inner)).count() <= 1
        };
        page.references(field, Attr::AriaDescribedBy).any(|note| page.contains(note, self.id))
            || page.ancestors(field).take(4).any(holds_both)
    }
}

/// The space and the numbers of a computed colour.
fn channels(colour: &str) -> (&str, Vec<f64>) {
    let (space, rest) = colour.split_once('(').unwrap_or_default();
    (space, rest.split([' ', ',', ')']).filter_map(number).collect())
}

fn is_red(colour: &str) -> bool {
    let (space, numbers) = channels(colour);
    match (space, &numbers[..]) {
        ("rgb" | "rgba", &[red, green, blue, ..]) => red > 120.0 && red > 1.8 * green.max(blue) && green - blue < AMBER,
        ("oklch", &[_, chroma, hue, ..]) => chroma > 0.12 && (10.0..35.0).contains(&hue),
        _ => false,
    }
}

/// A pale tint counts too.
fn is_green(colour: &str) -> bool {
    let (space, numbers) = channels(colour);
    match (space, &numbers[..]) {
        ("rgb" | "rgba", &[red, green, blue, ..]) => green > red + 10.0 && green > blue,
        ("oklch", &[_, chroma, hue, ..]) => chroma > 0.015 && (120.0..175.0).contains(&hue),
        _ => false,
    }
}

/// A variant such as `hover:text-red` does not count.
fn has_class(page: &Page, id: Id, parts: &[&str]) -> bool {
    page.classes(id).split(' ').any(|name| !name.contains(':') && parts.iter().any(|part| name.contains(part)))
}

/// It is announced, or drawn as a banner or a toast.
pub(super) fn is_a_notice(page: &Page, id: Id) -> bool {
    matches!(page.role(id), Role::Alert | Role::Status | Role::AlertDialog | Role::Log)
        || page.has(id, Attr::AriaLive)
        || has_class(page, id, &["alert", "toast", "flash", "message", "notice"])
}

/// It is marked or coloured as a success.
pub(super) fn looks_well(page: &Page, id: Id) -> bool {
    has_class(page, id, &["success", "positive"])
        || page.element(id).matches("[data-type=success]") == Ok(true)
        || ["color", "background-color"].iter().any(|property| is_green(&page.style(id, property)))
}

impl Observation {
    pub(super) fn shown_texts(&self) -> impl Iterator<Item = Id> {
        let page = &self.page;
        page.all().filter(|id| {
            page.tag(*id) == Tag::Text && self.scope.shows(page, *id) && page.said(*id, Attr::Value).is_some()
        })
    }

    /// Whether the page is a form for signing in.
    pub fn asks_to_sign_in(&self) -> bool {
        let page = &self.page;
        let signs_in = |button: Id| {
            let name = spaced(&aria::name(page, button, Audience::Agent, false).0);
            ["sign in", "log in", "login"].contains(&name.as_str())
        };
        let is_its_password = |field: Id| page.is_input(field, "password") && page.presence(field).is_shown();
        page.all().filter(|id| is_its_password(*id)).filter_map(|field| default_button(page, field)).any(signs_in)
    }

    pub fn alarms(&self) -> Vec<Alarm> {
        let page = &self.page;
        let Ok(suspects) = page.document().query_selector_all(SUSPECTS) else { return Vec::new() };
        let elements = (0..suspects.length().min(MAX_SUSPECTS)).filter_map(|at| suspects.item(at)?.dyn_into().ok());
        let mut ids: Vec<Id> = elements.filter_map(|element| page.find(&element)).collect();
        let notes: Vec<Id> =
            self.invalid_fields().flat_map(|field| page.references(field.id, Attr::AriaDescribedBy)).collect();
        ids.extend(notes.iter().copied().chain(self.red_texts()));
        ids.into_iter().filter_map(|id| self.alarm(id, notes.contains(&id))).collect()
    }

    pub fn invalid_fields(&self) -> impl Iterator<Item = &Found> {
        let is_marked = |id: Id| self.page.element(id).matches(INVALID) == Ok(true);
        self.controls.iter().filter(move |found| found.editable && is_marked(found.id))
    }

    /// A generated class says nothing, so these are known by their colour.
    fn red_texts(&self) -> impl Iterator<Item = Id> {
        let page = &self.page;
        let may_complain = |text: &Id| {
            let is_a_label =
                || page.ancestors(*text).take(2).any(|outer| matches!(page.tag(outer), Tag::Label | Tag::Option));
            page.value(*text).trim_ascii().contains(' ')
                && !is_a_label()
                && (page.form(*text).is_some() || sounds_wrong(page.value(*text)))
        };
        let holders = self.shown_texts().filter(may_complain).filter_map(|text| page.parent(text));
        holders.take(MAX_SUSPECTS as usize).filter(|holder| is_red(&page.style(*holder, "color")))
    }

    pub(super) fn alarm(&self, id: Id, is_of_an_invalid_field: bool) -> Option<Alarm> {
        let page = &self.page;
        // A tab may tell of an error in its panel.
        let is_in_a_control =
            page.lineage(id).take(3).map(|outer| page.role(outer)).any(|role| role.is_widget() && role != Role::Tab);
        let is_a_wrapper =
            page.descendants(id).len() > MAX_NODES || page.descendants(id).any(|inner| kind::takes_value(page, inner));
        if is_in_a_control || is_a_wrapper || !self.scope.shows(page, id) {
            return None;
        }
        let mut text = aria::name(page, id, Audience::Agent, true).0;
        privacy::scrub_secrets(&self.secrets, &mut text);
        let has_class = |parts: &[&str]| has_class(page, id, parts);
        let is_a_notice = page.has(id, Attr::Role) || is_a_notice(page, id);
        let is_called_so = page.element(id).matches("[data-type=error],[id*=error i]") == Ok(true);
        let (form, is_plain) =
            (page.form(id), has_class(&["error", "invalid"]) || is_called_so || is_of_an_invalid_field);
        let is_under_a_field = || {
            page.element_before(id)
                .is_some_and(|before| (before..page.end(before)).any(|inner| kind::takes_value(page, inner)))
        };
        let is_red = (is_a_notice || form.is_some() || is_under_a_field())
            && (has_class(&["danger", "destructive", "text-red"]) || is_red(&page.style(id, "color")));
        let is_in_a_row = page.lineage(id).any(|outer| page.role(outer) == Role::Row) && form.is_none();
        let is_a_sentence = text.contains(' ') || sounds_wrong(&text) || text.eq_ignore_ascii_case("required");
        let is_an_error = (is_plain || is_red || sounds_wrong(&text)) && is_a_sentence && !is_in_a_row;
        let only_asks = text.ends_with('?') && !text.contains(". ");
        (is_an_error && !is_a_warning(&text) && !only_asks).then_some(Alarm { id, text, form, is_plain, is_a_notice })
    }

    /// Whether `button` sends `form`.
    pub fn submits(&self, button: Id, form: Id) -> bool {
        self.page.descendants(form).find_map(|field| default_button(&self.page, field)) == Some(button)
    }
}
