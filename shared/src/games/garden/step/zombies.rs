//! Zombies choose their targets, walk, bite and fall.

use alloc::vec::Vec;

use super::crowd::Crowd;
use super::{suns, thieves};
use crate::games::garden::constants::DECISION_TICKS;
use crate::games::garden::{
    Cover, Event, Garden, Goal, MARGIN, Plant, PlantKind, Point, Trick, Twist, Upgrade, WIDTH,
    Zombie,
};

/// Each zombie that has climbed out bites its target, or walks towards it. Only the nearest wall
/// could be in a zombie's way, and that wall is its target, so it bites whatever blocks it.
pub fn walk_or_bite(game: &mut Garden, events: &mut Vec<Event>) {
    let (rules, now, crowd) = (game.rules, game.elapsed, Crowd::of(&game.zombies));
    let (is_patient, wind) = (game.is_patient(), game.wind(now));
    // How far away a wall, and any other plant, draws a zombie. Walls can be mended in a level, so
    // there even they must stop holding a wave up.
    let attraction = match (is_patient, game.level.is_some()) {
        (true, false) => [rules.wall_attraction, 2 * WIDTH],
        (true, true) => [rules.wall_attraction, rules.level.plant_attraction],
        (false, false) => [rules.biting_reach, 0],
        (false, true) => [0, 0],
    };
    for index in 0..game.zombies.len() {
        let zombie = &game.zombies[index];
        if now - zombie.since < rules.rising_ticks || now < zombie.slides_until {
            continue;
        } else if now < zombie.dazed_until || zombie.windup.is_some() {
            let zombie = &mut game.zombies[index];
            (zombie.chewing, zombie.velocity) = (None, Point::default());
            continue;
        }
        let target = choose_target(game, zombie, attraction);
        let (goal, is_there) = match target.map(|it| game.plants[it].at) {
            Some(plant) => (plant, zombie.at.is_within(rules.biting_reach, plant)),
            None if zombie.is_thief() => (thieves::goal(game, zombie), false),
            None if zombie.at.is_within(rules.brain_radius, game.brain.at) => (game.brain.at, true),
            None if !is_patient
                || matches!(zombie.trick(), Trick::Sail | Trick::Fly | Trick::Burrow) =>
            {
                (game.brain.at, false)
            }
            None => (game.ground.way(zombie.at, game.brain.at), false),
        };
        let cold = if now < zombie.thaws_at { zombie.chill } else { 0 };
        let slowed = |rate: u32| (rate * 100 / (100 + cold)).max(1);
        let speed = slowed(speed(game, zombie, wind * (goal.x - zombie.at.x).signum()));
        let direction = (!is_there).then(|| crowd.steer(index, zombie.at, goal));

        let zombie = &mut game.zombies[index];
        zombie.facing = goal - zombie.at;
        if let Some(direction) = direction {
            const TICKS: i32 = DECISION_TICKS as i32;
            // A step that would leave the field stops at its edge.
            let step = direction.at_speed(speed as i32).times(TICKS);
            let Point { x, y } = rules.inside(zombie.at + step, MARGIN) - zombie.at;
            (zombie.chewing, zombie.velocity) = (None, Point { x: x / TICKS, y: y / TICKS });
            continue;
        }
        zombie.unmask(events);
        if zombie.chew(slowed(DECISION_TICKS), rules.bite_ticks) {
            bite(game, index, target, events);
        }
    }
}

/// `tailwind` is 1 if the wind is behind the zombie, and -1 if it is against it.
fn speed(game: &Garden, zombie: &Zombie, tailwind: i32) -> u32 {
    let rules = game.rules;
    let percent = match (zombie.trick(), zombie.cover) {
        _ if game.elapsed < zombie.charges_until => rules.level.charge_percent,
        (Trick::Hop, _) | (_, Some(Cover::Water | Cover::Earth)) => rules.level.trick_percent,
        _ => 100,
    };
    let growth = 100 + rules.speed_growth * (game.wave.min(rules.last_wave) - 1);
    let wind = (100 + tailwind * rules.level.wind_percent) as u32;
    zombie.stats.speed * growth / 100 * percent * wind / 10_000
}

/// The index of the nearest wall in range, or else of the nearest other plant in range. `None`
/// means that the target is the brain.
fn choose_target(game: &Garden, zombie: &Zombie, attraction: [i32; 2]) -> Option<usize> {
    let trick = zombie.trick();
    if matches!(trick, Trick::Fly | Trick::Burrow) || zombie.is_thief() {
        return None;
    }
    let is_in_reach = |plant: &Plant| match trick {
        Trick::Sail => true,
        Trick::Hop if plant.kind != PlantKind::TallNut => false,
        _ => game.ground.is_walkable(zombie.at, plant.at),
    };
    let [mut wall, mut other] = attraction.map(|it| (Point::squared(it), None));
    for (index, plant) in game.plants.iter().enumerate() {
        let nearest = if plant.kind.is_wall() { &mut wall } else { &mut other };
        let distance = plant.at.distance_squared(zombie.at);
        if distance < nearest.0 && plant.health > 0 && plant.stats.is_edible() && is_in_reach(plant)
        {
            *nearest = (distance, Some(index));
        }
    }
    wall.1.or(other.1)
}

fn bite(game: &mut Garden, biter: usize, target: Option<usize>, events: &mut Vec<Event>) {
    let (rules, zombie) = (game.rules, &mut game.zombies[biter]);
    let damage = zombie.stats.bite * (100 + rules.bite_growth * (game.wave - 1)) / 100;
    let Some(plant) = target.map(|index| &mut game.plants[index]) else {
        game.brain.health = game.brain.health.saturating_sub(damage);
        game.brain.harm += damage;
        game.deeds.set(Goal::Brain, (game.brain.harm * 100).div_ceil(rules.brain_health));
        return events.push(Event::BrainBitten);
    };
    plant.health = plant.health.saturating_sub(damage.saturating_sub(plant.stats.armour));
    plant.hurt_at = Some(game.elapsed);
    events.push(Event::Bitten(plant.kind, plant.at));
    let thorns = game.upgrades.gain(Upgrade::Thorns);
    if plant.kind.is_wall() && thorns > 0 {
        zombie.hurt(rules, thorns, false, game.elapsed, events);
    }
}

/// Removes the zombies that have no health left. Those that come after a victory score nothing.
pub fn remove_dead(game: &mut Garden, events: &mut Vec<Event>) {
    while let Some(index) = game.zombies.iter().position(|it| it.health == 0) {
        let zombie = game.zombies.remove(index);
        game.kills += 1;
        game.points += if game.has_won() { 0 } else { game.rules.zombie_points };
        events.push(Event::Killed(zombie.breed, zombie.at, zombie.facing));
        if game.twist() == Twist::Bounty {
            suns::drop_from_zombie(game, &zombie);
        }
    }
}
