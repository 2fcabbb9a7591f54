//! The player's commands, and what happens in each tick.

use alloc::vec::Vec;

use super::bag::Bag;
use super::falling::Falling;
use super::garbage::Exchange;
use super::score::Streak;
use super::{
    Blocks, Clear, Command, Config, Ending, Event, Field, Kind, Mode, Rulebook, Snapshot, Turn,
    turn,
};
use crate::run::{self, Game, RunError, ticks};

impl Game for Blocks {
    const NAME: &'static str = "blocks";
    const RULES: u32 = Rulebook::VERSIONS.len() as u32;

    type Config = Config;
    type Command = Command;
    type Event = Event;
    type Snapshot = Snapshot;

    fn new(rules: u32, config: &Config, seed: u32) -> Result<Self, RunError> {
        Self::with_rulebook(run::rulebook(Rulebook::VERSIONS, rules)?, config, seed)
    }

    fn apply(&mut self, command: Command, events: &mut Vec<Event>) -> bool {
        if self.is_over() {
            return false;
        }
        let applied = self.try_command(command, events).is_some();
        self.lock_if_due(events);
        applied
    }

    fn tick(&mut self, events: &mut Vec<Event>) {
        if self.countdown > 0 {
            return self.count_down(events);
        }
        let ticks_per_row = self.ticks_per_row();
        let Some(falling) = &mut self.falling else { return };
        falling.tick(&self.field, ticks_per_row);
        self.elapsed += 1;
        self.lock_if_due(events);
        if self.mode == Mode::Ultra && self.elapsed >= self.rules.ultra_ticks && !self.is_over() {
            self.end(Ending::Finished, events);
        }
    }

    fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    fn score(&self) -> u32 {
        self.score
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot::of(self)
    }
}

impl Blocks {
    /// How many ticks from now the piece falls a row or locks, if it is left alone. 0 if there is none.
    pub fn ticks_to_step(&self) -> u32 {
        let ticks = |it: &Falling| it.ticks_to_step(self.rules, &self.field, self.ticks_per_row());
        self.falling.as_ref().map_or(0, ticks)
    }

    fn ticks_per_row(&self) -> u32 {
        ticks(self.rules.gravity_ms[self.level() as usize - 1])
    }

    /// A new game under any rulebook, released or not.
    pub fn with_rulebook(
        rules: &'static Rulebook,
        config: &Config,
        seed: u32,
    ) -> Result<Self, RunError> {
        if !rules.modes.contains(&config.mode) {
            return Err(RunError::Config("mode"));
        }
        Ok(Self::on_field(rules, config.mode, seed, Field::default()))
    }

    /// A game that starts with blocks already on the field.
    pub fn on_field(rules: &'static Rulebook, mode: Mode, seed: u32, field: Field) -> Self {
        let mut game = Self {
            rules,
            mode,
            field,
            bag: Bag::new(rules, seed),
            falling: None,
            held: None,
            can_hold: rules.has_hold,
            streak: Streak::default(),
            exchange: Exchange::default(),
            countdown: 0,
            elapsed: 0,
            score: 0,
            lines: 0,
            pieces: 0,
            ending: None,
        };
        match mode {
            Mode::Marathon | Mode::Versus => game.spawn(None, &mut Vec::new()),
            Mode::Sprint | Mode::Ultra => {
                game.countdown = rules.countdown_from * rules.countdown_step_ticks
            }
        }
        game
    }

    fn count_down(&mut self, events: &mut Vec<Event>) {
        if self.countdown.is_multiple_of(self.rules.countdown_step_ticks) {
            events.push(Event::Count(self.countdown / self.rules.countdown_step_ticks));
        }
        self.countdown -= 1;
        if self.countdown == 0 {
            events.push(Event::Count(0));
            self.spawn(None, events);
        }
    }

