//! The numbers, rosters and switches of each rules version. A released version never changes.

mod campaign;
mod classic;
mod numbers;
mod plants;
mod versions;
mod zombies;

pub use numbers::{LevelRules, Rulebook};
pub use plants::{Delivery, Effect, PlantStats, Weapon, Work};
pub use zombies::{Cover, Move, Trick, WaveShare, ZombieStats};
