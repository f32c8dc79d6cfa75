use std::path::Path;

use usher_inference::{Model, Tensor};

const HELPER: &str = env!("CARGO_BIN_EXE_usher-inference-helper");

fn listener(helper: Option<&str>) -> Model {
    Model::load_in(helper.map(Path::new), include_bytes!("../../usher-listener/listener.onnx").to_vec(), Vec::new())
        .unwrap()
}

fn listen(model: &Model, width: usize) -> Result<[Vec<f32>; 2], String> {
    let states = (0..50 * width).map(|at| (at as f32).sin()).collect();
    model.run(vec![("tokens", Tensor::Floats(vec![1, 50, width], states))], ["kinds", "marks"])
}

#[test]
fn a_helper_gives_the_same_outputs_and_errors() {
    let (helped, here) = (listener(Some(HELPER)), listener(None));
    assert!(helped.is_in_a_helper());
    assert_eq!(listen(&helped, 3).unwrap_err(), listen(&here, 3).unwrap_err());
    assert_eq!(listen(&helped, 384).unwrap(), listen(&here, 384).unwrap());
}

#[test]
fn a_model_runs_without_its_helper() {
    let model = listener(Some("no-such-helper"));
    assert!(!model.is_in_a_helper() && listen(&model, 384).is_ok());
}

#[test]
fn a_broken_file_is_an_error() {
    assert!(Model::load_in(Some(Path::new(HELPER)), b"not a model".to_vec(), Vec::new()).is_err());
}

#[cfg(unix)]
#[test]
fn a_helper_that_was_killed_is_replaced() {
    use std::{fs, os::unix::fs::PermissionsExt, process::Command};

    let (script, pid) =
        (format!("{}/helper.sh", env!("CARGO_TARGET_TMPDIR")), format!("{}/helper.pid", env!("CARGO_TARGET_TMPDIR")));
    fs::write(&script, format!("#!/bin/sh\necho $$ > '{pid}'\nexec '{HELPER}'\n")).unwrap();
    fs::set_permissions(&script, fs::Permissions::from_mode(0o755)).unwrap();
    let model = listener(Some(&script));
    let (before, first) = (listen(&model, 384).unwrap(), fs::read_to_string(&pid).unwrap());
    assert!(Command::new("sh").args(["-c", "kill -9 $0", first.trim()]).status().unwrap().success());
    assert_eq!(listen(&model, 384).unwrap(), before);
    assert_ne!(fs::read_to_string(&pid).unwrap(), first);
}
