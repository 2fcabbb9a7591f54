//! The levels that each mode offers.

use std::cell::RefCell;

use shared::link::{Config, Level, Mode};
use wasm_bindgen::JsValue;

use super::scene::LinkScene;
use super::{TITLE, options};
use crate::engine::storage::Slot;
use crate::engine::{assets, driver, json, saves};
use crate::ui::{Click, on};

thread_local! {
    static BUILT_IN: RefCell<Vec<Level>> = RefCell::default();
}

pub async fn load() -> Result<(), JsValue> {
    BUILT_IN.set(
        json::to_rust(assets::json("link/levels.json").await?).ok_or("the levels are damaged")?,
    );
    Ok(())
}

pub fn of(mode: Mode) -> Vec<Level> {
    match mode {
        Mode::Levels => BUILT_IN.with_borrow(Clone::clone),
        Mode::Relaxed => of(Mode::Levels).into_iter().map(Level::relaxed).collect(),
        Mode::Custom => vec![options::custom_level()],
        Mode::Daily => Vec::new(),
        Mode::Own => {
            let stored = own().read().and_then(json::to_rust::<Vec<Level>>).unwrap_or_default();
            stored.into_iter().filter(|level| level.blank_board().is_ok()).collect()
        }
    }
}

fn own() -> Slot {
    Slot::new("link.levels", 1)
}

pub fn keep_own(levels: &[Level]) {
    own().write(&json::from_rust(&levels));
}

/// The level of a mode's saved game.
pub fn saved(mode: Mode) -> Option<Level> {
    let run = saves::slot(&TITLE, mode.name()).read()?;
    json::to_rust(json::get(&run, "config")).map(|it: Config| it.level)
}

pub fn start(mode: Mode, level: &Level) -> Click {
    let config = Config { mode, level: level.clone() };
    on(move || driver::with(|driver| driver.start::<LinkScene>(config.clone())))
}

pub fn resume(mode: Mode) -> Click {
    on(move || driver::with(|driver| driver.continue_saved(mode.name())))
}
