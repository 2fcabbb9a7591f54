use alloc::vec::Vec;

use super::{Rulebook, ZombieStats};
use crate::rng::Rng;

/// The zombies of a wave that have yet to spawn.
#[derive(Clone, Default)]
pub struct SpawnQueue {
    /// The next to spawn is last.
    pub waiting: Vec<&'static ZombieStats>,
    /// The tick of play at which the latest zombie spawned.
    pub last_spawn_at: u32,
    /// How many zombies come in the rush at the wave's end.
    pub rush_size: usize,
    /// The ticks between two spawns, before the rush.
    pub interval: u32,
    /// The ticks until the next spawn.
    pub countdown: u32,
}

impl SpawnQueue {
    pub fn new(rules: &Rulebook, wave: u32, tombstones: u8, rng: &mut Rng) -> Self {
        let mut waiting = Vec::new();
        for stats in rules.zombies {
            (0..rules.zombie_count(wave, stats.breed)).for_each(|_| waiting.push(stats));
        }
        rng.shuffle(&mut waiting);
        let listed = wave.min(rules.spawn_ticks.len() as u32);
        let interval = rules.spawn_ticks[listed as usize - 1] * listed * listed / (wave * wave);
        let interval = interval * rules.spawn_percents[usize::from(tombstones) - 1] / 100;
        let rush_size = waiting.len() * rules.rush_percent as usize / 100;
        Self { waiting, last_spawn_at: 0, rush_size, interval, countdown: 0 }
    }
}
