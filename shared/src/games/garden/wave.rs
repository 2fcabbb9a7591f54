use alloc::vec::Vec;

use super::{Rulebook, ZombieStats};
use crate::rng::Rng;

/// How many packs of each breed a wave has.
pub type Packs = Vec<(&'static ZombieStats, u32)>;

/// The packs of a wave that have yet to spawn.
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
    /// A wave of the classic game, whose zombies come faster the later it is.
    pub fn classic(
        rules: &Rulebook,
        packs: Packs,
        wave: u32,
        tombstones: u8,
        rng: &mut Rng,
    ) -> Self {
        let waiting = shuffled(packs, rng);
        let listed = wave.min(rules.spawn_ticks.len() as u32);
        let interval = rules.spawn_ticks[listed as usize - 1] * listed * listed / (wave * wave);
        let interval = interval * rules.spawn_percents[usize::from(tombstones) - 1] / 100;
        let rush_size = waiting.len() * rules.rush_percent as usize / 100;
        Self { waiting, last_spawn_at: 0, rush_size, interval, countdown: 0 }
    }

    /// A wave of a level, which takes the same time however large it is. A boss comes first.
    pub fn of_level(rules: &Rulebook, packs: Packs, rng: &mut Rng) -> Self {
        let mut waiting = shuffled(packs, rng);
        let count = waiting.len();
        if let Some(boss) = waiting.iter().position(|it| it.is_boss()) {
            waiting.swap(boss, count - 1);
        }
        let has_rush = count >= rules.level.least_rush;
        let rush_size = if has_rush { count * rules.rush_percent as usize / 100 } else { 0 };
        let gaps = count - rush_size + rush_size / rules.rush_speedup as usize;
        let interval = rules.level.wave_ticks / (gaps as u32 - 1).max(1);
        Self { waiting, last_spawn_at: 0, rush_size, interval, countdown: 0 }
    }
}

fn shuffled(packs: Packs, rng: &mut Rng) -> Vec<&'static ZombieStats> {
    let mut waiting = Vec::new();
    for (stats, count) in packs {
        (0..count).for_each(|_| waiting.push(stats));
    }
    rng.shuffle(&mut waiting);
    waiting
}
