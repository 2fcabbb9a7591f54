//! What the arcade knows about a game without loading it.

use platform::i18n::T;
use platform::settings::{Group, Setting};
use shared::api::GameStats;
use yew::AttrValue;

use crate::input::bindings::{Action, ActionSet};
use crate::records::Records;

/// What every page may know about a game.
pub struct GameInfo {
    /// Its [`Game::NAME`](shared::run::Game::NAME), which is also its path and its assets' folder.
    pub name: &'static str,
    /// Its [`Game::RULES`](shared::run::Game::RULES).
    pub rules: u32,
    pub label: T,
    pub blurb: T,
    /// The names under which it keeps a save, the default first.
    pub modes: &'static [&'static str],
    /// Whether this is the game as it is played with words. Its runs are never ranked, and one that is given up
    /// is still handed in, for its answers.
    pub has_words: bool,
    pub actions: &'static [Action],
    /// The controls that a first game teaches.
    pub lessons: &'static [Lesson],
    /// The rules, a paragraph each, for the help sheet.
    pub guide: &'static [T],
    pub settings: &'static [Group],
    /// The record to show on the home page.
    pub best: fn() -> Option<String>,
    pub scoring: Scoring,
}

/// How a game's runs appear on leaderboards and in a profile.
pub struct Scoring {
    /// The modes that have a leaderboard, as the server names them and as players do.
    pub boards: fn() -> Vec<(String, AttrValue)>,
    /// The one that goes by the lowest time.
    pub timed: Option<&'static str>,
    /// The figure that sums the game up in a profile.
    pub tally: (T, fn(&GameStats) -> u32),
    /// Raises an account's records on this device, other than its time, to what the server has.
    pub adopt: fn(&Records, &GameStats),
}

impl GameInfo {
    pub fn action_set(&self) -> ActionSet {
        ActionSet { game: self.name, actions: self.actions }
    }
}

impl PartialEq for GameInfo {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// One thing to do, and how to do it on each device.
pub struct Lesson {
    pub label: T,
    /// The actions whose keys or buttons do it.
    pub actions: &'static [&'static str],
    pub gesture: T,
    /// The icon that pictures the gesture.
    pub icon: &'static str,
    /// A setting that switches the gesture off.
    pub needs: Option<&'static Setting>,
    /// Whether the mouse is the usual way, before those keys.
    pub has_click: bool,
}

impl Lesson {
    pub const fn new(
        label: T,
        actions: &'static [&'static str],
        gesture: T,
        icon: &'static str,
    ) -> Self {
        Self { label, actions, gesture, icon, needs: None, has_click: false }
    }
}
