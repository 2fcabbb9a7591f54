//! The first game's lesson. It asks for one thing at a time, and waits until that is done.

use shared::games::garden::PlantKind::{Shooter, Sunflower};
use shared::games::garden::{Event, Garden, Goal, GroundKind, PlantKind, Point, Stage, Twist};

/// What the lesson asks for now.
#[derive(Clone, Copy, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Step {
    Pick,
    Plant,
    /// There is neither a sun to gather, nor enough for a plant.
    Wait,
    Gather,
    Done,
}

/// What a finger points at, so that the campaign's first level needs no reading.
#[derive(Clone, Copy, PartialEq)]
pub enum Hint {
    Card(PlantKind),
    Place(Point),
}

/// The garden that the finger leads to, in order. Each place is a step from the brain.
const PLAN: [(PlantKind, [i16; 2]); 11] = [
    (Shooter, [-240, -125]),
    (Shooter, [-240, 125]),
    (Sunflower, [20, -110]),
    (Sunflower, [20, 110]),
    (Sunflower, [90, 0]),
    (Shooter, [-320, -125]),
    (Shooter, [-320, 125]),
    (Shooter, [-160, -125]),
    (Shooter, [-160, 125]),
    (Shooter, [-400, -125]),
    (Shooter, [-400, 125]),
];

pub struct Lesson {
    has_planted: bool,
    has_gathered: bool,
}

impl Lesson {
    /// A belt has no sun to gather.
    pub fn new(game: &Garden) -> Self {
        Self {
            has_planted: !game.plants.is_empty(),
            has_gathered: game.hand.is_belt || game.deeds.of(Goal::Suns) > 0,
        }
    }

    pub fn react(&mut self, event: Event) {
        self.has_planted |= matches!(event, Event::Planted(..));
        self.has_gathered |= matches!(event, Event::Gathered(_));
    }

    /// `card` is the one in hand. Later on the first ground, it only reminds of a first shooter.
    pub fn hint(&self, game: &Garden, card: Option<PlantKind>) -> Option<Hint> {
        let level = game.level.as_ref().filter(|_| game.is_clock_running())?;
        if level.twist != Twist::Lesson {
            let is_unarmed =
                !game.plants.iter().any(|it| matches!(it.kind, Shooter | PlantKind::Tomato));
            let is_due =
                level.ground == GroundKind::Lawn && level.number > 0 && game.stage == Stage::Wave;
            return (is_due && is_unarmed && card.is_none()).then_some(Hint::Card(Shooter));
        }
        // The plan goes on from what is planted, wherever the player has put it.
        let planted = |kind| game.plants.iter().filter(|it| it.kind == kind).count();
        let earlier =
            |place: usize| PLAN[..place].iter().filter(|it| it.0 == PLAN[place].0).count();
        let next = PLAN[(0..PLAN.len()).find(|&it| planted(PLAN[it].0) <= earlier(it))?].0;
        let is_free = |kind, at| game.check_plant(kind, at).is_ok();
        let mut places = PLAN.into_iter().map(|(kind, step)| (kind, game.brain.at + step.into()));
        let sun =
            game.suns.iter().map(|it| it.at).min_by_key(|it| it.distance_squared(game.gardener.at));
        match card {
            Some(held) => places
                .find(|&(kind, at)| kind == held && is_free(kind, at))
                .map(|it| Hint::Place(it.1)),
            None if game.sun < game.cost(next) || self.step(game, false) == Step::Gather => {
                sun.map(Hint::Place)
            }
            None => Some(Hint::Card(next)),
        }
    }

    pub fn is_done(&self) -> bool {
        self.has_planted && self.has_gathered
    }

    /// Until a sun falls, it goes on with planting.
    pub fn step(&self, game: &Garden, has_card: bool) -> Step {
        match self.has_planted {
            _ if self.is_done() => Step::Done,
            true if !game.suns.is_empty() => Step::Gather,
            _ if has_card => Step::Plant,
            true if game.sun < game.cost(Shooter) => Step::Wait,
            _ => Step::Pick,
        }
    }
}

#[cfg(test)]
mod tests {
    use shared::games::garden::{Command, Level};
    use shared::run::Game;

    use super::*;

    #[test]
    fn the_finger_leads_to_a_defence_that_wins_the_first_level() {
        let levels: Vec<Level> =
            serde_json::from_str(include_str!("../../../../static/assets/garden/campaign.json"))
                .unwrap();
        let mut game = Garden::new(1, &(&levels[1]).into(), 1).unwrap();
        let (mut lesson, mut events) = (Lesson::new(&game), Vec::new());
        while !game.is_over() {
            match lesson.hint(&game, None) {
                Some(Hint::Card(kind)) => {
                    let Some(Hint::Place(at)) = lesson.hint(&game, Some(kind)) else {
                        panic!("the card has nowhere to go")
                    };
                    assert!(game.apply(Command::Plant(kind, at.spot()), &mut events));
                }
                Some(Hint::Place(sun)) => game.gardener.at = sun,
                None => {}
            }
            assert!(lesson.step(&game, false) != Step::Gather || !game.suns.is_empty());
            game.tick(&mut events);
            events.drain(..).for_each(|it| lesson.react(it));
        }
        assert_eq!((game.plants.len(), game.stars()), (PLAN.len(), 3));
    }
}
