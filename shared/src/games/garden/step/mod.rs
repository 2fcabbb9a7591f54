//! What happens on the field in one tick. Stored runs depend on the order of these steps.

mod crowd;
mod peas;
mod plants;
mod suns;
pub mod zombies;

use alloc::vec::Vec;

use super::constants::DECISION_TICKS;
use super::{Event, Garden};

pub fn advance(game: &mut Garden, events: &mut Vec<Event>) {
    game.gardener.walk();
    for zombie in &mut game.zombies {
        zombie.at = zombie.at + zombie.velocity;
    }
    for pea in &mut game.peas {
        pea.at = pea.at + pea.velocity;
    }
    // This is often enough, because a pea cannot pass through a zombie in so few ticks.
    if game.elapsed.is_multiple_of(DECISION_TICKS / 2) {
        peas::hit_zombies(game, events);
        zombies::remove_dead(game, events);
    }
    if game.elapsed.is_multiple_of(DECISION_TICKS) {
        zombies::walk_or_bite(game, events);
        plants::remove_eaten(game, events);
        zombies::remove_dead(game, events);
        plants::shoot(game, events);
        suns::drop_from_sunflowers(game);
        suns::drop_from_sky(game);
        suns::gather(game, events);
    }
}
