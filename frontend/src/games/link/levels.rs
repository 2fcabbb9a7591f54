//! The levels that each mode offers.

use std::cell::RefCell;

use shared::link::{Config, Level, Mode};
use wasm_bindgen::JsValue;

use super::scene::LinkScene;
use super::{options, records};
use crate::engine::storage::Slot;
use crate::engine::{assets, driver, json};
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
    let unhurried = |level| Level { time_limit: 0, max_steps: 0, ..level };
    match mode {
        Mode::Levels => BUILT_IN.with_borrow(Clone::clone),
        Mode::Relaxed => of(Mode::Levels).into_iter().map(unhurried).collect(),
        Mode::Custom => vec![options::custom_level()],
        Mode::Own => {
            let stored = own().read().and_then(json::to_rust::<Vec<Level>>).unwrap_or_default();
            stored.into_iter().filter(|level| level.blank_board().is_ok()).collect()
        }
    }
}

fn own() -> Slot {
    Slot::new("link.levels", 1)
}

/// A level that has changed loses its record, which was for another board.
pub fn keep_own(levels: &[Level]) {
    for old in of(Mode::Own).iter().filter(|old| !levels.contains(old)) {
        records::forget(Mode::Own, old);
    }
    own().write(&json::from_rust(&levels));
}

pub fn start(mode: Mode, level: &Level) -> Click {
    let config = Config { mode, level: level.clone() };
    on(move || driver::with(|driver| driver.start::<LinkScene>(config.clone())))
}
