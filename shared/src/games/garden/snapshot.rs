use alloc::vec::Vec;

use serde::Serialize;

use super::{Breed, Cover, Garden, PlantKind, Spot, Stage, Upgrade};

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
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    campaign: Option<Campaign>,
}

/// What only a level has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
struct Campaign {
    field: Spot,
    hand: Vec<PlantKind>,
    stars: u32,
    splash_wait: Option<u32>,
    wind: i32,
    /// For each zombie, its cover and the move that it is preparing.
    covers: Vec<Option<Cover>>,
    moves: Vec<Option<&'static str>>,
    drooping: Vec<Spot>,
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
            level: game.level.as_ref().map(|it| it.number),
            campaign: game.level.as_ref().map(|_| Campaign::of(game)),
        }
    }
}

impl Campaign {
    fn of(game: &Garden) -> Self {
        let drooping = game.plants.iter().filter(|it| it.is_drooping(game.elapsed));
        Self {
            field: game.rules.field,
            hand: game.hand.cards.clone(),
            stars: game.stars(),
            splash_wait: game.splash_wait(),
            wind: game.wind(game.elapsed),
            covers: game.zombies.iter().map(|it| it.cover).collect(),
            moves: game.zombies.iter().map(|it| it.windup.map(|it| it.action.into())).collect(),
            drooping: drooping.map(|it| it.at.spot()).collect(),
        }
    }
}
