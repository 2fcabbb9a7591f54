use super::Upgrade;

/// The part of a game that is under way. A number is the ticks that the stage has left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Stage {
    /// The player is choosing cards, or the tombstones and the brain's place. The clock is stopped.
    Setup,
    /// The pause before a wave.
    Rest(u32),
    /// A wave is attacking.
    Wave,
    /// The pause after a wave has been cleared.
    Cheer(u32),
    /// The player is choosing one of these upgrades. The clock is stopped.
    Upgrade([Upgrade; 3]),
    /// The last wave has been cleared, or the escort has arrived.
    Victory,
    /// The brain has been eaten.
    Defeat,
}
