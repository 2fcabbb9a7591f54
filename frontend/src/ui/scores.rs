//! What the pages about scores have in common.

use shared::api::DAILY;
use yew::prelude::*;

use super::{Button, group, on, text};
use crate::client::scores::{outbox, seeds};
use crate::client::with_query;
use crate::engine::title::Title;
use crate::format::{count, stopwatch};
use crate::i18n::{T, fill, t};

pub fn board_address(game: &str, mode: &str) -> String {
    with_query("leaderboards", &[("game", game), ("mode", mode)])
}

pub fn replay_address(game: &str, run: u32) -> String {
    format!("{game}?replay={run}")
}

pub fn profile_address(username: &str) -> String {
    with_query("profile", &[("user", username)])
}

/// A game's leaderboards, each with its name.
pub fn boards(title: &Title) -> Vec<(String, AttrValue)> {
    let mut boards = (title.scoring.boards)();
    boards.push((DAILY.into(), t(T::DailyChallenge)));
    boards
}

pub fn mode_name(title: &Title, mode: &str) -> AttrValue {
    boards(title).into_iter().find(|it| it.0 == mode).map_or(t(title.label), |it| it.1)
}

/// What counts in a mode: a time, or a score.
pub fn figure(title: &Title, mode: &str, score: u32, ticks: u32) -> String {
    if title.scoring.timed == Some(mode) { stopwatch(ticks) } else { count(score) }
}

/// Asks whose the runs are that a guest has left on this device.
pub fn guest_runs() -> Html {
    let (Some(owner), runs @ 1..) = (seeds::owner(), outbox::unclaimed().len()) else {
        return Html::default();
    };
    let answer =
        |label, are_mine| Button::new("", "", label).on(on(move || outbox::claim(are_mine)));
    let question = fill(T::GuestRunsQuestion, &[&count(runs as u32), &owner.nickname]);
    group(
        "card padded claim",
        [
            text("", question),
            group("actions", [answer(T::AddThem, true), answer(T::NotMine, false)]),
        ],
    )
}
