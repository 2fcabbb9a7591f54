//! The records kept on this device, and the result screen that measures a run against them.

use serde::{Deserialize, Serialize};
use shared::api::GameStats;
use shared::garden::{Garden, Stage};
use shared::run::{Game, Session, TICKS_PER_SECOND};

use super::{TITLE, TOMBSTONES};
use crate::engine::scene::Outcome;
use crate::engine::storage::Slot;
use crate::engine::title::Scoring;
use crate::engine::{driver, json, saves};
use crate::i18n::{T, t};
use crate::ui::format::{clock, count};
use crate::ui::on;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Records {
    pub wins: u32,
    pub losses: u32,
    pub ticks: u32,
    /// With one, two and three tombstones.
    pub bests: [Best; 3],
}

/// The highest score and the most waves cleared, each with the id of its run.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Best {
    pub score: u32,
    pub waves: u32,
    score_run: String,
    waves_run: String,
}

impl Best {
    fn offer(&mut self, score: u32, waves: u32, run: &str) {
        if score > self.score {
            (self.score, self.score_run) = (score, run.into());
        }
        if waves > self.waves {
            (self.waves, self.waves_run) = (waves, run.into());
        }
    }
}

fn slot() -> Slot {
    saves::records(TITLE.name)
}

impl Records {
    pub fn load() -> Self {
        slot().read().and_then(json::to_rust).unwrap_or_default()
    }

    fn best(&mut self, game: &Garden) -> &mut Best {
        &mut self.bests[game.ground.tombstones().len() - 1]
    }
}

/// How much of a run the totals already hold. A resumed run was counted when it was saved.
pub struct Tally {
    ticks: u32,
    /// A game counts once: whatever follows a victory is no loss.
    is_decided: bool,
}

impl Tally {
    pub fn of(game: &Garden) -> Self {
        Self { ticks: game.elapsed, is_decided: game.has_won() || game.is_over() }
    }

    pub fn record(&mut self, session: &Session<Garden>) {
        let (game, id, mut records) = (session.game(), &session.run().id, Records::load());
        let before = std::mem::replace(self, Self::of(game));
        records.ticks = records.ticks.saturating_add(game.elapsed - before.ticks);
        if self.is_decided && !before.is_decided {
            let total = if game.has_won() { &mut records.wins } else { &mut records.losses };
            *total = total.saturating_add(1);
        }
        records.best(game).offer(
            if self.is_decided { game.score() } else { 0 },
            game.waves_cleared(),
            id,
        );
        slot().write(&json::from_rust(&records));
    }
}

pub const SCORING: Scoring = Scoring {
    boards: || (1..).map(count).zip(TOMBSTONES.map(t)).collect(),
    timed: None,
    tally: (T::WavesCleared, |it| it.tally),
    adopt,
};

fn adopt(stats @ GameStats { bests, .. }: &GameStats) {
    let mut records = Records::load();
    (records.wins, records.losses) =
        (records.wins.max(stats.wins), records.losses.max(stats.losses));
    records.ticks = records.ticks.max(stats.seconds.saturating_mul(TICKS_PER_SECOND));
    for (tombstones, ours) in (1..).zip(&mut records.bests) {
        let theirs = bests.iter().find(|it| it.mode == count(tombstones));
        theirs.inspect(|it| ours.offer(it.score, it.tally, ""));
    }
    slot().write(&json::from_rust(&records));
}

/// The record that stands for the whole game.
pub fn headline() -> Option<String> {
    Records::load().bests.iter().map(|it| it.score).max().filter(|&it| it > 0).map(count)
}

/// After a victory the score is settled, and waves are what count.
pub fn outcome(session: &Session<Garden>) -> Outcome {
    let (game, mut records) = (session.game(), Records::load());
    let (best, is_victory) = (records.best(game), game.stage == Stage::Victory);
    let (score, waves) =
        ((T::Score, count(game.score())), (T::WavesCleared, count(game.waves_cleared())));
    let (result, other, record, holder) = if game.has_won() && !is_victory {
        (waves, score, best.waves, &best.waves_run)
    } else {
        (score, waves, best.score, &best.score_run)
    };
    let last = if is_victory {
        (T::BrainHealth, format!("{}%", game.brain.percent()))
    } else {
        (T::ZombiesStopped, count(game.slain))
    };
    let go_on = || (T::GoOnEndlessly, on(|| driver::with(|driver| driver.play_on("confirm"))));
    Outcome {
        headline: match game.stage {
            Stage::Victory => T::BrainSaved,
            Stage::Defeat => T::BrainEaten,
            _ => T::TimeUp,
        },
        result,
        best: (record > 0).then(|| count(record)),
        is_best: *holder == session.run().id,
        facts: vec![other, (T::Time, clock(game.elapsed)), last],
        stars: None,
        onward: (is_victory && !session.is_at_limit()).then(go_on),
    }
}
