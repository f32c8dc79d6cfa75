//! Follows what a user does by hand, to make a lesson of it.

use serde::{Deserialize, Serialize};
use usher_core::{Deed, Lesson, LessonStep, MAX_LESSON_STEPS, Surface};
use web_sys::Element;

use crate::{Inspector, Runner, UserWatch, page::Tag};

const SHOWING: &str = "showing";

/// It is kept in the tab, so that it goes on across a page load.
#[derive(Serialize, Deserialize)]
struct Showing {
    request: String,
    steps: Vec<LessonStep>,
}

/// Records the user's own actions until it is finished or dropped. A secret field is no control, and is never recorded.
pub struct Recorder {
    runner: Runner,
    _watch: UserWatch,
}

impl Recorder {
    /// Begins a lesson for `request`.
    pub fn begin(runner: Runner, request: &str) -> Self {
        runner.keep(SHOWING, &Showing { request: request.to_owned(), steps: Vec::new() });
        Self::listen(runner)
    }

    /// Goes on with the lesson that the page before had begun, and gives its request.
    pub fn resume(runner: Runner) -> Option<(Self, String)> {
        let Showing { request, .. } = runner.kept(SHOWING)?;
        Some((Self::listen(runner), request))
    }

    fn listen(runner: Runner) -> Self {
        let (keeper, mut pressed) = (runner.clone(), None);
        let hear = move |what: &str, target: &Element| {
            // The app may act on the press already, but a touch that scrolls is never released.
            let step = match what {
                "press" => return pressed = step_of(keeper.inspector(), "click", target),
                "release" => pressed.take(),
                "key" => None,
                _ => step_of(keeper.inspector(), what, target),
            };
            let Some((step, mut showing)) = step.zip(keeper.kept::<Showing>(SHOWING)) else { return };
            showing.steps.pop_if(|last| step.replaces(last));
            showing.steps.push(step);
            keeper.keep(SHOWING, &showing);
        };
        Self { runner, _watch: UserWatch::new(hear) }
    }

    /// Ends it. It gives no lesson if nothing was shown, or more than [`MAX_LESSON_STEPS`].
    pub fn finish(self) -> Option<Lesson> {
        let showing = self.runner.kept(SHOWING);
        self.runner.keep(SHOWING, &());
        let Showing { request, steps } = showing?;
        (steps.len() <= MAX_LESSON_STEPS).then(|| Lesson::learn(&request, steps))?
    }
}

fn step_of(inspector: &Inspector, what: &str, target: &Element) -> Option<LessonStep> {
    let (frame, observation) = (inspector.observe().ok()?, inspector.latest()?);
    let page = &observation.page;
    let touched = page.find(target)?;
    let found = page.lineage(touched).find_map(|outer| observation.controls.iter().find(|found| found.id == outer))?;
    let node = frame.by_handle(&found.to_node(page).handle)?;
    // The browser changes its own inputs, and says so with an input event.
    let deed = match (what, node.is_on()) {
        ("input", Some(is_on)) => Deed::Turn(is_on),
        ("input", None) => Deed::Enter(observation.value(found)?),
        ("enter", None) if node.editable && page.tag(found.id) == Tag::Input => Deed::Submit,
        ("click", Some(was_on)) if page.tag(found.id) != Tag::Input => {
            Deed::Turn(!was_on || node.role.ends_with("radio"))
        }
        ("click", None) if !node.editable => Deed::Press,
        _ => return None,
    };
    Some(LessonStep::new(node, &frame, deed))
}
