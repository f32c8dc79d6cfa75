use axum::{
    body::Body,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use usher_decider::{EmbeddedEvaluator, ModelSource};

use crate::mock::serve;

async fn failure(source: &ModelSource) -> String {
    EmbeddedEvaluator::load(source).await.err().expect("it must not load").to_string()
}

#[tokio::test]
async fn a_broken_or_interrupted_download_is_never_kept() {
    let interrupted = futures::stream::iter([Ok("the start"), Err(std::io::Error::other("cut"))]);
    let replies: [Response; 3] = [
        "not the file".into_response(),
        Body::from_stream(interrupted).into_response(),
        StatusCode::NOT_FOUND.into_response(),
    ];
    let (hub, cache) = (serve(replies).await, tempfile::tempdir().unwrap());
    for _ in 0..3 {
        let message = failure(&ModelSource::Hub { endpoint: hub.url.clone(), cache: cache.path().to_owned() }).await;
        assert!(message.contains("Try again") && message.contains("model_dir"), "{message}");
        assert_eq!(std::fs::read_dir(cache.path()).unwrap().count(), 0);
    }
}

#[tokio::test]
async fn a_folder_with_the_wrong_file_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("tokenizer.json"), "{}").unwrap();
    let message = failure(&ModelSource::Folder(folder.path().to_owned())).await;
    assert!(message.contains("tokenizer.json") && message.contains("checksum"), "{message}");
}
