//! What a zombie can be.

use serde::Serialize;

use crate::games::garden::{Breed, PlantKind};

/// A breed of zombie, in the first wave.
#[derive(Clone, Copy)]
pub struct ZombieStats {
    /// The breed that these numbers are for.
    pub breed: Breed,
    /// Its health when it spawns.
    pub health: u32,
    /// The armour that must be destroyed before it loses health.
    pub armour: u32,
    /// The damage of each bite.
    pub bite: u32,
    /// How fast it walks.
    pub speed: u32,
    /// How many rise together.
    pub pack: u32,
    /// What sets it apart.
    pub trick: Trick,
    /// The moves that it makes in turn, for each equal part of its health. A boss has several parts.
    pub moves: &'static [&'static [Move]],
    /// The time between two moves.
    pub move_ticks: u32,
    /// The plant that deals with it best. `None` if that is the gardener's job.
    pub answer: Option<PlantKind>,
    /// How much of each wave is of this breed, in a game with no level.
    pub share: WaveShare,
}

/// What sets a breed apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trick {
    /// Nothing.
    None,
    /// Its armour takes this much off every hit, down to a fifth of the hit.
    Hard(u32),
    /// Its armour dulls straight shots, and stops nothing else.
    Shield,
    /// It hops over all plants until it meets a tall wall.
    Hop,
    /// It sails across water.
    Sail,
    /// It floats over everything, straight to the brain.
    Fly,
    /// It burrows under everything, and comes up beside the brain.
    Burrow,
    /// It cannot be seen outside the light.
    Hide,
    /// It steals up to this much sun and runs. Only the gardener can stop it.
    Steal(u32),
    /// Nothing pushes it.
    Heavy,
}

/// What keeps most plants from hitting a zombie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Cover {
    /// It is flying.
    Air,
    /// It is sailing.
    Water,
    /// It is burrowing.
    Earth,
    /// It is hiding.
    Dark,
    /// It is a thief.
    Stealth,
}

/// Something that a zombie stops to prepare, in plain view. The gardener's splash breaks it off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Move {
    /// Gives the other zombies around it this per cent of their health.
    Heal(u32),
    /// Wakes this many packs of a breed.
    Summon(Breed, u32),
    /// Puts a group of plants to sleep for this many ticks.
    Lull(u32),
    /// Does this much damage to a group of plants.
    Smash(u32),
    /// Runs for this many ticks.
    Charge(u32),
}

/// A breed's share of a wave, which grows from wave to wave.
#[derive(Clone, Copy)]
pub struct WaveShare {
    /// The last wave that has none of the breed.
    pub after_wave: u32,
    /// What the share gains with each later wave.
    pub percent_a_wave: u32,
    /// The largest share.
    pub most_percent: u32,
}

impl ZombieStats {
    pub(super) const fn new(breed: Breed, [health, armour, bite, speed]: [u32; 4]) -> Self {
        Self {
            breed,
            health,
            armour,
            bite,
            speed,
            pack: 1,
            trick: Trick::None,
            moves: &[],
            move_ticks: 0,
            answer: None,
            share: WaveShare { after_wave: 0, percent_a_wave: 0, most_percent: 0 },
        }
    }

    /// Whether it has moves, and is no boss.
    pub const fn is_caster(&self) -> bool {
        self.moves.len() == 1
    }

    /// Whether it fights in phases.
    pub const fn is_boss(&self) -> bool {
        self.moves.len() > 1
    }
}

impl Move {
    /// How far from a zombie the plants that it aims at can be.
    pub const REACH: i32 = 330;

    /// The radius of the ground that it affects.
    pub const fn radius(self) -> i32 {
        match self {
            Self::Heal(_) => 140,
            Self::Summon(..) | Self::Charge(_) => 60,
            Self::Lull(_) => 85,
            Self::Smash(_) => 62,
        }
    }
}
