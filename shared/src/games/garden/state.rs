//! The state of a game, and what can be read from it.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::wave::{Packs, SpawnQueue};
use super::{
    Brain, Config, Deeds, Gardener, Ground, GroundKind, Hand, Level, Plant, PlantKind, Point,
    Refusal, Rulebook, Shot, Stage, Sun, Twist, Upgrades, Work, Zombie,
};
use crate::rng::Rng;
use crate::run::RunError;

/// A game of Garden. Its public fields are for reading: a [`Session`](crate::run::Session) only
/// ever lends it immutably.
#[derive(Clone)]
pub struct Garden {
    /// The rules version that it is played under.
    pub rules: &'static Rulebook,
    /// The level, unless it is a classic game.
    pub level: Option<Arc<Level>>,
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
    /// The field's tombstones, ponds and rocks.
    pub ground: Ground,
    /// The brain. During the setup, it is at [`Ground::suggested_brain_position`].
    pub brain: Brain,
    /// The player's character.
    pub gardener: Gardener,
    /// The plants, oldest first.
    pub plants: Vec<Plant>,
    /// The zombies on the field, oldest first.
    pub zombies: Vec<Zombie>,
    /// The shots in the air.
    pub shots: Vec<Shot>,
    /// The suns that have not been gathered.
    pub suns: Vec<Sun>,
    /// The upgrades that have been taken.
    pub upgrades: Upgrades,
    /// The cards that can be planted.
    pub hand: Hand,
    /// What a level's goals are measured by.
    pub deeds: Deeds,
    /// The score, without stars, and before it is multiplied by the number of tombstones.
    pub(super) points: u32,
    pub(super) queue: SpawnQueue,
    pub(super) rng: Rng,
}

impl Garden {
    /// A new game under any rulebook, released or not.
    pub fn with_rulebook(
        rules: &'static Rulebook,
        &Config { sun, wave, ref level }: &Config,
        seed: u32,
    ) -> Result<Self, RunError> {
        if sun > 1_000_000 {
            return Err(RunError::Config("sun"));
        } else if !(1..=level.as_ref().map_or(100, |it| it.waves.len().max(1) as u32))
            .contains(&wave)
        {
            return Err(RunError::Config("wave"));
        }
        let mut rng = Rng::new(seed);
        let (rules, ground, brain) = match level {
            Some(level) => {
                let rules = rules.campaign.ok_or(RunError::Config("level"))?;
                level.check(rules)?;
                (rules, Ground::of_level(rules, level), level.route[0].into())
            }
            None => {
                let ground = Ground::new(rules, &mut rng);
                let brain = ground.suggested_brain_position();
                (rules, ground, brain)
            }
        };
        let is_lesson = level.as_ref().is_some_and(|it| it.twist == Twist::Lesson);
        // The middle of a level's field may be a pond.
        let middle = Point::from(rules.field.map(|it| it / 2));
        let gardener =
            if level.is_some() { brain + (middle - brain).stretched(100) } else { middle };
        Ok(Self {
            rules,
            level: level.clone().map(Arc::new),
            stage: if is_lesson { Stage::Rest(3 * rules.rest_ticks) } else { Stage::Setup },
            wave,
            elapsed: 0,
            sun,
            kills: 0,
            brain: Brain::new(brain, rules.brain_health),
            ground,
            gardener: Gardener::new(gardener),
            plants: Vec::new(),
            zombies: Vec::new(),
            shots: Vec::new(),
            suns: Vec::new(),
            upgrades: Upgrades::new(rules),
            hand: Hand::new(rules, level.as_ref()),
            deeds: Deeds::default(),
            points: 0,
            queue: SpawnQueue::default(),
            rng,
        })
    }

    /// Whether the brain is in its place. In a classic game it is not until the setup is over.
    pub fn has_begun(&self) -> bool {
        self.level.is_some() || self.stage != Stage::Setup
    }

    /// Whether time passes. The gardener may walk and plant only while it does.
    pub fn is_clock_running(&self) -> bool {
        matches!(self.stage, Stage::Rest(_) | Stage::Wave | Stage::Cheer(_))
    }

    /// The rule that the level changes.
    pub fn twist(&self) -> Twist {
        self.level.as_ref().map_or(Twist::None, |it| it.twist)
    }

    /// Where it is played.
    pub fn ground_kind(&self) -> GroundKind {
        self.level.as_ref().map_or(GroundKind::Lawn, |it| it.ground)
    }

