//! A click: scroll, hit test, hover, press, focus, release.

use std::cell::RefCell;

use usher_core::{ActionError, Bounds};
use web_sys::Element;

use super::events;
use crate::{
    observe::{Found, Gesture, Observation},
    page::{Flag, Id, Page, Tag},
};

type Point = (f64, f64);

/// Long enough for the cursor's flight and the click.
const HOVER_MS: f64 = 1_500.0;
const RIGHT_BUTTON: u8 = 2;

thread_local! {
    /// What the pointer is over, innermost first. A page has one pointer, however many agents it has.
    static HOVERED: RefCell<Vec<Element>> = RefCell::default();
}

/// Where to try a box: its middle, then toward its sides and corners.
pub(crate) fn aim_points(area: Bounds) -> impl Iterator<Item = Point> {
    const SHARES: [Point; 9] = [
        (0.5, 0.5),
        (0.15, 0.5),
        (0.85, 0.5),
        (0.5, 0.15),
        (0.5, 0.85),
        (0.04, 0.15),
        (0.96, 0.15),
        (0.04, 0.85),
        (0.96, 0.85),
    ];
    SHARES.into_iter().map(move |(across, down)| (area.x + area.width * across, area.y + area.height * down))
}

/// Finds a point at which a pointer reaches the control, scrolling if it has to, and the element there.
pub(super) fn aim(observation: &Observation, target: &Found) -> Result<(Point, Id), ActionError> {
    let page = &observation.page;
    let face = page.element(target.face);
    let hidden = page.lineage(target.face).take_while(|outer| page.presence(*outer).awaits_hover);
    let faded = page.lineage(target.face).filter(|outer| page.lets_the_pointer_in_on_hover(*outer));
    for outer in hidden.filter(|outer| page.flag(*outer, Flag::RevealedOnHover)).chain(faded) {
        events::show_as_if_hovered(&page.element(outer), HOVER_MS);
    }
    let first_shown =
        || page.descendants(target.face).find(|inner| page.tag(*inner) != Tag::Text && !page.rect(*inner).is_empty());
    let boxed =
        Some(target.face).filter(|face| !page.rect(*face).is_empty()).or_else(first_shown).unwrap_or(target.face);
    for alignment in ["", "center", "end", "start"] {
        if !alignment.is_empty() {
            events::scroll_to(&face, alignment);
        }
        let areas = std::iter::once(page.rect(boxed)).chain(page.lines(boxed).into_iter().take(3));
        let points = areas.flat_map(|area| {
            // Before any scrolling, only the middle will do: a control that barely shows is brought into view.
            let shown = if alignment.is_empty() { area } else { area.intersection(&page.viewport()) };
            aim_points(shown).take(if alignment.is_empty() { 1 } else { usize::MAX })
        });
        if let Some(aim) = points.into_iter().find_map(|point| Some((point, reaches(observation, target, point)?))) {
            return Ok(aim);
        }
    }
    Err(ActionError::Stale("something covers it"))
}

/// The element at `point`, if a click on it operates the control and nothing else.
fn reaches(Observation { page, controls, .. }: &Observation, target: &Found, point: Point) -> Option<Id> {
    let hit = page.find(&page.hit(point)?)?;
    let is_face = |id: Id| id == target.id || id == target.face || page.labels(target.id).any(|label| label == id);
    let is_another =
        |id: Id| page.presence(id).ignored || controls.iter().any(|other| other.id == id || other.face == id);
    page.lineage(hit).find(|id| is_face(*id) || is_another(*id)).filter(|id| is_face(*id)).map(|_| hit)
}

/// Moves the pointer to the control. It gives what [`aim`] does.
pub(crate) fn point_at(observation: &Observation, target: &Found) -> Result<(Point, Id), ActionError> {
    let (page, (point, hit)) = (&observation.page, aim(observation, target)?);
    hover(page.lineage(hit).map(|id| page.element(id)).collect(), page.local_point(hit, point));
    Ok((point, hit))
}

pub(crate) fn point_away() {
    hover(Vec::new(), (0.0, 0.0));
}

pub(super) fn click(observation: &Observation, target: &Found) -> Result<(), ActionError> {
    let page = &observation.page;
    let (point, hit) = point_at(observation, target)?;
    let (x, y) = page.local_point(hit, point);

    if target.gesture == Gesture::Hover {
        return Ok(());
    }

    // Hovering can redraw the control, or bring something over it.
    let control = page.element(target.id);
    let under = page
        .hit(point)
        .filter(|_| control.is_connected())
        .ok_or(ActionError::Stale("it was replaced as the pointer arrived"))?;
    if reaches(observation, target, point).is_none() && (page.find(&under).is_some() || !control.contains(Some(&under)))
    {
        return Err(ActionError::Stale("something covered it as the pointer arrived"));
    }
    // A handler may redraw the inside of the control between two events.
    let (button, clicks) = match target.gesture {
        Gesture::ContextMenu => (RIGHT_BUTTON, 1),
        Gesture::DoubleClick | Gesture::Edit => (0, 2),
        _ => (0, 1),
    };
    for count in 1..=clicks {
        let send = |kind| {
            events::send_pointer(if under.is_connected() { &under } else { &control }, kind, x, y, button, count)
        };
        let wants_mouse = send("pointerdown");
        if !wants_mouse || send("mousedown") {
            move_focus(page, hit, wants_mouse);
        }
        if !control.is_connected() {
            break;
        }
        send("pointerup");
        if wants_mouse {
            send("mouseup");
        }
        send(if button == RIGHT_BUTTON { "contextmenu" } else { "click" });
        if count == 2 {
            send("dblclick");
        }
    }
    Ok(())
}

/// `now` is what the pointer comes over, innermost first.
fn hover(now: Vec<Element>, (x, y): Point) {
    let before = HOVERED.replace(now.clone());
    let has_moved = before.first() != now.first();
    for device in ["pointer", "mouse"] {
        let send = |element: &Element, kind: &str| {
            events::send_pointer(element, &[device, kind].concat(), x, y, 0, 0);
        };
        before.first().filter(|_| has_moved).into_iter().for_each(|element| send(element, "out"));
        before.iter().filter(|element| !now.contains(element)).for_each(|element| send(element, "leave"));
        now.first().filter(|_| has_moved).into_iter().for_each(|element| send(element, "over"));
        now.iter().rev().filter(|element| !before.contains(element)).for_each(|element| send(element, "enter"));
    }
    for (under, kind) in now.iter().take(1).flat_map(|under| [(under, "pointermove"), (under, "mousemove")]) {
        events::send_pointer(under, kind, x, y, 0, 0);
    }
}

/// Focuses the nearest focusable element, or else nothing. A page that cancels `pointerdown` manages focus itself.
fn move_focus(page: &Page, hit: Id, is_unmanaged: bool) {
    match page.lineage(hit).find(|id| page.is_focusable(*id)) {
        _ if !is_unmanaged => {}
        Some(id) => events::focus(&page.element(id)),
        None => events::active_element(&page.document()).iter().for_each(events::blur),
    }
}

/// Clicks a part of a widget. The focus stays where it is, or a calendar would close.
pub(super) fn tap(part: &Element) {
    // A star may count as a half on its left.
    let area = part.get_bounding_client_rect();
    let (x, y) = (area.x() + 0.75 * area.width(), area.y() + area.height() / 2.0);
    for kind in ["pointerdown", "mousedown", "pointerup", "mouseup", "click"] {
        events::send_pointer(part, kind, x, y, 0, 1);
    }
}
