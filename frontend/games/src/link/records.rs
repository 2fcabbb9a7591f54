//! The records kept on this device, and the result screen that measures a run against them.

use engine::game_info::Scoring;
use engine::records::{LOSSES, Records, TICKS, Totals, WINS};
use engine::scene::ResultCard;
use platform::format::{clock, count};
use platform::i18n::{T, fill};
use platform::json;
use serde::{Deserialize, Serialize};
use shared::api::GameStats;
use shared::games::link::{Ending, Gravity, Level, Link, Mode};
use shared::run::{Game, Session};

use super::assets::Assets;
use super::levels;

/// The best of a level's wins. The score and the stars may come from different runs.
#[derive(Default, Serialize, Deserialize)]
pub struct Best {
    pub stars: u32,
    pub score: u32,
    /// That of the score.
    run: String,
}

/// A custom board has no number, and goes by its settings. A level of one's own goes by a hash
/// (FNV-1a) of all of it, so that each file has its own records.
fn key(mode: Mode, level: &Level) -> String {
    let Level { rows, cols, symbol_types, gravity, .. } = *level;
    match mode {
        Mode::Custom => {
            format!("{rows}x{cols} {symbol_types} {}", Gravity::ALL[gravity as usize].1)
        }
        Mode::Own => {
            let text = json::text(&json::from_rust(level));
            let mix = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
            format!("{:08x}", text.bytes().fold(0x811c_9dc5, mix))
        }
        _ => level.level.to_string(),
    }
}

/// Each level's [`Best`] in a mode.
fn bests(records: &Records, mode: Mode) -> Records {
    records.group(mode.name())
}

pub fn best(records: &Records, mode: Mode, level: &Level) -> Option<Best> {
    bests(records, mode).get(&key(mode, level))
}

/// All that have been won in the main mode.
pub fn stars(records: &Records) -> u32 {
    bests(records, Mode::Levels).all().map(|best: Best| best.stars.min(3)).sum()
}

/// Keeps whichever of a win's stars and score beat the best.
fn offer(records: &Records, mode: Mode, level: &Level, [stars, score]: [u32; 2], run: &str) {
    if stars == 0 {
        return;
    }
    let mut best = best(records, mode, level).unwrap_or_default();
    best.stars = best.stars.max(stars);
    if score > best.score {
        (best.score, best.run) = (score, run.into());
    }
    bests(records, mode).set(&key(mode, level), &best);
}

pub fn totals(game: &Link) -> Totals {
    let has_won = game.ending() == Some(Ending::Won);
    let has_lost = game.is_over() && !has_won;
    Totals(vec![(TICKS, game.elapsed()), (WINS, has_won.into()), (LOSSES, has_lost.into())])
}

pub fn record(records: &Records, session: &Session<Link>) {
    let game = session.game();
    offer(records, game.mode(), game.level(), [game.stars(), game.score()], &session.run().id);
}

/// Only Link's own page fetches the levels.
const LEVEL_COUNT: u32 = 24;

pub const SCORING: Scoring = Scoring {
    boards: || {
        (1..=LEVEL_COUNT).map(count).map(|it| (it.clone(), fill(T::LevelNumber, &[&it]))).collect()
    },
    timed: None,
    tally: (T::Stars, |stats| {
        stats.bests.iter().filter(|it| it.mode.parse::<u32>().is_ok()).map(|it| it.tally).sum()
    }),
    adopt,
};

fn adopt(records: &Records, stats: &GameStats) {
    records.raise(WINS, stats.wins);
    records.raise(LOSSES, stats.losses);
    for best in &stats.bests {
        let (mode, number) = best
            .mode
            .strip_prefix(Mode::RELAXED_PREFIX)
            .map_or((Mode::Levels, &*best.mode), |it| (Mode::Relaxed, it));
        if let Ok(level) = number.parse() {
            offer(
                records,
                mode,
                &Level { level, ..Level::default() },
                [best.tally, best.score],
                "",
            );
        }
    }
}

/// The record that stands for the whole game.
pub fn headline() -> Option<String> {
    let stars = stars(&Records::load(Link::NAME));
    (stars > 0).then(|| fill(T::StarCount, &[&count(stars)]).to_string())
}

pub fn result_card(assets: &Assets, session: &Session<Link>) -> ResultCard {
    let (game, mode) = (session.game(), session.game().mode());
    let best = best(&Records::load(Link::NAME), mode, game.level());
    let has_won = game.ending() == Some(Ending::Won);
    let next =
        levels::of(assets, mode).into_iter().find(|it| has_won && it.level > game.level().level);
    let mut facts = vec![(T::Time, clock(game.elapsed())), (T::Moves, count(game.moves()))];
    facts.extend((!has_won).then(|| (T::PairsLeft, count(game.pairs_left()))));
    facts.extend(
        (game.time_points() > 0).then(|| (T::TimeBonus, format!("+{}", count(game.time_points())))),
    );
    ResultCard {
        headline: match game.ending() {
            Some(Ending::Won) => T::BoardCleared,
            Some(Ending::OutOfMoves) => T::OutOfMoves,
            Some(Ending::OutOfTime) | None => T::TimeUp,
        },
        result: (T::Score, count(game.score())),
        is_best: best.as_ref().is_some_and(|it| it.run == session.run().id),
        best: best.map(|it| count(it.score)),
        facts,
        stars: has_won.then(|| game.stars()),
        notes: Vec::new(),
        extra: Default::default(),
        onward: next.map(|level| (T::NextLevel, levels::start(mode, &level))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_built_in_level_has_a_leaderboard() {
        let levels: Vec<Level> =
            serde_json::from_str(include_str!("../../../../static/assets/link/levels.json"))
                .unwrap();
        assert!(levels.iter().map(|it| it.level).eq(1..=LEVEL_COUNT));
    }
}
