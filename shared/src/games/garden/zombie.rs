use alloc::vec::Vec;

use super::{Breed, Cover, Event, MARGIN, Move, Point, Rulebook, Trick, ZombieStats};
use crate::run::ticks;

/// How long a push takes.
const SLIDE_TICKS: u32 = ticks(300);
/// No zombie has more health or armour than this, so that no sum of them overflows.
const MOST_HEALTH: u64 = 10_000_000;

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
    /// Its health when it spawned.
    pub full_health: u32,
    /// Its health and armour together, when it spawned.
    pub strength: u32,
    /// When it spawned.
    pub since: u32,
    /// When it was last hurt.
    pub hurt_at: Option<u32>,
    /// When cold stops slowing it.
    pub thaws_at: u32,
    /// Its progress towards its next bite, in ticks, or `None` while it is walking.
    pub chewing: Option<u32>,
    /// What keeps most plants from hitting it just now.
    pub cover: Option<Cover>,
    /// Whether it is in the dark.
    pub is_unlit: bool,
    /// Whether its trick is behind it: a hopper is on foot, a burrower is up, a thief is running off.
    pub is_trick_spent: bool,
    /// The sun that it has stolen.
    pub loot: u32,
    /// When it comes to, after a splash.
    pub dazed_until: u32,
    /// When its charge ends.
    pub charges_until: u32,
    /// The move that it is preparing.
    pub windup: Option<Windup>,
    /// Which of its breed's lists of moves it has come to.
    pub phase: usize,
    /// Its breed's numbers.
    pub stats: &'static ZombieStats,
    /// The per cent that cold adds to its times, until it thaws.
    pub(super) chill: u32,
    pub(super) slides_until: u32,
    /// How many moves it has begun in this phase, and when it may begin the next.
    pub(super) moves_made: usize,
    pub(super) moves_at: u32,
    pub(super) velocity: Point,
}

/// A move that is about to be made.
#[derive(Clone, Copy)]
pub struct Windup {
    /// What it is.
    pub action: Move,
    /// The middle of the ground that it will affect.
    pub at: Point,
    /// The tick of play at which it happens.
    pub ends_at: u32,
}

impl Zombie {
    /// `toughness` is in per cent.
    pub(super) fn new(
        rules: &Rulebook,
        stats: &'static ZombieStats,
        [wave, toughness]: [u32; 2],
        at: Point,
        facing: Point,
        since: u32,
    ) -> Self {
        let ([linear, square], earlier_waves) = (rules.health_growth, wave - 1);
        let percent = u64::from(100 + (linear + square * earlier_waves) * earlier_waves);
        let grown = |it: u32| u64::from(it) * percent * u64::from(toughness) / 10_000;
        let [health, armour] =
            [stats.health, stats.armour].map(|it| grown(it).min(MOST_HEALTH) as u32);
        Self {
            breed: stats.breed,
            at,
            facing,
            health,
            armour,
            full_health: health,
            strength: health + armour,
            since,
            hurt_at: None,
            thaws_at: 0,
            chewing: None,
            cover: None,
            is_unlit: false,
            is_trick_spent: false,
            loot: 0,
            dazed_until: 0,
            charges_until: 0,
            windup: None,
            phase: 0,
            stats,
            chill: 0,
            slides_until: 0,
            moves_made: 0,
            moves_at: since + stats.move_ticks / 2,
            velocity: Point::default(),
        }
    }

    /// Its breed's trick, unless that is behind it.
    #[inline(always)]
    pub fn trick(&self) -> Trick {
        if self.is_trick_spent { Trick::None } else { self.stats.trick }
    }

    /// Whether it is a thief, before its theft or after.
    #[inline(always)]
    pub fn is_thief(&self) -> bool {
        matches!(self.stats.trick, Trick::Steal(_))
    }

    /// Returns whether armour took the hit. `is_straight` is whether a shield would be in its way.
    pub(super) fn hurt(
        &mut self,
        rules: &Rulebook,
        damage: u32,
        is_straight: bool,
        now: u32,
        events: &mut Vec<Event>,
    ) -> bool {
        self.hurt_at = Some(now);
        let damage = if now < self.dazed_until { 2 * damage } else { damage };
        if self.armour == 0 || self.stats.trick == Trick::Shield && !is_straight {
            self.health = self.health.saturating_sub(damage);
            return false;
        }
        let damage = match self.stats.trick {
            Trick::Shield => damage * rules.level.shield_percent / 100,
            Trick::Hard(hardness) => damage.saturating_sub(hardness).max(damage / 5),
            _ => damage,
        };
        if rules.does_damage_carry {
            self.health = self.health.saturating_sub(damage.saturating_sub(self.armour));
        }
        self.armour = self.armour.saturating_sub(damage);
        if self.armour == 0 {
            events.push(Event::ArmourLost(self.breed, self.at, self.facing));
        }
        true
    }

    /// Brings a hopper down, or a burrower up.
    pub(super) fn unmask(&mut self, events: &mut Vec<Event>) {
        if matches!(self.trick(), Trick::Hop | Trick::Burrow) {
            (self.is_trick_spent, self.cover) = (true, None);
            events.push(Event::Unmasked(self.breed, self.at));
        }
    }

    /// Makes it take `percent` longer over everything, unless it is colder already.
    pub(super) fn chill(&mut self, rules: &Rulebook, percent: u32, now: u32) {
        if now >= self.thaws_at || percent >= self.chill {
            (self.chill, self.thaws_at) = (percent, now + rules.frost_ticks);
        }
    }

    /// Sends it sliding away from a position, unless it is too heavy.
    pub(super) fn push(&mut self, rules: &Rulebook, from: Point, pixels: i32, now: u32) {
        if self.stats.trick != Trick::Heavy {
            let way = rules.inside(self.at + (self.at - from).stretched(pixels), MARGIN) - self.at;
            self.velocity = way.rescaled(SLIDE_TICKS as i32, 1);
            (self.chewing, self.slides_until) = (None, now + SLIDE_TICKS);
        }
    }

    /// Stands still and chews for `ticks`. Returns whether that completes a bite.
    pub(super) fn chew(&mut self, ticks: u32, bite_ticks: u32) -> bool {
        let chewed = self.chewing.map_or(bite_ticks / 2, |so_far| so_far + ticks);
        (self.chewing, self.velocity) = (Some(chewed % bite_ticks), Point::default());
        chewed >= bite_ticks
    }
}
