use alloc::vec::Vec;

use crate::games::garden::{Event, Garden, MARGIN, MOST_ZOMBIES, Point, Zombie, ZombieStats};

/// How far from its tombstone a zombie rises.
const RISING_DISTANCE: i32 = 56;

/// Puts the wave's next pack on the field, if it is due and there is room.
pub fn spawn(game: &mut Garden, events: &mut Vec<Event>) {
    let (rules, queue) = (game.rules, &mut game.queue);
    queue.countdown = queue.countdown.saturating_sub(1);
    let has_room = |it: &mut &ZombieStats| game.zombies.len() + it.pack as usize <= MOST_ZOMBIES;
    let Some(stats) = queue.waiting.pop_if(|it| queue.countdown == 0 && has_room(it)) else {
        return;
    };
    queue.last_spawn_at = game.elapsed;
    if queue.rush_size > 0 && queue.waiting.len() == queue.rush_size {
        events.push(Event::Rush);
    }
    let speedup = if queue.waiting.len() < queue.rush_size { rules.rush_speedup } else { 1 };
    queue.countdown = queue.interval / speedup;

    let tombstones = game.ground.tombstones();
    let tombstone = tombstones[game.rng.below(tombstones.len() as u32) as usize];
    raise(game, stats, tombstone, RISING_DISTANCE, events);
}

/// Has a pack climb out of the ground, this many pixels from a position.
pub fn raise(
    game: &mut Garden,
    stats: &'static ZombieStats,
    around: Point,
    pixels: i32,
    events: &mut Vec<Event>,
) {
    let growth = [game.wave, game.level.as_ref().map_or(100, |it| it.toughness)];
    for _ in 0..(stats.pack as usize).min(MOST_ZOMBIES - game.zombies.len()) {
        let at = game.rules.inside(around.beside(pixels, &mut game.rng), MARGIN);
        game.zombies.push(Zombie::new(
            game.rules,
            stats,
            growth,
            at,
            game.brain.at - at,
            game.elapsed,
        ));
        events.push(Event::Spawned(stats.breed, at));
    }
}
