//! The demo's server.

#![recursion_limit = "256"]

mod session;

use std::path::PathBuf;

use anyhow::{Context, Result};
use app::store::{Session, Store};
use axum::{Router, middleware::from_fn_with_state};
use clap::Parser;
use leptos::prelude::{get_configuration, provide_context};
use leptos_axum::{LeptosRoutes, file_and_error_handler, generate_route_list};
use leptos_usher::{Settings, UsherServer};
use tokio::signal::unix::{SignalKind, signal};
use tower_http::services::ServeDir;

/// Serves the demo. LEPTOS_SITE_ADDR sets the address.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// The settings file [default: Leptos.toml, if it is there]
    #[arg(long)]
    config: Option<PathBuf>,
    /// The folder of the SQLite file
    #[arg(long, env = "USHER_DATA_DIR", default_value = "data")]
    data_dir: PathBuf,
    /// The folder that is served at /usher
    #[arg(long, env = "USHER_MODULE_DIR", default_value = "target/usher-js")]
    module_dir: PathBuf,
}

#[tokio::main]
async fn main() -> Result<()> {
    let Arguments { config, data_dir, module_dir } = Arguments::parse();
    tracing_subscriber::fmt().with_target(false).init();
    let settings = config.map_or_else(Settings::load, Settings::from_file)?;
    let usher = UsherServer::builder()
        .settings(settings)
        .authenticate(|request| async move {
            request.extensions.get::<Session>().map(|session| session.workspace.to_string())
        })
        .build()
        .await?;
    let unusable = || format!("could not keep data in {}; name another folder in USHER_DATA_DIR", data_dir.display());
    std::fs::create_dir_all(&data_dir).with_context(unusable)?;
    let store = Store::open(&data_dir.join("usher.sqlite")).await.with_context(unusable)?;

    let mut options = get_configuration(None)?.leptos_options;
    if options.output_name.is_empty() {
        options.output_name = "demo".into();
    }
    let address = options.site_addr;
    let shell_options = options.clone();
    let router = Router::new()
        .leptos_routes_with_context(
            &options,
            generate_route_list(app::App),
            move || provide_context(usher.clone()),
            move || app::shell(shell_options.clone()),
        )
        .route_layer(from_fn_with_state(store, session::attach))
        .nest_service("/usher", ServeDir::new(module_dir))
        .fallback(file_and_error_handler(app::shell))
        .with_state(options);

    let listener = tokio::net::TcpListener::bind(address)
        .await
        .with_context(|| format!("could not listen on {address}; set LEPTOS_SITE_ADDR"))?;
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    let stop = async move {
        tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
    };
    tracing::info!("listening on http://{address}");
    Ok(axum::serve(listener, router).with_graceful_shutdown(stop).await?)
}
