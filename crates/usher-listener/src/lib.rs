//! The weights of Usher's listener, which `usher-decider` runs. They are apart so that each crate stays under 10 MB.

/// The listener as an ONNX model. Its input is the third layer's output of the downloaded base model.
pub static MODEL: &[u8] = include_bytes!("../listener.onnx");
