use serde::{Deserialize, Serialize};

use super::{Heading, PlantKind, Spot, Upgrade};

/// What the player can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    /// Choose the number of tombstones, during the setup.
    Tombstones(u8),
    /// Put the brain down, which ends the setup.
    Brain(Spot),
    /// Walk this way from now on, or stand still.
    Walk(Option<Heading>),
    /// Buy a plant.
    Plant(PlantKind, Spot),
    /// Dig up the plant that is there.
    Dig(Spot),
    /// Take one of the upgrades on offer.
    Choose(Upgrade),
    /// Start the next wave without waiting.
    CallWave,
    /// Keep playing after a victory.
    GoOn,
    /// Take a card into the hand or put it back, during a level's setup.
    Toggle(PlantKind),
    /// End a level's setup.
    Begin,
    /// Swing the watering can, which pushes zombies back and waters plants.
    Splash,
}