    /// Returns `None` if the command is not possible.
    fn try_command(&mut self, command: Command, events: &mut Vec<Event>) -> Option<()> {
        let (field, falling) = (&self.field, self.falling.as_mut()?);
        let piece = falling.piece;
        let reach = |down, right, far| {
            let to = if far { field.slide(piece, down, right) } else { piece.moved(down, right) };
            (to != piece && field.fits(to)).then_some(to)
        };
        match command {
            Command::Left | Command::FarLeft => {
                falling.steer_to(field, reach(0, -1, command == Command::FarLeft)?, None);
                events.push(Event::Shifted);
            }
            Command::Right | Command::FarRight => {
                falling.steer_to(field, reach(0, 1, command == Command::FarRight)?, None);
                events.push(Event::Shifted);
            }
            Command::SoftDrop | Command::FarDrop => {
                falling.fall_to(reach(1, 0, command == Command::FarDrop)?);
                self.score += (falling.piece.row - piece.row) as u32 * self.rules.soft_drop_points;
                events.push(Event::SoftDropped);
            }
            Command::HardDrop => {
                falling.fall_to(field.slide(piece, 1, 0));
                let rows = falling.piece.row - piece.row;
                self.score += rows as u32 * self.rules.hard_drop_points;
                self.lock(Some(rows), events);
            }
            Command::Rotate => self.rotate(Turn::Clockwise, events)?,
            Command::RotateBack => self.rotate(Turn::Anticlockwise, events)?,
            Command::HalfTurn => self.rotate(Turn::Half, events)?,
            Command::Hold if self.can_hold => {
                self.can_hold = false;
                events.push(Event::Held);
                let swapped = self.held.replace(piece.kind);
                self.spawn(swapped, events);
            }
            Command::Hold => return None,
            _ if self.mode != Mode::Versus => return None,
            Command::Garbage(garbage) => {
                self.exchange.receive(garbage)?;
                events.push(Event::Threatened);
            }
            Command::Parry(rows) => _ = self.exchange.cancel(rows.into()),
            Command::Handicap(quarters) => self.exchange.set_handicap(quarters)?,
        }
        Some(())
    }

    fn rotate(&mut self, way: Turn, events: &mut Vec<Event>) -> Option<()> {
        let falling = self.falling.as_mut()?;
        let turned = turn(&self.field, falling.piece, way)?;
        falling.steer_to(&self.field, turned.piece, Some(turned));
        events.push(Event::Turned);
        Some(())
    }

    fn lock_if_due(&mut self, events: &mut Vec<Event>) {
        if self.falling.as_ref().is_some_and(|falling| falling.must_lock(self.rules, &self.field)) {
            self.lock(None, events);
        }
    }

    fn lock(&mut self, dropped: Option<i8>, events: &mut Vec<Event>) {
        let Some(falling) = self.falling.take() else { return };
        let (piece, spin, level) = (falling.piece, falling.spin(&self.field), self.level());
        for cell in piece.cells() {
            self.field.fill(cell, piece.kind);
        }
        self.pieces += 1;
        events.push(Event::Locked { piece, dropped });
        if piece.bottom() < 0 {
            return self.end(Ending::ToppedOut, events);
        }

        let rows = self.field.clear_full_rows();
        self.lines += rows.len() as u32;
        let clear = if self.rules.bonus_modes.contains(&self.mode) {
            self.streak.score(self.rules, rows, spin)
        } else {
            Clear::plain(self.rules, rows, level)
        };
        if self.mode == Mode::Versus {
            events.extend(self.trade_garbage(&clear));
        }
        if clear.points > 0 {
            self.score += clear.points;
            events.push(Event::Scored(clear));
        }
        if self.level() > level {
            events.push(Event::LevelUp(self.level()));
        }

        if self.mode == Mode::Sprint && self.lines >= self.rules.sprint_lines {
            self.end(Ending::Finished, events);
        } else {
            self.can_hold = self.rules.has_hold;
            self.spawn(None, events);
        }
    }

    /// A piece that clears lines attacks, and any other lets the waiting garbage in.
    fn trade_garbage(&mut self, clear: &Clear) -> Option<Event> {
        if clear.rows.is_empty() {
            let rows = self.exchange.raise(self.rules, &mut self.field, self.elapsed);
            (rows > 0).then_some(Event::Raised(rows))
        } else {
            let rows = self.exchange.strike(self.rules, clear, &self.field, self.elapsed);
            (rows > 0).then_some(Event::Attacked(rows))
        }
    }

    /// Brings in a piece out of hold, or else the next one from the bag.
    fn spawn(&mut self, from_hold: Option<Kind>, events: &mut Vec<Event>) {
        let kind = from_hold.unwrap_or_else(|| self.bag.take(self.rules));
        self.falling = Falling::spawn(&self.field, kind);
        match self.falling {
            Some(_) => events.push(Event::Spawned),
            None => self.end(Ending::ToppedOut, events),
        }
    }

    fn end(&mut self, ending: Ending, events: &mut Vec<Event>) {
        self.falling = None;
        self.ending = Some(ending);
        events.push(Event::Ended(ending));
    }
}
