//! The levels that each mode offers.

use engine::request::Request;
use platform::format::count;
use platform::i18n::{T, fill, t};
use platform::json;
use platform::storage::Slot;
use shared::games::link::{Config, Level, Mode, Rulebook};
use yew::AttrValue;

use super::assets::Assets;
use super::options;

pub fn of(assets: &Assets, mode: Mode) -> Vec<Level> {
    match mode {
        Mode::Levels => assets.built_in_levels.clone(),
        Mode::Relaxed => of(assets, Mode::Levels).into_iter().map(Level::relaxed).collect(),
        Mode::Custom => vec![options::custom_level()],
        Mode::Daily | Mode::Race | Mode::ItemRace => Vec::new(),
        Mode::Own => {
            let stored = own().read().and_then(json::to_rust::<Vec<Level>>).unwrap_or_default();
            stored.into_iter().filter(|level| level.blank_board(Rulebook::LATEST).is_ok()).collect()
        }
    }
}

fn own() -> Slot {
    Slot::new("link.levels", 1)
}

pub fn keep_own(levels: &[Level]) {
    own().write(&json::from_rust(&levels));
}

pub fn start(mode: Mode, level: &Level) -> Request {
    Request::start(mode.name(), &Config { mode, level: level.clone() })
}

pub fn name(mode: Mode, level: &Level) -> AttrValue {
    match mode {
        Mode::Custom => format!("{} × {}", level.rows, level.cols).into(),
        Mode::Race => t(T::FirstToClear),
        Mode::ItemRace => t(T::CombosEarnItems),
        Mode::Daily => t(T::DailyChallenge),
        _ => fill(T::LevelNumber, &[&count(level.level)]),
    }
}
