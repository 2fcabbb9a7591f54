//! The records kept on this device, and the result screen that measures a run against them.

use engine::game_info::Scoring;
use engine::records::{LOSSES, Records, TICKS, Totals, WINS};
use engine::request::Request;
use engine::scene::{Note, ResultCard};
use platform::format::{clock, count};
use platform::i18n::{GardenStrings, T, fill, t};
use shared::api::{DAILY, GameStats};
use shared::games::garden::{Config, Garden, Goal, Level, PlantKind, Stage, Twist};
use shared::run::{Game, Session, ticks};
use yew::AttrValue;

use super::character::Character;
use super::names::{self, TOMBSTONES};
use super::progress::{self, Board};

/// The names under which games are saved. The classic game's is that of the first release.
pub const CAMPAIGN: &str = "campaign";
pub const ENDLESS: &str = Level::ENDLESS;
pub const CLASSIC: &str = "waves";

pub fn mode(level: Option<&Level>) -> &'static str {
    level.map_or(CLASSIC, |it| if it.number == 0 { ENDLESS } else { CAMPAIGN })
}

pub fn start(level: &Level) -> Request {
    Request::start(mode(Some(level)), &Config::from(level))
}

/// A game counts once: whatever follows a victory is no loss, and nor is the end of an endless game.
pub fn totals(game: &Garden) -> Totals {
    let has_lost = game.is_over() && !game.has_won() && game.twist() != Twist::Endless;
    Totals(vec![(TICKS, game.elapsed), (WINS, game.has_won().into()), (LOSSES, has_lost.into())])
}

/// A daily challenge borrows a level, which may not be open yet.
fn counts_for_its_board(session: &Session<Garden>) -> bool {
    session.game().level.is_none() || !session.run().id.contains(DAILY)
}

pub fn record(records: &Records, session: &Session<Garden>) {
    let game = session.game();
    progress::meet(records, game);
    if counts_for_its_board(session) {
        let score = if game.has_won() || session.is_over() { game.score() } else { 0 };
        Board::of(game).offer(records, score, game.waves_cleared(), &session.run().id);
    }
}

pub const SCORING: Scoring = Scoring {
    boards: || {
        let name = |board| match board {
            Board::Classic(stones) => {
                format!("{} · {}", t(T::Classic), t(TOMBSTONES[stones - 1])).into()
            }
            Board::Level(number) | Board::Words(number) => names::level(number),
        };
        Board::all().map(|it| (it.mode(), name(it))).collect()
    },
    timed: None,
    tally: (T::WavesCleared, |it| it.tally),
    adopt,
};

fn adopt(records: &Records, stats: &GameStats) {
    records.raise(WINS, stats.wins);
    records.raise(LOSSES, stats.losses);
    for board in Board::all().chain((1..=progress::LEVEL_COUNT).map(Board::Words)) {
        let theirs = stats.bests.iter().find(|it| it.mode == board.mode());
        theirs.inspect(|it| board.offer(records, it.score, it.tally, ""));
    }
}

/// The record that stands for the whole game.
pub fn headline() -> Option<String> {
    let records = Records::load(Garden::NAME);
    match progress::all_stars(&records) {
        0 => classic_best(&records),
        stars => Some(fill(T::StarCount, &[&count(stars)]).to_string()),
    }
}

pub fn classic_best(records: &Records) -> Option<String> {
    progress::classic(records).iter().map(|it| it.score).max().filter(|&it| it > 0).map(count)
}

pub fn can_go_on(session: &Session<Garden>) -> bool {
    let game = session.game();
    game.stage == Stage::Victory && game.rules.has_endless_play && !session.is_at_limit()
}

pub fn result_card(session: &Session<Garden>, levels: &[Level]) -> ResultCard {
    let levels = if counts_for_its_board(session) { levels } else { &[] };
    let card = card(session.game(), &session.run().id, Board::of(session.game()), levels, &start);
    let go_on = can_go_on(session).then_some((T::GoOnEndlessly, Request::PlayOn("confirm")));
    ResultCard { onward: card.onward.or(go_on), ..card }
}

