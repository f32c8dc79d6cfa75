//! A view that is rendered once, and moves between outlets with its state.

use leptos::{html::Div, prelude::*};
use usher_dom::embed_view;

use crate::Root;

/// Options for [`use_live_view_with_options`].
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct LiveViewOptions {
    mount_on_claim: bool,
}

impl LiveViewOptions {
    /// Builds the view only when an outlet first claims it, and hides it while none does. By default it shows at home.
    pub fn mount_on_claim(self) -> Self {
        Self { mount_on_claim: true }
    }
}

/// A view that [`LiveOutlet`]s can claim. Its signals, context, drafts, focus and scroll survive each move.
#[derive(Clone, Copy)]
pub struct LiveView {
    container: NodeRef<Div>,
    render: StoredValue<ViewFn>,
    is_mounted: RwSignal<bool>,
    options: LiveViewOptions,
}

/// Makes a [`LiveView`]. `render` runs once, where [`LiveView::content`] is rendered and with that context.
///
/// On the server the view is rendered at home.
pub fn use_live_view(render: impl Into<ViewFn>) -> LiveView {
    use_live_view_with_options(render, LiveViewOptions::default())
}

/// [`use_live_view`] with options.
pub fn use_live_view_with_options(render: impl Into<ViewFn>, options: LiveViewOptions) -> LiveView {
    LiveView {
        container: NodeRef::new(),
        render: StoredValue::new(render.into()),
        is_mounted: RwSignal::new(!options.mount_on_claim),
        options,
    }
}

impl LiveView {
    /// The view at its home. Render it exactly once.
    pub fn content(self) -> impl IntoView {
        let Self { container, render, is_mounted, options } = self;
        view! {
            <div class="usher-home" hidden=options.mount_on_claim>
                <div class="usher-view" data-usher-view node_ref=container>
                    {move || is_mounted.get().then(|| untrack(|| render.get_value().run()))}
                </div>
            </div>
        }
    }

    /// The view's element, wherever it is, for [`UsherProvider`](crate::UsherProvider).
    pub fn root(self) -> Root {
        self.container.into()
    }
}

/// A place that holds a [`LiveView`] while `when` is true.
///
/// The latest claim wins. When an outlet lets go or unmounts, the view goes to the claim before it, or home.
#[component]
pub fn LiveOutlet(
    /// The view to claim.
    view: LiveView,
    /// The outlet's accessible name, which the decider is told as the view's location.
    #[prop(into)]
    label: String,
    /// Whether it claims the view. By default it does for as long as it is mounted.
    #[prop(into, default = true.into())]
    when: Signal<bool>,
) -> impl IntoView {
    let outlet = NodeRef::<leptos::html::Section>::new();
    let claims = Memo::new(move |_| when.get());
    Effect::new(move || {
        let Some((container, outlet)) = view.container.get().zip(outlet.get()).filter(|_| claims.get()) else { return };
        if !view.is_mounted.get_untracked() {
            view.is_mounted.set(true);
        }
        let report = |error| leptos::logging::error!("a live view could not be moved: {error}");
        if let Ok(embedding) = embed_view(&container, &outlet).map_err(report) {
            on_cleanup(move || embedding.restore().unwrap_or_else(report));
        }
    });
    view! { <section class="usher-outlet" aria-label=label node_ref=outlet></section> }
}
