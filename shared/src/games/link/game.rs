//! The deal, the player's commands, and the clock.

use alloc::vec::Vec;

use super::deal::Plan;
use super::state::UndoRecord;
use super::{
    Board, Command, Config, Ending, Event, Flaw, Item, Level, Link, Mode, Pair, Rulebook, Snapshot,
    Tile,
};
use crate::rng::Rng;
use crate::run::{self, Game, RunError, TICKS_PER_SECOND};

impl Game for Link {
    const NAME: &'static str = "link";
    const RULES: u32 = Rulebook::VERSIONS.len() as u32;

    type Config = Config;
    type Command = Command;
    type Event = Event;
    type Snapshot = Snapshot;

    fn new(rules: u32, config: &Config, seed: u32) -> Result<Self, RunError> {
        Self::with_rulebook(run::rulebook(Rulebook::VERSIONS, rules)?, config, seed)
    }

    fn apply(&mut self, command: Command, events: &mut Vec<Event>) -> bool {
        match command {
            _ if self.is_over() => return false,
            Command::Hit(item, due) if self.mode() == Mode::ItemRace && item.is_attack() => {
                self.suffer(item, due, events)
            }
            _ if self.is_frozen() => return false,
            Command::Link(pair) => return self.link(pair, events),
            Command::UseItem if !self.items.is_empty() => self.use_item(events),
            Command::Hint if self.hints_left() > 0 && self.hint.is_none() => {
                self.hints_used += 1;
                self.show_hint(events);
            }
            Command::Shuffle if self.shuffles_left() > 0 => {
                self.shuffles_used += 1;
                self.shuffle(false, events);
            }
            Command::Undo if self.can_undo() => self.undo(events),
            _ => return false,
        }
        true
    }

    fn tick(&mut self, events: &mut Vec<Event>) {
        if self.is_over() {
            return;
        }
        self.elapsed += 1;
        match self.ticks_left().map(|left| (left / TICKS_PER_SECOND, left % TICKS_PER_SECOND)) {
            Some((0, 0)) => self.end(Ending::OutOfTime, events),
            Some((seconds, 0)) if seconds <= self.rules.hurry_seconds => {
                events.push(Event::Hurry(seconds))
            }
            _ => {}
        }
    }

