//! Enters a value in a field, a select or editable content.

use usher_core::ActionError;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::Element;

use super::{
    constraints,
    dates::{Day, iso_time},
    events,
};
use crate::{
    aria::{self, Audience},
    error::page_error,
    observe::Gauge,
    page::{Id, Page, Tag},
    settle::sleep,
};

enum Way {
    Field,
    Editor { append: bool },
    Choice(Element),
}

/// A value that the field's own constraints allow. Preparing one has no effect on the page.
pub(super) struct Entry {
    field: Element,
    way: Way,
    typed: String,
    whole: String,
}

/// A value that was entered, and that the page's handlers may yet undo.
pub(crate) struct Entered {
    entry: Entry,
    before: String,
}

impl Entry {
    pub fn prepare(page: &Page, id: Id, value: &str, append: bool) -> Result<Self, ActionError> {
        let field = page.element(id);
        let date = page.is_input(id, "date").then(|| Day::read(value).map(Day::to_iso)).flatten();
        let time = page.is_input(id, "time").then(|| iso_time(value)).flatten();
        let share = page.is_input(id, "range").then(|| as_a_share(page, id, value)).flatten();
        let value = date.as_deref().or(time.as_deref()).or(share.as_deref()).unwrap_or(value);
        let whole =
            if append && page.tag(id) != Tag::Select { events::value_of(&field) + value } else { value.to_owned() };
        let way = match page.tag(id) {
            Tag::Select => Way::Choice(page.element(choose(page, id, value)?)),
            Tag::Input | Tag::Textarea => constraints::check(page, id, &whole, append).map(|()| Way::Field)?,
            _ => Way::Editor { append },
        };
        Ok(Self { field, way, typed: value.to_owned(), whole })
    }

    pub fn enter(self) -> Result<Entered, ActionError> {
        let Self { field, typed, whole, .. } = &self;
        if !field.is_connected() {
            return Err(ActionError::Stale("it was replaced as it took the focus"));
        }
        let before = events::value_of(field);
        // As from a virtual keyboard, which does not say which key it was. Some fields suggest or filter only on these.
        let send_key =
            |kind| matches!(self.way, Way::Field) && events::send_key(field, kind, "Unidentified", "", 229, "");
        send_key("keydown");
        match &self.way {
            Way::Editor { append } => {
                events::select_contents(field, *append);
                // An editor that cancels `beforeinput` makes the edit itself.
                if events::send_input(field, "beforeinput", typed) && !(*append && typed.is_empty()) {
                    events::insert_text(field, typed);
                }
                return Ok(Entered { entry: self, before });
            }
            Way::Field if !events::send_input(field, "beforeinput", typed) => {
                return Ok(Entered { entry: self, before });
            }
            // A person who picks the same option again causes no event.
            Way::Choice(option) if option.matches("select:not([multiple]) :checked").unwrap_or(false) => {
                return Ok(Entered { entry: self, before });
            }
            Way::Field => events::set_value(field, whole).map_err(page_error)?,
            Way::Choice(option) => {
                let index = js_sys::Reflect::get(option, &"index".into()).map_err(page_error)?;
                js_sys::Reflect::set(field, &"selectedIndex".into(), &index).map_err(page_error)?;
            }
        }
        events::send_input(field, "input", typed);
        send_key("keyup");
        let entered = Entered { entry: self, before };
        if matches!(entered.entry.way, Way::Choice(_)) && entered.check().is_ok() {
            events::send_input(&entered.entry.field, "change", "");
        }
        Ok(entered)
    }
}

impl Entered {
    pub fn value(&self) -> &str {
        &self.entry.whole
    }

    /// Lets the page react, which may filter the text or write its own value back. Only what it has kept is announced as a change.
    pub async fn confirm(&self) -> Result<(), ActionError> {
        if matches!(self.entry.way, Way::Field) {
            after_the_pages_microtasks().await;
            self.add_the_cents().await;
            self.announce().inspect_err(|_| self.take_back())?;
        }
        sleep(0.0).await;
        self.check().inspect_err(|_| self.take_back())
    }

    /// A mask for money may fill up from the right, and so makes 2.50 of "250".
    async fn add_the_cents(&self) {
        let Entry { field, whole, .. } = &self.entry;
        let now = events::value_of(field);
        let Some((given, held)) = number(whole).zip(amount(&now)) else { return };
        let digits = |text: &str| number(&text.replace(|mark: char| !mark.is_ascii_digit(), ""));
        let decimals = whole.split_once('.').map_or(0, |(_, decimals)| decimals.len());
        let in_full = format!("{whole}{}", [".00", "0", ""][decimals.min(2)]);
        if given != held && digits(whole) == digits(&now) && events::set_value(field, &in_full).is_ok() {
            events::send_input(field, "input", &in_full);
            after_the_pages_microtasks().await;
        }
    }

    pub fn announce(&self) -> Result<(), ActionError> {
        self.check()?;
        if matches!(self.entry.way, Way::Field) {
            events::send_input(&self.entry.field, "change", "");
        }
        Ok(())
    }

    /// What a filter has left of a value could be saved as the field loses the focus.
    fn take_back(&self) {
        let Entry { field, way, .. } = &self.entry;
        if matches!(way, Way::Field) && !self.was_put_back() && events::set_value(field, &self.before).is_ok() {
            events::send_input(field, "input", &self.before);
        }
    }

