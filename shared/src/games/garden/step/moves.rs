//! The moves of bosses, healers, singers and ringers. Each is shown for a while before it is made.

use alloc::vec::Vec;

use super::spawning;
use crate::games::garden::{Event, Garden, Move, Plant, Point, Windup, Zombie};

pub fn prepare_or_make(game: &mut Garden, events: &mut Vec<Event>) {
    let now = game.elapsed;
    for index in 0..game.zombies.len() {
        let zombie = &mut game.zombies[index];
        let phases = zombie.stats.moves;
        if phases.is_empty() {
            continue;
        }
        let phase = (zombie.full_health - zombie.health) as usize * phases.len()
            / zombie.full_health as usize;
        if phase > zombie.phase {
            (zombie.phase, zombie.moves_made) = (phase, 0);
            events.push(Event::Enraged(zombie.breed));
        }
        if let Some(windup) = zombie.windup.take_if(|it| now >= it.ends_at) {
            make(game, index, windup, events);
        } else if now >= zombie.moves_at.max(zombie.dazed_until) && game.is_patient() {
            prepare(game, index, events);
        }
    }
}

/// Begins the zombie's next move. One that has nothing to aim at is skipped.
fn prepare(game: &mut Garden, index: usize, events: &mut Vec<Event>) {
    let (zombie, now) = (&game.zombies[index], game.elapsed);
    let moves = zombie.stats.moves[zombie.phase];
    let action = moves[zombie.moves_made % moves.len()];
    let aim = aim(game, zombie, action);
    let zombie = &mut game.zombies[index];
    zombie.moves_made += 1;
    if let Some(at) = aim {
        // A small zombie is quicker about it, or it would hardly ever walk.
        let ends_at =
            now + game.rules.level.windup_ticks / if zombie.stats.is_boss() { 1 } else { 2 };
        zombie.windup = Some(Windup { action, at, ends_at });
        zombie.moves_at = ends_at + zombie.stats.move_ticks;
        events.push(Event::WindingUp(zombie.breed, action));
    }
}

fn aim(game: &Garden, zombie: &Zombie, action: Move) -> Option<Point> {
    let is_affected = |plant: &&Plant| match action {
        Move::Lull(_) => plant.can_droop() && !plant.is_drooping(game.elapsed),
        _ => plant.stats.is_edible(),
    };
    let plants = || game.plants.iter().filter(is_affected).map(|it| it.at);
    match action {
        Move::Lull(_) | Move::Smash(_) => plants()
            .filter(|at| at.is_within(Move::REACH, zombie.at))
            .max_by_key(|at| plants().filter(|it| it.is_within(action.radius(), *at)).count()),
        Move::Heal(_) => {
            game.zombies.iter().any(|it| needs_healing(it, zombie.at, action)).then_some(zombie.at)
        }
        Move::Summon(..) => Some(zombie.at),
        Move::Charge(_) => {
            let way = game.ground.way(zombie.at, game.brain.at) - zombie.at;
            Some(zombie.at + way.stretched(2 * action.radius()))
        }
    }
}

/// Zombies that have moves of their own are never healed, so no two can keep each other up.
fn needs_healing(zombie: &Zombie, healer: Point, action: Move) -> bool {
    zombie.health < zombie.full_health
        && zombie.stats.moves.is_empty()
        && zombie.at.is_within(action.radius(), healer)
}

fn make(
    game: &mut Garden,
    index: usize,
    Windup { action, at, .. }: Windup,
    events: &mut Vec<Event>,
) {
    let now = game.elapsed;
    events.push(Event::Moved(action, at));
    let plants = game.plants.iter_mut().filter(|it| it.at.is_within(action.radius(), at));
    match action {
        Move::Heal(percent) => {
            for zombie in game.zombies.iter_mut().filter(|it| needs_healing(it, at, action)) {
                zombie.health =
                    (zombie.health + zombie.full_health * percent / 100).min(zombie.full_health);
            }
        }
        Move::Summon(breed, packs) => {
            if let Some(stats) = game.rules.zombie(breed) {
                (0..packs).for_each(|_| spawning::raise(game, stats, at, action.radius(), events));
            }
        }
        Move::Lull(ticks) => {
            for plant in plants.filter(|it| it.can_droop()) {
                plant.droops_until = plant.droops_until.max(now + ticks);
            }
        }
        Move::Smash(damage) => {
            for plant in plants.filter(|it| it.stats.is_edible()) {
                (plant.health, plant.hurt_at) = (plant.health.saturating_sub(damage), Some(now));
            }
        }
        Move::Charge(ticks) => game.zombies[index].charges_until = now + ticks,
    }
}
