//! Plants choose their targets, and hit them or fire at them.

use alloc::vec::Vec;

use crate::games::garden::constants::DECISION_TICKS;
use crate::games::garden::{
    Cover, Delivery, Effect, Event, Garden, Ground, Plant, Point, Rulebook, Shot, Upgrade, Weapon,
    Zombie,
};

/// What every hit of one tick has in common.
#[derive(Clone, Copy)]
pub struct Striker {
    rules: &'static Rulebook,
    now: u32,
    brain: Point,
    damage_percent: u32,
    frost: u32,
    /// Zombies that have lost patience are not pushed, or a row of gourds could hold a wave off.
    can_push: bool,
}

impl Striker {
    pub fn of(game: &Garden) -> Self {
        Self {
            rules: game.rules,
            now: game.elapsed,
            brain: game.brain.at,
            damage_percent: game.upgrades.raise(100, Upgrade::Attack),
            frost: game.upgrades.gain(Upgrade::Frost),
            can_push: game.is_patient(),
        }
    }

    /// Returns whether armour took the hit.
    pub fn hit(self, weapon: &Weapon, zombie: &mut Zombie, events: &mut Vec<Event>) -> bool {
        let Self { rules, now, .. } = self;
        let (mut damage, mut cold) = (weapon.damage * self.damage_percent / 100, self.frost);
        match weapon.effect {
            Effect::Chill(percent) => cold += percent,
            Effect::Push(pixels) if self.can_push => zombie.push(rules, self.brain, pixels, now),
            Effect::Snag(times) if zombie.cover == Some(Cover::Air) => damage *= times,
            _ => {}
        }
        if cold > 0 {
            zombie.chill(rules, cold, now);
        }
        if zombie.cover == Some(Cover::Earth) {
            zombie.unmask(events);
        }
        zombie.hurt(rules, damage, weapon.delivery == Delivery::Straight, now, events)
    }

    pub fn hit_all(
        self,
        weapon: &Weapon,
        at: Point,
        radius: i32,
        zombies: &mut [Zombie],
        events: &mut Vec<Event>,
    ) {
        for zombie in zombies {
            if zombie.at.is_within(radius, at) && weapon.reaches(zombie.cover) {
                self.hit(weapon, zombie, events);
            }
        }
    }
}

/// Each plant that has reloaded attacks, if it has a target.
pub fn attack(game: &mut Garden, events: &mut Vec<Event>) {
    let (rules, now, striker) = (game.rules, game.elapsed, Striker::of(game));
    let charge_gain = game.upgrades.raise(100 * DECISION_TICKS, Upgrade::Rapid);
    let range_percent = game.upgrades.raise(100, Upgrade::Range);
    game.plants.retain_mut(|plant| {
        let Some(weapon) = plant.stats.weapon().filter(|_| !plant.is_drooping(now)) else {
            return true;
        };
        let full_charge = 100 * weapon.reload_ticks;
        if plant.charge < full_charge {
            plant.charge += plant.progress(rules, charge_gain, now);
        }
        if plant.charge < full_charge && plant.shots_left == 0 {
            return true;
        }
        let (at, range) = (plant.at, (plant.stats.range * range_percent / 100) as i32);
        if weapon.delivery == Delivery::Blast {
            events.push(Event::Worked(plant.kind, at, at));
            striker.hit_all(weapon, at, range, &mut game.zombies, events);
            return false;
        }
        let Some(index) = choose_target(&game.ground, plant, weapon, range, &game.zombies) else {
            plant.shots_left = 0;
            return true;
        };
        if plant.shots_left == 0 {
            (plant.charge, plant.shots_left) =
                (plant.charge.saturating_sub(full_charge), weapon.shots);
        }
        let mut aim = game.zombies[index].at;
        (plant.facing, plant.worked_at) = (aim - at, Some(now));
        plant.shots_left -= 1;
        match weapon.delivery {
            Delivery::Straight | Delivery::Lob(_) => {
                let target = &game.zombies[index];
                game.shots.push(Shot::aimed(rules, (plant.kind, weapon), at, target, range, now));
            }
            Delivery::Blow | Delivery::Snipe => {
                let is_blocked = striker.hit(weapon, &mut game.zombies[index], events);
                events.push(Event::Hit { at: aim, is_blocked });
            }
            Delivery::Pierce => {
                aim = at + plant.facing.stretched(range);
                for zombie in &mut game.zombies {
                    if zombie.at.is_near_line(rules.shot_reach, at, aim)
                        && weapon.reaches(zombie.cover)
                        && game.ground.is_in_sight(at, zombie.at)
                    {
                        striker.hit(weapon, zombie, events);
                    }
                }
            }
            Delivery::Pulse | Delivery::Trap | Delivery::Blast => {
                striker.hit_all(weapon, at, range, &mut game.zombies, events);
            }
        }
        events.push(Event::Worked(plant.kind, at, aim));
        plant.health -= u32::from(weapon.delivery == Delivery::Trap);
        plant.health > 0
    });
}

/// The index of the nearest zombie that the plant can see and reach. Some weapons have favourites.
fn choose_target(
    ground: &Ground,
    plant: &Plant,
    weapon: &Weapon,
    range: i32,
    zombies: &[Zombie],
) -> Option<usize> {
    let needs_sight = matches!(weapon.delivery, Delivery::Straight | Delivery::Pierce);
    // What is felt need not be seen.
    let is_felt = matches!(weapon.delivery, Delivery::Blow | Delivery::Pulse | Delivery::Trap);
    let dark_range = if is_felt { range } else { range * ground.rules.level.dark_percent / 100 };
    let reaches = [range, dark_range].map(Point::squared);
    let (mut target, mut least) = (None, i64::MAX);
    for (index, zombie) in zombies.iter().enumerate() {
        let distance = zombie.at.distance_squared(plant.at);
        if distance >= reaches[usize::from(zombie.is_unlit)] {
            continue;
        }
        let is_flying = zombie.cover == Some(Cover::Air);
        let rank = match (weapon.delivery, weapon.effect) {
            (Delivery::Snipe, _) if zombie.stats.is_caster() => distance - reaches[0] * 2,
            (Delivery::Snipe, _) => -i64::from(zombie.health + zombie.armour),
            (_, Effect::Snag(_)) if is_flying => distance - reaches[0],
            _ => distance,
        };
        if rank < least
            && zombie.health > 0
            && weapon.reaches(zombie.cover)
            && (!needs_sight || is_flying || ground.is_in_sight(plant.at, zombie.at))
        {
            (target, least) = (Some(index), rank);
        }
    }
    target
}
