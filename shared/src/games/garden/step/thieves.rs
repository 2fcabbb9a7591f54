//! A thief runs to a sunflower or to the brain, takes sun from the player, and runs back.

use alloc::vec::Vec;

use crate::games::garden::{Event, Garden, PlantKind, Point, Trick, Zombie};

/// A thief has reached its goal from this distance.
const REACH: i32 = 64;

/// Where a thief is running to.
pub fn goal(game: &Garden, thief: &Zombie) -> Point {
    let nearest = |it: &Point| it.distance_squared(thief.at);
    let found = if thief.is_trick_spent {
        game.ground.tombstones().iter().copied().min_by_key(nearest)
    } else {
        let sunflowers = game.plants.iter().filter(|it| it.kind == PlantKind::Sunflower);
        sunflowers.map(|it| it.at).min_by_key(nearest)
    };
    found.unwrap_or(game.brain.at)
}

pub fn steal_or_escape(game: &mut Garden, events: &mut Vec<Event>) {
    for index in (0..game.zombies.len()).rev() {
        let thief = &game.zombies[index];
        let Trick::Steal(most) = thief.stats.trick else { continue };
        let has_arrived = thief.at.is_within(REACH, goal(game, thief));
        if thief.is_trick_spent && has_arrived {
            events.push(Event::Escaped(game.zombies.remove(index).at));
        } else if !thief.is_trick_spent && (has_arrived || !game.is_patient()) {
            let thief = &mut game.zombies[index];
            (thief.is_trick_spent, thief.loot) = (true, game.sun.min(most));
            game.sun -= thief.loot;
            events.push(Event::Robbed(thief.loot, thief.at));
        }
    }
}
