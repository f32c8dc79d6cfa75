//! The weights of Usher's reader, which `usher-decider` runs. They are apart so that each crate stays under 10 MB.

/// The reader as an ONNX model. Its word vectors come from the downloaded base model.
pub static MODEL: &[u8] = include_bytes!("../reader.onnx");

/// How far to trust the reader and the ranker, as JSON. It is fitted anew whenever either changes.
pub static PAIR: &str = include_str!("../pair.json");
