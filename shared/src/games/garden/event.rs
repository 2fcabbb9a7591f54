use super::{Breed, PlantKind, Point, Stage};

/// Something worth a sound or an effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The game has entered a stage.
    Entered(Stage),
    /// The rush at the end of a wave has begun.
    Rush,
    /// A plant was bought.
    Planted(Point),
    /// A plant was dug up.
    Dug(PlantKind, Point),
    /// A plant was eaten.
    Eaten(PlantKind, Point),
    /// An eaten plant hurt the zombies around it.
    Burst(Point),
    /// A sun was picked up.
    Gathered(Point),
    /// A pea was fired.
    Fired,
    /// A pea hit a zombie.
    Hit {
        /// Where the pea was.
        at: Point,
        /// Whether armour took the damage.
        is_blocked: bool,
    },
    /// A zombie began to climb out of the ground.
    Spawned(Point),
    /// A zombie lost the last of its armour. The points are its position and the way it faced.
    ArmourLost(Breed, Point, Point),
    /// A zombie died. The points are its position and the way it faced.
    Killed(Breed, Point, Point),
    /// A plant was bitten.
    Bitten(PlantKind, Point),
    /// The brain was bitten.
    BrainBitten,
}
