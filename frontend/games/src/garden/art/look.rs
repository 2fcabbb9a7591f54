//! The names in `puppets.json`, and the choice among them that makes one animation.

use shared::games::garden::{Breed, PlantKind};
use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Figure {
    Plant(PlantKind),
    /// What a plant fires.
    Shot(PlantKind),
    Zombie(Breed),
    /// A zombie that is hopping, sailing, burrowing, flying, or running off with sun.
    Trick(Breed),
    Prop(Prop),
}

/// Every figure that is neither a plant nor a zombie.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "camelCase")]
pub enum Prop {
    GardenerSide,
    GardenerFront,
    GardenerBack,
    Brain,
    Tortoise,
    Flag,
    Tombstone,
    Sun,
    Splat,
    Spark,
    Blast,
    Pulp,
    Pops,
    Drops,
    Dust,
    Leaves,
    Mound,
    Shovel,
    Can,
    Finger,
    /// These eight are signs, which float over a figure.
    CanSign,
    Drop,
    Lull,
    Heal,
    Summon,
    Smash,
    Charge,
    Dizzy,
    /// These four border the grounds.
    Bush,
    Reeds,
    Tree,
    Crag,
    /// These two are only their [`Extra`].
    Weed,
    Hat,
}

/// A figure may have a clip of its own in place of any of these.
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
    Droop,
    Shamble,
    Bite,
    Flinch,
    Cast,
    Reel,
    Rise,
    Fall,
    Tumble,
    Stride,
    March,
    Shine,
    Pop,
    Scatter,
    Point,
}

/// A part that goes over a figure's own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "camelCase")]
pub enum Extra {
    Cone,
    BentCone,
    Bucket,
    BentBucket,
    Pillow,
    TornPillow,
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
    Lily,
    Apple,
    Heather,
}

/// A colour that is laid over a figure.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tint {
    Frost,
    Dark,
    /// It is also see-through.
    Hidden,
}

/// All that tells one animation from another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Look {
    pub figure: Figure,
    pub action: Move,
    pub extras: [Option<Extra>; 2],
    /// Figures are drawn facing right.
    pub faces_left: bool,
    pub tint: Option<Tint>,
    /// How far down a straw points, from -2 to 2.
    pub aim: i8,
}

impl Figure {
    pub fn doing(self, action: Move) -> Look {
        Look { figure: self, action, extras: [None; 2], faces_left: false, tint: None, aim: 0 }
    }

    pub fn still(self) -> Look {
        self.doing(Move::Still)
    }

    /// Its name in `puppets.json`.
    pub(super) fn name(self) -> String {
        match self {
            Self::Plant(kind) => [kind.into(), ""],
            Self::Shot(PlantKind::Double) => ["shooter", "Shot"],
            Self::Shot(kind) => [kind.into(), "Shot"],
            Self::Zombie(breed) => [breed.into(), ""],
            Self::Trick(breed) => [breed.into(), "Trick"],
            Self::Prop(prop) => [prop.into(), ""],
        }
        .concat()
    }
}

impl Prop {
    pub fn doing(self, action: Move) -> Look {
        Figure::Prop(self).doing(action)
    }

    pub fn still(self) -> Look {
        self.doing(Move::Still)
    }
}

impl Extra {
    pub fn armour(breed: Breed, is_bent: bool) -> Option<Self> {
        match breed {
            Breed::Cone => Some(if is_bent { Self::BentCone } else { Self::Cone }),
            Breed::Bucket => Some(if is_bent { Self::BentBucket } else { Self::Bucket }),
            Breed::Pillow => Some(if is_bent { Self::TornPillow } else { Self::Pillow }),
            _ => None,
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
