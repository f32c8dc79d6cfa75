use axum::{Router, body::Body, http::request::Parts, routing::RouterIntoService};
use leptos::prelude::*;
use leptos_axum::{LeptosRoutes, file_and_error_handler, generate_route_list};
use leptos_usher::{
    Identity, Login, ServerCommands, Settings, SetupError, UsherServer, UsherServerBuilder, gateway::Store,
};

use crate::{App, page};

pub const TENANT: &str = "main";
pub const USER: &str = "local-user";

/// Replace this with your own sign-in, and then the check on the address in `main.rs`.
async fn current_user(_request: Parts) -> Option<Login> {
    Some(Login::new(TENANT, USER).approving_for_own_tabs())
}

fn shell(options: LeptosOptions) -> impl IntoView {
    view! {
        <!DOCTYPE html>
        <html lang="en">
            <head>
                <meta charset="utf-8"/>
                <meta name="viewport" content="width=device-width, initial-scale=1"/>
                <title>"App"</title>
                <link rel="icon" href="data:,"/>
                <link rel="stylesheet" href="/pkg/app.css"/>
                <AutoReload options=options.clone()/>
                <HydrationScripts options/>
            </head>
            <body><App/></body>
        </html>
    }
}

/// Usher's server, and the whole app.
pub async fn build(
    options: LeptosOptions,
    settings: Settings,
    store: Store,
    usher: UsherServerBuilder,
) -> Result<(UsherServer, RouterIntoService<Body>), SetupError> {
    // A command's request passes the layers below, so give its `Identity` whatever your sign-in reads.
    let commands = ServerCommands::new(async |actor| Some(Identity::new(actor.user.as_deref().unwrap_or(USER))));
    let usher = usher.settings(settings).store(store).login(current_user).commands(commands);
    page::contracts()
        .into_iter()
        .fold(usher, UsherServerBuilder::contract)
        .build_with(|usher| routes(usher, options))
        .await
}

fn routes(usher: UsherServer, options: LeptosOptions) -> Router {
    let (gateway, page) = (usher.router(), options.clone());
    let context = move || provide_context(usher.clone());
    Router::new()
        .leptos_routes_with_context(&options, generate_route_list(App), context, move || shell(page.clone()))
        .nest("/gateway", gateway)
        .fallback(file_and_error_handler(shell))
        .with_state(options)
}
