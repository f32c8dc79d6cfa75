//! A key press. A browser ignores a script's key events, so the common default actions are carried out here.

use usher_core::ActionError;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::{events, fill::Entry};
use crate::{
    error::page_error,
    observe::{Found, Observation, default_button},
    page::{Id, Page, Tag},
};

const KEY_CODES: [(&str, u32); 13] = [
    ("Backspace", 8),
    ("Tab", 9),
    ("Enter", 13),
    ("Escape", 27),
    ("PageUp", 33),
    ("PageDown", 34),
    ("End", 35),
    ("Home", 36),
    ("ArrowLeft", 37),
    ("ArrowUp", 38),
    ("ArrowRight", 39),
    ("ArrowDown", 40),
    ("Delete", 46),
];

/// Presses a chord such as `Enter` or `Shift+Tab` in the control, which has the focus.
pub(super) fn press(observation: &Observation, target: &Found, chord: &str) -> Result<(), ActionError> {
    let (page, id) = (&observation.page, target.id);
    let (held, key) = match chord.rsplit_once('+') {
        Some((held, "")) => (held, "+"),
        Some(parts) => parts,
        None => ("", chord),
    };
    let key = if key == "Space" { " " } else { key };
    let (code, key_code) = identify(key).ok_or(ActionError::Rejected("it is not the name of a key"))?;
    let element = page.element(id);
    let send = |kind| events::send_key(&element, kind, key, &code, key_code, held);
    let is_character = key.chars().count() == 1;
    let is_plain = matches!(held, "" | "Shift");
    if send("keydown") && is_plain && (!(is_character || key == "Enter") || send("keypress")) {
        default_action(observation, target, key, held == "Shift")?;
    }
    send("keyup");
    Ok(())
}

fn identify(key: &str) -> Option<(String, u32)> {
    let mut characters = key.chars().map(|character| character.to_ascii_uppercase());
    match (characters.next()?, characters.next()) {
        (' ', None) => Some(("Space".to_owned(), 32)),
        (letter @ 'A'..='Z', None) => Some((format!("Key{letter}"), letter.into())),
        (digit @ '0'..='9', None) => Some((format!("Digit{digit}"), digit.into())),
        (_, None) => Some((String::new(), 0)),
        _ => {
            let function_key = key
                .strip_prefix('F')
                .and_then(|number| number.parse::<u8>().ok())
                .map(|number| 111 + u32::from(number));
            let key_code =
                KEY_CODES.iter().find(|(name, _)| *name == key).map(|(_, key_code)| *key_code).or(function_key)?;
            Some((key.to_owned(), key_code))
        }
    }
}

fn default_action(observation: &Observation, target: &Found, key: &str, is_shifted: bool) -> Result<(), ActionError> {
    let (page, id) = (&observation.page, target.id);
    let activate = |id| page.element(id).unchecked_into::<HtmlElement>().click();
    let is_button =
        matches!(page.tag(id), Tag::Button | Tag::Summary) || page.is_input(id, "button submit reset image");
    let takes_text = target.editable && page.tag(id) != Tag::Select;
    let enter = |text: &str, append| Entry::prepare(page, id, text, append)?.enter()?.announce();
    match key {
        "Tab" => tab(observation, id, is_shifted),
        "Escape" => dismiss(page, id)?,
        "Enter" | " " if is_button => activate(id),
        "Enter" if page.tag(id) == Tag::A => activate(id),
        " " if page.is_input(id, "checkbox radio") => activate(id),
        "Enter" if page.tag(id) == Tag::Input => match (default_button(page, id), page.form(id)) {
            (Some(button), _) => activate(button),
            (None, Some(form)) => events::request_submit(&page.element(form)).map_err(page_error)?,
            (None, None) => {}
        },
        "Enter" if takes_text => enter("\n", true)?,
        "Backspace" if takes_text => {
            let mut value = events::value_of(&page.element(id));
            value.pop();
            enter(&value, false)?;
        }
        _ if takes_text && key.chars().count() == 1 => enter(key, true)?,
        _ => {}
    }
    Ok(())
}

/// Moves among the listed controls only, so that the focus never enters what the host hid.
fn tab(Observation { page, controls, .. }: &Observation, from: Id, is_backward: bool) {
    let is_stop = |id: &Id| page.is_focusable(*id) && page.tab_index(*id).is_none_or(|index| index >= 0);
    let mut stops = controls.iter().map(|found| found.id).filter(is_stop);
    let next = if is_backward { stops.rfind(|id| *id < from) } else { stops.find(|id| *id > from) };
    next.into_iter().for_each(|id| events::focus(&page.element(id)));
}

fn dismiss(page: &Page, id: Id) -> Result<(), ActionError> {
    let Some(dialog) = page.ancestors(id).find(|outer| page.flag(*outer, crate::page::Flag::ModalDialog)) else {
        return Ok(());
    };
    let dialog = page.element(dialog).unchecked_into::<web_sys::HtmlDialogElement>();
    let init = web_sys::EventInit::new();
    init.set_cancelable(true);
    let cancel = web_sys::Event::new_with_event_init_dict("cancel", &init).map_err(page_error)?;
    if dialog.dispatch_event(&cancel).map_err(page_error)? {
        dialog.close();
    }
    Ok(())
}
