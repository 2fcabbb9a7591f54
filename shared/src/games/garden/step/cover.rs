use alloc::vec::Vec;

use crate::games::garden::{Cover, Event, Garden, GroundKind, Trick};

/// Works out which zombies are in the dark, and what keeps plants from each.
///
/// One that is dazed, or is biting the brain, has no cover. So any hand can beat any zombie, at a price.
pub fn update(game: &mut Garden, events: &mut Vec<Event>) {
    let (rules, now, brain) = (game.rules, game.elapsed, game.brain.at);
    let lantern = (game.gardener.at, rules.level.lantern_radius);
    let lights = Vec::from_iter(game.lamps().chain([lantern]));
    let is_night = game.ground_kind() == GroundKind::Orchard;
    for zombie in &mut game.zombies {
        if zombie.trick() == Trick::Burrow
            && zombie.at.is_within(rules.level.surfacing_radius, brain)
        {
            zombie.unmask(events);
        }
        let is_unlit = || !lights.iter().any(|&(at, radius)| zombie.at.is_within(radius, at));
        let is_exposed = now < zombie.dazed_until || zombie.at.is_within(rules.brain_radius, brain);
        let cover = match zombie.trick() {
            _ if zombie.is_thief() => Some(Cover::Stealth),
            _ if is_exposed => None,
            Trick::Fly => Some(Cover::Air),
            Trick::Burrow => Some(Cover::Earth),
            Trick::Sail if game.ground.is_water(zombie.at) => Some(Cover::Water),
            Trick::Hide if is_unlit() => Some(Cover::Dark),
            _ => None,
        };
        (zombie.cover, zombie.is_unlit) = (cover, is_night && !is_exposed && is_unlit());
    }
}
