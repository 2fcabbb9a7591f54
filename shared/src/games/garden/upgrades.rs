use alloc::vec::Vec;

use super::{PlantKind, Rulebook, Upgrade};
use crate::rng::Rng;

/// The upgrades that a player has taken, and what they add up to.
#[derive(Clone)]
pub struct Upgrades {
    /// In the order in which they were taken.
    pub taken: Vec<Upgrade>,
    rules: &'static Rulebook,
}

impl Upgrades {
    pub(super) fn new(rules: &'static Rulebook) -> Self {
        Self { taken: Vec::new(), rules }
    }

    /// What an upgrade has added so far.
    pub fn gain(&self, upgrade: Upgrade) -> u32 {
        match self.taken.iter().filter(|&&taken| taken == upgrade).count() as u32 {
            0 => 0,
            times => times * self.rules.gain(upgrade),
        }
    }

    /// How far a plant reaches.
    pub fn range(&self, kind: PlantKind) -> i32 {
        self.raise(self.rules.plant(kind).map_or(0, |stats| stats.range), Upgrade::Range) as i32
    }

    /// The health of an unhurt plant.
    pub fn health(&self, kind: PlantKind) -> u32 {
        let health = self.rules.plant(kind).map_or(0, |stats| stats.health);
        if kind.is_wall() { self.raise(health, Upgrade::Walls) } else { health }
    }

    /// `base`, increased by the per cent that an upgrade has added so far.
    pub(super) fn raise(&self, base: u32, upgrade: Upgrade) -> u32 {
        base * (100 + self.gain(upgrade)) / 100
    }

    /// Three different upgrades from the rulebook's roster.
    pub(super) fn offer(&self, rng: &mut Rng) -> [Upgrade; 3] {
        let mut roster = self.rules.upgrades.to_vec();
        if !(self.rules.is_first_offer_fixed && self.taken.is_empty()) {
            rng.shuffle(&mut roster);
        }
        [roster[0].0, roster[1].0, roster[2].0]
    }
}
