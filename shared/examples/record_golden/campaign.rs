//! The golden runs of Garden's campaign: a win on each level, a loss, and the endless game.

use shared::games::garden::PlantKind::{Aloe, Double, Gourd, Leek, Nut, Sunflower};
use shared::games::garden::{Command, Garden, PlantKind, Stage};

use crate::recorder::record;
use crate::support::campaign::{choose, levels, play_until, suggested};

pub fn record_all() {
    let levels = levels();
    for level in &levels[1..] {
        let (name, win) =
            (format!("level-{:02}", level.number), format!("Victory in level {}", level.number));
        record::<Garden>(&name, level.into(), &[&win], |session, _| {
            choose(session, &suggested(level));
            play_until(session, |_| false);
        });
    }
    record::<Garden>("unending", (&levels[0]).into(), &["move Heal"], |session, _| {
        choose(session, &[Sunflower, Double, Nut, Gourd, Aloe, Leek]);
        play_until(session, |_| false);
    });
    // The gardener stays away, so that a thief gets off with its sun.
    record::<Garden>(
        "robbed",
        (&levels[4]).into(),
        &["Escaped", "Defeat in level 4"],
        |session, rng| {
            session.command(Command::Begin);
            while !session.is_over() {
                let spot = [500 + rng.below(400) as i16, 150 + rng.below(300) as i16];
                let command = match session.game().stage {
                    Stage::Upgrade([upgrade, ..]) => Command::Choose(upgrade),
                    _ => Command::Plant(PlantKind::Shooter, spot),
                };
                session.command(command);
                session.tick();
            }
        },
    );
}
