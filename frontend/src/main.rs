//! The Recess browser app: a Yew shell around a game engine that knows no game by name.

mod app;
mod console;
mod engine;
mod games;
mod i18n;
mod nav;
mod pages;
mod ui;

use engine::{audio, dom, driver, input, settings};

/// Tells `static/boot.js` what to show: the app, or one of its ways to recover.
fn set_page_state(state: &str) {
    dom::set_attribute(&gloo::utils::document_element(), "data-state", state);
}

fn main() {
    yew::set_custom_panic_hook(Box::new(|panic| {
        web_sys::console::error_1(&panic.to_string().into());
        set_page_state("crashed");
        driver::freeze();
        audio::shut_down();
    }));
    wasm_bindgen_futures::spawn_local(async {
        if i18n::load().await.is_err() {
            return set_page_state("failed");
        }
        settings::watch(app::apply_settings);
        nav::listen();
        input::listen();
        console::install();
        let root = dom::find(&gloo::utils::body(), "#app");
        yew::Renderer::<app::App>::with_root(root.into()).render();
        set_page_state("ready");
    });
}
