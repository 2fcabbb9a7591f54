use alloc::vec::Vec;

use super::{Level, PlantKind, PlantStats, Rulebook, Twist};
use crate::rng::Rng;

/// The cards that the player can plant.
#[derive(Clone, Default)]
pub struct Hand {
    /// In the order in which they are shown.
    pub cards: Vec<PlantKind>,
    /// Whether they come on a belt. Each is then free, and is used up.
    pub is_belt: bool,
    /// Cards that were earned with words, the next first. Each is free, and is used up.
    pub gifts: Vec<PlantKind>,
    /// The cards that are recharging, each with the tick of play at which it is back.
    recharging: Vec<(PlantKind, u32)>,
    /// What the belt has yet to deal before it starts the level's list again.
    bag: Vec<PlantKind>,
}

impl Hand {
    /// A belt starts with this many cards.
    const FIRST_DEAL: usize = 4;

    pub(super) fn new(rules: &Rulebook, level: Option<&Level>) -> Self {
        let is_belt = level.is_some_and(|it| it.twist == Twist::Belt);
        let size = if is_belt { Self::FIRST_DEAL } else { rules.level.hand_size };
        let cards = match level {
            Some(level) => level.plants.iter().copied().take(size).collect(),
            None => rules.plants.iter().map(|it| it.kind).collect(),
        };
        Self { cards, is_belt, ..Self::default() }
    }

    /// Whether the next gift is this plant.
    pub fn is_gift(&self, kind: PlantKind) -> bool {
        self.gifts.first() == Some(&kind)
    }

    /// Whether a plant can be had now, given the sun.
    pub fn is_ready(&self, kind: PlantKind, now: u32) -> bool {
        self.is_gift(kind) || (self.cards.contains(&kind) && self.wait(kind, now) == 0)
    }

    /// The ticks until a card can be planted again.
    pub fn wait(&self, kind: PlantKind, now: u32) -> u32 {
        self.recharging.iter().find(|it| it.0 == kind).map_or(0, |it| it.1.saturating_sub(now))
    }

    /// Takes a card in or puts it back. Returns whether that was possible.
    pub(super) fn toggle(&mut self, rules: &Rulebook, level: &Level, kind: PlantKind) -> bool {
        let size = rules.level.hand_size;
        match self.cards.iter().position(|&it| it == kind) {
            _ if self.is_belt || level.plants.len() <= size => return false,
            Some(place) => _ = self.cards.remove(place),
            None if self.cards.len() < size && level.plants.contains(&kind) => {
                self.cards.push(kind)
            }
            None => return false,
        }
        true
    }

    pub(super) fn play(&mut self, stats: &PlantStats, now: u32) {
        if self.is_gift(stats.kind) {
            self.gifts.remove(0);
        } else if self.is_belt {
            let place = self.cards.iter().position(|&it| it == stats.kind);
            place.map(|place| self.cards.remove(place));
        } else if stats.recharge_ticks > 0 {
            self.recharging.retain(|it| it.0 != stats.kind);
            self.recharging.push((stats.kind, now + stats.recharge_ticks));
        }
    }

    /// Puts the next card on the belt.
    pub(super) fn deal(&mut self, level: &Level, rng: &mut Rng) {
        if self.bag.is_empty() {
            self.bag.clone_from(&level.plants);
        }
        self.cards.push(rng.take(&mut self.bag));
    }
}