    fn effort(&self, events: &[Event]) -> u32 {
        let cells = self.board.cells.len() as u32;
        let cost = |event: &Event| match event {
            Event::Linked { .. } | Event::Undone | Event::Hit(_) => 4 * cells,
            Event::Hinted => 50 * cells,
            Event::Shuffled { .. } => cells * (10 + self.pairs_left()),
            _ => 20,
        };
        5 + events.iter().map(cost).sum::<u32>()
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

impl Link {
    /// A new game under any rulebook, released or not.
    pub fn with_rulebook(
        rules: &'static Rulebook,
        config: &Config,
        seed: u32,
    ) -> Result<Self, RunError> {
        if !rules.gravities.contains(&config.level.gravity) {
            return Err(RunError::Config("gravity"));
        } else if config.mode.is_race() && Level::of_a_race(rules) != config.level {
            return Err(RunError::Config("mode"));
        }
        let (level, mut rng) = (&config.level, Rng::new(seed));
        let refusal = |flaw: Flaw| RunError::Config(flaw.field());
        let mut board = level.blank_board(rules).map_err(refusal)?;
        let plan = Plan::find(rules, &board, level.gravity, &mut rng);
        let plan = plan.map_or_else(|| level.fallback_plan(rules, &board), Ok).map_err(refusal)?;
        let tiles = fresh_tiles(rules, level, 2 * plan.moves.len() as u16, &mut rng);
        plan.place_tiles(&mut board, tiles, &mut rng);
        Ok(Self {
            rules,
            config: config.clone(),
            rng,
            board,
            solution: plan.moves.clone(),
            first_plan: plan,
            history: Vec::new(),
            hint: None,
            score: 0,
            elapsed: 0,
            moves: 0,
            failures: 0,
            hints_used: 0,
            shuffles_used: 0,
            combo: None,
            items: Vec::new(),
            attacks: 0,
            frozen_until: 0,
            ending: None,
        })
    }

    fn link(&mut self, pair: Pair, events: &mut Vec<Event>) -> bool {
        let [Some(one), Some(other)] = pair.map(|place| self.board.tile(place)) else {
            return false;
        };
        if one == other {
            return false;
        }
        self.moves += 1;
        match self.board.path(pair).filter(|_| one.kind == other.kind) {
            Some(path) => {
                let combo = self.ongoing_combo().map_or(0, |length| length + 1);
                let points = self.rules.pair_points
                    + self.rules.combo_points * combo.min(self.rules.longest_combo);
                (self.combo, self.score) = (Some((combo, self.elapsed)), self.score + points);
                self.history.push(UndoRecord { points, before: Vec::new() });
                let mut board = self.board.clone();
                board.clear(pair, self.level().gravity);
                self.change_to(board);
                events.push(Event::Linked { path, kind: one.kind, points });
                self.reward_combo(combo + 1, events);
            }
            None => {
                (self.combo, self.failures) = (None, self.failures + 1);
                events.push(Event::Failed(pair));
            }
        }
        if self.pairs_left() == 0 {
            self.end(Ending::Won, events);
        } else if self.moves_left() == Some(0) {
            self.end(Ending::OutOfMoves, events);
        } else if self.board.pairs().next().is_none() {
            self.shuffle(true, events);
        }
        true
    }

    fn show_hint(&mut self, events: &mut Vec<Event>) {
        self.hint = self.board.pairs().min_by_key(|&(_, turns)| turns).map(|it| it.0);
        events.push(Event::Hinted);
    }

    fn reward_combo(&mut self, pairs: u32, events: &mut Vec<Event>) {
        let Rulebook { items, item_combos, most_items, .. } = *self.rules;
        if self.mode() == Mode::ItemRace
            && item_combos.contains(&pairs)
            && self.items.len() < most_items
        {
            let item = items[self.rng.below(items.len() as u32) as usize];
            self.items.push(item);
            events.push(Event::Earned(item));
        }
    }

    fn use_item(&mut self, events: &mut Vec<Event>) {
        let item = self.items.remove(0);
        events.push(Event::Used(item));
        match item {
            Item::Hint => self.show_hint(events),
            Item::Bomb => {
                for _ in 0..self.rules.item_pairs {
                    let pair = self.board.pairs().next();
                    pair.map(|(pair, _)| self.link(pair, events));
                }
            }
            Item::Freeze | Item::Mirror | Item::PutBack => self.attacks += 1,
        }
    }

    /// Each of these leaves a board that has a move: one that the player had before, or its mirror image.
    fn suffer(&mut self, item: Item, due: u32, events: &mut Vec<Event>) {
        match item {
            Item::Freeze => {
                self.frozen_until = self.elapsed.max(due).saturating_add(self.rules.freeze_ticks)
            }
            Item::Mirror => {
                let (mut mirrored, (_, cols)) = (self.board.clone(), self.board.size());
                for (row, col) in self.board.places() {
                    mirrored[(row, cols - 1 - col)] = self.board[(row, col)];
                }
                self.change_to(mirrored);
            }
            Item::PutBack => (0..self.rules.item_pairs).for_each(|_| self.undo(events)),
            Item::Hint | Item::Bomb => {}
        }
        events.push(Event::Hit(item));
    }

    /// Deals the remaining tiles onto the same places. If stones make that impossible to win, it
    /// uses the places that the first plan would have left.
    fn shuffle(&mut self, is_free: bool, events: &mut Vec<Event>) {
        let gravity = self.level().gravity;
        let (mut board, plan) = match Plan::find(self.rules, &self.board, gravity, &mut self.rng) {
            Some(plan) => (self.board.clone(), plan),
            None => {
                let blank = self
                    .level()
                    .blank_board(self.rules)
                    .unwrap_or_else(|_| panic!("the level was checked"));
                self.first_plan.tail(blank, gravity, self.pairs_left() as usize)
            }
        };
        plan.place_tiles(
            &mut board,
            self.board.tiles().map(|(_, tile)| tile).collect(),
            &mut self.rng,
        );
        self.solution = plan.moves;
        self.change_to(board);
        events.push(Event::Shuffled { is_free });
    }

    fn change_to(&mut self, board: Board) {
        if let Some(record) = self.history.last_mut() {
            let cells = (0..).zip(&self.board.cells).zip(&board.cells);
            record.before.extend(
                cells.filter(|&((_, old), new)| old != new).map(|((at, &old), _)| (at, old)),
            );
        }
        (self.board, self.hint) = (board, None);
    }

    fn undo(&mut self, events: &mut Vec<Event>) {
        let Some(UndoRecord { points, before }) = self.history.pop() else { return };
        before.into_iter().rev().for_each(|(at, cell)| self.board.cells[usize::from(at)] = cell);
        (self.score, self.combo, self.hint) = (self.score - points, None, None);
        events.push(Event::Undone);
    }

    fn end(&mut self, ending: Ending, events: &mut Vec<Event>) {
        self.ending = Some(ending);
        self.score += self.time_points();
        events.push(Event::Ended(ending));
    }
}

/// Tiles of as many random kinds as the level asks for, in numbers as near equal as pairs allow.
fn fresh_tiles(rules: &Rulebook, level: &Level, count: u16, rng: &mut Rng) -> Vec<Tile> {
    let mut kinds: Vec<_> = (0..rules.kinds as u8).collect();
    rng.shuffle(&mut kinds);
    (0..count)
        .map(|id| Tile { kind: kinds[usize::from(id / 2) % level.symbol_types as usize], id })
        .collect()
}
