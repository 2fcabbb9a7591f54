use alloc::vec::Vec;

use crate::games::garden::constants::DECISION_TICKS;
use crate::games::garden::{Event, Garden, Pea, Point, Upgrade};

/// Each shooter that has reloaded fires at the nearest zombie in its range.
pub fn shoot(game: &mut Garden, events: &mut Vec<Event>) {
    let full_charge = 100 * game.rules.reload_ticks;
    let charge_gain = game.upgrades.raise(100 * DECISION_TICKS, Upgrade::Rapid);
    let range_percent = game.upgrades.raise(100, Upgrade::Range);
    for plant in &mut game.plants {
        if plant.stats.peas == 0 {
            continue;
        }
        if plant.charge < full_charge {
            plant.charge += charge_gain;
        }
        if plant.charge < full_charge && plant.peas_left == 0 {
            continue;
        }
        let range = (plant.stats.range * range_percent / 100) as i32;
        let (mut target, mut least) = (None, Point::squared(range));
        for zombie in &game.zombies {
            let distance = zombie.at.distance_squared(plant.at);
            if distance < least {
                (target, least) = (Some(zombie), distance);
            }
        }
        let Some(target) = target else {
            plant.peas_left = 0;
            continue;
        };
        if plant.peas_left == 0 {
            (plant.charge, plant.peas_left) = (plant.charge - full_charge, plant.stats.peas);
        }
        let pea = Pea::aimed(game.rules, plant.at, target, range, game.elapsed);
        (plant.facing, plant.worked_at) = (pea.velocity, Some(game.elapsed));
        plant.peas_left -= 1;
        game.peas.push(pea);
        events.push(Event::Fired);
    }
}

/// Removes the plants that have no health left. With [`Upgrade::Burst`], each hurts zombies near it.
pub fn remove_eaten(game: &mut Garden, events: &mut Vec<Event>) {
    game.plants.retain(|plant| {
        if plant.health > 0 {
            return true;
        }
        events.push(Event::Eaten(plant.kind, plant.at));
        let damage = game.upgrades.gain(Upgrade::Burst);
        if damage > 0 {
            events.push(Event::Burst(plant.at));
            for zombie in &mut game.zombies {
                if zombie.at.is_within(game.rules.burst_radius, plant.at) {
                    zombie.hurt(damage, game.elapsed, events);
                }
            }
        }
        false
    });
}
