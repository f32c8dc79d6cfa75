//! The demo's server.

#![recursion_limit = "256"]

mod commands;
mod oauth;
mod session;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use app::store::Store;
use axum::{Router, ServiceExt, middleware::from_fn_with_state, serve::ListenerExt};
use clap::Parser;
use leptos::prelude::{LeptosOptions, get_configuration, provide_context};
use leptos_axum::{LeptosRoutes, file_and_error_handler, generate_route_list};
use leptos_usher::{ServerCommands, Settings, UsherServer, UsherServerBuilder, gateway};
use tokio::signal::unix::{SignalKind, signal};
use tower_http::services::ServeDir;

/// With no command, serves the demo. LEPTOS_SITE_ADDR sets the address.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// The settings file [default: Leptos.toml]
    #[arg(long, global = true)]
    config: Option<PathBuf>,
    /// The folder of the SQLite file
    #[arg(long, global = true, env = "USHER_DATA_DIR", default_value = "data")]
    data_dir: PathBuf,
    /// The folder that is served at /usher
    #[arg(long, env = "USHER_MODULE_DIR", default_value = "target/usher-js")]
    module_dir: PathBuf,
    #[command(flatten)]
    oauth: oauth::OAuthArguments,
    #[command(subcommand)]
    command: Option<commands::Command>,
}

#[tokio::main]
async fn main() -> Result<()> {
    let Arguments { config, data_dir, module_dir, oauth, command } = Arguments::parse();
    let settings = config.map_or_else(Settings::load, Settings::from_file)?;
    let database = data_dir.join("usher.sqlite");
    let has_nothing_to_check =
        matches!(command, Some(commands::Command::Trace(_))) && settings.store.url.is_none() && !database.exists();
    ensure!(!has_nothing_to_check, "there is no trace at {}; name its folder in USHER_DATA_DIR", database.display());
    std::fs::create_dir_all(&data_dir).with_context(|| {
        format!("could not keep data in {}; name another folder in USHER_DATA_DIR", data_dir.display())
    })?;
    let trace = gateway::Store::open(&settings.store, &database).await?;
    match command {
        Some(command) => command.run(&trace).await,
        None => {
            let builder = UsherServer::builder().settings(settings).store(trace);
            serve(oauth.into_oauth().into_iter().fold(builder, UsherServerBuilder::oauth), &database, &module_dir).await
        }
    }
}

async fn serve(builder: UsherServerBuilder, database: &Path, module_dir: &Path) -> Result<()> {
    tracing_subscriber::fmt().with_target(false).init();
    let store = Store::open(database).await.with_context(|| format!("could not open {}", database.display()))?;
    let mut options = get_configuration(None)?.leptos_options;
    if options.output_name.is_empty() {
        options.output_name = "demo".into();
    }
    let address = options.site_addr;
    // The address is taken first, so that a second server fails before it touches the first one's tabs.
    let listener = tokio::net::TcpListener::bind(address)
        .await
        .with_context(|| format!("could not listen on {address}; set LEPTOS_SITE_ADDR"))?;
    let (sessions, identities) = (store.clone(), store.clone());
    let builder = builder
        .login(move |request| session::login(sessions.clone(), request.headers))
        .commands(ServerCommands::new(move |actor| session::identity(identities.clone(), actor)));
    let builder = app::contracts().fold(builder, UsherServerBuilder::contract);
    let builder = app::control_ids().fold(builder, UsherServerBuilder::control);
    let (usher, app) = builder.build_with(|usher| routes(usher, options, store, module_dir)).await?;

    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    let stop = async move {
        tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
        usher.shutdown().await;
    };
    tracing::info!("listening on http://{address}");
    let listener = listener.tap_io(|connection| _ = connection.set_nodelay(true));
    Ok(axum::serve(listener, app.into_make_service()).with_graceful_shutdown(stop).await?)
}

fn routes(usher: UsherServer, options: LeptosOptions, store: Store, module_dir: &Path) -> Router {
    let (gateway, page) = (usher.router(), options.clone());
    let context = move || provide_context(usher.clone());
    Router::new()
        .leptos_routes_with_context(&options, generate_route_list(app::App), context, move || app::shell(page.clone()))
        .route_layer(from_fn_with_state(store, session::attach))
        .nest("/gateway", gateway)
        .nest_service("/usher", ServeDir::new(module_dir))
        .fallback(file_and_error_handler(app::shell))
        .with_state(options)
}
