use alloc::vec::Vec;

use super::attacks::Striker;
use crate::games::garden::{Delivery, Event, Garden};

/// Hurts each zombie that a shot has reached, and removes the shots that have hit or dropped.
pub fn hit_zombies(game: &mut Garden, events: &mut Vec<Event>) {
    let (striker, now, reach) = (Striker::of(game), game.elapsed, game.rules.shot_reach);
    game.shots.retain(|shot| {
        if let Delivery::Lob(radius) = shot.weapon.delivery {
            if now >= shot.drops_at {
                events.push(Event::Landed(shot.at));
                striker.hit_all(shot.weapon, shot.at, radius, &mut game.zombies, events);
            }
            return now < shot.drops_at;
        }
        for zombie in &mut game.zombies {
            if zombie.at.is_within(reach, shot.at)
                && zombie.health > 0
                && shot.weapon.reaches(zombie.cover)
            {
                let is_blocked = striker.hit(shot.weapon, zombie, events);
                events.push(Event::Hit { at: shot.at, is_blocked });
                return false;
            }
        }
        now < shot.drops_at
    });
}
