//! Turns held actions into commands, repeating them at the player's own rates.

use engine::scene::CommandSink;
use shared::games::blocks::{Blocks, Command};

/// Times in milliseconds. A rate of 0 goes all the way at once.
#[derive(Clone, Copy, Default)]
pub struct Handling {
    pub delay: f64,
    pub rate: f64,
    pub soft_drop_rate: f64,
}

/// The commands for one step in a direction, and for all the way.
type Direction = (Command, Command);

const LEFT: Direction = (Command::Left, Command::FarLeft);
const RIGHT: Direction = (Command::Right, Command::FarRight);
const DOWN: Direction = (Command::SoftDrop, Command::FarDrop);

/// Keys, gamepad buttons and on-screen buttons alike.
#[derive(Default)]
pub struct Keys {
    pub handling: Handling,
    /// The directions held, oldest first. The newest is the one that repeats.
    sideways: Vec<Direction>,
    shift_due: f64,
    drop_due: Option<f64>,
}

fn sideways(action: &str) -> Option<Direction> {
    match action {
        "left" => Some(LEFT),
        "right" => Some(RIGHT),
        _ => None,
    }
}

impl Keys {
    /// Returns the command that the press itself gives.
    pub fn press(&mut self, action: &str, now: f64) -> Option<Command> {
        if let Some(direction) = sideways(action) {
            self.sideways.retain(|&held| held != direction);
            self.sideways.push(direction);
            self.shift_due = now + self.handling.delay;
            return Some(direction.0);
        }
        Some(match action {
            "softDrop" => {
                self.drop_due = Some(now + self.handling.soft_drop_rate);
                Command::SoftDrop
            }
            "hardDrop" => Command::HardDrop,
            "rotate" => Command::Rotate,
            "rotateBack" => Command::RotateBack,
            "halfTurn" => Command::HalfTurn,
            "hold" => Command::Hold,
            _ => return None,
        })
    }

    pub fn release(&mut self, action: &str, now: f64) {
        if let Some(direction) = sideways(action) {
            // The other direction takes over after a delay, or a tap back would be undone at once.
            if self.sideways.last() == Some(&direction) {
                self.shift_due = now + self.handling.delay;
            }
            self.sideways.retain(|&held| held != direction);
        } else if action == "softDrop" {
            self.drop_due = None;
        }
    }

    /// A held direction carries over to a new piece; a held soft drop does not.
    pub fn new_piece(&mut self) {
        self.drop_due = None;
    }

    pub fn release_all(&mut self) {
        self.sideways.clear();
        self.drop_due = None;
    }

    pub fn are_held(&self) -> bool {
        !self.sideways.is_empty() || self.drop_due.is_some()
    }

    /// Gives the repeats that have come due.
    pub fn repeat(&mut self, sink: &mut impl CommandSink<Blocks>, now: f64) {
        let piece = sink.game().pieces();
        let mut send = |command| sink.game().pieces() == piece && sink.command(command);
        if let Some(&direction) = self.sideways.last() {
            catch_up(&mut self.shift_due, now, self.handling.rate, direction, &mut send);
        }
        if let Some(due) = &mut self.drop_due {
            catch_up(due, now, self.handling.soft_drop_rate, DOWN, &mut send);
        }
    }
}

fn catch_up(
    due: &mut f64,
    now: f64,
    rate: f64,
    way: Direction,
    send: &mut dyn FnMut(Command) -> bool,
) {
    while *due <= now {
        if !send(if rate == 0.0 { way.1 } else { way.0 }) {
            // Blocked, it stays ready to move, but saves nothing up.
            return *due = now;
        }
        *due += rate;
    }
}

#[cfg(test)]
mod tests {
    use shared::games::blocks::Config;

    use shared::run::Session;

    use super::*;

    struct Player {
        keys: Keys,
        session: Session<Blocks>,
        now: f64,
    }

    impl Player {
        fn new(delay: f64, rate: f64, soft_drop_rate: f64) -> Self {
            let keys =
                Keys { handling: Handling { delay, rate, soft_drop_rate }, ..Keys::default() };
            Self {
                keys,
                session: Session::new("test".into(), Config::default(), 1).unwrap(),
                now: 0.0,
            }
        }

        fn press(&mut self, action: &str) -> &mut Self {
            self.session.command(self.keys.press(action, self.now).unwrap());
            self.wait(0.0)
        }

        fn release(&mut self, action: &str) -> &mut Self {
            self.keys.release(action, self.now);
            self.wait(0.0)
        }

        fn wait(&mut self, ms: f64) -> &mut Self {
            self.now += ms;
            self.keys.repeat(&mut self.session, self.now);
            self
        }

        fn left_edge(&self) -> i8 {
            self.session.game().piece().unwrap().cells().iter().map(|cell| cell.1).min().unwrap()
        }

        fn bottom(&self) -> i8 {
            self.session.game().piece().unwrap().bottom()
        }
    }

    #[test]
    fn a_held_direction_moves_once_waits_and_then_repeats() {
        let mut player = Player::new(160.0, 40.0, 50.0);
        let start = player.left_edge();
        player.press("right");
        let moved = [159.0, 1.0, 39.0, 1.0].map(|ms| player.wait(ms).left_edge() - start);
        assert_eq!(moved, [1, 2, 2, 3]);
    }

    #[test]
    fn instant_rates_go_all_the_way_without_locking_or_filling_the_log() {
        let mut player = Player::new(100.0, 0.0, 0.0);
        assert_eq!(player.press("left").wait(100.0).left_edge(), 0);
        assert_eq!(player.press("softDrop").bottom(), 19);
        let logged = player.session.run().inputs.size();
        assert_eq!(player.wait(500.0).session.run().inputs.size(), logged);
    }

    #[test]
    fn tapping_the_other_way_does_not_cancel_a_held_direction() {
        let mut player = Player::new(100.0, 0.0, 50.0);
        assert_eq!(player.press("left").wait(100.0).press("right").wait(30.0).left_edge(), 1);
        assert_eq!(player.release("right").left_edge(), 1);
        assert_eq!(player.wait(100.0).left_edge(), 0);
    }

    #[test]
    fn a_direction_carries_to_the_next_piece_and_a_soft_drop_does_not() {
        let mut player = Player::new(100.0, 0.0, 50.0);
        player.press("left").press("softDrop").wait(100.0).press("hardDrop").keys.new_piece();
        assert_eq!(player.left_edge(), 0);
        assert_eq!(player.wait(500.0).bottom(), 0);
    }

    #[test]
    fn time_spent_against_a_wall_is_not_saved_up() {
        let mut player = Player::new(100.0, 40.0, 50.0);
        let start = player.left_edge();
        player.press("left").wait(1000.0).press("hardDrop");
        assert!(player.left_edge() >= start - 2);
    }
}
