//! The Recess browser app: a Yew shell around a game engine that knows no game by name.
//!
//! Yew cannot load code lazily, so each game, the arcade around them and `/admin` are entry points
//! of their own: wasm files with only the code that they reach.

mod admin;
mod app;
mod appearance;
mod client;
mod console;
mod engine;
mod format;
mod games;
mod i18n;
mod nav;
mod pages;
mod ui;

use std::future::ready;

use engine::title::Program;
use engine::{audio, dom, driver, input, settings};
use games::words;
use pages::game::GamePage;
use wasm_bindgen::JsValue;
use yew::BaseComponent;

/// Shows the home page, the settings and the account pages.
pub fn start_arcade() {
    client::scores::start();
    start::<app::App>((), &["lang"], audio::shut_down, listen_for_engine, ready(Ok(())));
}

/// Shows Blocks.
pub fn start_blocks() {
    start_game(&games::blocks::PROGRAM, ready(Ok(())));
}

/// Shows Link.
pub fn start_link() {
    start_game(&games::link::PROGRAM, games::link::load());
}

/// Shows Garden.
pub fn start_garden() {
    start_game(&games::garden::PROGRAM, games::garden::load());
}

fn start_game(program: &'static Program, assets: impl Loading) {
    client::scores::start();
    let halt = || {
        driver::freeze();
        audio::shut_down();
    };
    start::<GamePage>(pages::game::Props { program }, &["lang"], halt, listen_for_engine, assets);
}

fn listen_for_engine() {
    settings::watch(app::apply_settings);
    input::listen();
    console::install(driver::state, driver::stats, &games::ALL);
}

/// Shows WordHunter's pages.
pub fn start_words() {
    let halt = || {
        words::freeze();
        audio::shut_down();
    };
    let listen = || {
        settings::watch(|| {
            appearance::apply();
            audio::configure();
        });
        input::notice_use();
        console::install(words::state, words::stats, &[]);
    };
    start::<words::WordHunter>((), &["lang"], halt, listen, ready(Ok(())));
}

/// Shows the pages under `/admin`.
pub fn start_admin() {
    let listen = || {
        settings::watch(appearance::apply);
        admin::listen();
    };
    start::<admin::Admin>((), &["lang", "admin/lang"], || (), listen, ready(Ok(())));
}

/// Files that are on their way.
trait Loading: Future<Output = Result<(), JsValue>> + 'static {}
impl<F: Future<Output = Result<(), JsValue>> + 'static> Loading for F {}

/// `strings` names the folders of its language files, and `halt` runs after a panic.
fn start<Root: BaseComponent>(
    props: Root::Properties,
    strings: &'static [&'static str],
    halt: fn(),
    listen: fn(),
    assets: impl Loading,
) {
    yew::set_custom_panic_hook(Box::new(move |panic| {
        web_sys::console::error_1(&panic.to_string().into());
        set_page_state("crashed");
        halt();
    }));
    i18n::use_folders(strings);
    wasm_bindgen_futures::spawn_local(async move {
        if i18n::load().await.is_err() || assets.await.is_err() {
            return set_page_state("failed");
        }
        nav::listen();
        listen();
        yew::Renderer::<Root>::with_root_and_props(
            dom::find(&gloo::utils::body(), "#app").into(),
            props,
        )
        .render();
        set_page_state("ready");
    });
}

/// Tells `static/boot.js` what to show: the app, or one of its ways to recover.
fn set_page_state(state: &str) {
    dom::set_attribute(&gloo::utils::document_element(), "data-state", state);
}
