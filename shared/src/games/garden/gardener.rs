use super::{Heading, MARGIN, Point, Rulebook};

/// The player's character. Nothing blocks or bites the gardener.
#[derive(Clone)]
pub struct Gardener {
    /// The gardener's position.
    pub at: Point,
    /// The way that the gardener walks, or last walked.
    pub facing: Heading,
    /// The tick of play of the last splash.
    pub splashed_at: Option<u32>,
    /// The movement in each tick.
    velocity: Point,
}

impl Gardener {
    pub(super) fn new(at: Point) -> Self {
        Self { at, facing: Heading(4), splashed_at: None, velocity: Point::default() }
    }

    /// The way that the gardener is walking, or `None` while standing still.
    pub fn heading(&self) -> Option<Heading> {
        (self.velocity != Point::default()).then_some(self.facing)
    }

    pub(super) fn start_walking(&mut self, heading: Heading, speed: u32) {
        (self.facing, self.velocity) = (heading, heading.step().at_speed(speed as i32));
    }

    pub(super) fn stop(&mut self) {
        self.velocity = Point::default();
    }

    pub(super) fn walk(&mut self, rules: &Rulebook) {
        self.at = rules.inside(self.at + self.velocity, MARGIN);
    }
}
