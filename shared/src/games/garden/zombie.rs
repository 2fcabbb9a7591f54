use alloc::vec::Vec;

use super::{Breed, Event, Point, Rulebook, ZombieStats};

/// A zombie on the field. Times are ticks of play.
#[derive(Clone)]
pub struct Zombie {
    /// Its kind.
    pub breed: Breed,
    /// Its position.
    pub at: Point,
    /// The direction of its target.
    pub facing: Point,
    /// The health that it has left.
    pub health: u32,
    /// The armour that it has left.
    pub armour: u32,
    /// Its health and armour together, when it spawned.
    pub strength: u32,
    /// When it spawned.
    pub since: u32,
    /// When it was last hurt.
    pub hurt_at: Option<u32>,
    /// When frost stops slowing it.
    pub thaws_at: u32,
    /// Its progress towards its next bite, in ticks, or `None` while it is walking.
    pub chewing: Option<u32>,
    pub(super) stats: &'static ZombieStats,
    pub(super) velocity: Point,
}

impl Zombie {
    pub(super) fn new(
        rules: &Rulebook,
        stats: &'static ZombieStats,
        wave: u32,
        at: Point,
        facing: Point,
        since: u32,
    ) -> Self {
        let ([linear, square], earlier_waves) = (rules.health_growth, wave - 1);
        let percent = 100 + (linear + square * earlier_waves) * earlier_waves;
        let (health, armour) = (stats.health * percent / 100, stats.armour * percent / 100);
        Self {
            breed: stats.breed,
            at,
            facing,
            health,
            armour,
            strength: health + armour,
            since,
            hurt_at: None,
            thaws_at: 0,
            chewing: None,
            stats,
            velocity: Point::default(),
        }
    }

    /// Armour takes all of a hit, even the hit that breaks it.
    pub(super) fn hurt(&mut self, damage: u32, now: u32, events: &mut Vec<Event>) {
        self.hurt_at = Some(now);
        if self.armour == 0 {
            self.health = self.health.saturating_sub(damage);
            return;
        }
        self.armour = self.armour.saturating_sub(damage);
        if self.armour == 0 {
            events.push(Event::ArmourLost(self.breed, self.at, self.facing));
        }
    }

    /// Stands still and chews for `ticks`. Returns whether that completes a bite.
    pub(super) fn chew(&mut self, ticks: u32, bite_ticks: u32) -> bool {
        let chewed = self.chewing.map_or(bite_ticks / 2, |so_far| so_far + ticks);
        (self.chewing, self.velocity) = (Some(chewed % bite_ticks), Point::default());
        chewed >= bite_ticks
    }
}
