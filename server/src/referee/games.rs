//! The games whose runs are judged. Each has a line in [`ALL`], and a way to be summed up.

use std::sync::LazyLock;

use serde_json::{Value, json};
use shared::api::RunOutcome::{Ended, Loss, Win};
use shared::blocks::{self, Blocks};
use shared::garden::{self, Garden};
use shared::link::{self, Link};
use shared::message::{Code, Message};
use shared::run::Game;

use super::{OTHER, Played, Referee, Scored, play};

static ALL: LazyLock<[Referee; 3]> = LazyLock::new(|| [blocks(), link(), garden()]);

pub fn find(name: &str) -> Result<&'static Referee, Message> {
    ALL.iter()
        .find(|it| it.name.eq_ignore_ascii_case(name))
        .ok_or_else(|| Code::GameNotFound.into())
}

fn referee<G: Scored>(
    modes: Vec<String>,
    standard: Vec<G::Config>,
    dailies: Vec<G::Config>,
) -> Referee {
    let [standard, dailies] =
        [standard, dailies].map(|all| all.iter().map(|it| json!(it)).collect::<Vec<Value>>());
    Referee {
        name: G::NAME,
        rules: G::RULES,
        modes,
        standard,
        dailies,
        top_speed: 1,
        play: play::<G>,
    }
}

fn numbers(last: usize) -> Vec<String> {
    (1..=last).map(|it| it.to_string()).collect()
}

fn blocks() -> Referee {
    use blocks::Mode::{Marathon, Sprint, Ultra};
    let configs = [Marathon, Sprint, Ultra].map(|mode| blocks::Config { mode });
    referee::<Blocks>(
        configs.iter().map(|it| it.mode.name().into()).collect(),
        configs.into(),
        vec![blocks::Config { mode: Ultra }],
    )
}

impl Scored for Blocks {
    fn played(&self) -> Played {
        let (outcome, merit) = match (self.mode(), self.ending()) {
            (blocks::Mode::Sprint, Some(blocks::Ending::Finished)) => {
                (Win, Some(-i64::from(self.elapsed())))
            }
            (blocks::Mode::Sprint, _) => (Loss, None),
            _ => (Ended, Some(self.score().into())),
        };
        let mode = self.mode().name().into();
        Played {
            mode,
            outcome,
            score: self.score(),
            ticks: self.elapsed(),
            tally: self.lines(),
            merit,
        }
    }
}

fn link() -> Referee {
    use link::Mode::{Daily, Levels, Relaxed};
    let levels: Vec<link::Level> =
        serde_json::from_str(include_str!("../../../static/assets/link/levels.json"))
            .expect("the levels are tested");
    let config = |mode, level: &link::Level| link::Config { mode, level: level.clone() };
    let standard =
        levels.iter().flat_map(|it| [config(Levels, it), config(Relaxed, &it.clone().relaxed())]);
    // Neither the easiest nor the hardest.
    let dailies = levels[3..16].iter().map(|it| config(Daily, it));
    referee::<Link>(numbers(levels.len()), standard.collect(), dailies.collect())
}

impl Scored for Link {
    fn played(&self) -> Played {
        let mode = match self.mode() {
            link::Mode::Levels => self.level().level.to_string(),
            link::Mode::Relaxed => format!("{}{}", link::Mode::RELAXED_PREFIX, self.level().level),
            _ => OTHER.into(),
        };
        let outcome = if self.ending() == Some(link::Ending::Won) { Win } else { Loss };
        Played {
            mode,
            outcome,
            score: self.score(),
            ticks: self.elapsed(),
            tally: self.stars(),
            merit: Some(self.score().into()),
        }
    }
}

fn garden() -> Referee {
    let (modes, config) =
        (numbers(garden::tuning::MOST_TOMBSTONES.into()), garden::Config::default());
    Referee { top_speed: 2, ..referee::<Garden>(modes, vec![config], vec![config]) }
}

impl Scored for Garden {
    fn played(&self) -> Played {
        let (mode, outcome) =
            (self.ground.tombstones().len().to_string(), if self.has_won() { Win } else { Loss });
        Played {
            mode,
            outcome,
            score: self.score(),
            ticks: self.elapsed,
            tally: self.waves_cleared(),
            merit: Some(self.score().into()),
        }
    }
}
