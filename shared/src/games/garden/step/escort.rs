//! The tortoise that carries the brain.

use crate::games::garden::constants::DECISION_TICKS;
use crate::games::garden::{Garden, Level, Point, Twist};

/// Takes a step along the route, and a longer one with the gardener beside it.
pub fn walk(game: &mut Garden, level: &Level) {
    let Some(&next) = level.route.get(game.brain.stops) else { return };
    let (rules, next) = (&game.rules.level, Point::from(next));
    let is_led = game.gardener.at.is_within(rules.escort_reach, game.brain.at);
    let speed = rules.escort_speeds[usize::from(is_led)];
    game.brain.at = game.brain.at + (next - game.brain.at).at_speed(speed * DECISION_TICKS as i32);
    game.brain.stops += usize::from(game.brain.at.is_within(2, next));
    game.ground.follow(game.brain.at);
}

pub fn has_arrived(game: &Garden) -> bool {
    game.level
        .as_ref()
        .is_some_and(|it| it.twist == Twist::Escort && game.brain.stops == it.route.len())
}
