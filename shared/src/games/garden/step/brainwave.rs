use alloc::vec::Vec;

use crate::games::garden::{Event, Garden};

/// The brain's one last chance: at half health it hurts and throws back the zombies around it.
pub fn strike_if_due(game: &mut Garden, events: &mut Vec<Event>) {
    if game.brain.has_struck || game.brain.percent() > 50 {
        return;
    }
    let (rules, at, now) = (game.rules, game.brain.at, game.elapsed);
    let (radius, damage) = rules.level.brainwave;
    game.brain.has_struck = true;
    events.push(Event::Brainwave);
    for zombie in game.zombies.iter_mut().filter(|it| it.at.is_within(radius, at) && !it.is_thief())
    {
        zombie.hurt(rules, damage, false, now, events);
        zombie.push(rules, at, radius, now);
    }
}
