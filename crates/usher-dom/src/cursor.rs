//! Shows the chosen control before it is operated.

use web_sys::{Element, HtmlElement};

use crate::{settle::sleep, touch};

/// How long the target is presented.
const PRESENTATION_MS: f64 = 550.0;
/// The same for a user who asked for less motion. The cursor appears at the target without travelling.
const STILL_PRESENTATION_MS: f64 = 150.0;

/// Scrolls to `target` and moves `cursor` there. It never clicks. Dropping the future hides the cursor.
///
/// The cursor should be fixed at the viewport's origin, with `pointer-events: none` and `aria-hidden="true"`.
pub async fn guide_cursor(cursor: &HtmlElement, target: &Element) {
    let Some(window) = web_sys::window() else { return };
    let prefers_stillness =
        window.match_media("(prefers-reduced-motion: reduce)").ok().flatten().is_some_and(|query| query.matches());
    scroll_into_view(target);
    let (x, y) = middle_of(target);
    let _shown = Shown(cursor);
    let transition = if prefers_stillness { "none" } else { "transform 450ms cubic-bezier(.3,.7,.2,1), opacity 200ms" };
    set_style(cursor, "transition", transition);
    set_style(cursor, "opacity", "1");
    set_style(cursor, "transform", &format!("translate({}px, {}px)", x as i32, y as i32));
    sleep(if prefers_stillness { STILL_PRESENTATION_MS } else { PRESENTATION_MS }).await;
}

/// Brings an element to the middle of the screen, unless it is showing already.
pub fn scroll_into_view(element: &Element) {
    let rect = element.get_bounding_client_rect();
    let (x, y) = (rect.x() + rect.width() / 2.0, rect.y() + rect.height() / 2.0);
    let hit = element.owner_document().and_then(|document| document.element_from_point(x as f32, y as f32));
    if !hit.is_some_and(|hit| element.contains(Some(&hit)) || hit.shadow_root().is_some()) {
        touch::scroll_to_middle(element);
    }
}

/// The middle of an element in the outermost viewport, through any same-origin frames.
fn middle_of(element: &Element) -> (f64, f64) {
    let rect = element.get_bounding_client_rect();
    let frame_of = |inner: &Element| {
        let view = inner.owner_document()?.default_view().filter(|view| Some(view) != web_sys::window().as_ref())?;
        view.frame_element().ok()?
    };
    let frames = std::iter::successors(frame_of(element), frame_of).map(|frame| frame.get_bounding_client_rect());
    frames.fold((rect.x() + rect.width() / 2.0, rect.y() + rect.height() / 2.0), |(x, y), frame| {
        (x + frame.x(), y + frame.y())
    })
}

struct Shown<'a>(&'a HtmlElement);

impl Drop for Shown<'_> {
    fn drop(&mut self) {
        set_style(self.0, "opacity", "0");
    }
}

fn set_style(cursor: &HtmlElement, property: &str, value: &str) {
    // Only a read-only declaration can refuse, and an element's own never is one.
    let _ = cursor.style().set_property(property, value);
}
