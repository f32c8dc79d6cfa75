//! Gives a value to a control that takes it in several moves: an editor that has to be opened, a slider, a calendar.

use futures::FutureExt;
use itertools::Itertools;
use usher_core::{ActionError, Command, Settling};
use web_sys::Element;

use super::{
    calendar, clipboard,
    dates::{Day, clock_time},
    events,
    fill::{Entry, number},
    gauge, pointer,
};
use crate::{
    Inspector,
    aria::Role,
    inspector::confirm_entry,
    observe::{DatePart, Found, Gesture, Observation, boxes_from, date_parts},
    page::{Id, Page, Tag},
    settle::sleep,
};

/// How long an editor may take to open.
const OPENING_POLLS: usize = 20;
const POLL_MS: f64 = 25.0;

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
            let parts = box_entries(page, target, &value)?;
            pointer::aim(observation, target)?;
            Ok(fill_boxes(parts).boxed_local())
        }
        Gesture::DateParts => {
            let parts = date_entries(observation, target, &value)?;
            pointer::aim(observation, target)?;
            Ok(fill_boxes(parts).boxed_local())
        }
        Gesture::Slide | Gesture::Drag | Gesture::Step | Gesture::Rate => gauge::set(observation, target, &value),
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
            Ok(edit(
                inspector.clone(),
                known,
                target.name.clone(),
                if append { Command::Type(value) } else { Command::Fill(value) },
            )
            .boxed_local())
        }
    }
}

/// The value's own groups where it has one for each box, as "10.0.0.1" has, and otherwise as much as each box holds.
fn box_entries(page: &Page, first: &Found, value: &str) -> Result<Vec<(Element, Entry)>, ActionError> {
    let boxes = boxes_from(page, first.id);
    let groups: Vec<&str> =
        value.split(|mark: char| !mark.is_alphanumeric()).filter(|group| !group.is_empty()).collect();
    let is_grouped = groups.len() == boxes.len()
        && groups.iter().zip(&boxes).all(|(group, (_, room))| group.chars().count() <= *room);
    let (mut characters, room) =
        (groups.iter().flat_map(|group| group.chars()), boxes.iter().map(|(_, room)| room).sum::<usize>());
    if !is_grouped && characters.clone().count() != room {
        return Err(ActionError::Invalid(format!("the field takes exactly {room} characters")));
    }
    let entry = |(at, (id, room)): (usize, &(Id, usize))| {
        let text: String =
            characters.by_ref().take(if is_grouped { groups[at].chars().count() } else { *room }).collect();
        Ok((page.element(*id), Entry::prepare(page, *id, &text, false)?))
    };
    boxes.iter().enumerate().map(entry).collect()
}

fn date_entries(
    Observation { page, controls, .. }: &Observation,
    group: &Found,
    said: &str,
) -> Result<Vec<(Element, Entry)>, ActionError> {
    let date = || Day::read(said).ok_or(ActionError::Rejected("it is not a date with a day, a month and a year"));
    let time = || clock_time(said).ok_or(ActionError::Rejected("it is not a time with an hour and a minute"));
    let entry = |(part, field): (DatePart, &Found)| {
        let wanted = match part {
            DatePart::Day => date()?.day,
            DatePart::Month => date()?.month,
            DatePart::Year => date()?.year,
            DatePart::Hour => time()?.0,
            DatePart::Minute => time()?.1,
        };
        let means_it = |label: &String| {
            number(label) == Some(wanted.into())
                || (part == DatePart::Month && date().is_ok_and(|date| date.is_in_month(label)))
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
        entry.enter()?.confirm().await?;
    }
    Ok(())
}

/// `known` has the identities of the controls from before the double click.
async fn edit(inspector: Inspector, known: Vec<u32>, name: String, command: Command) -> Result<(), ActionError> {
    for _ in 0..OPENING_POLLS {
        sleep(POLL_MS).await;
        let observation = inspector.look()?;
        let page = &observation.page;
        let is_new = |found: &&Found| {
            found.editable && found.gesture == Gesture::Click && !known.contains(&page.identity(found.id))
        };
        let is_a_new_list = |found: &&Found| {
            found.role == Role::ComboBox && !found.editable && !known.contains(&page.identity(found.id))
        };
        if let (Some(list), Command::Fill(value)) =
            (observation.controls.iter().filter(is_a_new_list).exactly_one().ok(), &command)
            && observation.is_unmarked(list)
            && !observation.controls.iter().any(|found| is_new(&found))
        {
            return inspector.open_for(&observation, list, value).await;
        }
        let mut editors: Vec<&Found> = observation.controls.iter().filter(is_new).collect();
        // Several fields are the whole row's form, which waits for its Save.
        let is_a_form = editors.len() > 1;
        editors.retain(|field| !is_a_form || field.label().eq_ignore_ascii_case(&name));
        let [editor] = editors[..] else { continue };
        let element = page.element(editor.id);
        confirm_entry(inspector.touch(&observation, editor, &command)?.as_ref()).await?;
        if is_a_form {
            return Ok(());
        }
        let takes_enter = element.is_connected() && !matches!(page.tag(editor.id), Tag::Select | Tag::Textarea);
        if takes_enter && observation.is_its_own_form(editor) {
            inspector.touch(&observation, editor, &Command::Key("Enter".to_owned()))?;
        } else if let Some(button) = observation
            .own_forms_button(editor)
            .filter(|_| page.tag(editor.id) == Tag::Select && element.is_connected())
        {
            inspector.touch(&observation, button, &Command::Click)?;
        } else if takes_enter {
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
