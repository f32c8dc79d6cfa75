//! The page as the run loop and the gate see it.

use futures::{FutureExt, future::LocalBoxFuture};
use usher_core::{ActionError, Clearance, Command, Commit, Frame, Node, PageText, Settling, Surface, Trouble};

use crate::{
    Inspector,
    observe::{Found, typed_value},
    page::Tag,
    settle::{self, Watch, sleep},
    touch, user,
};

/// A virtual list draws its rows within this time of a scroll.
const REDRAW_MS: f64 = 50.0;
const PAUSE_MS: f64 = 250.0;
/// This near its end, a list may load more.
const NEAR_THE_END_PX: f64 = 400.0;

impl Surface for Inspector {
    fn observe(&self) -> Result<Frame, ActionError> {
        self.frame()
    }

    fn perform(&self, clearance: Clearance<'_>) -> Result<Settling, ActionError> {
        self.operate(clearance.target(), clearance.command())
    }

    fn approach(&self, field: &Node) -> LocalBoxFuture<'static, ()> {
        let (this, handle) = (self.clone(), field.handle.clone());
        Box::pin(async move { this.focus_ahead(&handle).await })
    }

    fn learn_names(&self) -> LocalBoxFuture<'static, bool> {
        let this = self.clone();
        Box::pin(async move { this.read_tooltips().await.unwrap_or_default() })
    }

    fn appending(&self, field: &Node, text: &str) -> Option<Command> {
        let observation = self.latest()?;
        let (page, id) = (&observation.page, observation.by_handle(&field.handle)?.id);
        let present = Some(typed_value(page, id)).filter(|present| !present.is_empty())?;
        match page.tag(id) {
            Tag::Textarea => Some(Command::Fill(format!("{present}\n{text}"))),
            // Filling a rich text anew would lose its formatting.
            _ => page.is_editing_host(id).then(|| Command::Type(format!(" {text}"))),
        }
    }

    fn focused(&self, frame: &Frame) -> Option<Node> {
        let observation = self.latest()?;
        frame.by_handle(&touch::focused(&observation)?.to_node(&observation.page).handle).cloned()
    }

    fn value(&self, field: &Node) -> Option<String> {
        let observation = self.latest()?;
        observation.value(observation.by_handle(&field.handle)?)
    }

    fn options(&self, list: &Node) -> Vec<String> {
        let Some(observation) = self.latest() else { return Vec::new() };
        observation.by_handle(&list.handle).map(|found| observation.options(found)).unwrap_or_default()
    }

    fn explanation(&self, control: &Node) -> Option<String> {
        let observation = self.latest()?;
        observation.explanation(observation.by_handle(&control.handle)?)
    }

    fn last_pressed(&self) -> Vec<String> {
        let mut labels = user::last_pressed();
        self.latest().iter().for_each(|observation| labels.iter_mut().for_each(|label| observation.scrub(label)));
        labels
    }

    fn pause(&self) -> LocalBoxFuture<'static, ()> {
        Box::pin(sleep(PAUSE_MS))
    }

    fn text(&self) -> PageText {
        self.latest().map(|observation| observation.text()).unwrap_or_default()
    }

    fn prose(&self) -> Vec<String> {
        self.latest().map(|observation| observation.prose()).unwrap_or_default()
    }

    fn trouble(&self) -> Option<Trouble> {
        let observation = self.latest()?;
        self.aftermath().trouble(&observation)
    }

    fn commit(&self, field: &Node) -> Option<Commit> {
        let (observation, heard) = (self.latest()?, self.aftermath().heard.clone());
        observation.commit(observation.by_handle(&field.handle)?, &heard)
    }

    fn key_to_send(&self, field: &Node) -> Option<&'static str> {
        let (observation, heard) = (self.latest()?, self.aftermath().heard.clone());
        observation.key_to_send(observation.by_handle(&field.handle)?, &heard)
    }

    fn has_written(&self) -> bool {
        self.aftermath().heard.has_written
    }

    fn drafts(&self) -> Vec<String> {
        let Some(observation) = self.latest() else { return Vec::new() };
        let page = &observation.page;
        let is_a_draft = |field: &&Found| {
            !typed_value(page, field.id).is_empty()
                && user::is_draft(&page.element(field.id))
                && observation.save_button(field).is_some()
        };
        let fields = observation.controls.iter().filter(|found| found.editable).filter(is_a_draft);
        fields
            .map(|field| field.to_node(page))
            .filter(|node| !node.to_control().is_search())
            .map(|node| node.handle)
            .collect()
    }

    fn landmark(&self) -> Option<String> {
        settle::landmark()
    }

    fn return_to(&self, landmark: &str) -> Option<Settling> {
        let (mut watch, this) = (Watch::begin(), self.clone());
        settle::return_to(landmark).then(|| async move { this.settled(&mut watch).await }.boxed_local())
    }

    fn scroll(&self, to_start: bool) -> LocalBoxFuture<'static, bool> {
        let (mut watch, left) = (Watch::begin(), self.root().map_or(-1.0, |root| touch::scroll_list(&root, to_start)));
        Box::pin(async move {
            sleep(REDRAW_MS).await;
            left >= 0.0 && (left > NEAR_THE_END_PX || watch.settled().await.is_ok())
        })
    }
}
