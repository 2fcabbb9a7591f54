use super::{PlantKind, PlantStats, Point};

/// A plant in the ground. Times are ticks of play.
#[derive(Clone)]
pub struct Plant {
    /// Its kind.
    pub kind: PlantKind,
    /// Its position.
    pub at: Point,
    /// The health that it has left.
    pub health: u32,
    /// When it was planted.
    pub since: u32,
    /// When it last fired or dropped a sun.
    pub worked_at: Option<u32>,
    /// When it was last bitten.
    pub hurt_at: Option<u32>,
    /// The way that it last fired.
    pub facing: Point,
    pub(super) stats: &'static PlantStats,
    /// Its progress towards its next shot or sun, in hundredths of a tick.
    pub(super) charge: u32,
    /// How many peas of its present shot it has yet to fire.
    pub(super) peas_left: u32,
}

impl Plant {
    pub(super) fn new(
        stats: &'static PlantStats,
        at: Point,
        health: u32,
        facing: Point,
        since: u32,
    ) -> Self {
        Self {
            kind: stats.kind,
            at,
            health,
            since,
            worked_at: None,
            hurt_at: None,
            facing,
            stats,
            charge: 0,
            peas_left: 0,
        }
    }
}
