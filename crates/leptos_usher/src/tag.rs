//! Builds what exists only in the browser: the transcript and the prompt.
//!
//! As views, each piece would bring its own code to hydrate and to rebuild, which would be a fifth of Usher's wasm.

use leptos::{
    prelude::{Effect, document},
    wasm_bindgen::{JsCast, UnwrapThrowExt, closure::Closure},
};
use web_sys::{Element, Event};

/// An element under construction. The DOM calls here fail only for a name that is not valid, and all are literals.
pub(crate) struct Tag(pub Element);

pub(crate) fn tag(name: &'static str, class: &'static str) -> Tag {
    let tag = Tag(document().create_element(name).unwrap_throw());
    if class.is_empty() { tag } else { tag.attribute("class", class) }
}

pub(crate) fn button(class: &'static str) -> Tag {
    tag("button", class).attribute("type", "button")
}

/// Sets an attribute, or removes it.
pub(crate) fn set(element: &Element, name: &'static str, value: Option<&str>) {
    let _ = value.map_or_else(|| element.remove_attribute(name), |value| element.set_attribute(name, value));
}

impl Tag {
    pub fn attribute(self, name: &'static str, value: &str) -> Self {
        set(&self.0, name, Some(value));
        self
    }

    pub fn text(self, text: &str) -> Self {
        self.0.set_text_content(Some(text));
        self
    }

    pub fn child(self, child: Self) -> Self {
        let _ = self.0.append_child(&child.0);
        self
    }

    pub fn on(self, event: &'static str, handler: impl Fn(Event) + 'static) -> Self {
        self.listen(event, Box::new(handler))
    }

    fn listen(self, event: &'static str, handler: Box<dyn Fn(Event)>) -> Self {
        let _ = self.0.add_event_listener_with_callback(event, Closure::wrap(handler).into_js_value().unchecked_ref());
        self
    }

    /// Calls `update` soon, and again whenever a signal that it read changes.
    pub fn watch(self, update: impl Fn(&Element) + 'static) -> Self {
        let element = self.0.clone();
        effect(Box::new(move || update(&element)));
        self
    }

    /// The same, for a function that adds all of the element's children.
    pub fn redraw(self, draw: impl Fn(Self) -> Self + 'static) -> Self {
        self.watch(move |element| _ = draw(Self(element.clone()).text("")))
    }
}

/// An [`Effect`] whose code all callers share.
pub(crate) fn effect(mut run: Box<dyn FnMut()>) {
    Effect::new(move |_: Option<()>| run());
}
