//! Reads the controls under a root, and operates them by handle.

use std::{
    cell::{Cell, RefCell, RefMut},
    collections::HashMap,
    rc::Rc,
};

use futures::{FutureExt, future::OptionFuture};
use usher_core::{ActionError, Command, Control, Frame, Hook, Node, Settling, ViewContext, digest};
use wasm_bindgen::prelude::*;
use web_sys::{Element, Url};

use crate::{
    aftermath::Aftermath,
    error::page_error,
    observe::{Found, Gesture, Kept, Observation, build_frame, overlays, typed_values},
    page::{Attr, Page, Snapshot},
    settle::Watch,
    touch,
};

#[wasm_bindgen(module = "/js/controls.js")]
extern "C" {
    #[wasm_bindgen(js_name = unpackControls)]
    fn unpack_controls(numbers: &[u32], texts: &str) -> JsValue;
}

thread_local! {
    /// Shared, so that one inspector's handle is never valid in another.
    static LAST_HANDLE: Cell<u32> = const { Cell::new(0) };
}

#[derive(Default)]
struct State {
    latest: Option<Rc<Observation>>,
    /// The number in the handle of each element and meaning.
    issued: HashMap<(u32, u32), u32>,
    /// The popups that were showing when the last action began, until that action has settled.
    popups_before: Option<Vec<u32>>,
    opened: Vec<u32>,
    lists: Vec<u32>,
    frames: u32,
    aftermath: Aftermath,
}

/// Reads and operates the controls under one root. Clones share their handles.
#[derive(Clone)]
pub struct Inspector {
    root: Rc<dyn Fn() -> Option<Element>>,
    exclude: String,
    route: Option<String>,
    salt: Option<String>,
    settle: Option<Hook<(), Result<(), ActionError>>>,
    state: Rc<RefCell<State>>,
}

impl Inspector {
    /// An inspector of whatever element `root` gives at each observation.
    pub fn new(root: impl Fn() -> Option<Element> + 'static) -> Self {
        Self {
            root: Rc::new(root),
            exclude: String::new(),
            route: None,
            salt: None,
            settle: None,
            state: Rc::default(),
        }
    }

    /// Hides what matches `selector`, as `data-usher-ignore` does.
    #[must_use]
    pub fn exclude(self, selector: impl Into<String>) -> Self {
        Self { exclude: selector.into(), ..self }
    }

    /// Names the screen in frames. The default is the page's path.
    #[must_use]
    pub fn route(self, route: impl Into<String>) -> Self {
        Self { route: Some(route.into()), ..self }
    }

    /// Waits for `settle` after each action. The default watches requests, navigation and the DOM.
    #[must_use]
    pub fn settle_with(self, settle: Hook<(), Result<(), ActionError>>) -> Self {
        Self { settle: Some(settle), ..self }
    }

    /// Gives frames that are fit to leave the page and be stored. Their digests take this salt, which must stay here.
    #[must_use]
    pub fn for_record(self, salt: String) -> Self {
        Self { salt: Some(salt), ..self }
    }

    /// The element that it reads now.
    pub fn root(&self) -> Result<Element, ActionError> {
        (self.root)().filter(|root| root.is_connected()).ok_or(ActionError::NoRoot)
    }

    /// The controls that a person could use now.
    pub fn inspect(&self) -> Result<Vec<Control>, ActionError> {
        let Observation { page, controls, .. } = &*self.look()?;
        Ok(controls.iter().map(|found| found.to_node(page).to_control()).collect())
    }

    /// The same, as an array of JavaScript objects.
    pub fn inspect_for_script(&self) -> Result<JsValue, ActionError> {
        let Observation { page, controls, .. } = &*self.look()?;
        let (mut numbers, mut texts) =
            (Vec::with_capacity(4 * controls.len()), String::with_capacity(64 * controls.len()));
        for (index, found) in controls.iter().enumerate() {
            found.pack(page, controls[..index].last(), &mut numbers, &mut texts);
        }
        // Nothing will ask for this observation again, and an inspector may live until it is garbage-collected.
        self.state.borrow_mut().latest = None;
        Ok(unpack_controls(&numbers, &texts))
    }

