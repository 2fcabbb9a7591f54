//! The names in `puppets.json`, and the choice among them that makes one animation.

use shared::games::garden::{Breed, PlantKind};
use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "camelCase")]
pub enum Figure {
    Zombie,
    Elite,
    GardenerSide,
    GardenerFront,
    GardenerBack,
    Sunflower,
    Shooter,
    Nut,
    TallNut,
    Double,
    Brain,
    Tombstone,
    Sun,
    Pea,
    Splat,
    Spark,
    Blast,
    Dust,
    Leaves,
    Mound,
    Shovel,
    Bush,
    /// These two are only their [`Extra`].
    Weed,
    Hat,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "camelCase")]
pub enum Move {
    Still,
    Sway,
    Breathe,
    Sprout,
    Shoot,
    Bloom,
    Wince,
    Wilt,
    Shamble,
    Bite,
    Flinch,
    Rise,
    Fall,
    Tumble,
    Stride,
    March,
    Shine,
    Pop,
    Scatter,
}

/// A part that goes over a figure's own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "camelCase")]
pub enum Extra {
    Cone,
    BentCone,
    Bucket,
    BentBucket,
    AcornCrack,
    AcornSplit,
    PeanutCrack,
    PeanutSplit,
    Thorns,
    Smile,
    Fright,
    Tuft,
    Daisy,
    Clover,
    Pebbles,
}

/// All that tells one animation from another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Look {
    pub figure: Figure,
    pub action: Move,
    pub extras: [Option<Extra>; 2],
    /// Figures are drawn facing right.
    pub faces_left: bool,
    pub is_frosty: bool,
    /// How far down a straw points, from -2 to 2.
    pub aim: i8,
}

impl Figure {
    pub fn doing(self, action: Move) -> Look {
        Look {
            figure: self,
            action,
            extras: [None; 2],
            faces_left: false,
            is_frosty: false,
            aim: 0,
        }
    }

    pub fn still(self) -> Look {
        self.doing(Move::Still)
    }

    pub fn of_plant(kind: PlantKind) -> Self {
        [Self::Sunflower, Self::Shooter, Self::Nut, Self::TallNut, Self::Double][kind as usize]
    }

    pub fn of_zombie(breed: Breed) -> Self {
        if breed == Breed::Elite { Self::Elite } else { Self::Zombie }
    }
}

impl Extra {
    pub fn armour(breed: Breed, is_bent: bool) -> Option<Self> {
        match breed {
            Breed::Cone => Some(if is_bent { Self::BentCone } else { Self::Cone }),
            Breed::Bucket => Some(if is_bent { Self::BentBucket } else { Self::Bucket }),
            Breed::Normal | Breed::Elite => None,
        }
    }
}

impl Look {
    pub fn with(self, extra: impl Into<Option<Extra>>) -> Self {
        Self { extras: [extra.into(), self.extras[0]], ..self }
    }

    /// Turned to the side that a step on the screen goes to.
    pub fn facing(self, [across, _]: [f64; 2]) -> Self {
        Self { faces_left: across < 0.0, ..self }
    }
}
