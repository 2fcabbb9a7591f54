//! The first game's lesson. It asks for one thing at a time, and waits until that is done.

use shared::games::garden::{Event, Garden, PlantKind, Point, Twist};

/// What the lesson asks for now.
#[derive(Clone, Copy, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Step {
    Pick,
    Plant,
    Gather,
    Done,
}

/// What a finger points at in the campaign's first level, which thus needs no reading.
#[derive(Clone, Copy, PartialEq)]
pub enum Hint {
    Card,
    Place(Point),
}

/// Where the first shooters are suggested, as steps from the brain: beside the zombies' way.
const PLACES: [[i16; 2]; 4] = [[-190, -120], [-190, 120], [-130, -120], [-130, 120]];

#[derive(Default)]
pub struct Lesson {
    has_planted: bool,
    has_gathered: bool,
}

impl Lesson {
    pub fn react(&mut self, event: Event) {
        self.has_planted |= matches!(event, Event::Planted(..));
        self.has_gathered |= matches!(event, Event::Gathered(_));
    }

    /// It goes on until the brain has a fair defence.
    pub fn hint(&self, game: &Garden, has_card: bool) -> Option<Hint> {
        let shooters = game.plants.iter().filter(|it| it.kind == PlantKind::Shooter).count();
        let can_buy = game.sun >= game.cost(PlantKind::Shooter);
        let mut places = PLACES.into_iter().map(|it| game.brain.at + it.into());
        let sun =
            game.suns.iter().map(|it| it.at).min_by_key(|it| it.distance_squared(game.gardener.at));
        match () {
            () if game.twist() != Twist::Lesson
                || shooters >= PLACES.len()
                || !game.is_clock_running() =>
            {
                None
            }
            () if has_card && can_buy => {
                places.find(|&at| game.check_plant(PlantKind::Shooter, at).is_ok()).map(Hint::Place)
            }
            () if can_buy => Some(Hint::Card),
            () => sun.map(Hint::Place),
        }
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