/// After a classic victory the score is settled, and waves are what count. `start` begins the next of `levels`.
pub fn card(
    game: &Garden,
    id: &str,
    board: Board,
    levels: &[Level],
    start: &dyn Fn(&Level) -> Request,
) -> ResultCard {
    let (best, is_victory) =
        (board.best(&Records::load(Garden::NAME)), game.stage == Stage::Victory);
    let (score, waves) =
        ((T::Score, count(game.score())), (T::WavesCleared, count(game.waves_cleared())));
    let (result, other, record, holder) = if game.has_won() && !is_victory {
        (waves, score, best.waves, best.waves_run)
    } else {
        (score, waves, best.score, best.score_run)
    };
    let last = if is_victory {
        (T::BrainHealth, format!("{}%", game.brain.percent()))
    } else {
        (T::ZombiesStopped, count(game.kills))
    };
    let level = game.level.as_deref().filter(|_| is_victory);
    let next = level.and_then(|it| levels.get(it.number as usize + 1));
    // A lost level has a place on its leaderboard, but is no best to celebrate.
    let has_best =
        if mode(game.level.as_deref()) == CAMPAIGN { progress::stars_in(record) } else { record }
            > 0;
    ResultCard {
        headline: match game.stage {
            Stage::Victory => T::BrainSaved,
            Stage::Defeat => T::BrainEaten,
            _ => T::TimeUp,
        },
        result,
        best: has_best.then(|| count(record)),
        is_best: has_best && holder == id,
        // A level's notes take the place of the facts, or the card would not fit a small phone.
        facts: if level.is_some() {
            Vec::new()
        } else {
            vec![other, (T::Time, clock(game.elapsed)), last]
        },
        stars: level.map(|_| game.stars()),
        notes: match level {
            Some(level) => {
                goals(game, level).chain(next.and_then(|it| reward(it, levels))).collect()
            }
            None => Vec::from_iter(tip(game)),
        },
        extra: Default::default(),
        onward: next.map(|level| (T::NextLevel, start(level))),
    }
}

fn goals(game: &Garden, level: &Level) -> impl Iterator<Item = (Note, AttrValue)> {
    let are_met = [true].into_iter().chain(level.goals.iter().map(|&it| game.deeds.meet(it)));
    are_met.map(|it| if it { Note::GoalMet } else { Note::GoalMissed }).zip(names::goals(level))
}

/// The plant that the next level brings.
fn reward(next: &Level, levels: &[Level]) -> Option<(Note, AttrValue)> {
    let plant =
        Character::new_in(next, levels).into_iter().find(|it| matches!(it, Character::Plant(_)))?;
    Some((Note::Reward, fill(T::NewPlant, &[&t(plant.name())])))
}

/// After a lost level: too little sun, or else the answer to the zombie that got through.
fn tip(game: &Garden) -> Option<(Note, AttrValue)> {
    let level = game.level.as_ref().filter(|_| game.stage == Stage::Defeat)?;
    let (planted, suns) = (game.deeds.of(Goal::Planted), game.deeds.of(Goal::Suns));
    let is_poor = level.plants.contains(&PlantKind::Sunflower) && suns * ticks(6000) < game.elapsed;
    let first = game
        .zombies
        .iter()
        .filter(|it| !it.is_thief())
        .min_by_key(|it| it.at.distance_squared(game.brain.at))?;
    let text = match first.stats.answer {
        _ if is_poor && planted > 0 => t(T::TipMoreSun),
        Some(kind) => fill(
            T::TipAnswer,
            &[&t(Character::Zombie(first.breed).name()), &t(Character::Plant(kind).name())],
        ),
        None => t(T::BossNote),
    };
    Some((Note::Tip, text))
}
