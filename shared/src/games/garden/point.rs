use core::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

use crate::rng::Rng;
use crate::run::TICKS_PER_SECOND;

/// A position in whole pixels of the field, across and then down, as commands give it.
pub type Spot = [i16; 2];

/// A position or a movement, in 256ths of a pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    /// The distance to the right.
    pub x: i32,
    /// The distance downwards.
    pub y: i32,
}

/// One of sixteen directions, clockwise from the right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heading(pub u8);

impl Point {
    /// How many of its units make a pixel.
    pub const PIXEL: i32 = 256;

    /// The nearest whole pixel.
    pub fn spot(self) -> Spot {
        [self.x, self.y].map(|it| (it + Self::PIXEL / 2).div_euclid(Self::PIXEL) as i16)
    }

    /// The square of the distance, which is enough for comparing distances.
    #[inline(always)]
    pub fn distance_squared(self, other: Self) -> i64 {
        let (x, y) = (i64::from(self.x - other.x), i64::from(self.y - other.y));
        x * x + y * y
    }

    /// Whether `other` is less than this many pixels away.
    #[inline(always)]
    pub fn is_within(self, pixels: i32, other: Self) -> bool {
        self.distance_squared(other) < Self::squared(pixels)
    }

    /// The [`Self::distance_squared`] of two positions this many pixels apart.
    #[inline(always)]
    pub(super) const fn squared(pixels: i32) -> i64 {
        let length = (pixels * Self::PIXEL) as i64;
        length * length
    }

    /// A step the same way, of this many pixels.
    pub fn stretched(self, pixels: i32) -> Self {
        self.with_length(pixels * Self::PIXEL)
    }

    /// One tick's step the same way, at this many pixels a second.
    pub(super) fn at_speed(self, speed: i32) -> Self {
        self.with_length(speed * Self::PIXEL / TICKS_PER_SECOND as i32)
    }

    pub(super) fn length(self) -> i32 {
        (self.distance_squared(Self::default()) as u64).isqrt() as i32
    }

    pub(super) fn times(self, factor: i32) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }

    /// Whether any of the line between two positions is less than this many pixels away.
    pub fn is_near_line(self, pixels: i32, from: Self, to: Self) -> bool {
        let (line, offset) = (to - from, self - from);
        let whole = from.distance_squared(to).max(1);
        let along =
            i64::from(line.x) * i64::from(offset.x) + i64::from(line.y) * i64::from(offset.y);
        let part = |it: i32| (i64::from(it) * along.clamp(0, whole) / whole) as i32;
        self.is_within(pixels, from + Self { x: part(line.x), y: part(line.y) })
    }

    /// A position this many pixels away, in a random direction.
    pub(super) fn beside(self, pixels: i32, rng: &mut Rng) -> Self {
        self + Heading(rng.below(Heading::COUNT.into()) as u8).step().stretched(pixels)
    }

    fn with_length(self, length: i32) -> Self {
        self.rescaled(self.length(), length)
    }

    /// Changes the length from `old` to `length`. Passing `old` saves working out a square root.
    pub(super) fn rescaled(self, old: i32, length: i32) -> Self {
        let old = i64::from(old.max(1));
        let scale = |it| (i64::from(it) * i64::from(length) / old) as i32;
        Self { x: scale(self.x), y: scale(self.y) }
    }
}

impl Heading {
    /// How many headings there are.
    pub const COUNT: u8 = 16;

    /// A step of one pixel.
    pub fn step(self) -> Point {
        const COSINES: [i32; 16] =
            [256, 237, 181, 98, 0, -98, -181, -237, -256, -237, -181, -98, 0, 98, 181, 237];
        let cosine = |turn: usize| COSINES[(usize::from(self.0) + turn) % COSINES.len()];
        Point { x: cosine(0), y: cosine(12) }
    }

    /// The heading nearest to a step's direction.
    pub fn of(step: Point) -> Self {
        let all = (0..Self::COUNT).map(Self);
        let unit = step.stretched(1);
        all.min_by_key(|it| it.step().distance_squared(unit)).unwrap_or_default()
    }
}

impl From<Spot> for Point {
    fn from([x, y]: Spot) -> Self {
        Self { x: x.into(), y: y.into() }.times(Self::PIXEL)
    }
}

impl Add for Point {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}
