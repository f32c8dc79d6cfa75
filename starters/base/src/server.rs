use axum::{Router, http::request::Parts};
use leptos::prelude::*;
use leptos_axum::{LeptosRoutes, file_and_error_handler, generate_route_list};
use leptos_usher::{
    Identity, ServerCommands, Settings, UsherServerBuilder,
    gateway::{Gateway, GatewayBuilder, Login, Store},
};

use crate::{App, page};

pub const TENANT: &str = "main";
const USER: &str = "local-user";

/// Replace this with your own sign-in, and then the check on the address in `main.rs`.
async fn current_user(_request: Parts) -> Option<String> {
    Some(USER.to_owned())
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

pub async fn build(
    options: LeptosOptions,
    settings: Settings,
    store: Store,
    usher: UsherServerBuilder,
) -> anyhow::Result<(Router, Gateway)> {
    let gateway = Gateway::builder(store)
        .settings(settings.gateway.clone())
        .login(async |request| Some(Login::new(TENANT, current_user(request).await?).approving_for_own_tabs()))
        // A user's commands run as that user. Decide here whom each key acts for.
        .commands(ServerCommands::new(async |actor| {
            Some(Identity::new(if actor.is_signed_in { &actor.name } else { USER }))
        }));
    let gateway = page::contracts().into_iter().fold(gateway, GatewayBuilder::contract).start().await?;
    let (usher, page) = (usher.settings(settings).authenticate(current_user).build().await?, options.clone());
    let router = Router::new()
        .leptos_routes_with_context(
            &options,
            generate_route_list(App),
            move || provide_context(usher.clone()),
            move || shell(page.clone()),
        )
        .nest("/gateway", gateway.router())
        .fallback(file_and_error_handler(shell))
        .with_state(options);
    Ok((router, gateway))
}
