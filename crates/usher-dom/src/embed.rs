//! Moves a live element between outlets.

use std::cell::{Cell, RefCell};

use usher_core::ActionError;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Node};

use crate::error::page_error;

#[wasm_bindgen(module = "/js/move.js")]
extern "C" {
    #[wasm_bindgen(js_name = moveElement, catch)]
    fn move_element(parent: &Node, element: &Element, before: Option<&Node>) -> Result<(), JsValue>;
}

#[derive(Clone)]
struct Claim {
    number: u32,
    view: Element,
    outlet: Element,
    /// Stands where the view belongs while it is away.
    home: Node,
}

thread_local! {
    static CLAIMS: RefCell<Vec<Claim>> = RefCell::default();
    static LAST_CLAIM: Cell<u32> = const { Cell::new(0) };
}

/// An outlet's claim on a view.
#[derive(Debug)]
#[must_use = "the view stays in the outlet until `restore` is called"]
pub struct Embedding(u32);

/// Moves `view` into `outlet` with its state: listeners, drafts, focus and scroll.
///
/// The latest claim holds the view. When it is given up, the view goes to the claim before it, or home.
pub fn embed_view(view: &Element, outlet: &Element) -> Result<Embedding, ActionError> {
    if view.contains(Some(outlet)) {
        return Err(ActionError::Page("the outlet is inside the view".to_owned()));
    }
    let home = match latest_claim(view) {
        Some(claim) => claim.home,
        None => {
            let marker: Node = view.owner_document().ok_or(ActionError::NoRoot)?.create_comment("usher-view").into();
            view.before_with_node_1(&marker).map_err(page_error)?;
            marker
        }
    };
    move_element(outlet, view, None).map_err(page_error)?;
    let number = LAST_CLAIM.replace(LAST_CLAIM.get() + 1);
    CLAIMS.with_borrow_mut(|claims| claims.push(Claim { number, view: view.clone(), outlet: outlet.clone(), home }));
    Ok(Embedding(number))
}

fn latest_claim(view: &Element) -> Option<Claim> {
    CLAIMS.with_borrow(|claims| claims.iter().rfind(|claim| claim.view == *view).cloned())
}

impl Embedding {
    /// Gives up the claim. Doing so again does nothing.
    pub fn restore(&self) -> Result<(), ActionError> {
        let remove = |claims: &mut Vec<Claim>| {
            claims.iter().position(|claim| claim.number == self.0).map(|index| claims.remove(index))
        };
        let Some(Claim { view, home, .. }) = CLAIMS.with_borrow_mut(remove) else { return Ok(()) };
        let moved = match (latest_claim(&view), home.parent_node()) {
            (Some(claim), _) if view.parent_element().as_ref() == Some(&claim.outlet) => Ok(()),
            (Some(claim), _) => move_element(&claim.outlet, &view, None),
            (None, Some(parent)) => {
                move_element(&parent, &view, Some(&home)).and_then(|()| parent.remove_child(&home).map(drop))
            }
            (None, None) => {
                view.remove();
                Ok(())
            }
        };
        moved.map_err(page_error)
    }
}
