//! Sets a number that is not typed: by a slider's keys, by dragging its thumb, by "−" and "+", or by a star.

use futures::FutureExt;
use usher_core::{ActionError, Settling};
use web_sys::Element;

use super::{
    events,
    fill::{number, numeral},
    pointer,
};
use crate::{
    observe::{Found, Gauge, Gesture, Observation, figure_in, stars_lit},
    page::{Flag, Id, Page, Position, Tag},
    settle::sleep,
};

const POLL_MS: f64 = 25.0;
/// A figure may change only once the server has answered.
const POLLS_FOR_A_STEP: usize = 60;
const MAX_KEY_PRESSES: usize = 2_000;
const MAX_STEPS: usize = 100;
/// Each halves the stretch of the track that is left.
const MAX_MOVES: usize = 14;
const NO_SUCH_STOP: ActionError = ActionError::Rejected("it does not stop at that number");

/// Reads the number that a control shows now. It is NaN if there is none.
type Reading<'a> = &'a dyn Fn() -> f64;

pub(super) fn set(observation: &Observation, target: &Found, value: &str) -> Result<Settling, ActionError> {
    let (page, id) = (&observation.page, target.id);
    let named_stop = || {
        let lowest = number(&page.element(id).get_attribute("aria-valuemin")?)?;
        Some(lowest + page.named_stops(id).iter().position(|stop| stop.eq_ignore_ascii_case(value))? as f64)
    };
    let wanted =
        number(value).or_else(named_stop).ok_or_else(|| ActionError::Invalid("the field takes a number".into()))?;
    pointer::aim(observation, target)?;
    let unreadable = || ActionError::Stale("its parts have changed");
    Ok(match target.gesture {
        Gesture::Rate => {
            let stars: Vec<Id> = page.elements(id).collect();
            let star = (1..).zip(&stars).find(|(count, _)| f64::from(*count) == wanted);
            let (_, star) = star.ok_or_else(|| ActionError::Invalid(format!("it takes 1 to {} stars", stars.len())))?;
            // A second click on the same star often clears them all.
            if stars_lit(page, id) as f64 != wanted {
                pointer::tap(&page.element(*star));
            }
            async { Ok(()) }.boxed_local()
        }
        Gesture::Step => {
            let (less, more) = page.element_before(id).zip(page.element_after(id)).ok_or_else(unreadable)?;
            step(page.element(id), [page.element(less), page.element(more)], wanted).boxed_local()
        }
        Gesture::Drag => {
            let readout = page.element(Gauge::around(page, id).readout.ok_or_else(unreadable)?);
            let (track, thumb) = (page.element(id), page.element(thumb_of(page, id).ok_or_else(unreadable)?));
            async move { drag(&track, &thumb, &|| shown_by(&readout), wanted).await }.boxed_local()
        }
        _ => slide(page.element(id), wanted).boxed_local(),
    })
}

fn is_at(now: f64, wanted: f64) -> bool {
    (now - wanted).abs() <= 1e-9
}

fn shown_by(readout: &Element) -> f64 {
    figure_in(&readout.text_content().unwrap_or_default()).map_or(f64::NAN, |(figure, _)| figure)
}

/// The part that listens, or else the last one that is laid over the track.
fn thumb_of(page: &Page, track: Id) -> Option<Id> {
    let parts = || page.descendants(track).filter(|part| page.tag(*part) != Tag::Text);
    let listening = parts().find(|part| page.flag(*part, Flag::HearsPress));
    listening.or_else(|| parts().rfind(|part| page.placement(*part).position == Position::Absolute))
}

