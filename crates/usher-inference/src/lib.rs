//! Runs the ONNX files of Usher's embedded model. Apps use it through `leptos_usher`.
//!
//! Unoptimised inference is 20 times as slow. So in a development build each model runs in a **helper**, a child process that
//! `build.rs` has optimised. A build that optimises this crate has no helper.

mod helper;
mod local;
mod pipe;

use std::path::Path;

pub use self::helper::serve;
use self::{helper::Helper, local::Local};

/// An input: its shape, and its numbers row by row.
pub enum Tensor {
    /// Of floats.
    Floats(Vec<usize>, Vec<f32>),
    /// Of integers.
    Integers(Vec<usize>, Vec<i32>),
}

/// A model whose outputs are floats.
pub struct Model(Place);

enum Place {
    Here(Box<Local>),
    InHelper(Helper),
}

impl Model {
    /// From the bytes of an ONNX file.
    pub fn load(bytes: Vec<u8>) -> Result<Self, String> {
        Self::load_over(bytes, Vec::new())
    }

    /// The same, for a file whose external data is `base`, under the name `base.data`.
    pub fn load_over(bytes: Vec<u8>, base: Vec<u8>) -> Result<Self, String> {
        Self::load_in(option_env!("USHER_INFERENCE_HELPER").map(Path::new), bytes, base)
    }

    /// The same, in this helper. Where that cannot start, as when a server has been copied elsewhere, the model runs here.
    pub fn load_in(helper: Option<&Path>, bytes: Vec<u8>, base: Vec<u8>) -> Result<Self, String> {
        match helper.and_then(|program| Helper::start(program, [&bytes, &base]).ok()) {
            Some(helper) => Ok(Self(Place::InHelper(helper))),
            None => Local::load(bytes, base).map(|model| Self(Place::Here(Box::new(model)))),
        }
    }

    /// Whether it runs in a helper.
    pub fn is_in_a_helper(&self) -> bool {
        matches!(self.0, Place::InHelper(_))
    }

    /// Gives the outputs with these names.
    pub fn run<const N: usize>(
        &self,
        inputs: Vec<(&str, Tensor)>,
        outputs: [&str; N],
    ) -> Result<[Vec<f32>; N], String> {
        let floats = match &self.0 {
            Place::Here(model) => model.run(inputs, &outputs),
            Place::InHelper(helper) => helper.run(&inputs, &outputs),
        };
        floats?.try_into().map_err(|_| "an output is not a tensor of floats".to_owned())
    }
}
