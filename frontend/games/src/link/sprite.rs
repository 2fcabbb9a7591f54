//! A tile or a stone on screen, and its way to a new place. Places are in cells, across and then down.

use super::camera::Point;

/// A fall waits for its pair to burst, and then speeds up.
const FALL_WAIT_MS: f64 = 50.0;
const FALL_MS: f64 = 150.0;
const FLIGHT_MS: f64 = 420.0;

/// How tiles go to new places.
#[derive(Clone, Copy)]
pub enum Motion {
    Fall,
    Flight,
    /// At once, as with effects off.
    Jump,
}

impl Motion {
    /// How much of the way has been covered after this long, from 0 to 1.
    pub fn way(self, ms: f64) -> f64 {
        let [fall, flight] =
            [(ms - FALL_WAIT_MS) / FALL_MS, ms / FLIGHT_MS].map(|time| time.clamp(0.0, 1.0));
        match self {
            Self::Fall => fall * fall,
            Self::Flight => flight * flight * (3.0 - 2.0 * flight),
            Self::Jump => 1.0,
        }
    }

    /// The way after each millisecond, until it is all covered.
    pub fn ways(self) -> Vec<f32> {
        (0..).map(|ms| self.way(ms.into()) as f32).take_while(|&way| way < 1.0).collect()
    }
}

#[derive(Clone, Copy)]
pub struct Sprite {
    pub picture: usize,
    pub from: Point,
    pub home: Point,
}

impl Sprite {
    /// Where it is once it has covered this much of its way.
    pub fn at(&self, way: f64) -> Point {
        [0, 1].map(|axis| self.from[axis] * (1.0 - way) + self.home[axis] * way)
    }

    /// As the painter takes it.
    pub fn numbers(&self) -> [f32; 5] {
        [self.picture as f64, self.from[0], self.from[1], self.home[0], self.home[1]]
            .map(|it| it as f32)
    }
}
