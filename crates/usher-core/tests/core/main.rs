//! The loop, the gate, the runtime and the formats, over an interface that is only data.

mod conversation;
mod fake;
mod formats;
mod gate;
mod lessons;
mod memory;
mod privacy;
mod run;
mod runtime;

/// Every property test draws the same cases each time.
fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