async fn slide(slider: Element, wanted: f64) -> Result<(), ActionError> {
    let read = |name: &str| number(&slider.get_attribute(name)?);
    let (least, most) = (read("aria-valuemin"), read("aria-valuemax"));
    if least.is_some_and(|least| wanted < least) || most.is_some_and(|most| wanted > most) {
        let (least, most) = (numeral(least.unwrap_or(0.0)), numeral(most.unwrap_or(100.0)));
        return Err(ActionError::Invalid(format!("the slider goes from {least} to {most}")));
    }
    let now = || read("aria-valuenow").unwrap_or(f64::NAN);
    let start = now();
    events::focus(&slider);
    if press_keys(&slider, &now, wanted).await {
        return Ok(());
    }
    if is_at(now(), start) {
        // It has no keys. The role is on its thumb or on its track.
        let is_long = |part: &Element| {
            let area = part.get_bounding_client_rect();
            area.width() >= 4.0 * area.height()
        };
        let track = std::iter::successors(Some(slider.clone()), |part| part.parent_element()).take(3).find(is_long);
        return drag(&track.ok_or(NO_SUCH_STOP)?, &slider, &now, wanted).await;
    }
    press_keys(&slider, &now, start).await;
    Err(NO_SUCH_STOP)
}

/// Presses its arrow keys until it is there, has passed it, or no longer moves.
async fn press_keys(slider: &Element, now: Reading<'_>, wanted: f64) -> bool {
    let is_below = now() < wanted;
    let keys = if is_below { [("ArrowRight", 39), ("ArrowUp", 38)] } else { [("ArrowLeft", 37), ("ArrowDown", 40)] };
    let mut keys = keys.into_iter().peekable();
    for _ in 0..MAX_KEY_PRESSES {
        let before = now();
        let Some(&(key, code)) = keys.peek().filter(|_| !is_at(before, wanted) && (before < wanted) == is_below) else {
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
    is_at(now(), wanted)
}

/// Holds the thumb, and lets go only at the wanted number or at the old one.
async fn drag(track: &Element, thumb: &Element, now: Reading<'_>, wanted: f64) -> Result<(), ActionError> {
    let (start, span, grip) = (now(), track.get_bounding_client_rect(), thumb.get_bounding_client_rect());
    if is_at(start, wanted) {
        return Ok(());
    }
    let send = |kind: &str, x: f64| {
        for device in ["pointer", "mouse"] {
            events::send_drag(thumb, &[device, kind].concat(), x, grip.y() + grip.height() / 2.0);
        }
    };
    let seek = async |wanted: f64| {
        let (mut left, mut right) = (span.x() - grip.width(), span.x() + span.width() + grip.width());
        for _ in 0..MAX_MOVES {
            let middle = (left + right) / 2.0;
            send("move", middle);
            sleep(POLL_MS).await;
            if is_at(now(), wanted) {
                return Some(middle);
            }
            *if now() < wanted { &mut left } else { &mut right } = middle;
        }
        None
    };
    let held = grip.x() + grip.width() / 2.0;
    send("down", held);
    let found = seek(wanted).await;
    let end = if found.is_some() { found } else { seek(start).await };
    send("up", end.unwrap_or(held));
    found.map(drop).ok_or(NO_SUCH_STOP)
}

/// Presses "−" or "+". Where the number cannot be reached, it steps back to the old one.
async fn step(readout: Element, [less, more]: [Element; 2], wanted: f64) -> Result<(), ActionError> {
    let now = || shown_by(&readout);
    let walk = async |wanted: f64| {
        let is_below = now() < wanted;
        for _ in 0..MAX_STEPS {
            let before = now();
            if is_at(before, wanted) || (before < wanted) != is_below {
                break;
            }
            pointer::tap(if is_below { &more } else { &less });
            for poll in (0..POLLS_FOR_A_STEP).take_while(|_| now() == before) {
                sleep(if poll == 0 { 0.0 } else { POLL_MS }).await;
            }
            if now() == before {
                break;
            }
        }
        is_at(now(), wanted)
    };
    let start = now();
    if walk(wanted).await {
        return Ok(());
    }
    walk(start).await;
    Err(NO_SUCH_STOP)
}
