//! Starting an entry point: its strings, its context and its first render.

use api::Api;
use gloo::utils::body;
use platform::crash::{self, set_page_state};
use platform::{dom, i18n, keep_for_page, nav};
use wasm_bindgen::JsValue;
use yew::context::ContextProviderProps;
use yew::prelude::*;

use crate::double_tap;
use crate::signed_out::SignedOutBar;

/// An entry point that is ready to be shown.
pub struct App {
    pub root: Html,
    /// Pauses the game, if one is running. It is called when the sign-in ends.
    pub pause: Callback<()>,
}

impl From<Html> for App {
    fn from(root: Html) -> Self {
        Self { root, pause: Callback::noop() }
    }
}

/// Loads the language files in the folders `strings`, and then shows the app that `prepare` returns.
pub fn start(
    strings: &'static [&'static str],
    prepare: impl AsyncFnOnce(&'static Api) -> Result<App, JsValue> + 'static,
) {
    crash::install_hook();
    wasm_bindgen_futures::spawn_local(async move {
        let api = keep_for_page(Api::default());
        let app = async { i18n::load(strings).await.map(|()| prepare(api))?.await };
        let Ok(App { root, pause }) = app.await else { return set_page_state("failed") };
        nav::listen();
        double_tap::listen();
        api.watch_attendance();
        let bar =
            create_portal(html! { <SignedOutBar {pause} /> }, dom::find(&body(), "#bar").into());
        let props = ContextProviderProps { context: api, children: Html::from_iter([root, bar]) };
        yew::Renderer::<ContextProvider<&Api>>::with_root_and_props(
            dom::find(&body(), "#app").into(),
            props,
        )
        .render();
        set_page_state("ready");
    });
}
