//! Gives a value to a control that takes it in several moves: an editor that has to be opened, a slider, a calendar.

use futures::FutureExt;
use usher_core::{ActionError, Command, Settling};
use web_sys::Element;

use super::{
    calendar, clipboard,
    dates::Day,
    events,
    fill::{Entry, number},
    pointer,
};
use crate::{
    Inspector,
    observe::{DatePart, Found, Gesture, Observation, boxes_from, date_parts},
    settle::sleep,
};

/// How long an editor may take to open.
const OPENING_POLLS: usize = 20;
const POLL_MS: f64 = 25.0;
const MAX_KEY_PRESSES: usize = 2_000;

/// The first move is made before this returns.
pub(crate) fn fill_composite(
    inspector: &Inspector,
    observation: &Observation,
    target: &Found,
    value: &str,
    append: bool,
) -> Result<Settling, ActionError> {
    let (page, value) = (&observation.page, value.to_owned());
    match target.gesture {
        Gesture::Boxes => {
            let mut characters = value.chars().filter(|character| character.is_alphanumeric());
            let boxes = boxes_from(page, target.id);
            let room: usize = boxes.iter().map(|(_, length)| length).sum();
            if characters.clone().count() != room {
                return Err(ActionError::Invalid(format!("the field takes exactly {room} characters")));
            }
            let part = |(id, length): (_, usize)| {
                Ok((
                    page.element(id),
                    Entry::prepare(page, id, &characters.by_ref().take(length).collect::<String>(), false)?,
                ))
            };
            let parts = boxes.into_iter().map(part).collect::<Result<Vec<_>, ActionError>>()?;
            pointer::aim(observation, target)?;
            Ok(fill_boxes(parts).boxed_local())
        }
        Gesture::DateParts => {
            let parts = date_entries(observation, target, &value)?;
            pointer::aim(observation, target)?;
            Ok(fill_boxes(parts).boxed_local())
        }
        Gesture::Slide => {
            pointer::aim(observation, target)?;
            Ok(slide(page.element(target.id), value).boxed_local())
        }
        Gesture::Calendar => calendar::pick(inspector, observation, target, &value),
        Gesture::Paste => {
            pointer::aim(observation, target)?;
            Ok(clipboard::paste(page.element(target.id), value, append).boxed_local())
        }
        _ => {
            let known = observation
                .controls
                .iter()
                .filter(|found| found.gesture == Gesture::Click)
                .map(|found| page.identity(found.id))
                .collect();
            inspector.touch(observation, target, &Command::Click)?;
            Ok(edit(inspector.clone(), known, if append { Command::Type(value) } else { Command::Fill(value) })
                .boxed_local())
        }
    }
}

fn date_entries(
    Observation { page, controls, .. }: &Observation,
    group: &Found,
    said: &str,
) -> Result<Vec<(Element, Entry)>, ActionError> {
    let date = Day::read(said).ok_or(ActionError::Rejected("it is not a date with a day, a month and a year"))?;
    let entry = |(part, field): (DatePart, &Found)| {
        let wanted = match part {
            DatePart::Day => date.day,
            DatePart::Month => date.month,
            DatePart::Year => date.year,
        };
        let means_it = |label: &String| {
            number(label) == Some(wanted.into()) || (part == DatePart::Month && date.is_in_month(label))
        };
        let text =
            page.choices(field.id).map(|(_, label)| label).find(means_it).unwrap_or_else(|| format!("{wanted:02}"));
        Ok((page.element(field.id), Entry::prepare(page, field.id, &text, false)?))
    };
    date_parts(page, controls, group.id).into_iter().map(entry).collect()
}

async fn fill_boxes(parts: Vec<(Element, Entry)>) -> Result<(), ActionError> {
    for (field, entry) in parts {
        events::focus(&field);
        let entered = entry.enter()?;
        sleep(0.0).await;
        entered.check()?;
    }
    Ok(())
}

/// `known` has the identities of the controls from before the double click.
async fn edit(inspector: Inspector, known: Vec<u32>, command: Command) -> Result<(), ActionError> {
    for _ in 0..OPENING_POLLS {
        sleep(POLL_MS).await;
        let observation = inspector.look()?;
        let page = &observation.page;
        let is_new = |found: &&Found| {
            found.editable && found.gesture == Gesture::Click && !known.contains(&page.identity(found.id))
        };
        let mut editors = observation.controls.iter().filter(is_new);
        // Several fields are a form, which is not this one value's editor.
        let Some(editor) = editors.next().filter(|_| editors.next().is_none()) else { continue };
        let element = page.element(editor.id);
        inspector.touch(&observation, editor, &command)?.map_or(Ok(()), |entered| entered.check())?;
        if element.is_connected()
            && editor.to_node(page).options.is_empty()
            && page.tag(editor.id) != crate::page::Tag::Textarea
        {
            for kind in ["keydown", "keypress", "keyup"] {
                events::send_key(&element, kind, "Enter", "Enter", 13, "");
            }
        }
        sleep(0.0).await;
        events::blur(&element);
        return Ok(());
    }
    Err(ActionError::Rejected("no editor opened for it"))
}

async fn slide(slider: Element, value: String) -> Result<(), ActionError> {
    let read = |name: &str| number(&slider.get_attribute(name)?);
    let (least, most) = (read("aria-valuemin").unwrap_or(f64::MIN), read("aria-valuemax").unwrap_or(f64::MAX));
    let out_of_range = || {
        ActionError::Invalid(format!(
            "the slider goes from {} to {}",
            read("aria-valuemin").unwrap_or(0.0),
            read("aria-valuemax").unwrap_or(100.0)
        ))
    };
    let wanted = number(&value).filter(|wanted| (least..=most).contains(wanted)).ok_or_else(out_of_range)?;
    let start = read("aria-valuenow").unwrap_or_default();
    events::focus(&slider);
    if step_to(&slider, wanted).await {
        return Ok(());
    }
    step_to(&slider, start).await;
    Err(ActionError::Rejected("the slider does not stop there"))
}

/// Presses its arrow keys until it is there, has passed it, or no longer moves.
async fn step_to(slider: &Element, wanted: f64) -> bool {
    let now = || slider.get_attribute("aria-valuenow").as_deref().and_then(number).unwrap_or(f64::NAN);
    let is_below = now() < wanted;
    let mut keys =
        if is_below { [("ArrowRight", 39), ("ArrowUp", 38)] } else { [("ArrowLeft", 37), ("ArrowDown", 40)] }
            .into_iter()
            .peekable();
    for _ in 0..MAX_KEY_PRESSES {
        let before = now();
        let Some(&(key, code)) =
            keys.peek().filter(|_| (before - wanted).abs() > 1e-9 && (before < wanted) == is_below)
        else {
            break;
        };
        for kind in ["keydown", "keyup"] {
            events::send_key(slider, kind, key, key, code, "");
        }
        if now() == before {
            sleep(POLL_MS).await;
        }
        keys.next_if(|_| now() == before);
    }
    (now() - wanted).abs() <= 1e-9
}
