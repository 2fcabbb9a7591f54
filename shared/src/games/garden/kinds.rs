//! Every plant, zombie and upgrade that any rules version has. A [`Rulebook`](super::Rulebook)
//! lists those of one version. Input logs store a variant by its position, so only ever append.

use serde::{Deserialize, Serialize};

/// A kind of plant, in the order of the keys that choose them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum PlantKind {
    /// Drops sun.
    Sunflower,
    /// Fires one pea at a time.
    Shooter,
    /// A wall.
    Nut,
    /// A stronger wall.
    TallNut,
    /// Fires two peas at a time.
    Double,
}

impl PlantKind {
    /// Every kind, for menus and artwork. The rules use their rulebook's list.
    pub const ALL: [Self; 5] =
        [Self::Sunflower, Self::Shooter, Self::Nut, Self::TallNut, Self::Double];

    /// Whether zombies go for it first, and cannot pass it.
    #[inline(always)]
    pub const fn is_wall(self) -> bool {
        matches!(self, Self::Nut | Self::TallNut)
    }
}

/// A kind of zombie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Breed {
    /// The common zombie, with no armour.
    Normal,
    /// Has light armour.
    Cone,
    /// Has heavy armour.
    Bucket,
    /// Has more health, speed and bite than the others.
    Elite,
}

impl Breed {
    /// Every breed, for menus and artwork. The rules use their rulebook's list.
    pub const ALL: [Self; 4] = [Self::Normal, Self::Cone, Self::Bucket, Self::Elite];
}

/// A reward for a wave. It applies to present and future plants, and may be taken again.
///
/// The rulebook gives each a gain, which is in per cent unless the variant says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Upgrade {
    /// Peas do more damage.
    Attack,
    /// Walls have more health, and are healed.
    Walls,
    /// The brain has more health, and is healed.
    Brain,
    /// Shooters reach further.
    Range,
    /// Shooters fire faster.
    Rapid,
    /// Sunflowers drop sun faster.
    Sunshine,
    /// The gardener walks faster. The reach for gathering sun grows by twice the gain.
    Boots,
    /// A zombie that a pea has hit takes longer to walk and to bite.
    Frost,
    /// A wall hurts the zombie that bites it. The gain is the damage.
    Thorns,
    /// An eaten plant hurts the zombies around it. The gain is the damage.
    Burst,
}
