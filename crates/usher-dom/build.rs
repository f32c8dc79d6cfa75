//! Gives the scripts in `js` an address that changes whenever they do.
//!
//! cargo-leptos hashes the names of a site's files, but not those of wasm-bindgen's snippets. Their folder is named after the
//! crate's version, so a digest of the scripts is added to that.

use std::hash::{DefaultHasher, Hash, Hasher};

fn main() -> std::io::Result<()> {
    let mut scripts =
        std::fs::read_dir("js")?.map(|entry| std::fs::read(entry?.path())).collect::<Result<Vec<_>, _>>()?;
    scripts.sort();
    let mut digest = DefaultHasher::new();
    scripts.hash(&mut digest);
    println!("cargo::rerun-if-changed=js");
    println!("cargo::rustc-env=CARGO_PKG_VERSION={}+{:x}", env!("CARGO_PKG_VERSION"), digest.finish());
    Ok(())
}
