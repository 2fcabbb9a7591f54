//! The Recess browser app: a Yew shell around a game engine that knows no game by name.
//!
//! Yew cannot load code lazily, so there are three entry points, each a wasm file with only the
//! code that it reaches.

mod admin;
mod app;
mod appearance;
mod client;
mod console;
mod engine;
mod games;
mod i18n;
mod nav;
mod pages;
mod ui;

use engine::{audio, dom, driver, input, settings};
use games::words;
use yew::BaseComponent;

/// Shows the home page, the account pages, and the games that the engine runs.
pub fn start_arcade() {
    let halt = || {
        driver::freeze();
        audio::shut_down();
    };
    start::<app::App>(&["lang"], halt, || {
        settings::watch(app::apply_settings);
        input::listen();
        console::install(driver::state, driver::stats, &games::ALL);
    });
}

/// Shows WordHunter's pages.
pub fn start_words() {
    let halt = || {
        words::freeze();
        audio::shut_down();
    };
    start::<words::WordHunter>(&["lang"], halt, || {
        settings::watch(|| {
            appearance::apply();
            audio::configure();
        });
        input::notice_use();
        console::install(words::state, words::stats, &[]);
    });
}

/// Shows the pages under `/admin`.
pub fn start_admin() {
    start::<admin::Admin>(
        &["lang", "admin/lang"],
        || (),
        || {
            settings::watch(appearance::apply);
            admin::listen();
        },
    );
}

/// `strings` names the folders of its language files, and `halt` runs after a panic.
fn start<Root: BaseComponent<Properties = ()>>(
    strings: &'static [&'static str],
    halt: fn(),
    listen: fn(),
) {
    yew::set_custom_panic_hook(Box::new(move |panic| {
        web_sys::console::error_1(&panic.to_string().into());
        set_page_state("crashed");
        halt();
    }));
    i18n::use_folders(strings);
    wasm_bindgen_futures::spawn_local(async move {
        if i18n::load().await.is_err() {
            return set_page_state("failed");
        }
        nav::listen();
        listen();
        yew::Renderer::<Root>::with_root(dom::find(&gloo::utils::body(), "#app").into()).render();
        set_page_state("ready");
    });
}

/// Tells `static/boot.js` what to show: the app, or one of its ways to recover.
fn set_page_state(state: &str) {
    dom::set_attribute(&gloo::utils::document_element(), "data-state", state);
}
