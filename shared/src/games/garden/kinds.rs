//! Every plant, zombie and upgrade that any rules version has. A [`Rulebook`](super::Rulebook)
//! lists those of one version. Input logs store a variant by its position, so only ever append.

use serde::{Deserialize, Serialize};
use strum::{EnumCount, IntoStaticStr};

/// A kind of plant.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    EnumCount,
    IntoStaticStr,
)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum PlantKind {
    /// Drops sun.
    Sunflower,
    /// Fires one pea at a time.
    Shooter,
    /// A wall.
    Nut,
    /// A stronger wall, too tall to hop over.
    TallNut,
    /// Fires two peas at a time.
    Double,
    /// Chills the zombies around it.
    Mint,
    /// Lobs tomatoes that splash.
    Tomato,
    /// Goes off once.
    Popcorn,
    /// Grows on water, and fires bubbles.
    Lotus,
    /// Strikes one heavy blow at a time.
    Turnip,
    /// Pierces a line of zombies.
    Bamboo,
    /// Gives light.
    Glowcap,
    /// Heals and wakes plants.
    Aloe,
    /// Pricks whatever walks over it or burrows under it.
    Burr,
    /// Picks zombies off from afar.
    Leek,
    /// Fires seeds that reach the air.
    Dandelion,
    /// Blows zombies back.
    Gourd,
}

impl PlantKind {
    /// Whether zombies go for it first, and cannot pass it.
    #[inline(always)]
    pub const fn is_wall(self) -> bool {
        matches!(self, Self::Nut | Self::TallNut)
    }
}

/// A kind of zombie.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    EnumCount,
    IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Breed {
    /// The common zombie, with no armour.
    Normal,
    /// Has light armour.
    Cone,
    /// Has heavy armour.
    Bucket,
    /// Has more health, speed and bite than the others.
    Elite,
    /// Steals sun.
    Thief,
    /// Is fast.
    Skater,
    /// Is tiny, and comes in a swarm.
    Sock,
    /// Sails across water.
    Tub,
    /// Carries a shield.
    Pillow,
    /// Hops over plants.
    Hopper,
    /// Hides in the dark.
    Sheet,
    /// Sings plants to sleep.
    Singer,
    /// Burrows to the brain.
    Burrower,
    /// Heals zombies.
    Granny,
    /// Flies.
    Umbrella,
    /// Wakes more zombies.
    Ringer,
    /// Is a giant.
    Wardrobe,
    /// The lawn's boss.
    King,
    /// The pond's boss.
    Admiral,
    /// The orchard's boss.
    Sandman,
    /// The crags' boss.
    Washer,
}

/// A reward for a wave. It applies to present and future plants, and may be taken again.
///
/// The rulebook gives each a gain, which is in per cent unless the variant says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Upgrade {
    /// Plants do more damage.
    Attack,
    /// Walls have more health, and are healed.
    Walls,
    /// The brain has more health, and is healed.
    Brain,
    /// Plants reach further.
    Range,
    /// Plants attack faster.
    Rapid,
    /// Sunflowers drop sun faster.
    Sunshine,
    /// The gardener walks faster. The reach for gathering sun grows by twice the gain.
    Boots,
    /// A zombie that a plant has hit takes longer to walk and to bite.
    Frost,
    /// A wall hurts the zombie that bites it. The gain is the damage.
    Thorns,
    /// An eaten plant hurts the zombies around it. The gain is the damage.
    Burst,
}
