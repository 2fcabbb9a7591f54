use alloc::vec::Vec;

use crate::games::garden::{Event, Garden, Upgrade};

/// Hurts each zombie that a pea has reached, and removes the peas that have hit or dropped.
pub fn hit_zombies(game: &mut Garden, events: &mut Vec<Event>) {
    let (rules, now, reach) = (game.rules, game.elapsed, game.rules.pea_reach);
    game.peas.retain(|pea| {
        for zombie in &mut game.zombies {
            if zombie.at.is_within(reach, pea.at) && zombie.health > 0 {
                events.push(Event::Hit { at: pea.at, is_blocked: zombie.armour > 0 });
                zombie.hurt(game.upgrades.raise(rules.pea_damage, Upgrade::Attack), now, events);
                if game.upgrades.gain(Upgrade::Frost) > 0 {
                    zombie.thaws_at = now + rules.frost_ticks;
                }
                return false;
            }
        }
        now < pea.drops_at
    });
}
