use alloc::vec::Vec;

use super::Kind;
use super::tuning::PREVIEWS;
use crate::rng::Rng;

/// Deals the seven shapes in a shuffled order, then shuffles them again.
#[derive(Clone, Debug)]
pub(super) struct Bag {
    rng: Rng,
    queue: Vec<Kind>,
}

impl Bag {
    pub fn new(seed: u32) -> Self {
        let mut bag = Self { rng: Rng::new(seed), queue: Vec::new() };
        bag.refill();
        bag
    }

    pub fn take(&mut self) -> Kind {
        let kind = self.queue.remove(0);
        self.refill();
        kind
    }

    pub fn previews(&self) -> &[Kind] {
        &self.queue[..PREVIEWS]
    }

    fn refill(&mut self) {
        if self.queue.len() < PREVIEWS {
            let mut kinds = Kind::ALL;
            self.rng.shuffle(&mut kinds);
            self.queue.extend(kinds);
        }
    }
}
