//! The records kept on this device, and the result screen that measures a run against them.

use serde::{Deserialize, Serialize};
use shared::api::GameStats;
use shared::blocks::{Blocks, Ending, Mode};
use shared::run::{Game, Session, TICKS_PER_SECOND};

use super::TITLE;
use crate::engine::scene::Outcome;
use crate::engine::storage::Slot;
use crate::engine::title::Scoring;
use crate::engine::{json, saves};
use crate::i18n::{T, t};
use crate::ui::format;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Records {
    marathon: Option<Best>,
    sprint: Option<Best>,
    ultra: Option<Best>,
    pub highest_level: u32,
    pub ticks: u32,
    pub lines: u32,
}

/// A score, or for Sprint a time in ticks, and the run that set it.
#[derive(Serialize, Deserialize)]
struct Best {
    value: u32,
    run: String,
}

fn slot() -> Slot {
    saves::records(TITLE.name)
}

impl Records {
    /// Each record is read by itself, so that a missing or damaged one costs no other.
    pub fn load() -> Self {
        let stored = slot().read().unwrap_or_default();
        let best = |key| json::to_rust(json::get(&stored, key));
        let total = |key| json::to_rust(json::get(&stored, key)).unwrap_or_default();
        Self {
            marathon: best("marathon"),
            sprint: best("sprint"),
            ultra: best("ultra"),
            highest_level: total("highestLevel"),
            ticks: total("ticks"),
            lines: total("lines"),
        }
    }

    fn best_of(&mut self, mode: Mode) -> &mut Option<Best> {
        match mode {
            Mode::Marathon => &mut self.marathon,
            Mode::Sprint => &mut self.sprint,
            Mode::Ultra => &mut self.ultra,
        }
    }

    /// A mode's best, as it is shown.
    pub fn best(&mut self, mode: Mode) -> Option<String> {
        let format = if mode == Mode::Sprint { format::stopwatch } else { format::count };
        self.best_of(mode).as_ref().map(|best| format(best.value))
    }

    /// Counts a run as far as it has got. A score counts at once; a time, only at the finish.
    fn count(&mut self, session: &Session<Blocks>, already: &Tally) {
        let game = session.game();
        self.ticks = self.ticks.saturating_add(game.elapsed() - already.ticks);
        self.lines = self.lines.saturating_add(game.lines() - already.lines);
        self.highest_level = self.highest_level.max(game.level());

        match (game.mode(), game.ending()) {
            (Mode::Sprint, Some(Ending::Finished)) => {
                self.offer(Mode::Sprint, game.elapsed(), &session.run().id)
            }
            (Mode::Sprint, _) => {}
            (mode, _) => self.offer(mode, game.score(), &session.run().id),
        }
    }

    /// Keeps a score or a time if it beats the best.
    fn offer(&mut self, mode: Mode, value: u32, run: &str) {
        let best = self.best_of(mode);
        let standing = best.as_ref().map(|best| best.value);
        let is_better = if mode == Mode::Sprint {
            value < standing.unwrap_or(u32::MAX)
        } else {
            value > standing.unwrap_or(0)
        };
        if is_better {
            *best = Some(Best { value, run: run.into() });
        }
    }
}

/// How much of a run the totals already hold. A resumed run was counted when it was saved.
pub struct Tally {
    ticks: u32,
    lines: u32,
}

impl Tally {
    pub fn of(game: &Blocks) -> Self {
        Self { ticks: game.elapsed(), lines: game.lines() }
    }

    pub fn record(&mut self, session: &Session<Blocks>) {
        let mut records = Records::load();
        records.count(session, self);
        slot().write(&json::from_rust(&records));
        *self = Self::of(session.game());
    }
}

const MODES: [(Mode, T); 3] =
    [(Mode::Marathon, T::Marathon), (Mode::Sprint, T::Sprint), (Mode::Ultra, T::Ultra)];

pub const SCORING: Scoring = Scoring {
    boards: || MODES.map(|(mode, label)| (TITLE.modes[mode as usize].into(), t(label))).into(),
    timed: Some("sprint"),
    tally: (T::LinesCleared, |it| it.tally),
    adopt,
};

