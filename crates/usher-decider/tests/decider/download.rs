use std::sync::Arc;

use axum::{
    body::Body,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use usher_decider::{Decider, EmbeddedEvaluator, ModelSource};

use crate::{mock::serve, task};

async fn failure(source: &ModelSource) -> String {
    EmbeddedEvaluator::load(source).await.err().expect("it must not load").to_string()
}

#[tokio::test]
async fn a_broken_or_interrupted_download_is_never_kept() {
    let interrupted = futures::stream::iter([Ok("the start"), Err(std::io::Error::other("cut"))]);
    let replies: [Response; 4] = [
        "not the file".into_response(),
        Body::from_stream(interrupted).into_response(),
        StatusCode::BAD_GATEWAY.into_response(),
        StatusCode::NOT_FOUND.into_response(),
    ];
    let (hub, cache) = (serve(replies).await, tempfile::tempdir().unwrap());
    // Only what may pass is tried again.
    for calls in [1, 4] {
        let message = failure(&ModelSource::Hub { endpoint: hub.url.clone(), cache: cache.path().to_owned() }).await;
        assert!(message.contains("Try again") && message.contains("model_dir"), "{message}");
        assert_eq!(std::fs::read_dir(cache.path()).unwrap().count(), 0);
        assert_eq!(hub.received.lock().unwrap().len(), calls);
    }
}

#[tokio::test]
async fn a_folder_with_the_wrong_file_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("tokenizer.json"), "{}").unwrap();
    let message = failure(&ModelSource::Folder(folder.path().to_owned())).await;
    assert!(message.contains("tokenizer.json") && message.contains("checksum"), "{message}");
}

#[tokio::test(flavor = "multi_thread")]
async fn the_command_that_fetches_the_model_honours_the_hubs_variables() {
    crate::embedded::decider().await;
    let ModelSource::Hub { cache, .. } = ModelSource::default() else { unreachable!() };
    let read = |(repository, file): (&str, &str)| {
        let mut revisions = std::fs::read_dir(cache.join(repository).join("snapshots")).unwrap();
        revisions.find_map(|revision| std::fs::read(revision.unwrap().path().join(file)).ok()).unwrap()
    };
    let (encoder, checker) = ("models--Xenova--all-MiniLM-L6-v2", "models--cross-encoder--nli-deberta-v3-xsmall");
    let files = [
        (encoder, "tokenizer.json"),
        (encoder, "onnx/model_quantized.onnx"),
        (checker, "tokenizer.json"),
        (checker, "model.safetensors"),
    ]
    .map(read);
    let (hub, home) = (serve(files).await, tempfile::tempdir().unwrap());
    let fetches = |offline: &str| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_usher-fetch-model"));
        command.env_remove("HF_HUB_CACHE").env("HF_HOME", home.path());
        command.envs([("HF_ENDPOINT", &*hub.url), ("HF_TOKEN", "hf_test"), ("HF_HUB_OFFLINE", offline)]);
        command.output().unwrap().status.success()
    };
    assert_eq!([fetches("1"), fetches("0"), fetches("1")], [false, true, true]);
    assert_eq!(hub.received.lock().unwrap()[0].headers["authorization"], "Bearer hf_test");
    assert!([encoder, checker].iter().all(|repository| home.path().join("hub").join(repository).is_dir()));
}

#[tokio::test]
async fn a_folder_without_the_checker_still_decides() {
    crate::embedded::decider().await;
    let ModelSource::Hub { cache, .. } = ModelSource::default() else { unreachable!() };
    let folder = cache.join("models--Xenova--all-MiniLM-L6-v2/snapshots/751bff37182d3f1213fa05d7196b954e230abad9");
    let decider = Decider::new(Arc::new(EmbeddedEvaluator::load(&ModelSource::Folder(folder)).await.unwrap()));
    let decision =
        decider.decide(task("turn on dark theme", &["switch Dark theme [off]", "button Save"])).await.unwrap();
    assert_eq!(decision.target.as_deref(), Some("switch Dark theme [off]"));
    assert_eq!(decision.model, "usher-embedded-3 (all-MiniLM-L6-v2)");
}
