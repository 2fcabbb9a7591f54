//! The records kept on this device, and the result screen that measures a run against them.

use js_sys::{JSON, Object};
use serde::{Deserialize, Serialize};
use shared::api::GameStats;
use shared::link::{Ending, Gravity, Level, Link, Mode};
use shared::run::{Game, Session, TICKS_PER_SECOND};
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};

use super::{TITLE, levels};
use crate::engine::scene::Outcome;
use crate::engine::storage::Slot;
use crate::engine::title::Scoring;
use crate::engine::{json, saves};
use crate::i18n::{T, fill};
use crate::ui::format::{clock, count};

/// The best of a level's wins. The score and the stars may come from different runs.
#[derive(Default, Serialize, Deserialize)]
pub struct Best {
    pub stars: u32,
    pub score: u32,
    /// That of the score.
    run: String,
}

/// For each mode, each level's [`Best`]; and some totals.
pub struct Records(JsValue);

fn slot() -> Slot {
    saves::records(TITLE.name)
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
            let text = String::from(JSON::stringify(&json::from_rust(level)).unwrap_throw());
            let mix = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
            format!("{:08x}", text.bytes().fold(0x811c_9dc5, mix))
        }
        Mode::Levels | Mode::Relaxed | Mode::Daily => level.level.to_string(),
    }
}

impl Records {
    pub fn load() -> Self {
        Self(slot().read().filter(|it| !it.is_array()).unwrap_or_else(|| json::object(&[])))
    }

    pub fn best(&self, mode: Mode, level: &Level) -> Option<Best> {
        json::to_rust(json::get(&self.bests(mode), &key(mode, level)))
    }

    pub fn stars(&self, mode: Mode) -> u32 {
        let bests = Object::values(self.bests(mode).unchecked_ref::<Object>());
        bests.iter().filter_map(json::to_rust).map(|best: Best| best.stars.min(3)).sum()
    }

    pub fn total(&self, name: &str) -> u32 {
        json::to_rust(json::get(&self.0, name)).unwrap_or_default()
    }

    fn bests(&self, mode: Mode) -> JsValue {
        let bests = json::get(&self.0, TITLE.modes[mode as usize]);
        if bests.is_object() { bests } else { json::object(&[]) }
    }

    /// Keeps whichever of a win's stars and score beat the best.
    fn offer(&self, mode: Mode, level: &Level, [stars, score]: [u32; 2], run: &str) {
        if stars == 0 {
            return;
        }
        let (bests, mut best) = (self.bests(mode), self.best(mode, level).unwrap_or_default());
        best.stars = best.stars.max(stars);
        if score > best.score {
            (best.score, best.run) = (score, run.into());
        }
        json::set(&bests, &key(mode, level), &json::from_rust(&best));
        json::set(&self.0, TITLE.modes[mode as usize], &bests);
    }

    fn add(&self, name: &str, amount: u32) {
        json::set(&self.0, name, &self.total(name).saturating_add(amount).into());
    }
}

/// How much of a run the totals already hold. A resumed run was counted when it was saved.
pub struct Tally {
    ticks: u32,
    has_ended: bool,
}

impl Tally {
    pub fn of(game: &Link) -> Self {
        Self { ticks: game.elapsed(), has_ended: game.is_over() }
    }

    pub fn record(&mut self, session: &Session<Link>) {
        let (game, records) = (session.game(), Records::load());
        records.add("ticks", game.elapsed() - self.ticks);
        if let Some(ending) = game.ending().filter(|_| !self.has_ended) {
            records.add(if ending == Ending::Won { "wins" } else { "losses" }, 1);
        }
        records.offer(game.mode(), game.level(), [game.stars(), game.score()], &session.run().id);
        slot().write(&records.0);
        *self = Self::of(game);
    }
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

fn adopt(stats @ GameStats { bests, .. }: &GameStats) {
    let records = Records::load();
    for (name, total) in [
        ("wins", stats.wins),
        ("losses", stats.losses),
        ("ticks", stats.seconds.saturating_mul(TICKS_PER_SECOND)),
    ] {
        records.add(name, total.saturating_sub(records.total(name)));
    }
    for best in bests {
        let (mode, number) = best
            .mode
            .strip_prefix("relaxed-")
            .map_or((Mode::Levels, &*best.mode), |it| (Mode::Relaxed, it));
        if let Ok(level) = number.parse() {
            records.offer(mode, &Level { level, ..Level::default() }, [best.tally, best.score], "");
        }
    }
    slot().write(&records.0);
}

/// The record that stands for the whole game.
pub fn headline() -> Option<String> {
    let stars = Records::load().stars(Mode::Levels);
    (stars > 0).then(|| fill(T::StarCount, &[&count(stars)]).to_string())
}

pub fn outcome(session: &Session<Link>) -> Outcome {
    let (game, mode) = (session.game(), session.game().mode());
    let best = Records::load().best(mode, game.level());
    let has_won = game.ending() == Some(Ending::Won);
    let next = levels::of(mode).into_iter().find(|it| has_won && it.level > game.level().level);
    let mut facts = vec![(T::Time, clock(game.elapsed())), (T::Moves, count(game.moves()))];
    facts.extend((!has_won).then(|| (T::PairsLeft, count(game.pairs_left()))));
    facts.extend(
        (game.time_points() > 0).then(|| (T::TimeBonus, format!("+{}", count(game.time_points())))),
    );
    Outcome {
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
