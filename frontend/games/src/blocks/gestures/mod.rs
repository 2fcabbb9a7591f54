//! Turns drags, flicks and taps into commands. Lengths are CSS pixels and times milliseconds.
//!
//! A thumb moves in arcs: a flick starts sideways, and hooks or bounces as it lifts. So a flick is
//! judged by its fastest part, and quick sideways travel around it is kept from the piece.

#[cfg(test)]
mod tests;

use engine::input::{Contact, Pointer};
use shared::games::blocks::Command;

/// A stroke is read in legs at least this long, which evens out trembling.
const LEG: f64 = 9.0;
/// A leg counts along an axis if it goes at least this far that way, for each pixel the other way.
const SLANT: f64 = 0.6;
/// The piece steps once the finger is this far into the next cell. Past a half, it cannot chatter.
const STEP_AT: f64 = 0.65;

const TAP_SLIP: f64 = 16.0;
const LONGEST_TAP_MS: f64 = 400.0;

/// A flick covers this length at this speed, in pixels a millisecond.
const FLICK_LENGTH: f64 = 36.0;
const FLICK_SPEED: f64 = 0.85;
/// The finger lifts within this time of its last quick movement.
const FLICK_MS: f64 = 100.0;
/// Movement this quick, and this steep, may be part of a flick.
const QUICK: f64 = 0.5;
const QUICK_SLOPE: f64 = 0.45;

/// Every finger on the stage. One may tap while another drags.
#[derive(Default)]
pub struct Gestures {
    /// The side of a cell.
    pub cell: f64,
    pub flick_drops: bool,
    /// A tap to the left of this turns the piece back.
    pub turns_back_before: f64,
    strokes: Vec<Stroke>,
}

struct Stroke {
    first: Pointer,
    /// Where the last leg ended.
    pivot: Pointer,
    /// The points of the last [`FLICK_MS`], and the one before them.
    recent: Vec<Pointer>,
    is_tap: bool,
    /// Travel right and down that has not yet become a step.
    across: f64,
    down: f64,
    /// Travel right that only counts if it turns out not to belong to a flick.
    withheld: f64,
    /// What the last flick would do, and when it was last under way.
    flick: Option<(Command, f64)>,
    /// Whether it has gone up or down since it last steered.
    is_upright: bool,
    /// Whether it was doing so when its piece went. Until it steers the next, it cannot drop it.
    is_spent: bool,
}

impl Gestures {
    /// Returns the commands that a pointer event gives.
    pub fn pointer(&mut self, point: Pointer) -> Vec<Command> {
        let known = self.strokes.iter().position(|stroke| stroke.first.id == point.id);
        match (point.contact, known.map(|index| self.strokes.swap_remove(index))) {
            (Contact::Down, _) => self.strokes.push(Stroke::new(point)),
            (Contact::Move, Some(mut stroke)) => {
                stroke.follow(point);
                let steps = stroke.steps(self.cell);
                self.strokes.push(stroke);
                return steps;
            }
            (Contact::Up, Some(stroke)) => return self.lift(stroke, point),
            _ => {}
        }
        Vec::new()
    }

    pub fn new_piece(&mut self) {
        self.strokes.iter_mut().for_each(|stroke| stroke.is_spent = stroke.is_upright);
    }

    pub fn release_all(&mut self) {
        self.strokes.clear();
    }

    fn lift(&self, mut stroke: Stroke, point: Pointer) -> Vec<Command> {
        stroke.follow(point);
        match stroke.flick_at(point.time).filter(|_| !stroke.is_spent) {
            Some(Command::HardDrop) if !self.flick_drops => return stroke.steps(self.cell),
            Some(command) => return vec![command],
            None => stroke.across += stroke.withheld,
        }
        let mut commands = stroke.steps(self.cell);
        if stroke.is_tap && point.time - stroke.first.time <= LONGEST_TAP_MS {
            let turns_back = point.x < self.turns_back_before;
            commands.push(if turns_back { Command::RotateBack } else { Command::Rotate });
        }
        commands
    }
}

/// How far right and down `to` is, and how much later.
fn travel(from: Pointer, to: Pointer) -> (f64, f64, f64) {
    (to.x - from.x, to.y - from.y, (to.time - from.time).max(1.0))
}

impl Stroke {
    fn new(first: Pointer) -> Self {
        Self {
            first,
            pivot: first,
            recent: vec![first],
            is_tap: true,
            across: 0.0,
            down: 0.0,
            withheld: 0.0,
            flick: None,
            is_upright: false,
            is_spent: false,
        }
    }

    fn flick_at(&self, time: f64) -> Option<Command> {
        self.flick.filter(|&(_, seen)| time - seen <= FLICK_MS).map(|(command, _)| command)
    }

    fn follow(&mut self, point: Pointer) {
        let (right, down, _) = travel(self.first, point);
        self.is_tap &= right.abs().max(down.abs()) <= TAP_SLIP;
        let is_quick = self.watch_for_flick(point);

        let (right, down, _) = travel(self.pivot, point);
        if right.abs().max(down.abs()) < LEG {
            return;
        }
        self.pivot = point;
        if right.abs() >= SLANT * down.abs() {
            self.withheld += right;
            let may_flick = is_quick && down.abs() >= QUICK_SLOPE * right.abs();
            if !may_flick && self.flick_at(point.time).is_none() {
                self.across += std::mem::take(&mut self.withheld);
            }
        }
        if down.abs() >= SLANT * right.abs() {
            self.is_upright = true;
            self.down = if self.is_spent { 0.0 } else { (self.down + down).max(-LEG) };
        }
    }

    /// Notes a flick that has got as far as `point`. Returns whether the finger is moving quickly.
    fn watch_for_flick(&mut self, point: Pointer) -> bool {
        let (right, down, ms) = travel(self.recent[self.recent.len() - 1], point);
        self.recent.push(point);
        while self.recent[1].time < point.time - FLICK_MS {
            self.recent.remove(0);
        }
        let is_flick_from = |&start: &Pointer| {
            let (aside, along, ms) = travel(start, point);
            along * down.signum() >= FLICK_LENGTH.max(FLICK_SPEED * ms).max(aside.abs())
        };
        if down.abs() >= QUICK * ms && self.recent.iter().any(is_flick_from) {
            let command = if down > 0.0 { Command::HardDrop } else { Command::Hold };
            self.flick = Some((command, point.time));
        }
        right.abs().max(down.abs()) >= QUICK * ms
    }

    /// Turns whole cells of travel into commands.
    fn steps(&mut self, cell: f64) -> Vec<Command> {
        let mut commands = Vec::new();
        while self.across.abs() >= STEP_AT * cell {
            commands.push(if self.across > 0.0 { Command::Right } else { Command::Left });
            self.across -= cell.copysign(self.across);
            (self.is_upright, self.is_spent) = (false, false);
        }
        while self.down >= STEP_AT * cell {
            commands.push(Command::SoftDrop);
            self.down -= cell;
        }
        self.is_tap &= commands.is_empty();
        commands
    }
}
