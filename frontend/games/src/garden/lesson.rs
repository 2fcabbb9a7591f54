//! The first game's lesson. It asks for one thing at a time, and waits until that is done.

use shared::games::garden::Event;

/// What the lesson asks for now.
#[derive(Clone, Copy, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Step {
    Pick,
    Plant,
    Gather,
    Done,
}

#[derive(Default)]
pub struct Lesson {
    has_planted: bool,
    has_gathered: bool,
}

impl Lesson {
    pub fn react(&mut self, event: Event) {
        self.has_planted |= matches!(event, Event::Planted(_));
        self.has_gathered |= matches!(event, Event::Gathered(_));
    }

    pub fn step(&self, has_card: bool) -> Step {
        match (self.has_planted, self.has_gathered) {
            (false, _) if has_card => Step::Plant,
            (false, _) => Step::Pick,
            (true, false) => Step::Gather,
            (true, true) => Step::Done,
        }
    }
}
