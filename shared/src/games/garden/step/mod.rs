//! What happens on the field in one tick. Stored runs depend on the order of these steps.

mod attacks;
mod brainwave;
mod cover;
mod crowd;
pub mod escort;
pub mod gardener;
mod moves;
mod plants;
mod shots;
pub mod spawning;
mod suns;
mod thieves;
mod zombies;

use alloc::vec::Vec;

use super::constants::DECISION_TICKS;
use super::{Event, Garden, Goal, Level, Point};
use crate::run::TICKS_PER_SECOND;

pub fn advance(game: &mut Garden, events: &mut Vec<Event>) {
    game.gardener.walk(game.rules);
    for zombie in &mut game.zombies {
        zombie.at = zombie.at + zombie.velocity;
        if zombie.slides_until == game.elapsed {
            zombie.velocity = Point::default();
        }
    }
    for shot in &mut game.shots {
        shot.at = shot.at + shot.velocity;
    }
    // This is often enough, because a shot cannot pass through a zombie in so few ticks.
    if game.elapsed.is_multiple_of(DECISION_TICKS / 2) {
        shots::hit_zombies(game, events);
        zombies::remove_dead(game, events);
    }
    if game.elapsed.is_multiple_of(DECISION_TICKS) {
        if let Some(level) = game.level.clone() {
            advance_level(game, &level, events);
        }
        zombies::walk_or_bite(game, events);
        plants::remove_eaten(game, events);
        zombies::remove_dead(game, events);
        attacks::attack(game, events);
        zombies::remove_dead(game, events);
        suns::drop_from_sunflowers(game);
        suns::drop_from_sky(game);
        suns::gather(game, events);
    }
    game.deeds.set(Goal::Time, game.elapsed / TICKS_PER_SECOND);
}

/// The steps that a classic game does not have.
fn advance_level(game: &mut Garden, level: &Level, events: &mut Vec<Event>) {
    let rules = &game.rules.level;
    let has_room = game.hand.cards.len() < rules.hand_size;
    if game.hand.is_belt && has_room && game.elapsed.is_multiple_of(rules.belt_ticks) {
        game.hand.deal(level, &mut game.rng);
        events.push(Event::Dealt);
    }
    if game.wind(game.elapsed) != 0 && game.wind(game.elapsed - DECISION_TICKS) == 0 {
        events.push(Event::Gust);
    }
    escort::walk(game, level);
    suns::blow(game);
    plants::dry_out(game, level, events);
    plants::heal(game, events);
    gardener::tend(game, events);
    thieves::steal_or_escape(game, events);
    moves::prepare_or_make(game, events);
    cover::update(game, events);
    brainwave::strike_if_due(game, events);
    zombies::remove_dead(game, events);
}
