//! The player's commands, and the order of a game's stages.

use alloc::vec::Vec;

use super::wave::SpawnQueue;
use super::{
    Brain, Command, Config, Event, Garden, Heading, Plant, PlantKind, Point, Rulebook, Snapshot,
    Stage, Upgrade, step,
};
use crate::run::{self, Game, RunError, TICKS_PER_SECOND};

impl Game for Garden {
    const NAME: &'static str = "garden";
    const RULES: u32 = Rulebook::VERSIONS.len() as u32;

    type Config = Config;
    type Command = Command;
    type Event = Event;
    type Snapshot = Snapshot;

    fn new(rules: u32, config: &Config, seed: u32) -> Result<Self, RunError> {
        Self::with_rulebook(run::rulebook(Rulebook::VERSIONS, rules)?, config, seed)
    }

    fn apply(&mut self, command: Command, events: &mut Vec<Event>) -> bool {
        match (command, self.stage) {
            (Command::Tombstones(count @ 1..), Stage::Setup)
                if count <= self.rules.most_tombstones()
                    && count != self.ground.tombstone_count =>
            {
                self.ground.tombstone_count = count;
                self.brain.at = self.ground.suggested_brain_position();
            }
            (Command::Brain(spot), Stage::Setup)
                if self.ground.check_brain(spot.into()).is_ok() =>
            {
                self.brain.at = spot.into();
                self.enter(Stage::Rest(self.rules.rest_ticks), events);
            }
            (Command::Choose(upgrade), Stage::Upgrade(offer)) if offer.contains(&upgrade) => {
                self.take_upgrade(upgrade, events)
            }
            (Command::CallWave, Stage::Rest(_)) => self.enter(Stage::Wave, events),
            (Command::GoOn, Stage::Victory) if self.rules.has_endless_play => {
                self.offer_upgrades(events)
            }
            _ if !self.is_clock_running() => return false,
            (Command::Walk(heading), _) if heading == self.gardener.heading() => return false,
            (Command::Walk(None), _) => self.gardener.stop(),
            (Command::Walk(Some(heading @ Heading(..Heading::COUNT))), _) => {
                let speed = self.upgrades.raise(self.rules.walking_speed, Upgrade::Boots);
                self.gardener.start_walking(heading, speed);
            }
            (Command::Plant(kind, spot), _) => return self.buy_plant(kind, spot.into(), events),
            (Command::Dig(spot), _) => {
                let Some(index) = self.plant_at(spot.into()) else { return false };
                let Plant { kind, at, .. } = self.plants.remove(index);
                self.sun += self.rules.refund(kind);
                events.push(Event::Dug(kind, at));
            }
            _ => return false,
        }
        true
    }

    fn tick(&mut self, events: &mut Vec<Event>) {
        if !self.is_clock_running() {
            return;
        }
        self.elapsed += 1;
        step::advance(self, events);
        match self.stage {
            _ if self.brain.health == 0 => self.enter(Stage::Defeat, events),
            Stage::Rest(1) => self.enter(Stage::Wave, events),
            Stage::Cheer(1) => self.offer_upgrades(events),
            Stage::Rest(ref mut left) | Stage::Cheer(ref mut left) => *left -= 1,
            _ if self.zombies_left() == 0 => self.clear_wave(events),
            _ => step::zombies::spawn(self, events),
        }
    }

    fn effort(&self, _: &[Event]) -> u32 {
        let others = 10 + self.plants.len() + self.peas.len();
        (10 + (8 + self.zombies.len()) * others / 16) as u32
    }

    fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Victory | Stage::Defeat)
    }

    fn score(&self) -> u32 {
        self.points * u32::from(self.ground.tombstone_count)
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot::of(self)
    }
}

impl Garden {
    fn enter(&mut self, stage: Stage, events: &mut Vec<Event>) {
        self.stage = stage;
        if !self.is_clock_running() {
            self.gardener.stop();
            self.peas.clear();
        } else if stage == Stage::Wave {
            let tombstones = self.ground.tombstone_count;
            self.queue = SpawnQueue::new(self.rules, self.wave, tombstones, &mut self.rng);
        }
        events.push(Event::Entered(stage));
    }

    /// Returns whether the plant was bought.
    fn buy_plant(&mut self, kind: PlantKind, at: Point, events: &mut Vec<Event>) -> bool {
        let (Some(stats), Ok(())) = (self.rules.plant(kind), self.check_plant(kind, at)) else {
            return false;
        };
        let (health, facing) = (self.upgrades.health(kind), self.ground.tombstones()[0] - at);
        self.sun -= stats.cost;
        self.plants.push(Plant::new(stats, at, health, facing, self.elapsed));
        events.push(Event::Planted(at));
        true
    }

    fn offer_upgrades(&mut self, events: &mut Vec<Event>) {
        let offer = self.upgrades.offer(&mut self.rng);
        self.enter(Stage::Upgrade(offer), events);
    }

    fn take_upgrade(&mut self, upgrade: Upgrade, events: &mut Vec<Event>) {
        self.upgrades.taken.push(upgrade);
        if upgrade == Upgrade::Brain {
            let health = self.upgrades.raise(self.rules.brain_health, upgrade);
            self.brain = Brain::new(self.brain.at, health);
        } else if upgrade == Upgrade::Walls {
            for wall in self.plants.iter_mut().filter(|plant| plant.kind.is_wall()) {
                wall.health = self.upgrades.health(wall.kind);
            }
        }
        self.wave += 1;
        self.enter(Stage::Rest(self.rules.rest_ticks), events);
    }

    fn clear_wave(&mut self, events: &mut Vec<Event>) {
        let rules = self.rules;
        self.points += if self.wave <= rules.last_wave { rules.wave_points } else { 0 };
        if self.wave != rules.last_wave {
            return self.enter(Stage::Cheer(rules.cheer_ticks), events);
        }
        let spare_seconds = rules.par_seconds.saturating_sub(self.elapsed / TICKS_PER_SECOND);
        self.points +=
            rules.brain_points * self.brain.percent() + rules.second_points * spare_seconds;
        self.enter(Stage::Victory, events);
    }
}
