//! The part of the page that agents may use.

use std::sync::Arc;

use leptos::{html::ElementType, prelude::*, wasm_bindgen::JsCast};
use web_sys::{Document, Element};

/// The element whose controls the agent may use: [`LiveView::root`](crate::LiveView::root), any `NodeRef`, or a selector.
#[derive(Clone)]
pub struct Root(Source);

#[derive(Clone)]
enum Source {
    Node(Arc<dyn Fn() -> Option<Element> + Send + Sync>),
    Selector(&'static str),
}

impl Root {
    pub(crate) fn get(&self) -> Option<Element> {
        match &self.0 {
            Source::Node(element) => element(),
            Source::Selector(selector) => document().query_selector(selector).ok()?,
        }
    }

    /// What the root would be in another of the app's pages. There is none where that is in any doubt.
    pub(crate) fn counterpart_in(&self, page: &Document) -> Option<Element> {
        if let Source::Selector(selector) = self.0 {
            return page.query_selector(selector).ok()?;
        }
        let root = self.get()?;
        only_lookalike(&document(), &root).and(only_lookalike(page, &root))
    }
}

/// The page's one element with the same tag, id and classes.
fn only_lookalike(page: &Document, model: &Element) -> Option<Element> {
    let namesakes = page.query_selector_all(&model.local_name()).ok()?;
    let elements = (0..namesakes.length()).filter_map(|index| namesakes.get(index)?.dyn_into::<Element>().ok());
    let mut alike = elements.filter(|other| other.id() == model.id() && other.class_name() == model.class_name());
    alike.next().filter(|_| alike.next().is_none())
}

impl<E: ElementType + 'static> From<NodeRef<E>> for Root
where
    E::Output: JsCast + Clone + 'static,
{
    fn from(node: NodeRef<E>) -> Self {
        Self(Source::Node(Arc::new(move || node.try_get_untracked().flatten().map(JsCast::unchecked_into))))
    }
}

/// The first match at each look, for a page that the provider did not render, as with islands.
impl From<&'static str> for Root {
    fn from(selector: &'static str) -> Self {
        Self(Source::Selector(selector))
    }
}