    /// The names of the view and of where it is shown.
    pub fn context(&self) -> Result<ViewContext, ActionError> {
        Ok(self.look()?.context())
    }

    /// The element that a person would click for a handle of the latest observation, scrolled into view.
    pub fn reveal(&self, handle: &str) -> Option<Element> {
        let observation = self.latest()?;
        let target = observation.by_handle(handle)?;
        touch::reveal(&observation, target);
        Some(observation.page.element(target.face))
    }

    /// The same, without scrolling.
    pub fn element(&self, handle: &str) -> Option<Element> {
        let observation = self.latest()?;
        observation.by_handle(handle).map(|target| observation.page.element(target.face))
    }

    /// What has been typed into the fields of the latest frame.
    pub fn typed_values(&self) -> Vec<String> {
        self.latest().iter().flat_map(|observation| typed_values(observation)).map(|typed| typed.value).collect()
    }

    pub(crate) fn frame(&self) -> Result<Frame, ActionError> {
        let observation = self.look()?;
        let url = observation.page.document().url().and_then(|url| Url::new(&url)).map_err(page_error)?;
        let frame = build_frame(&observation, &url, self.salt.as_deref());
        let route = self.route.clone().unwrap_or(frame.route);
        let mut state = self.state.borrow_mut();
        state.frames += 1;
        let created_at = js_sys::Date::new_0().to_iso_string().into();
        Ok(Frame { id: format!("{route}:frame:{}", state.frames), route, created_at, ..frame })
    }

    /// The frame of a document that was parsed but is not shown, such as a route's server-rendered HTML.
    pub fn read_parsed(&self, root: &Element, url: &str) -> Result<Frame, ActionError> {
        let observation = Observation::of(Page::read(root, &self.exclude)?, &[], &[]);
        Ok(build_frame(&observation, &Url::new(url).map_err(page_error)?, None))
    }

    pub(crate) fn look(&self) -> Result<Rc<Observation>, ActionError> {
        let (snapshot, root) = Snapshot::take(&self.root()?, &self.exclude)?;
        let mut state = self.state.borrow_mut();
        state.latest = None;
        let is_acting = state.popups_before.is_some();
        let renewed = (!is_acting).then(|| Kept::renewed(&snapshot, root, &state.opened)).flatten();
        let mut kept = renewed.unwrap_or_else(|| {
            let page = Page::of(snapshot, root);
            state.note_popups(&page);
            Kept::new(page, &state.opened, &state.lists)
        });
        state.lists.clone_from(&kept.observation.lists);
        state.issue_handles(Rc::make_mut(&mut kept.observation));
        let observation = kept.keep();
        state.latest = Some(observation.clone());
        Ok(observation)
    }

    pub(crate) fn touch(
        &self,
        observation: &Observation,
        target: &Found,
        command: &Command,
    ) -> Result<Option<touch::Entered>, ActionError> {
        let page = &observation.page;
        self.state.borrow_mut().popups_before =
            Some(overlays(page).into_iter().map(|popup| page.identity(popup)).collect());
        touch::perform(observation, target, command)
    }

    /// Sends a command's events to a node of the latest frame.
    pub(crate) fn send(&self, target: &Node, command: &Command) -> Result<Option<touch::Entered>, ActionError> {
        let observation = self.latest().ok_or(ActionError::NoRoot)?;
        let found = observation.by_handle(&target.handle).ok_or(ActionError::Stale("it is not in the latest frame"))?;
        self.touch(&observation, found, command)
    }

