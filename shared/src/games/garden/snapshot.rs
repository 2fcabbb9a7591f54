use alloc::vec::Vec;

use serde::Serialize;

use super::{Breed, Garden, PlantKind, Spot, Stage, Upgrade};

/// A game of Garden as plain data.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Snapshot {
    stage: &'static str,
    wave: u32,
    elapsed: u32,
    sun: u32,
    zombies_left: u32,
    gardener: Spot,
    brain: Entity<&'static str>,
    tombstones: Vec<Spot>,
    plants: Vec<Entity<PlantKind>>,
    zombies: Vec<Entity<Breed>>,
    suns: Vec<Spot>,
    upgrades: Vec<Upgrade>,
    offer: Option<[Upgrade; 3]>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Entity<Kind> {
    kind: Kind,
    at: Spot,
    health: u32,
    armour: u32,
}

impl Snapshot {
    pub(super) fn of(game: &Garden) -> Self {
        let plants = game.plants.iter().map(|it| Entity {
            kind: it.kind,
            at: it.at.spot(),
            health: it.health,
            armour: it.stats.armour,
        });
        let zombies = game.zombies.iter().map(|it| Entity {
            kind: it.breed,
            at: it.at.spot(),
            health: it.health,
            armour: it.armour,
        });
        Self {
            stage: game.stage.into(),
            wave: game.wave,
            elapsed: game.elapsed,
            sun: game.sun,
            zombies_left: game.zombies_left(),
            gardener: game.gardener.at.spot(),
            brain: Entity {
                kind: "brain",
                at: game.brain.at.spot(),
                health: game.brain.health,
                armour: 0,
            },
            tombstones: game.ground.tombstones().iter().map(|it| it.spot()).collect(),
            plants: plants.collect(),
            zombies: zombies.collect(),
            suns: game.suns.iter().map(|it| it.at.spot()).collect(),
            upgrades: game.upgrades.taken.clone(),
            offer: if let Stage::Upgrade(offer) = game.stage { Some(offer) } else { None },
        }
    }
}
