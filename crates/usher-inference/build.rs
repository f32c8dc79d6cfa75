//! Builds the helper, optimised, where the host's profile optimises nothing.
//!
//! A library has no say in the profile, so this runs Cargo a second time. That run is offline, and its failure fails nothing.

use std::{
    env,
    error::Error,
    fs,
    path::PathBuf,
    process::{Command, Stdio},
};

fn main() {
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rerun-if-changed=helper.toml");
    if env::var("OPT_LEVEL").is_ok_and(|level| level == "0") && env::var_os("DOCS_RS").is_none() {
        match build_helper() {
            Ok(program) => println!("cargo::rustc-env=USHER_INFERENCE_HELPER={}", program.display()),
            Err(cause) => println!("cargo::warning=the helper was not built: {cause}"),
        }
    }
}

fn build_helper() -> Result<PathBuf, Box<dyn Error>> {
    let (folder, target) = (PathBuf::from(env::var("OUT_DIR")?), env::var("TARGET")?);
    let manifest = include_str!("helper.toml").replace("SOURCE", &env::var("CARGO_MANIFEST_DIR")?);
    fs::write(folder.join("Cargo.toml"), manifest)?;
    // The host's lock file names the versions that it trusts, and has fetched.
    if let Some(lock) = folder.ancestors().skip(1).map(|outer| outer.join("Cargo.lock")).find(|lock| lock.exists()) {
        fs::write(folder.join("Cargo.lock"), fs::read(lock)?)?;
    }
    let status = Command::new(env::var("CARGO")?)
        .args(["build", "--release", "--offline", "--target", &target])
        .current_dir(&folder)
        .env("CARGO_TARGET_DIR", &folder)
        .env("CARGO_BUILD_BUILD_DIR", &folder)
        // Clippy sets this.
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .stdout(Stdio::null())
        .status()?;
    if !status.success() {
        return Err("`cargo build -vv` shows why".into());
    }
    Ok(folder.join(target).join("release/usher-inference-helper"))
}
