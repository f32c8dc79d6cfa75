use leptos_usher::{CursorGuide, UsherChat, UsherProvider, use_live_view};

#[component]
pub fn App() -> impl IntoView {
    let workspace = use_live_view(|| view! { <Workspace/> });
    view! { <UsherProvider root=workspace.root()>{workspace.content()}<UsherChat/><CursorGuide/></UsherProvider> }
}

#[cfg(feature = "ssr")]
pub async fn router(options: LeptosOptions) -> Result<Router<LeptosOptions>, leptos_usher::SetupError> {
    let usher = leptos_usher::UsherServer::builder().authenticate(current_user).build().await?;
    let (context, page) = (move || provide_context(usher.clone()), options.clone());
    Ok(Router::new().leptos_routes_with_context(&options, generate_route_list(App), context, move || shell(page.clone())))
}
