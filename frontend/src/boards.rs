//! What the pages about scores have in common.

use engine::game_info::GameInfo;
use platform::format::{count, stopwatch};
use platform::i18n::{T, t};
use platform::route::Route;
use platform::url::with_query;
use shared::api::DAILY;
use yew::AttrValue;

pub fn board_address(game: &str, mode: &str) -> String {
    with_query(Route::Leaderboards.as_ref(), &[("game", game), ("mode", mode)])
}

pub fn replay_address(game: &str, run: u32) -> String {
    format!("{game}?replay={run}")
}

pub fn profile_address(username: &str) -> String {
    with_query(Route::Profile.as_ref(), &[("user", username)])
}

/// A game's leaderboards, each with its name.
pub fn boards(info: &GameInfo) -> Vec<(String, AttrValue)> {
    let mut boards = (info.scoring.boards)();
    boards.push((DAILY.into(), t(T::DailyChallenge)));
    boards
}

pub fn mode_name(info: &GameInfo, mode: &str) -> AttrValue {
    boards(info).into_iter().find(|it| it.0 == mode).map_or(t(info.label), |it| it.1)
}

/// What counts in a mode: a time, or a score.
pub fn figure(info: &GameInfo, mode: &str, score: u32, ticks: u32) -> String {
    if info.scoring.timed == Some(mode) { stopwatch(ticks) } else { count(score) }
}
