//! Turns drags, flicks and taps into commands. Lengths are CSS pixels and times milliseconds.

use shared::blocks::Command;

use crate::engine::input::{Contact, Pointer};

/// A finger that stays this close to where it landed has not moved.
const SLOP: f64 = 9.0;
const LONGEST_TAP_MS: f64 = 400.0;
/// The piece steps once the finger is this far into the next cell. Past a half, it cannot chatter.
const STEP_AT: f64 = 0.65;
/// A flick is still this fast, in pixels a millisecond, over its last moments.
const FLICK_SPEED: f64 = 0.6;
const FLICK_WINDOW_MS: f64 = 90.0;
/// A flick is at least this long.
const FLICK_LENGTH: f64 = 36.0;

/// Every finger on the stage. One may tap while another drags.
#[derive(Default)]
pub struct Gestures {
    /// The side of a cell.
    pub cell: f64,
    pub flick_drops: bool,
    strokes: Vec<Stroke>,
}

struct Stroke {
    first: Pointer,
    /// Where the last leg ended. A leg is at least [`SLOP`] long, and is either across or upright.
    pivot: Pointer,
    /// The points of the last moments, and the one before them.
    recent: Vec<Pointer>,
    has_moved: bool,
    /// Travel right and down that has not yet become a step.
    across: f64,
    down: f64,
    /// Travel down, or up if negative, since the finger last went any other way.
    upright: f64,
    /// Whether the piece that it began on has gone. It may steer the next, but never drop it.
    is_spent: bool,
}

impl Gestures {
    /// Returns the commands that a pointer event gives.
    pub fn pointer(&mut self, point: Pointer) -> Vec<Command> {
        let known = self.strokes.iter().position(|stroke| stroke.first.id == point.id);
        let mut commands = Vec::new();
        match (point.contact, known.map(|index| self.strokes.swap_remove(index))) {
            (Contact::Down, _) => self.strokes.push(Stroke::new(point)),
            (Contact::Move, Some(mut stroke)) => {
                stroke.follow(point, self.cell, &mut commands);
                self.strokes.push(stroke);
            }
            (Contact::Up, Some(mut stroke)) => {
                stroke.follow(point, self.cell, &mut commands);
                commands.extend(stroke.lift(point, self.flick_drops));
            }
            _ => {}
        }
        commands
    }

    pub fn new_piece(&mut self) {
        self.strokes.iter_mut().for_each(|stroke| stroke.is_spent = true);
    }

    pub fn release_all(&mut self) {
        self.strokes.clear();
    }
}

impl Stroke {
    fn new(first: Pointer) -> Self {
        let (across, down, upright, recent) = (0.0, 0.0, 0.0, vec![first]);
        Self {
            first,
            pivot: first,
            recent,
            has_moved: false,
            across,
            down,
            upright,
            is_spent: false,
        }
    }

    fn follow(&mut self, point: Pointer, cell: f64, commands: &mut Vec<Command>) {
        self.recent.push(point);
        while self.recent[1].time < point.time - FLICK_WINDOW_MS {
            self.recent.remove(0);
        }

        let (right, down) = (point.x - self.pivot.x, point.y - self.pivot.y);
        if right.abs().max(down.abs()) < SLOP {
            return;
        }
        (self.pivot, self.has_moved) = (point, true);
        // Only a leg's main direction counts, so a slanting flick stays in its column.
        if right.abs() > down.abs() {
            (self.across, self.upright) = (self.across + right, 0.0);
        } else {
            self.upright = if self.upright * down > 0.0 { self.upright + down } else { down };
            self.down = if self.is_spent { 0.0 } else { (self.down + down).max(-cell) };
        }
        while self.across.abs() >= STEP_AT * cell {
            commands.push(if self.across > 0.0 { Command::Right } else { Command::Left });
            self.across -= cell.copysign(self.across);
        }
        while self.down >= STEP_AT * cell {
            commands.push(Command::SoftDrop);
            self.down -= cell;
        }
    }

