//! Each Rust example on these pages is compiled as a documentation test. `scripts/adopt` builds and runs the tutorial's.

#![cfg(doctest)]

macro_rules! pages {
    ($($name:ident = $file:literal,)*) => {$(
        #[doc = include_str!($file)]
        mod $name {}
    )*};
}

pages! {
    commands = "commands.md",
    concepts = "concepts.md",
    configuration = "configuration.md",
    conversation = "conversation.md",
    gateway = "gateway.md",
    live_views = "live-views.md",
    readme = "../README.md",
    reference = "reference.md",
    security = "security.md",
}