    /// Enters it again key by key, and leaves the field. The old value is typed back if that is refused too.
    pub async fn retype(&self) -> Result<(), ActionError> {
        let field = &self.entry.field;
        let type_in = |text: &str| {
            events::focus(field);
            events::type_keys(field, text).map_err(page_error)
        };
        type_in(self.value())?;
        after_the_pages_microtasks().await;
        if let Err(refusal) = self.announce() {
            type_in(&self.before)?;
            events::blur(field);
            return Err(refusal);
        }
        self.leave().await
    }

    pub fn was_put_back(&self) -> bool {
        events::value_of(&self.entry.field) == self.before
    }

    /// Takes the focus away. The field may then reformat the value, but not drop it or put another number in its place.
    pub async fn leave(&self) -> Result<(), ActionError> {
        events::blur(&self.entry.field);
        sleep(0.0).await;
        let now = events::value_of(&self.entry.field);
        // `amount` would take "5.000 kg" for thousands.
        let figures: String = now.chars().filter(|character| matches!(character, '0'..='9' | '.' | '-')).collect();
        let is_reworded =
            number(self.value()).is_none_or(|typed| [number(&figures), amount(&now)].contains(&Some(typed)));
        if is_reworded && now != self.before && !now.is_empty() { Ok(()) } else { self.check() }
    }

    /// Whether the field holds the value. It may have changed the case, the spacing or the punctuation.
    pub fn check(&self) -> Result<(), ActionError> {
        let Entry { field, way, whole, .. } = &self.entry;
        let now = events::value_of(field);
        let holds = match way {
            _ if !field.is_connected() => true,
            Way::Choice(option) => !option.is_connected() || option.matches(":checked").unwrap_or(false),
            _ => now.trim() == whole.trim() || (now != self.before && is_reformatted(whole, &now)),
        };
        if holds { Ok(()) } else { Err(ActionError::Rejected("the page changed it or put the old one back")) }
    }
}

pub(crate) fn number(text: &str) -> Option<f64> {
    Some(JsValue::from_str(text).unchecked_into_f64()).filter(|number| number.is_finite() && !text.trim().is_empty())
}

/// A number as the page would write it. Rust's own way would add its tables to the download.
pub(crate) fn numeral(number: f64) -> String {
    js_sys::Number::from(number).to_string_with_radix(10).map(String::from).unwrap_or_default()
}

/// 0.65 for "65", where a slider goes up to 1 and shows its value in percent.
fn as_a_share(page: &Page, slider: Id, value: &str) -> Option<String> {
    let percent = number(value).filter(|percent| *percent > 1.0)?;
    let readout = page.element(Gauge::around(page, slider).readout?).text_content()?;
    let most = number(&page.element(slider).get_attribute("max")?)?;
    (most == 1.0 && readout.trim_end().ends_with('%')).then(|| numeral(percent / 100.0))
}

/// It resolves before the field can be redrawn.
async fn after_the_pages_microtasks() {
    // The promise never rejects.
    let _ = JsFuture::from(js_sys::Promise::resolve(&JsValue::NULL)).await;
}

/// The number in a text such as "$ 1,250.00" or "1.250,00 €". Three digits after a mark are taken for thousands.
fn amount(text: &str) -> Option<f64> {
    let figure = text.trim_matches(|mark: char| !mark.is_ascii_digit() && mark != '-');
    let (whole, cents) = figure.rsplit_once(['.', ',']).filter(|(_, cents)| cents.len() < 3).unwrap_or((figure, "0"));
    let is_grouped = whole.split(['.', ',']).skip(1).all(|group| group.len() == 3);
    number(&format!("{}.{cents}", whole.replace(['.', ',', ' ', '\u{a0}'], "")))
        .filter(|_| is_grouped && !whole.is_empty())
}

fn essence(text: &str) -> String {
    text.to_lowercase().chars().filter(|character| character.is_alphanumeric()).collect()
}

pub(super) fn is_reformatted(given: &str, held: &str) -> bool {
    let is_a_phone = held.starts_with('+');
    if let (Some(given), Some(held)) = (number(given), number(held).or_else(|| amount(held).filter(|_| !is_a_phone))) {
        return given == held;
    }
    // A phone mask may put the country's code in front.
    let has_a_code = is_a_phone && essence(held).strip_suffix(&essence(given)).is_some_and(|code| code.len() <= 3);
    !essence(given).is_empty() && (essence(given) == essence(held) || has_a_code)
}

/// The one option with this label: the same exactly, or else but for case.
fn choose(page: &Page, select: Id, label: &str) -> Result<Id, ActionError> {
    let label = aria::tidy(label, Audience::Agent);
    let options: Vec<(Id, String)> = page.choices(select).collect();
    let mut matches: Vec<&(Id, String)> = options.iter().filter(|option| option.1 == label).collect();
    if matches.is_empty() {
        matches = options.iter().filter(|option| option.1.to_lowercase() == label.to_lowercase()).collect();
    }
    match matches.as_slice() {
        [(option, _)] => Ok(*option),
        [] => Err(ActionError::Rejected("no option that can be chosen has that label")),
        _ => Err(ActionError::Rejected("it is ambiguous, since several options have that label")),
    }
}
