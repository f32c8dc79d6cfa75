//! Downloads the embedded model's base ahead of time, as for a container's image.

use std::process::ExitCode;

use usher_decider::ModelSource;

fn fetch(source: &ModelSource) -> Result<(), Box<dyn std::error::Error>> {
    Ok(tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(source.prefetch())?)
}

fn main() -> ExitCode {
    let source = ModelSource::default();
    if let Err(error) = fetch(&source) {
        eprintln!("{error}");
        return ExitCode::FAILURE;
    }
    let (ModelSource::Hub { cache: folder, .. } | ModelSource::Folder(folder)) = source;
    println!("The model is in {}", folder.display());
    ExitCode::SUCCESS
}
