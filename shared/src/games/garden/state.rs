//! The state of a game, and what can be read from it.

use alloc::vec::Vec;

use super::wave::SpawnQueue;
use super::{
    Brain, Config, Gardener, Ground, HEIGHT, Pea, Plant, PlantKind, Point, Refusal, Rulebook,
    Stage, Sun, Upgrades, WIDTH, Zombie,
};
use crate::rng::Rng;
use crate::run::RunError;

/// A game of Garden. Its public fields are for reading: a [`Session`](crate::run::Session) only
/// ever lends it immutably.
#[derive(Clone)]
pub struct Garden {
    /// The rules version that it is played under.
    pub rules: &'static Rulebook,
    /// The part of the game that is under way.
    pub stage: Stage,
    /// The wave that is coming, or that has just been cleared.
    pub wave: u32,
    /// Ticks of play, leaving out those in which the clock was stopped.
    pub elapsed: u32,
    /// The sun that the player has to spend.
    pub sun: u32,
    /// How many zombies have been killed.
    pub kills: u32,
    /// The field's tombstones.
    pub ground: Ground,
    /// The brain. During the setup, it is at [`Ground::suggested_brain_position`].
    pub brain: Brain,
    /// The player's character.
    pub gardener: Gardener,
    /// The plants, oldest first.
    pub plants: Vec<Plant>,
    /// The zombies on the field, oldest first.
    pub zombies: Vec<Zombie>,
    /// The peas in the air.
    pub peas: Vec<Pea>,
    /// The suns that have not been gathered.
    pub suns: Vec<Sun>,
    /// The upgrades that have been taken.
    pub upgrades: Upgrades,
    /// The score, before it is multiplied by the number of tombstones.
    pub(super) points: u32,
    pub(super) queue: SpawnQueue,
    pub(super) rng: Rng,
}

impl Garden {
    /// A new game under any rulebook, released or not.
    pub fn with_rulebook(
        rules: &'static Rulebook,
        &Config { sun, wave }: &Config,
        seed: u32,
    ) -> Result<Self, RunError> {
        if sun > 1_000_000 {
            return Err(RunError::Config("sun"));
        } else if !(1..=100).contains(&wave) {
            return Err(RunError::Config("wave"));
        }
        let mut rng = Rng::new(seed);
        let ground = Ground::new(rules, &mut rng);
        Ok(Self {
            rules,
            stage: Stage::Setup,
            wave,
            elapsed: 0,
            sun,
            kills: 0,
            brain: Brain::new(ground.suggested_brain_position(), rules.brain_health),
            ground,
            gardener: Gardener::new([WIDTH as i16 / 2, HEIGHT as i16 / 2].into()),
            plants: Vec::new(),
            zombies: Vec::new(),
            peas: Vec::new(),
            suns: Vec::new(),
            upgrades: Upgrades::new(rules),
            points: 0,
            queue: SpawnQueue::default(),
            rng,
        })
    }

    /// Whether time passes. The gardener may walk and plant only while it does.
    pub fn is_clock_running(&self) -> bool {
        matches!(self.stage, Stage::Rest(_) | Stage::Wave | Stage::Cheer(_))
    }

    /// Whether the last wave has been cleared, whatever has happened since.
    pub fn has_won(&self) -> bool {
        self.waves_cleared() >= self.rules.last_wave
    }

    /// How many waves have been cleared.
    pub fn waves_cleared(&self) -> u32 {
        let is_cleared = matches!(self.stage, Stage::Cheer(_) | Stage::Upgrade(_) | Stage::Victory);
        self.wave - u32::from(!is_cleared)
    }

    /// How many of the wave's zombies are alive or have yet to spawn.
    pub fn zombies_left(&self) -> u32 {
        (self.zombies.len() + self.queue.waiting.len()) as u32
    }

    /// Whether a plant can be bought and put at a position.
    pub fn check_plant(&self, kind: PlantKind, at: Point) -> Result<(), Refusal> {
        self.ground.check_plant(at, self.brain.at, &self.plants)?;
        if self.rules.cost(kind) > self.sun { Err(Refusal::CannotAfford) } else { Ok(()) }
    }

    /// The index of the plant that digging at a position would remove.
    pub fn plant_at(&self, at: Point) -> Option<usize> {
        let (mut nearest, mut least) = (None, Point::squared(self.rules.plant_spacing));
        for (index, plant) in self.plants.iter().enumerate() {
            let distance = plant.at.distance_squared(at);
            if distance < least {
                (nearest, least) = (Some(index), distance);
            }
        }
        nearest
    }
}