fn adopt(stats @ GameStats { bests, .. }: &GameStats) {
    let mut records = Records::load();
    records.ticks = records.ticks.max(stats.seconds.saturating_mul(TICKS_PER_SECOND));
    records.lines = records.lines.max(stats.tally);
    for (mode, _) in MODES {
        let theirs = bests.iter().find(|it| it.mode == TITLE.modes[mode as usize]);
        let value =
            theirs.and_then(|it| if mode == Mode::Sprint { it.ticks } else { Some(it.score) });
        value.inspect(|&value| records.offer(mode, value, ""));
    }
    slot().write(&json::from_rust(&records));
}

/// The record that stands for the whole game: that of the first mode to have one.
pub fn headline() -> Option<String> {
    let mut records = Records::load();
    [Mode::Marathon, Mode::Sprint, Mode::Ultra].into_iter().find_map(|mode| records.best(mode))
}

/// Hundredths of a piece a second.
pub fn pace(game: &Blocks) -> u32 {
    game.pieces().saturating_mul(100 * TICKS_PER_SECOND) / game.elapsed().max(1)
}

pub fn outcome(session: &Session<Blocks>) -> Outcome {
    let (game, mut records) = (session.game(), Records::load());
    let score = (T::Score, format::count(game.score()));
    let lines = (T::Lines, format::count(game.lines()));
    let time = (T::Time, format::stopwatch(game.elapsed()));
    let pieces = (T::Pieces, format::count(game.pieces()));
    let pace = (T::Pace, format::hundredths(pace(game)));
    let (headline, result, facts) = match (game.mode(), game.ending()) {
        (Mode::Marathon, _) => {
            let time = (T::Time, format::clock(game.elapsed()));
            (T::GameOver, score, vec![(T::Level, format::count(game.level())), lines, time])
        }
        (Mode::Sprint, Some(Ending::Finished)) => (T::Finished, time, vec![lines, pieces, pace]),
        (Mode::Sprint, _) => (T::GameOver, lines, vec![time, pieces, pace]),
        (Mode::Ultra, Some(Ending::Finished)) => (T::TimeUp, score, vec![lines, pieces, pace]),
        (Mode::Ultra, _) => (T::GameOver, score, vec![lines, time, pace]),
    };
    let is_best =
        records.best_of(game.mode()).as_ref().is_some_and(|it| it.run == session.run().id);
    Outcome {
        headline,
        result,
        best: records.best(game.mode()),
        is_best,
        facts,
        stars: None,
        onward: None,
    }
}

#[cfg(test)]
mod tests {
    use shared::blocks::{Command, Config};

    use super::*;

    /// Hard-drops this many pieces, a second apart.
    fn played(id: &str, mode: Mode, pieces: u32) -> Session<Blocks> {
        let mut session = Session::new(id.into(), Config { mode }, 1).unwrap();
        for _ in 0..pieces {
            (0..60).for_each(|_| session.tick());
            session.command(Command::HardDrop);
        }
        session
    }

    const NOTHING: Tally = Tally { ticks: 0, lines: 0 };

    #[test]
    fn a_best_score_stays_with_the_first_run_to_reach_it() {
        let mut records = Records::default();
        for (id, pieces) in [("low", 1), ("high", 3), ("equal", 3), ("lower", 2)] {
            records.count(&played(id, Mode::Marathon, pieces), &NOTHING);
        }
        assert_eq!(records.marathon.unwrap().run, "high");
        assert_eq!((records.ticks, records.highest_level), (9 * 60, 1));
    }

    #[test]
    fn a_resumed_run_adds_only_its_new_time() {
        let mut records = Records::default();
        let saved = Tally::of(played("run", Mode::Marathon, 2).game());
        records.count(&played("run", Mode::Marathon, 3), &saved);
        assert_eq!(records.ticks, 60);
    }

    #[test]
    fn a_sprint_that_tops_out_sets_no_time() {
        let (mut records, session) = (Records::default(), played("run", Mode::Sprint, 40));
        records.count(&session, &NOTHING);
        assert!(session.is_over() && records.sprint.is_none());
    }
}
