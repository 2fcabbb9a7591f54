//! A tile or a stone on screen, and its way to a new place. Places are in cells, across and then down.

use platform::dom::Timing;

use super::camera::Point;

/// A fall waits for its pair to burst, and then speeds up.
pub const FALL: Timing = Timing { wait_ms: 50.0, length_ms: 150.0, easing: Timing::SPEEDING_UP };
const FLIGHT_MS: f64 = 420.0;

/// How tiles go to new places.
#[derive(Clone, Copy, PartialEq)]
pub enum Motion {
    Fall,
    Flight,
}

#[derive(Clone, Copy)]
pub struct Journey {
    pub from: Point,
    pub began: f64,
    pub motion: Motion,
}

#[derive(Clone, Copy)]
pub struct Sprite {
    pub picture: usize,
    pub home: Point,
    pub journey: Option<Journey>,
    /// Where it is on the board's canvas, unless it is new or on a slider.
    pub drawn: Option<Point>,
}

impl Journey {
    /// How much of the way has been covered, from 0 to 1.
    pub fn way(&self, now: f64) -> f64 {
        let time = |wait: f64, length: f64| ((now - self.began - wait) / length).clamp(0.0, 1.0);
        let [fall, flight] = [time(FALL.wait_ms, FALL.length_ms), time(0.0, FLIGHT_MS)];
        match self.motion {
            Motion::Fall => fall * fall,
            Motion::Flight => flight * flight * (3.0 - 2.0 * flight),
        }
    }
}

impl Sprite {
    pub fn new(picture: usize, home: Point) -> Self {
        Self { picture, home, journey: None, drawn: None }
    }

    /// How far it is from home.
    pub fn offset(&self, now: f64) -> Point {
        self.journey.map_or([0.0; 2], |it| {
            [0, 1].map(|axis| (it.from[axis] - self.home[axis]) * (1.0 - it.way(now)))
        })
    }

    pub fn at(&self, now: f64) -> Point {
        let offset = self.offset(now);
        [0, 1].map(|axis| self.home[axis] + offset[axis])
    }

    /// Where the player sees it.
    pub fn seen(&self, now: f64) -> Point {
        self.drawn.unwrap_or_else(|| self.at(now))
    }
}
