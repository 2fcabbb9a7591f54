use super::{Breed, Move, PlantKind, Point, Stage};

/// Something worth a sound or an effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The game has entered a stage.
    Entered(Stage),
    /// The rush at the end of a wave has begun.
    Rush,
    /// A plant was bought.
    Planted(PlantKind, Point),
    /// A plant was dug up.
    Dug(PlantKind, Point),
    /// A plant was eaten.
    Eaten(PlantKind, Point),
    /// An eaten plant hurt the zombies around it.
    Burst(Point),
    /// A sun was picked up.
    Gathered(Point),
    /// A plant attacked or healed. The points are its position and where it aimed.
    Worked(PlantKind, Point, Point),
    /// A lob came down.
    Landed(Point),
    /// An attack hit a zombie.
    Hit {
        /// Where.
        at: Point,
        /// Whether armour took the damage.
        is_blocked: bool,
    },
    /// A zombie began to climb out of the ground.
    Spawned(Breed, Point),
    /// A zombie lost the last of its armour. The points are its position and the way it faced.
    ArmourLost(Breed, Point, Point),
    /// A zombie died. The points are its position and the way it faced.
    Killed(Breed, Point, Point),
    /// A plant was bitten.
    Bitten(PlantKind, Point),
    /// The brain was bitten.
    BrainBitten,
    /// The brain struck back.
    Brainwave,
    /// The belt brought a card.
    Dealt,
    /// The gardener swung the watering can.
    Splashed(Point),
    /// A plant got thirsty.
    Thirsty,
    /// A plant was woken, watered or healed.
    Tended(Point),
    /// A thief took this much sun.
    Robbed(u32, Point),
    /// The gardener caught a thief, and got this much sun.
    Caught(u32, Point),
    /// A thief got back to a tombstone.
    Escaped(Point),
    /// A hopper came down, or a burrower came up.
    Unmasked(Breed, Point),
    /// A zombie began to prepare a move.
    WindingUp(Breed, Move),
    /// A move was made at a position.
    Moved(Move, Point),
    /// The gardener broke a zombie's move off.
    Foiled(Point),
    /// A boss entered its next phase.
    Enraged(Breed),
    /// A gust began.
    Gust,
}
