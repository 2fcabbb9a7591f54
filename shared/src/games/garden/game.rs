//! The player's commands, and the order of a game's stages.

use alloc::vec::Vec;

use super::wave::SpawnQueue;
use super::{
    Command, Config, Event, Garden, Goal, Heading, Plant, PlantKind, Point, Rulebook, Snapshot,
    Stage, Twist, Upgrade, step,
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
            (_, Stage::Setup) if self.level.is_some() => return self.set_level_up(command, events),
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
            (Command::Splash, _) if self.splash_wait() == Some(0) => {
                step::gardener::splash(self, events)
            }
            (Command::Dig(spot), _) => {
                let Some(index) = self.plant_at(spot.into()) else { return false };
                let Plant { kind, at, .. } = self.plants.remove(index);
                self.sun += self.refund(kind);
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
            _ if step::escort::has_arrived(self) => self.win(events),
            Stage::Rest(1) => self.enter(Stage::Wave, events),
            Stage::Cheer(1) if self.twist() == Twist::Lesson => self.rest(events),
            Stage::Cheer(1) => self.offer_upgrades(events),
            Stage::Rest(ref mut left) | Stage::Cheer(ref mut left) => *left -= 1,
            _ if self.zombies.is_empty() && self.queue.waiting.is_empty() => {
                self.clear_wave(events)
            }
            _ if step::escort::is_wave_overdue(self) => {
                self.wave += 1;
                self.enter(Stage::Wave, events);
            }
            _ => step::spawning::spawn(self, events),
        }
    }

    fn effort(&self, _: &[Event]) -> u32 {
        let others = 10 + self.plants.len() + self.shots.len();
        (10 + (8 + self.zombies.len()) * others / 16) as u32
    }

    fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Victory | Stage::Defeat)
    }

    fn score(&self) -> u32 {
        let star_points = self.rules.level.star_points;
        match &self.level {
            None => self.points * u32::from(self.ground.tombstone_count),
            Some(level) if level.twist == Twist::Endless => self.points,
            Some(_) => self.stars() * star_points + self.points.min(star_points - 1),
        }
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
            self.shots.clear();
        } else if stage == Stage::Wave {
            let (packs, tombstones) = (self.packs(self.wave), self.ground.tombstone_count);
            self.queue = match self.level {
                Some(_) => SpawnQueue::of_level(self.rules, packs, &mut self.rng),
                None => {
                    SpawnQueue::classic(self.rules, packs, self.wave, tombstones, &mut self.rng)
                }
            };
        }
        events.push(Event::Entered(stage));
    }

    /// Returns whether the command was possible.
    fn set_level_up(&mut self, command: Command, events: &mut Vec<Event>) -> bool {
        match (command, &self.level) {
            (Command::Toggle(kind), Some(level)) => self.hand.toggle(self.rules, level, kind),
            (Command::Begin, _) if !self.hand.cards.is_empty() => {
                self.enter(Stage::Rest(2 * self.rules.rest_ticks), events);
                true
            }
            _ => false,
        }
    }

    /// Returns whether the plant was bought.
    fn buy_plant(&mut self, kind: PlantKind, at: Point, events: &mut Vec<Event>) -> bool {
        let (Some(stats), Ok(())) = (self.rules.plant(kind), self.check_plant(kind, at)) else {
            return false;
        };
        let (health, facing) = (self.upgrades.health(kind), self.ground.tombstones()[0] - at);
        self.sun -= self.cost(kind);
        self.hand.play(stats, self.elapsed);
        self.deeds.count(Goal::Planted);
        self.plants.push(Plant::new(stats, at, health, facing, self.elapsed));
        events.push(Event::Planted(kind, at));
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
            (self.brain.health, self.brain.full_health) = (health, health);
        } else if upgrade == Upgrade::Walls {
            for wall in self.plants.iter_mut().filter(|plant| plant.kind.is_wall()) {
                wall.health = self.upgrades.health(wall.kind);
            }
        }
        self.rest(events);
    }

    fn rest(&mut self, events: &mut Vec<Event>) {
        self.wave += 1;
        self.enter(Stage::Rest(self.rules.rest_ticks), events);
    }

    fn clear_wave(&mut self, events: &mut Vec<Event>) {
        self.points += if self.has_won() { 0 } else { self.rules.wave_points };
        if self.last_wave() == Some(self.wave) {
            self.win(events);
        } else {
            self.enter(Stage::Cheer(self.rules.cheer_ticks), events);
        }
    }

    fn win(&mut self, events: &mut Vec<Event>) {
        let rules = self.rules;
        let spare_seconds = rules.par_seconds.saturating_sub(self.elapsed / TICKS_PER_SECOND);
        self.points +=
            rules.brain_points * self.brain.percent() + rules.second_points * spare_seconds;
        self.enter(Stage::Victory, events);
    }
}
