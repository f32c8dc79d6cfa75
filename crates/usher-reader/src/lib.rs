//! The weights of Usher's reader, which `usher-decider` runs. They are apart so that each crate stays under 10 MB.

/// What was learned, as half-precision safetensors: low-rank changes to the downloaded base model, and some small layers.
pub static LEARNED: &[u8] = include_bytes!("../reader.safetensors");

/// An ONNX graph that adds its change to one of the base's matrices, and rounds that to whole steps.
pub static MERGE: &[u8] = include_bytes!("../merge.onnx");

/// The reader as an ONNX graph, all of whose weights are external.
pub static GRAPH: &[u8] = include_bytes!("../reader.onnx");

/// How far to trust the reader and the ranker, as JSON. It is fitted anew whenever either changes.
pub static PAIR: &str = include_str!("../pair.json");
