//! The records kept on this device, and the result screen that measures a run against them.

use engine::game_info::Scoring;
use engine::records::{LOSSES, Records, TICKS, Totals, WINS};
use engine::request::Request;
use engine::scene::ResultCard;
use platform::format::{clock, count};
use platform::i18n::{T, t};
use serde::{Deserialize, Serialize};
use shared::api::GameStats;
use shared::games::garden::{Garden, Stage};
use shared::run::{Game, Session};

use super::names::TOMBSTONES;

const BESTS: &str = "bests";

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

/// With one, two and three tombstones.
pub fn bests(records: &Records) -> [Best; 3] {
    records.get(BESTS).unwrap_or_default()
}

fn place(game: &Garden) -> usize {
    game.ground.tombstones().len() - 1
}

/// A game counts once: whatever follows a victory is no loss.
pub fn totals(game: &Garden) -> Totals {
    let (has_won, has_lost) = (game.has_won(), game.is_over() && !game.has_won());
    Totals(vec![(TICKS, game.elapsed), (WINS, has_won.into()), (LOSSES, has_lost.into())])
}

pub fn record(records: &Records, session: &Session<Garden>) {
    let (game, mut bests) = (session.game(), bests(records));
    let score = if game.has_won() || game.is_over() { game.score() } else { 0 };
    bests[place(game)].offer(score, game.waves_cleared(), &session.run().id);
    records.set(BESTS, &bests);
}

pub const SCORING: Scoring = Scoring {
    boards: || (1..).map(count).zip(TOMBSTONES.map(t)).collect(),
    timed: None,
    tally: (T::WavesCleared, |it| it.tally),
    adopt,
};

fn adopt(records: &Records, stats: &GameStats) {
    records.raise(WINS, stats.wins);
    records.raise(LOSSES, stats.losses);
    let mut bests = bests(records);
    for (tombstones, ours) in (1..).zip(&mut bests) {
        let theirs = stats.bests.iter().find(|it| it.mode == count(tombstones));
        theirs.inspect(|it| ours.offer(it.score, it.tally, ""));
    }
    records.set(BESTS, &bests);
}

/// The record that stands for the whole game.
pub fn headline() -> Option<String> {
    bests(&Records::load(Garden::NAME))
        .iter()
        .map(|it| it.score)
        .max()
        .filter(|&it| it > 0)
        .map(count)
}

pub fn can_go_on(session: &Session<Garden>) -> bool {
    session.game().stage == Stage::Victory && !session.is_at_limit()
}

/// After a victory the score is settled, and waves are what count.
pub fn result_card(session: &Session<Garden>) -> ResultCard {
    let (game, bests) = (session.game(), bests(&Records::load(Garden::NAME)));
    let (best, is_victory) = (&bests[place(game)], game.stage == Stage::Victory);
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
        (T::ZombiesStopped, count(game.kills))
    };
    let go_on = (T::GoOnEndlessly, Request::PlayOn("confirm"));
    ResultCard {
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
        onward: can_go_on(session).then_some(go_on),
    }
}
