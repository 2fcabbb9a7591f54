//! The page of any game.

mod context;
mod dialogs;
mod friend;
mod help;
mod monitor;
mod online;
mod page;
mod replay;
mod tools;
mod ways;

use engine::driver::{DriverHandle, Phase};
use engine::game_module::GameModule;
use engine::request::Request;
use engine::widgets::stage::ScreenParts;
use engine::{console, input};
use platform::{keep_for_page, nav};
use ui::start::App;
use yew::prelude::*;

use crate::context::{Context, follow_settings};
use context::GameContext;
use page::GamePage;

/// Shows a game.
pub fn start_game<G: GameModule>() {
    ui::start::start(G::STRINGS, async |api| {
        if G::INFO.has_words {
            quiz::ask_ahead(api);
        }
        let app = Context::start(api);
        let assets = keep_for_page(G::load().await?);
        let driver = DriverHandle::new(G::INFO, &app.devices);
        follow_settings(|| driver.send(Request::Configure));
        // A game may have begun before the server's answer came.
        let stop_if_barred = || {
            let is_barred = api.allowance().bar_to(G::INFO.has_words).is_some();
            (is_barred && driver.phase() != Phase::Replay).then(|| driver.send(Request::Leave));
        };
        api.watch_allowance(|| driver.phase() == Phase::Playing, stop_if_barred);
        input::listen(&app.devices);
        let state = || {
            let state = driver.state();
            if driver.phase() == Phase::Menu {
                G::describe_menu(&state, assets);
            }
            state
        };
        console::install(state, || driver.stats(), &games::ALL);
        let seed = nav::query("seed").and_then(|seed| seed.parse().ok());
        let context = keep_for_page(GameContext {
            app,
            driver,
            menu: Box::new(|| G::menu(driver, assets)),
            screen: Box::new(|| G::screen(&ScreenParts::solo(driver), assets)),
            other_ways: if G::INFO.has_words { None } else { Some(ways::all) },
            open: Box::new(move |stage| driver.open::<G>(stage, assets, Box::new(app), seed)),
        });
        Ok(App {
            root: html! { <GamePage {context} /> },
            pause: (|()| driver.send(Request::Pause)).into(),
        })
    });
}
