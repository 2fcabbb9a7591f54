//! What the grounds, the goals and the classic game's choices are called.

use platform::format::{clock, count};
use platform::i18n::{GardenStrings, T, fill, t};
use shared::games::garden::{Goal, GroundKind, Level};
use shared::run::TICKS_PER_SECOND;
use yew::AttrValue;

/// What each number of tombstones is called.
pub const TOMBSTONES: [T; 3] = [T::OneTombstone, T::TwoTombstones, T::ThreeTombstones];

/// A ground's name, and how it changes play.
pub fn ground(ground: GroundKind) -> (T, T) {
    match ground {
        GroundKind::Lawn => (T::Lawn, T::LawnBlurb),
        GroundKind::Pond => (T::Pond, T::PondBlurb),
        GroundKind::Orchard => (T::Orchard, T::OrchardBlurb),
        GroundKind::Crags => (T::Crags, T::CragsBlurb),
    }
}

pub fn level(number: u32) -> AttrValue {
    if number == 0 { t(T::Endless) } else { fill(T::LevelNumber, &[&count(number)]) }
}

/// A goal's number, or the figure that it is compared with.
fn figure(goal: Goal, number: u32) -> String {
    if goal == Goal::Time { clock(number.saturating_mul(TICKS_PER_SECOND)) } else { count(number) }
}

pub fn so_far(goal: Goal, number: u32) -> String {
    figure(goal, number) + if goal == Goal::Brain { "%" } else { "" }
}

pub fn goal((goal, number): (Goal, u32)) -> AttrValue {
    let text = match goal {
        Goal::Brain => T::GoalBrain,
        Goal::Eaten => T::GoalEaten,
        Goal::Planted => T::GoalPlanted,
        Goal::Time => T::GoalTime,
        Goal::Suns => T::GoalSuns,
        Goal::Thieves => T::GoalThieves,
        Goal::Watered => T::GoalWatered,
        Goal::Splashed => T::GoalSplashed,
        Goal::Foiled => T::GoalFoiled,
    };
    fill(text, &[&figure(goal, number)])
}

/// What each of a level's stars is for. The endless game has none.
pub fn goals(level: &Level) -> Vec<AttrValue> {
    let win = (level.number > 0).then(|| t(T::GoalWin));
    win.into_iter().chain(level.goals.iter().map(|&it| goal(it))).collect()
}