    /// The wave that wins the game when it is cleared, if there is one.
    pub fn last_wave(&self) -> Option<u32> {
        match &self.level {
            Some(level) => (!level.has_more_waves()).then_some(level.waves.len() as u32),
            None => Some(self.rules.last_wave),
        }
    }

    /// Whether the game has been won, whatever has happened since.
    pub fn has_won(&self) -> bool {
        self.stage == Stage::Victory
            || self.level.is_none() && self.waves_cleared() >= self.rules.last_wave
    }

    /// One for winning a level, and one for each of its goals that the win met.
    pub fn stars(&self) -> u32 {
        let Some(level) = self.level.as_ref().filter(|_| self.has_won()) else { return 0 };
        1 + level.goals.iter().filter(|&&goal| self.deeds.meet(goal)).count() as u32
    }

    /// Who comes in a wave.
    pub fn packs(&self, wave: u32) -> Packs {
        let rules = self.rules;
        match &self.level {
            Some(level) => level
                .wave(wave)
                .filter_map(|(breed, packs)| Some((rules.zombie(breed)?, packs)))
                .collect(),
            None => {
                rules.zombies.iter().map(|it| (it, rules.zombie_count(wave, it.breed))).collect()
            }
        }
    }

    /// Which way the wind blows along the field at a tick: 1 towards the right, -1, or 0 in a calm.
    pub fn wind(&self, tick: u32) -> i32 {
        let [calm, gust] = self.rules.level.wind_ticks;
        match (tick % (calm + gust) < calm, tick / (calm + gust) % 3) {
            _ if self.ground_kind() != GroundKind::Crags => 0,
            (true, _) => 0,
            (false, 1) => -1,
            (false, _) => 1,
        }
    }

    /// Each plant that gives light, as its position and its radius.
    pub fn lamps(&self) -> impl Iterator<Item = (Point, i32)> {
        let shines =
            |it: &&Plant| matches!(it.stats.work, Work::Light) && !it.is_drooping(self.elapsed);
        self.plants.iter().filter(shines).map(|it| (it.at, self.upgrades.range(it.kind)))
    }

    /// The ticks until the gardener can splash, or `None` in a classic game, which has no splash.
    pub fn splash_wait(&self) -> Option<u32> {
        let ready_at = self.gardener.splashed_at.map_or(0, |it| it + self.rules.level.splash_ticks);
        self.level.as_ref().map(|_| ready_at.saturating_sub(self.elapsed))
    }

    /// What planting a card costs.
    pub fn cost(&self, kind: PlantKind) -> u32 {
        if self.hand.is_belt || self.hand.is_gift(kind) { 0 } else { self.rules.cost(kind) }
    }

    /// The sun that digging up a plant gives back.
    pub fn refund(&self, kind: PlantKind) -> u32 {
        if self.hand.is_belt { 0 } else { self.rules.cost(kind) * self.rules.refund_percent / 100 }
    }

    /// Whether zombies still take their time. Once they do not, they all head for the brain.
    pub(super) fn is_patient(&self) -> bool {
        self.elapsed - self.queue.last_spawn_at < self.rules.patience_ticks
    }

    /// How many waves have been cleared.
    pub fn waves_cleared(&self) -> u32 {
        // An escort is won in the middle of a wave.
        let is_cleared = matches!(self.stage, Stage::Cheer(_) | Stage::Upgrade(_))
            || self.stage == Stage::Victory && self.last_wave().is_some();
        self.wave - u32::from(!is_cleared)
    }

    /// How many of the wave's zombies are alive or have yet to spawn.
    pub fn zombies_left(&self) -> u32 {
        self.zombies.len() as u32 + self.queue.waiting.iter().map(|it| it.pack).sum::<u32>()
    }

    /// Whether a plant can be bought and put at a position.
    pub fn check_plant(&self, kind: PlantKind, at: Point) -> Result<(), Refusal> {
        let floats = self.rules.plant(kind).is_some_and(|it| it.floats);
        self.ground.check_plant(at, floats, self.brain.at, &self.plants)?;
        if self.cost(kind) > self.sun {
            Err(Refusal::CannotAfford)
        } else if !self.hand.is_ready(kind, self.elapsed) {
            Err(Refusal::NotReady)
        } else {
            Ok(())
        }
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
