//! The arithmetic of Usher's embedded model. Apps use it through `leptos_usher`.
//!
//! In a development build, `build.rs` puts an optimised copy in its place. Nothing that takes time may be generic, since the caller
//! would compile that.

#[cfg(has_optimised_copy)]
extern crate usher_inference_optimised;
#[cfg(not(has_optimised_copy))]
mod direction;
#[cfg(not(has_optimised_copy))]
mod model;

#[cfg(has_optimised_copy)]
pub use usher_inference_optimised::*;

#[cfg(not(has_optimised_copy))]
pub use self::{
    direction::{Direction, WIDTH},
    model::{Model, Tensor},
};