    /// The same, with what a person would do afterwards, and the wait for the page.
    pub(crate) fn operate(&self, target: &Node, command: &Command) -> Result<Settling, ActionError> {
        let (mut watch, this, observation) = (Watch::begin(), self.clone(), self.latest().ok_or(ActionError::NoRoot)?);
        self.state.borrow_mut().aftermath = Aftermath::before(&observation, target, command);
        if observation.by_handle(&target.handle).is_some_and(|found| found.gesture == Gesture::Hover) {
            watch.await_the_next_timers();
        }
        let (filling, entered) = match (self.composite(target), command) {
            (Some(found), Command::Fill(value) | Command::Type(value)) => {
                let append = matches!(command, Command::Type(_));
                (Some(touch::fill_composite(self, &observation, &observation.controls[found], value, append)?), None)
            }
            _ => (None, self.send(target, command)?),
        };
        let filled = matches!(command, Command::Fill(_)).then(|| target.clone());
        Ok(async move {
            let moves = async {
                OptionFuture::from(filling).await.transpose()?;
                match (filled, entered) {
                    (Some(field), Some(entered)) => this.see_it_entered(&field, &entered, &mut watch).await,
                    (_, entered) => confirm_entry(entered.as_ref()).await,
                }
            };
            match moves.await {
                // A page that has refused a value may yet say why.
                made @ (Ok(()) | Err(ActionError::Rejected(_))) => this.settled(&mut watch).await.and(made),
                failed => failed,
            }
        }
        .boxed_local())
    }

    /// The place among the latest controls of one that takes its value in several moves.
    pub(crate) fn composite(&self, target: &Node) -> Option<usize> {
        let observation = self.latest()?;
        let handle = observation.by_handle(&target.handle).filter(|found| found.gesture.takes_value())?.handle;
        observation.controls.iter().position(|found| found.handle == handle)
    }

    pub(crate) fn latest(&self) -> Option<Rc<Observation>> {
        self.state.borrow().latest.clone()
    }

    pub(crate) fn aftermath(&self) -> RefMut<'_, Aftermath> {
        RefMut::map(self.state.borrow_mut(), |state| &mut state.aftermath)
    }

    /// Whether the popup with this identity appeared after an action, and is still showing.
    pub(crate) fn has_opened(&self, popup: u32) -> bool {
        self.state.borrow().opened.contains(&popup)
    }

    pub(crate) async fn settled(&self, watch: &mut Watch) -> Result<(), ActionError> {
        match &self.settle {
            Some(settle) => {
                settle(()).await?;
                watch.stayed().await?;
            }
            None => watch.settled().await?,
        }
        self.aftermath().heard = watch.heard();
        // What opens after this point was not opened by the action.
        let _ = self.look();
        self.state.borrow_mut().popups_before = None;
        Ok(())
    }
}

impl State {
    /// While an action settles, whatever popup appears is taken to be its own.
    fn note_popups(&mut self, page: &Page) {
        let Some(before) = &self.popups_before else { return };
        let showing = overlays(page).into_iter().map(|popup| page.identity(popup));
        self.opened = showing.filter(|popup| !before.contains(popup) || self.opened.contains(popup)).collect();
    }

    /// A control keeps its handle for as long as it is the same element with the same meaning.
    fn issue_handles(&mut self, Observation { page, controls, .. }: &mut Observation) {
        let path = page.document().location().and_then(|location| location.href().ok()).unwrap_or_default();
        let here = digest(0, &path);
        let issue = |found: &mut Found| {
            let (element, meaning) = found.meaning;
            let key = (element, if page.has(found.id, Attr::Href) { meaning } else { meaning ^ here });
            found.handle =
                self.issued.get(&key).copied().unwrap_or_else(|| LAST_HANDLE.replace(LAST_HANDLE.get() + 1) + 1);
            (key, found.handle)
        };
        self.issued = controls.iter_mut().map(issue).collect();
    }
}

/// See [`Entered::confirm`](touch::Entered::confirm).
pub(crate) async fn confirm_entry(entered: Option<&touch::Entered>) -> Result<(), ActionError> {
    let Some(entered) = entered else { return Ok(()) };
    entered.confirm().await
}
