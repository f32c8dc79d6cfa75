//! Roles, names and descriptions, by WAI-ARIA 1.2, HTML-AAM and accname 1.2.

mod generated;
mod implicit;
mod name;
mod role;

pub(crate) use self::{
    name::{Audience, description, drawn_label, name, tidy},
    role::Role,
};
