//! The one source of chance: the same seed gives the same numbers on every platform.

use alloc::vec::Vec;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng as _;

/// Selects one of PCG's sequences. Every stored run depends on it.
const STREAM: u64 = 0x7265_6365_7373;

/// PCG-XSH-RR 64/32, with range and shuffle methods that no library upgrade can change.
#[derive(Clone, Debug)]
pub struct Rng(Pcg32);

impl Rng {
    /// The generator for a run's seed.
    pub fn new(seed: u32) -> Self {
        Self(Pcg32::new(seed.into(), STREAM))
    }

    /// A number in `0..bound`, biased by less than `bound` in 2³².
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    /// Removes a random item. `items` must not be empty, and the rest may change their order.
    pub fn take<T>(&mut self, items: &mut Vec<T>) -> T {
        items.swap_remove(self.below(items.len() as u32) as usize)
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}
