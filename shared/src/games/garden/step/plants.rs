//! What befalls plants: thirst, healing and being eaten.

use alloc::vec::Vec;

use crate::games::garden::constants::DECISION_TICKS;
use crate::games::garden::{Event, Garden, Goal, Level, Plant, Upgrade, Work};
use crate::run::TICKS_PER_SECOND;

/// Every so often, one working plant gets thirsty.
pub fn dry_out(game: &mut Garden, level: &Level, events: &mut Vec<Event>) {
    if level.thirst == 0 || !game.elapsed.is_multiple_of(level.thirst * TICKS_PER_SECOND) {
        return;
    }
    let now = game.elapsed;
    let can_dry = |it: &&mut Plant| it.can_droop() && !it.stats.floats && !it.is_drooping(now);
    let mut plants = Vec::from_iter(game.plants.iter_mut().filter(can_dry));
    if !plants.is_empty() {
        game.rng.take(&mut plants).droops_until = Plant::UNTIL_WATERED;
        events.push(Event::Thirsty);
    }
}

/// Each healer that is ready wakes and heals the plants around it, if any needs that.
pub fn heal(game: &mut Garden, events: &mut Vec<Event>) {
    let (rules, now) = (game.rules, game.elapsed);
    for index in 0..game.plants.len() {
        let healer = &mut game.plants[index];
        let Work::Heal(amount, reload_ticks) = healer.stats.work else { continue };
        healer.charge += healer.progress(rules, 100 * DECISION_TICKS, now);
        if healer.charge < 100 * reload_ticks {
            continue;
        }
        healer.charge = 0;
        let (kind, at, range) = (healer.kind, healer.at, game.upgrades.range(healer.kind));
        let before = events.len();
        for plant in game.plants.iter_mut().filter(|it| it.at.is_within(range, at)) {
            if plant.tend(rules, amount, game.upgrades.health(plant.kind), now) {
                events.push(Event::Tended(plant.at));
            }
        }
        if events.len() > before {
            game.plants[index].worked_at = Some(now);
            events.push(Event::Worked(kind, at, at));
        }
    }
}

/// Removes the plants that have no health left. With [`Upgrade::Burst`], each hurts zombies near it.
pub fn remove_eaten(game: &mut Garden, events: &mut Vec<Event>) {
    game.plants.retain(|plant| {
        if plant.health > 0 {
            return true;
        }
        events.push(Event::Eaten(plant.kind, plant.at));
        game.deeds.count(Goal::Eaten);
        let damage = game.upgrades.gain(Upgrade::Burst);
        if damage > 0 {
            events.push(Event::Burst(plant.at));
            for zombie in game.zombies.iter_mut().filter(|it| !it.is_thief()) {
                if zombie.at.is_within(game.rules.burst_radius, plant.at) {
                    zombie.hurt(game.rules, damage, false, game.elapsed, events);
                }
            }
        }
        false
    });
}
