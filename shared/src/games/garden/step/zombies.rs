use alloc::vec::Vec;

use super::crowd::Crowd;
use crate::games::garden::constants::DECISION_TICKS;
use crate::games::garden::{
    Event, Garden, MARGIN, MOST_ZOMBIES, Plant, Point, Upgrade, WIDTH, Zombie,
};

/// Puts the wave's next zombie on the field, if it is due and there is room.
pub fn spawn(game: &mut Garden, events: &mut Vec<Event>) {
    let (rules, queue) = (game.rules, &mut game.queue);
    queue.countdown = queue.countdown.saturating_sub(1);
    if queue.countdown > 0 || game.zombies.len() == MOST_ZOMBIES {
        return;
    }
    let Some(stats) = queue.waiting.pop() else { return };
    queue.last_spawn_at = game.elapsed;
    if queue.waiting.len() == queue.rush_size {
        events.push(Event::Rush);
    }
    let speedup = if queue.waiting.len() < queue.rush_size { rules.rush_speedup } else { 1 };
    queue.countdown = queue.interval / speedup;

    let tombstones = game.ground.tombstones();
    let tombstone = tombstones[game.rng.below(tombstones.len() as u32) as usize];
    let at = tombstone.beside(rules.grave_radius * 2 / 3, &mut game.rng).inside(MARGIN);
    game.zombies.push(Zombie::new(rules, stats, game.wave, at, game.brain.at - at, game.elapsed));
    events.push(Event::Spawned(at));
}

/// Each zombie that has climbed out bites its target, or walks towards it. Only the nearest wall
/// could be in a zombie's way, and that wall is its target, so it bites whatever blocks it.
pub fn walk_or_bite(game: &mut Garden, events: &mut Vec<Event>) {
    let (rules, now, crowd) = (game.rules, game.elapsed, Crowd::of(&game.zombies));
    let frost = game.upgrades.gain(Upgrade::Frost);
    let speed_percent = 100 + rules.speed_growth * (game.wave.min(rules.last_wave) - 1);
    let is_patient = now - game.queue.last_spawn_at < rules.patience_ticks;
    let (wall_range, plant_range) =
        if is_patient { (rules.wall_attraction, 2 * WIDTH) } else { (rules.biting_reach, 0) };
    for index in 0..game.zombies.len() {
        let zombie = &game.zombies[index];
        if now - zombie.since < rules.rising_ticks {
            continue;
        }
        let target = choose_target(zombie.at, &game.plants, wall_range, plant_range);
        let (goal, reach) = match target {
            Some(plant) => (game.plants[plant].at, rules.biting_reach),
            None => (game.brain.at, rules.brain_radius),
        };
        let slowed =
            |rate: u32| if now < zombie.thaws_at { rate * 100 / (100 + frost) } else { rate };
        let speed = slowed(zombie.stats.speed * speed_percent / 100).max(1);
        let chewing_ticks = slowed(DECISION_TICKS).max(1);
        let direction =
            (!zombie.at.is_within(reach, goal)).then(|| crowd.steer(&game.zombies, index, goal));

        let zombie = &mut game.zombies[index];
        zombie.facing = goal - zombie.at;
        if let Some(direction) = direction {
            const TICKS: i32 = DECISION_TICKS as i32;
            // A step that would leave the field stops at its edge.
            let step = direction.at_speed(speed as i32).times(TICKS);
            let Point { x, y } = (zombie.at + step).inside(MARGIN) - zombie.at;
            (zombie.chewing, zombie.velocity) = (None, Point { x: x / TICKS, y: y / TICKS });
        } else if zombie.chew(chewing_ticks, rules.bite_ticks) {
            bite(game, index, target, events);
        }
    }
}

/// The index of the nearest wall in range, or else of the nearest other plant in range. `None`
/// means that the target is the brain.
fn choose_target(
    from: Point,
    plants: &[Plant],
    wall_range: i32,
    plant_range: i32,
) -> Option<usize> {
    let mut wall = (Point::squared(wall_range), None);
    let mut other = (Point::squared(plant_range), None);
    for (index, plant) in plants.iter().enumerate() {
        let nearest = if plant.kind.is_wall() { &mut wall } else { &mut other };
        let distance = plant.at.distance_squared(from);
        if distance < nearest.0 && plant.health > 0 {
            *nearest = (distance, Some(index));
        }
    }
    wall.1.or(other.1)
}

fn bite(game: &mut Garden, biter: usize, target: Option<usize>, events: &mut Vec<Event>) {
    let (zombie, thorns) = (&mut game.zombies[biter], game.upgrades.gain(Upgrade::Thorns));
    let damage = zombie.stats.bite * (100 + game.rules.bite_growth * (game.wave - 1)) / 100;
    let Some(plant) = target.map(|index| &mut game.plants[index]) else {
        game.brain.health = game.brain.health.saturating_sub(damage);
        return events.push(Event::BrainBitten);
    };
    plant.health = plant.health.saturating_sub(damage.saturating_sub(plant.stats.armour));
    plant.hurt_at = Some(game.elapsed);
    events.push(Event::Bitten(plant.kind, plant.at));
    if plant.kind.is_wall() && thorns > 0 {
        zombie.hurt(thorns, game.elapsed, events);
    }
}

/// Removes the zombies that have no health left. Those of endless play score nothing.
pub fn remove_dead(game: &mut Garden, events: &mut Vec<Event>) {
    game.zombies.retain(|zombie| {
        if zombie.health == 0 {
            game.kills += 1;
            game.points +=
                if game.wave <= game.rules.last_wave { game.rules.zombie_points } else { 0 };
            events.push(Event::Killed(zombie.breed, zombie.at, zombie.facing));
        }
        zombie.health > 0
    });
}
