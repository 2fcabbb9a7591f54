//! The cursor that keys and a gamepad move.

use shared::games::link::Place;

const DELAY_MS: f64 = 230.0;
const RATE_MS: f64 = 65.0;

#[derive(Default)]
pub struct Cursor {
    pub place: Place,
    /// It is out of sight for a player who taps.
    pub is_shown: bool,
    /// The directions held, oldest first. The newest is the one that repeats.
    held: Vec<Place>,
    due: f64,
}

fn direction(action: &str) -> Option<Place> {
    Some(match action {
        "left" => (0, -1),
        "right" => (0, 1),
        "up" => (-1, 0),
        "down" => (1, 0),
        _ => return None,
    })
}

impl Cursor {
    /// `size` is the board's rows and columns.
    pub fn press(&mut self, action: &str, size: (i8, i8), now: f64) {
        if let Some(way) = direction(action) {
            self.held.retain(|&it| it != way);
            self.held.push(way);
            self.step(size, now + DELAY_MS);
        }
    }

    pub fn release(&mut self, action: &str, now: f64) {
        self.held.retain(|&way| Some(way) != direction(action));
        self.due = self.due.max(now + RATE_MS);
    }

    pub fn release_all(&mut self) {
        self.held.clear();
    }

    pub fn is_held(&self) -> bool {
        !self.held.is_empty()
    }

    /// Returns whether a held direction has repeated.
    pub fn repeat(&mut self, size: (i8, i8), now: f64) -> bool {
        let is_due = self.is_held() && now >= self.due;
        is_due.then(|| self.step(size, now + RATE_MS)).is_some()
    }

    fn step(&mut self, (rows, cols): (i8, i8), next: f64) {
        let ((row, col), (down, right)) =
            (self.place, self.held.last().copied().unwrap_or_default());
        self.place = ((row + down).clamp(0, rows - 1), (col + right).clamp(0, cols - 1));
        (self.is_shown, self.due) = (true, next);
    }
}
