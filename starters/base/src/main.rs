#[cfg(feature = "ssr")]
#[tokio::main]
async fn main() -> anyhow::Result<()> {
    use axum::ServiceExt;
    use leptos_usher::{
        Settings, UsherServer,
        gateway::{Reach, Store},
    };

    tracing_subscriber::fmt().init();
    let settings = Settings::load()?;
    let store = Store::open(&settings.store, "usher.sqlite").await?;
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => {
            let options = leptos::config::get_configuration(None)?.leptos_options;
            anyhow::ensure!(
                options.site_addr.ip().is_loopback(),
                "add a sign-in to src/server.rs before serving other machines"
            );
            let listener = tokio::net::TcpListener::bind(options.site_addr).await?;
            let (usher, app) = app::server::build(options, settings, store, UsherServer::builder()).await?;
            tracing::info!("listening on http://{}", listener.local_addr()?);
            let stop = async move {
                stop_signal().await;
                usher.shutdown().await;
            };
            axum::serve(listener, app.into_make_service()).with_graceful_shutdown(stop).await?;
        }
        ["key", subject, scopes] => {
            let scopes = scopes.split(',').map(str::parse).collect::<Result<Vec<_>, _>>()?;
            let reach = Reach::User(app::server::USER.to_owned());
            println!("{}", store.add_key(app::server::TENANT, subject, reach, &scopes).await?.1);
        }
        ["verify"] => {
            let faults = store.verify().await?.faults;
            anyhow::ensure!(faults.is_empty(), faults.join("\n"));
            println!("The trace verifies.");
        }
        _ => anyhow::bail!(
            "give no arguments to serve, `key SUBJECT SCOPES` to make a key, or `verify` to check the trace"
        ),
    }
    Ok(())
}

/// Ctrl+C, or the signal with which a service manager stops a program.
#[cfg(feature = "ssr")]
async fn stop_signal() {
    #[cfg(unix)]
    if let Ok(mut terminate) = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate()) {
        return tokio::select! { _ = terminate.recv() => {}, _ = tokio::signal::ctrl_c() => {} };
    }
    _ = tokio::signal::ctrl_c().await;
}

#[cfg(not(feature = "ssr"))]
fn main() {}
