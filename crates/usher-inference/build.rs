//! Builds an optimised copy of this crate where the host's profile optimises nothing, since inference would be 20 times as slow.
//!
//! A library has no say in the profile, so this runs Cargo a second time. That run is offline, and uses the sources that the host's
//! build has fetched. If it fails, the unoptimised code is used.

use std::{
    collections::BTreeSet,
    env,
    error::Error,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::{Value, json};

fn main() {
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rerun-if-changed=optimised.toml");
    println!("cargo::rustc-check-cfg=cfg(has_optimised_copy)");
    if env::var("OPT_LEVEL").is_ok_and(|level| level != "0") || env::var_os("DOCS_RS").is_some() {
        return;
    }
    match build_optimised_copy() {
        Ok(messages) => {
            println!("cargo::rustc-cfg=has_optimised_copy");
            search_paths(&messages).iter().for_each(|path| println!("cargo::rustc-link-search={path}"));
        }
        Err(cause) => cause.to_string().lines().for_each(|line| println!("cargo::warning=not optimised: {line}")),
    }
}

/// Gives Cargo's messages, one in JSON on each line.
fn build_optimised_copy() -> Result<String, Box<dyn Error>> {
    let folder = PathBuf::from(env::var("OUT_DIR")?);
    let source = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("src/lib.rs");
    fs::write(folder.join("Cargo.toml"), format!("{}path = {}\n", include_str!("optimised.toml"), json!(source)))?;
    let output = Command::new(env::var("CARGO")?)
        .args(["build", "--quiet", "--offline", "--profile=optimised", "--message-format=json", "--target"])
        .arg(env::var("TARGET")?)
        .current_dir(&folder)
        .env("CARGO_TARGET_DIR", folder.join("target"))
        .env("CARGO_BUILD_BUILD_DIR", folder.join("target"))
        // Clippy sets this.
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// Where rustc finds the copy, and the crates that only the copy may use.
fn search_paths(messages: &str) -> BTreeSet<String> {
    let mut paths = BTreeSet::new();
    for message in messages.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok()) {
        let files = message["filenames"].as_array().into_iter().flatten().filter_map(Value::as_str);
        for folder in files.filter_map(|file| Path::new(file).parent()) {
            paths.insert(format!("dependency={}", folder.display()));
            if message["target"]["name"] == "usher_inference_optimised" {
                paths.insert(format!("crate={}", folder.display()));
            }
        }
    }
    paths
}
