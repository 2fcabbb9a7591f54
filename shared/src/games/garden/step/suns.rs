use alloc::vec::Vec;

use crate::games::garden::constants::DECISION_TICKS;
use crate::games::garden::{
    Event, Garden, Goal, MARGIN, Plant, PlantKind, Point, Sun, Upgrade, Zombie,
};

pub fn drop_from_sunflowers(game: &mut Garden) {
    let rules = game.rules;
    let is_sunflower = |plant: &Plant| plant.kind == PlantKind::Sunflower;
    let others =
        (game.plants.iter().filter(|it| is_sunflower(it)).count() as u32).saturating_sub(1);
    let full_charge = 100 * (rules.sunflower_ticks + others * rules.extra_sunflower_ticks);
    let charge_gain = game.upgrades.raise(100 * DECISION_TICKS, Upgrade::Sunshine);
    for plant in game.plants.iter_mut().filter(|it| is_sunflower(it)) {
        plant.charge += plant.progress(rules, charge_gain, game.elapsed);
        if plant.charge >= full_charge {
            (plant.charge, plant.worked_at) = (0, Some(game.elapsed));
            let at =
                rules.inside(plant.at.beside(rules.plant_spacing * 3 / 4, &mut game.rng), MARGIN);
            game.suns.push(Sun { at, source: Some(plant.at), since: game.elapsed });
        }
    }
}

pub fn drop_from_sky(game: &mut Garden) {
    if game.elapsed % game.rules.sky_ticks < DECISION_TICKS && !game.hand.is_belt {
        let spot = game.rules.field.map(|size| game.rng.below(size as u32) as i16);
        let at = game.rules.inside(spot.into(), 3 * MARGIN);
        game.suns.push(Sun { at, source: None, since: game.elapsed });
    }
}

/// A fallen zombie leaves suns in proportion to its breed's strength. Chance decides a fraction of one.
pub fn drop_from_zombie(game: &mut Garden, zombie: &Zombie) {
    let (rules, strength) = (game.rules, zombie.stats.health + zombie.stats.armour);
    for _ in 0..(strength + game.rng.below(rules.level.bounty_health)) / rules.level.bounty_health {
        let at = rules.inside(zombie.at.beside(rules.plant_spacing / 2, &mut game.rng), MARGIN);
        game.suns.push(Sun { at, source: Some(zombie.at), since: game.elapsed });
    }
}

/// A gust carries the suns along.
pub fn blow(game: &mut Garden) {
    let (rules, way) = (game.rules, Point { x: game.wind(game.elapsed), y: 0 });
    let step = way.at_speed(rules.level.wind_speed * DECISION_TICKS as i32);
    game.suns.iter_mut().for_each(|sun| sun.at = rules.inside(sun.at + step, MARGIN));
}

/// Gives the player the suns that are within the gardener's reach, and removes those that are old.
pub fn gather(game: &mut Garden, events: &mut Vec<Event>) {
    let rules = game.rules;
    let reach = rules.gathering_reach * (100 + 2 * game.upgrades.gain(Upgrade::Boots)) / 100;
    game.suns.retain(|sun| {
        let age = game.elapsed - sun.since;
        let is_gathered =
            age >= rules.sun_flight_ticks && sun.at.is_within(reach as i32, game.gardener.at);
        if is_gathered {
            game.sun += rules.sun_value;
            game.deeds.count(Goal::Suns);
            events.push(Event::Gathered(sun.at));
        }
        !is_gathered && age < rules.sun_ticks
    });
}
