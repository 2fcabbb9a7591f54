use alloc::vec::Vec;

use super::{Kind, Rulebook};
use crate::rng::Rng;

/// Deals the rulebook's pieces in a shuffled order, then shuffles them again.
#[derive(Clone)]
pub(super) struct Bag {
    rng: Rng,
    /// The pieces that have been shuffled and not yet dealt. There are always enough to preview.
    pub queue: Vec<Kind>,
}

impl Bag {
    pub fn new(rules: &Rulebook, seed: u32) -> Self {
        let mut bag = Self { rng: Rng::new(seed), queue: Vec::new() };
        bag.refill(rules);
        bag
    }

    pub fn take(&mut self, rules: &Rulebook) -> Kind {
        let kind = self.queue.remove(0);
        self.refill(rules);
        kind
    }

    fn refill(&mut self, rules: &Rulebook) {
        while self.queue.len() <= rules.previews {
            let start = self.queue.len();
            self.queue.extend_from_slice(rules.bag);
            self.rng.shuffle(&mut self.queue[start..]);
        }
    }
}
