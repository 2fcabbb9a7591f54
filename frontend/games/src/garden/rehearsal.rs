//! The animations that a game is about to need, so that they can be rendered while there is time.

use shared::games::garden::{Garden, Stage};

use super::art::{Extra, Figure, Look, Move};

/// Those of the wave that is on, or else of the one that comes next. The most urgent is last.
pub fn looks(game: &Garden) -> Vec<Look> {
    let wave = game.wave + u32::from(matches!(game.stage, Stage::Cheer(_) | Stage::Upgrade(_)));
    let mut looks = Vec::new();
    for action in [Move::Fall, Move::Bite, Move::Flinch, Move::Shamble, Move::Rise] {
        for (stats, _) in game.packs(wave).into_iter().filter(|it| it.1 > 0) {
            let armour = Extra::armour(stats.breed, false).filter(|_| action != Move::Fall);
            let look = Figure::Zombie(stats.breed).doing(action).with(armour);
            looks.extend([-1.0, 1.0].map(|side| look.facing([side, 0.0])));
        }
    }
    looks
}
