//! Moles: hit the one that is out. It is the example of `docs/developers/adding-a-game.md`.

use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

use crate::rng::Rng;
use crate::run::{self, Game, RunError, ticks};

/// The numbers of one version of the rules.
struct Rulebook {
    holes: u32,
    /// How many ticks a game lasts.
    length: u32,
}

impl Rulebook {
    /// Every version, from 1.
    const VERSIONS: &[&Self] = &[&Self { holes: 3, length: ticks(20_000) }];
}

/// There is nothing to choose.
#[derive(Clone, Serialize, Deserialize)]
pub struct Config {}

/// One game.
#[derive(Clone, Serialize)]
pub struct Moles {
    #[serde(skip)]
    rules: &'static Rulebook,
    #[serde(skip)]
    rng: Rng,
    /// The hole that the mole is in, counted from 0.
    pub hole: u32,
    /// The ticks played so far.
    pub elapsed: u32,
    hits: u32,
}

impl Moles {
    /// The ticks until the game ends.
    pub fn ticks_left(&self) -> u32 {
        self.rules.length - self.elapsed
    }
}

impl Game for Moles {
    const NAME: &'static str = "moles";
    const RULES: u32 = Rulebook::VERSIONS.len() as u32;
    type Config = Config;
    /// The hole to strike.
    type Command = u32;
    /// Whether a blow hit.
    type Event = bool;
    type Snapshot = Self;

    fn new(version: u32, _: &Config, seed: u32) -> Result<Self, RunError> {
        let rules = run::rulebook(Rulebook::VERSIONS, version)?;
        Ok(Self { rules, rng: Rng::new(seed), hole: 1, elapsed: 0, hits: 0 })
    }

    fn apply(&mut self, hole: u32, events: &mut Vec<bool>) -> bool {
        if self.is_over() {
            return false;
        }
        let is_hit = hole == self.hole;
        self.hits = if is_hit { self.hits + 1 } else { self.hits.saturating_sub(1) };
        self.hole = (self.hole + 1 + self.rng.below(self.rules.holes - 1)) % self.rules.holes;
        events.push(is_hit);
        true
    }

    fn tick(&mut self, _: &mut Vec<bool>) {
        self.elapsed += 1;
    }

    fn is_over(&self) -> bool {
        self.ticks_left() == 0
    }

    fn score(&self) -> u32 {
        self.hits
    }

    fn snapshot(&self) -> Self {
        self.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::{Replay, Session};

    #[test]
    fn a_hit_scores_a_miss_costs_and_the_run_replays_to_the_same_score() {
        let mut session = Session::<Moles>::new("moles".into(), Config {}, 7).unwrap();
        for offset in [0, 0, 0, 1] {
            session.command((session.game().hole + offset) % 3);
        }
        while !session.is_over() {
            session.tick();
        }
        let replayed = Replay::<Moles>::new(session.run().clone()).unwrap().finish().unwrap();
        assert_eq!([session.game().score(), replayed.game().score()], [2, 2]);
    }
}
