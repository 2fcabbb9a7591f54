//! Garden: a gardener gathers sun and plants defences, to keep zombies from a brain.
//!
//! A game is either classic, with waves from a formula, or a [`Level`] of the campaign. Both take
//! the same steps, each under its own [`Rulebook`].
//!
//! Things move on every tick, but make decisions only on every sixth. A zombie picks its target
//! afresh each time, so it cannot hold on to one that has gone.

mod brain;
mod command;
mod config;
mod constants;
mod deeds;
mod event;
mod game;
mod gardener;
mod ground;
mod hand;
mod kinds;
mod level;
mod plant;
mod point;
mod rulebook;
mod shot;
mod snapshot;
mod stage;
mod state;
mod step;
mod sun;
mod upgrades;
mod wave;
mod ways;
mod words;
mod zombie;

pub use brain::Brain;
pub use command::Command;
pub use config::Config;
pub use constants::{HEIGHT, MARGIN, MOST_ZOMBIES, WIDTH};
pub use deeds::Deeds;
pub use event::Event;
pub use gardener::Gardener;
pub use ground::{Ground, Refusal};
pub use hand::Hand;
pub use kinds::{Breed, PlantKind, Upgrade};
pub use level::{Circle, Goal, GroundKind, Level, Twist};
pub use plant::Plant;
pub use point::{Heading, Point, Spot};
pub use rulebook::{
    Cover, Delivery, Effect, LevelRules, Move, PlantStats, Rulebook, Trick, WaveShare, Weapon,
    Work, ZombieStats,
};
pub use shot::Shot;
pub use snapshot::Snapshot;
pub use stage::Stage;
pub use state::Garden;
pub use sun::Sun;
pub use upgrades::Upgrades;
pub use wave::Packs;
pub use words::{GardenPrize, GardenWords};
pub use zombie::{Windup, Zombie};