    fn lift(self, point: Pointer, flick_drops: bool) -> Option<Command> {
        // A finger at rest sends no events, so the earlier point may be much older than the window.
        let earlier = self.recent[0];
        let speed = (point.y - earlier.y) / (point.time - earlier.time).clamp(1.0, FLICK_WINDOW_MS);
        if !self.has_moved {
            (point.time - self.first.time <= LONGEST_TAP_MS).then_some(Command::Rotate)
        } else if self.is_spent {
            None
        } else if self.upright <= -FLICK_LENGTH {
            Some(Command::Hold)
        } else {
            let is_flick = self.upright >= FLICK_LENGTH && speed >= FLICK_SPEED;
            (is_flick && flick_drops).then_some(Command::HardDrop)
        }
    }
}

#[cfg(test)]
mod tests {
    use shared::blocks::Command::*;

    use super::*;

    struct Hand {
        gestures: Gestures,
        at: Pointer,
        commands: Vec<Command>,
    }

    impl Hand {
        fn down() -> Self {
            let gestures = Gestures { cell: 30.0, flick_drops: true, ..Gestures::default() };
            let at = Pointer { id: 1, contact: Contact::Down, x: 100.0, y: 100.0, time: 0.0 };
            Self { gestures, at, commands: Vec::new() }.send(Contact::Down)
        }

        fn send(mut self, contact: Contact) -> Self {
            self.commands.extend(self.gestures.pointer(Pointer { contact, ..self.at }));
            self
        }

        /// Moves in a straight line, reporting every 10 ms.
        fn go(mut self, right: f64, down: f64, ms: u32) -> Self {
            let steps = f64::from(ms / 10);
            for _ in 0..ms / 10 {
                let Pointer { x, y, time, .. } = &mut self.at;
                (*x, *y, *time) = (*x + right / steps, *y + down / steps, *time + 10.0);
                self = self.send(Contact::Move);
            }
            self
        }

        fn up(self) -> Vec<Command> {
            self.send(Contact::Up).commands
        }
    }

    #[test]
    fn a_tap_rotates_even_if_it_slips_but_a_long_press_does_not() {
        assert_eq!(Hand::down().go(4.0, 6.0, 80).up(), [Rotate]);
        assert_eq!(Hand::down().go(0.0, 0.0, 600).up(), []);
    }

    #[test]
    fn the_piece_follows_a_drag_cell_by_cell_at_any_speed() {
        for ms in [10, 100, 2000] {
            assert_eq!(Hand::down().go(90.0, 20.0, ms).up(), [Right; 3], "{ms} ms");
        }
        assert_eq!(Hand::down().go(-60.0, 0.0, 200).go(30.0, 0.0, 200).up(), [Left, Left, Right]);
    }

    #[test]
    fn a_slow_drag_down_soft_drops_and_a_flick_hard_drops_in_its_own_column() {
        assert_eq!(Hand::down().go(0.0, 120.0, 600).up(), [SoftDrop; 4]);
        assert_eq!(Hand::down().go(35.0, 60.0, 50).up(), [SoftDrop, SoftDrop, HardDrop]);
    }

    #[test]
    fn a_fast_drag_that_stops_before_lifting_is_no_flick() {
        assert!(!Hand::down().go(0.0, 200.0, 100).go(0.0, 0.0, 150).up().contains(&HardDrop));

        // A finger at rest sends no events.
        let mut hand = Hand::down().go(0.0, 200.0, 100);
        hand.at.time += 150.0;
        assert!(!hand.up().contains(&HardDrop));
    }

    #[test]
    fn one_stroke_can_steer_wait_and_then_flick() {
        let mut hand = Hand::down().go(60.0, 0.0, 300);
        hand.at.time += 2000.0;
        assert_eq!(hand.go(0.0, 60.0, 50).up(), [Right, Right, SoftDrop, SoftDrop, HardDrop]);
    }

    #[test]
    fn a_flick_up_holds() {
        assert_eq!(Hand::down().go(10.0, -70.0, 80).up(), [Hold]);
    }

    #[test]
    fn flicking_down_can_be_switched_off() {
        let mut hand = Hand::down();
        hand.gestures.flick_drops = false;
        assert_eq!(hand.go(0.0, 60.0, 50).up(), [SoftDrop; 2]);
    }

    #[test]
    fn a_stroke_never_drops_the_piece_after_its_own() {
        let mut hand = Hand::down();
        hand.gestures.new_piece();
        assert_eq!(hand.go(30.0, 0.0, 100).go(0.0, 200.0, 80).up(), [Right]);
    }

    #[test]
    fn a_cancelled_stroke_does_nothing_more() {
        assert_eq!(Hand::down().send(Contact::Cancel).up(), []);
    }
}
