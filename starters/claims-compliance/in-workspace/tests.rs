//! The starter's tests and its program, which know its crate as `app`.

extern crate claims_compliance as app;

#[path = "../tests/flow.rs"]
mod flow;
#[path = "../../base/src/main.rs"]
#[expect(dead_code, reason = "it is only compiled")]
mod program;
