//! The records kept on this device, and the result screen that measures a run against them.

use engine::game_info::Scoring;
use engine::records::{Records, TICKS, Totals};
use engine::scene::ResultCard;
use platform::format;
use platform::i18n::{T, t};
use serde::{Deserialize, Serialize};
use shared::api::GameStats;
use shared::games::blocks::{Blocks, Ending, Mode, Rulebook};
use shared::run::{Game, Session, TICKS_PER_SECOND};

pub const LINES: &str = "lines";
pub const HIGHEST_LEVEL: &str = "highestLevel";

/// A score, or for Sprint a time in ticks, and the run that set it.
#[derive(Serialize, Deserialize)]
struct Best {
    value: u32,
    run: String,
}

fn best(records: &Records, mode: Mode) -> Option<Best> {
    records.get(mode.name())
}

/// A mode's best, as it is shown.
pub fn shown(records: &Records, mode: Mode) -> Option<String> {
    let format = if mode == Mode::Sprint { format::stopwatch } else { format::count };
    best(records, mode).map(|best| format(best.value))
}

/// A score counts at once; a time, only at the finish.
fn value(game: &Blocks) -> Option<u32> {
    match game.mode() {
        Mode::Sprint => (game.ending() == Some(Ending::Finished)).then(|| game.elapsed()),
        _ => Some(game.score()),
    }
}

fn beats(mode: Mode, value: u32, standing: Option<u32>) -> bool {
    match mode {
        Mode::Sprint => value < standing.unwrap_or(u32::MAX),
        _ => value > standing.unwrap_or(0),
    }
}

fn offer(records: &Records, mode: Mode, value: Option<u32>, run: &str) {
    let standing = best(records, mode).map(|best| best.value);
    if let Some(value) = value.filter(|&it| beats(mode, it, standing)) {
        records.set(mode.name(), &Best { value, run: run.into() });
    }
}

pub fn totals(game: &Blocks) -> Totals {
    Totals(vec![(TICKS, game.elapsed()), (LINES, game.lines())])
}

pub fn record(records: &Records, session: &Session<Blocks>) {
    let game = session.game();
    records.raise(HIGHEST_LEVEL, game.level());
    offer(records, game.mode(), value(game), &session.run().id);
}

const MODES: [(Mode, T); 3] =
    [(Mode::Marathon, T::Marathon), (Mode::Sprint, T::Sprint), (Mode::Ultra, T::Ultra)];

pub const SCORING: Scoring = Scoring {
    boards: || MODES.map(|(mode, label)| (mode.name().into(), t(label))).into(),
    timed: Some("sprint"),
    tally: (T::LinesCleared, |it| it.tally),
    adopt,
};

fn adopt(records: &Records, stats: &GameStats) {
    records.raise(LINES, stats.tally);
    for (mode, _) in MODES {
        let theirs = stats.bests.iter().find(|it| it.mode == mode.name());
        let value =
            theirs.and_then(|it| if mode == Mode::Sprint { it.ticks } else { Some(it.score) });
        offer(records, mode, value, "");
        let lines = theirs.filter(|_| mode == Mode::Marathon).map_or(0, |it| it.tally);
        records.raise(HIGHEST_LEVEL, Rulebook::LATEST.marathon_level(lines));
    }
}

/// The record that stands for the whole game: that of the first mode to have one.
pub fn headline() -> Option<String> {
    let records = Records::load(Blocks::NAME);
    MODES.into_iter().find_map(|(mode, _)| shown(&records, mode))
}

/// Hundredths of a piece a second.
pub fn pace(game: &Blocks) -> u32 {
    game.pieces().saturating_mul(100 * TICKS_PER_SECOND) / game.elapsed().max(1)
}

pub fn result_card(session: &Session<Blocks>) -> ResultCard {
    let (game, records) = (session.game(), Records::load(Blocks::NAME));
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
        (Mode::Ultra | Mode::Versus, _) => (T::GameOver, score, vec![lines, time, pace]),
    };
    let is_best = best(&records, game.mode()).is_some_and(|it| it.run == session.run().id);
    ResultCard {
        headline,
        result,
        best: shown(&records, game.mode()),
        is_best,
        facts,
        stars: None,
        notes: Vec::new(),
        extra: Default::default(),
        onward: None,
    }
}

#[cfg(test)]
mod tests {
    use shared::games::blocks::{Command, Config};

    use super::*;

    #[test]
    fn equalling_a_best_does_not_beat_it() {
        let against_five = |mode| [4, 5, 6].map(|value| beats(mode, value, Some(5)));
        assert_eq!(against_five(Mode::Marathon), [false, false, true]);
        assert_eq!(against_five(Mode::Sprint), [true, false, false]);
    }

    #[test]
    fn a_sprint_that_tops_out_sets_no_time() {
        let mut session =
            Session::<Blocks>::new("run".into(), Config { mode: Mode::Sprint }, 1).unwrap();
        while !session.is_over() {
            session.tick();
            session.command(Command::HardDrop);
        }
        assert_eq!(value(session.game()), None);
    }
}
