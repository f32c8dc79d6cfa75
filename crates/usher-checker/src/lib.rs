//! The weights of Usher's checker, which `usher-decider` runs. They are apart so that each crate stays under 10 MB.

/// The checker as an ONNX model. It holds only what was learned, and takes the downloaded base's layers as its external data.
pub static MODEL: &[u8] = include_bytes!("../checker.onnx");

/// How far the checker's verdict counts beside the odds that the reader and the ranker give, as JSON.
pub static TRUST: &str = include_str!("../trust.json");
