//! The tortoise that carries the brain.

use crate::games::garden::constants::DECISION_TICKS;
use crate::games::garden::{Garden, Level, Point, Twist};

/// Takes a step along the route, and a longer one with the gardener beside it.
pub fn walk(game: &mut Garden, level: &Level) {
    let Some(&next) = level.route.get(game.brain.stops) else { return };
    let (rules, next) = (&game.rules.level, Point::from(next));
    let is_led = game.gardener.at.is_within(rules.escort_reach, game.brain.at);
    let speed = rules.escort_speeds[usize::from(is_led)];
    game.brain.at =
        game.brain.at + (next - game.brain.at).at_speed(speed * DECISION_TICKS as i32 / 60);
    game.brain.stops += usize::from(game.brain.at.is_within(2, next));
    game.ground.follow(game.brain.at);
}

pub fn has_arrived(game: &Garden) -> bool {
    game.level
        .as_ref()
        .is_some_and(|it| it.twist == Twist::Escort && game.brain.stops == it.route.len())
}

/// The next wave does not wait for stragglers, or one kept chewing would let the tortoise through.
pub fn is_wave_overdue(game: &Garden) -> bool {
    let since_last = game.elapsed - game.queue.last_spawn_at;
    game.twist() == Twist::Escort
        && game.queue.waiting.is_empty()
        && since_last > game.rules.level.escort_wait_ticks
}
