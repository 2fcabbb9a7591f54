//! What the gardener does in a level, besides gathering sun.

use alloc::vec::Vec;

use crate::games::garden::constants::DECISION_TICKS;
use crate::games::garden::{Event, Garden, Goal, Point};
use crate::run::TICKS_PER_SECOND;

/// Hurt plants are mended this many times a second.
const MENDS_A_SECOND: u32 = 2;

/// Waters and mends the plants beside the gardener, and catches any thief there.
pub fn tend(game: &mut Garden, events: &mut Vec<Event>) {
    let rules = &game.rules.level;
    let is_due = game.elapsed % (TICKS_PER_SECOND / MENDS_A_SECOND) < DECISION_TICKS;
    let percent = if is_due { rules.mending_percent / MENDS_A_SECOND } else { 0 };
    water(game, rules.tending_reach, percent, events);
    catch_thieves(game, rules.tending_reach, events);
}

/// Swings the watering can. Zombies are pushed back and dazed, and lose the moves that they were preparing.
pub fn splash(game: &mut Garden, events: &mut Vec<Event>) {
    let (rules, at, now) = (game.rules, game.gardener.at, game.elapsed);
    let radius = rules.level.splash_radius;
    game.gardener.splashed_at = Some(now);
    events.push(Event::Splashed(at));
    water(game, radius, rules.level.mending_percent, events);
    catch_thieves(game, radius, events);
    let is_patient = game.is_patient();
    for zombie in game.zombies.iter_mut().filter(|it| it.at.is_within(radius, at)) {
        game.deeds.count(Goal::Splashed);
        zombie.unmask(events);
        (zombie.cover, zombie.chewing, zombie.velocity) = (None, None, Point::default());
        (zombie.dazed_until, zombie.charges_until) = (now + rules.level.daze_ticks, 0);
        if is_patient {
            zombie.push(rules, game.brain.at, rules.level.splash_push, now);
        }
        if zombie.windup.take().is_some() {
            game.deeds.count(Goal::Foiled);
            events.push(Event::Foiled(zombie.at));
        }
    }
}

/// A plant that is being bitten is woken, but gets no health.
fn water(game: &mut Garden, reach: i32, percent: u32, events: &mut Vec<Event>) {
    let (rules, now) = (game.rules, game.elapsed);
    for plant in game.plants.iter_mut().filter(|it| it.at.is_within(reach, game.gardener.at)) {
        let full_health = game.upgrades.health(plant.kind);
        let is_bitten = plant.hurt_at.is_some_and(|it| now - it <= 2 * rules.bite_ticks);
        if plant.is_drooping(now) {
            game.deeds.count(Goal::Watered);
        }
        let amount = if is_bitten { 0 } else { full_health * percent / 100 };
        if plant.tend(rules, amount, full_health, now) {
            events.push(Event::Tended(plant.at));
        }
    }
}

fn catch_thieves(game: &mut Garden, reach: i32, events: &mut Vec<Event>) {
    game.zombies.retain(|zombie| {
        let is_caught = zombie.is_thief() && zombie.at.is_within(reach, game.gardener.at);
        if is_caught {
            let sun = zombie.loot + game.rules.level.thief_reward;
            game.sun += sun;
            game.kills += 1;
            game.points += game.rules.zombie_points;
            game.deeds.count(Goal::Thieves);
            events.push(Event::Caught(sun, zombie.at));
            events.push(Event::Killed(zombie.breed, zombie.at, zombie.facing));
        }
        !is_caught
    });
}
