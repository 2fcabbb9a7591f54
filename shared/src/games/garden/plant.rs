use super::{PlantKind, PlantStats, Point, Rulebook, Work};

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
    /// When it last attacked, healed or dropped a sun.
    pub worked_at: Option<u32>,
    /// When it was last bitten.
    pub hurt_at: Option<u32>,
    /// The way that it last fired.
    pub facing: Point,
    /// Until when it droops and does nothing. A thirsty plant droops for [`Self::UNTIL_WATERED`].
    pub droops_until: u32,
    /// Until when it works faster for having been watered.
    pub fresh_until: u32,
    /// Its kind's numbers.
    pub stats: &'static PlantStats,
    /// Its progress towards its next shot or sun, in hundredths of a tick.
    pub(super) charge: u32,
    /// How many shots of its present attack it has yet to fire.
    pub(super) shots_left: u32,
}

impl Plant {
    /// Longer than any game.
    pub const UNTIL_WATERED: u32 = u32::MAX;

    /// Whether it is asleep or thirsty.
    #[inline(always)]
    pub fn is_drooping(&self, now: u32) -> bool {
        now < self.droops_until
    }

    /// Whether thirst and lullabies affect it. Healers are proof against both.
    pub(super) fn can_droop(&self) -> bool {
        self.stats.is_edible() && !matches!(self.stats.work, Work::Wall | Work::Heal(..))
    }

    /// Wakes it, and gives it health up to `full_health`. Returns whether it needed either.
    pub(super) fn tend(
        &mut self,
        rules: &Rulebook,
        amount: u32,
        full_health: u32,
        now: u32,
    ) -> bool {
        let (was_drooping, before) = (self.is_drooping(now), self.health);
        if was_drooping {
            (self.droops_until, self.fresh_until) = (0, now + rules.level.refreshment[0]);
        }
        if self.stats.is_edible() {
            self.health = (self.health + amount).min(full_health);
        }
        was_drooping || self.health > before
    }

    /// How much of `gain` goes to its charge: none while it droops, and more while it is fresh.
    #[inline(always)]
    pub(super) fn progress(&self, rules: &Rulebook, gain: u32, now: u32) -> u32 {
        match () {
            () if self.is_drooping(now) => 0,
            () if now < self.fresh_until => gain * (100 + rules.level.refreshment[1]) / 100,
            () => gain,
        }
    }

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
            droops_until: 0,
            fresh_until: 0,
            stats,
            charge: 0,
            shots_left: 0,
        }
    }
}
