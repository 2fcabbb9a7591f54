//! Garden: a gardener gathers sun and plants defences, to keep zombies from a brain.
//!
//! Things move on every tick, but make decisions only on every sixth. A zombie picks its target
//! afresh each time, so it cannot hold on to one that has gone.

mod brain;
mod command;
mod config;
mod constants;
mod event;
mod game;
mod gardener;
mod ground;
mod kinds;
mod pea;
mod plant;
mod point;
mod rulebook;
mod snapshot;
mod stage;
mod state;
mod step;
mod sun;
mod upgrades;
mod wave;
mod zombie;

pub use brain::Brain;
pub use command::Command;
pub use config::Config;
pub use constants::{HEIGHT, MARGIN, MOST_ZOMBIES, WIDTH};
pub use event::Event;
pub use gardener::Gardener;
pub use ground::{Ground, Refusal};
pub use kinds::{Breed, PlantKind, Upgrade};
pub use pea::Pea;
pub use plant::Plant;
pub use point::{Heading, Point, Spot};
pub use rulebook::{PlantStats, Rulebook, WaveShare, ZombieStats};
pub use snapshot::Snapshot;
pub use stage::Stage;
pub use state::Garden;
pub use sun::Sun;
pub use upgrades::Upgrades;
pub use zombie::Zombie;
