//! Serves the app. With the argument `api` it renders nothing, and serves a client-rendered site's files.

#[cfg(feature = "ssr")]
#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    use axum::{Router, routing::post};
    use leptos::prelude::*;

    tracing_subscriber::fmt().with_writer(std::io::stderr).init();
    let options = get_configuration(None)?.leptos_options;
    let router = if std::env::args().any(|argument| argument == "api") {
        // This starts the executor that the fallback below needs for its "not found" page.
        leptos_axum::generate_route_list(|| ());
        let usher = leptos_usher::UsherServer::builder().authenticate(fresh::current_user).build().await?;
        let context = move || provide_context(usher.clone());
        Router::new().route(
            "/api/{*function}",
            post(move |request| leptos_axum::handle_server_fns_with_context(context.clone(), request)),
        )
    } else {
        fresh::router(options.clone()).await?
    };
    let listener = tokio::net::TcpListener::bind(options.site_addr).await?;
    println!("listening on {}", listener.local_addr()?);
    Ok(axum::serve(listener, router.fallback(leptos_axum::file_and_error_handler(fresh::shell)).with_state(options))
        .await?)
}

#[cfg(not(feature = "ssr"))]
fn main() {}
