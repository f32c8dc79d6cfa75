//! Reads and operates a web page as a person does.
//!
//! This crate knows no Leptos and no model. Scripts gather raw facts and send single events; every rule is in Rust.
//! It compiles for any target, and works in a browser.

#![deny(missing_docs)]

mod aftermath;
mod aria;
mod audit;
mod cursor;
mod embed;
mod error;
mod filling;
mod hovering;
mod inspector;
mod observe;
mod page;
mod recorder;
mod runner;
mod settle;
mod single_step;
mod storage;
mod surface;
mod touch;
mod user;

pub use audit::{Finding, Problem, audit_labels};
pub use cursor::{guide_cursor, scroll_into_view};
pub use embed::{Embedding, embed_view};
pub use error::thrown_message;
pub use inspector::Inspector;
pub use recorder::Recorder;
pub use runner::Runner;
pub use settle::{lost_replies, sleep};
pub use single_step::{Receipt, single_step};
pub use user::UserWatch;

/// An element's role and name, exactly as the specifications give them. The name may hold a field's value.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Description {
    /// The computed role.
    pub role: &'static str,
    /// The accessible name.
    pub name: String,
}

/// Computes an element's role and name, before privacy rules apply.
pub fn describe(element: &web_sys::Element) -> Result<Description, usher_core::ActionError> {
    let page = page::Page::read(element, "")?;
    let (name, _) = aria::name(&page, page.root, aria::Audience::Specification, false);
    Ok(Description { role: page.role(page.root).as_str(), name })
}
