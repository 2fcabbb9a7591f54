//! Replaying a run of any game, within limits on effort and time.

use std::time::{Duration, Instant};

use jiff::civil::Date;
use serde_json::{Value, json};
use shared::api::{DAILY, RunOutcome, WORDS};
use shared::message::{Code, Message};
use shared::quiz::{Answers, WithWords, WordGame, WordRules};
use shared::run::{Game, MAX_TICKS, Replay, Run, RunError, TICKS_PER_SECOND};

use crate::calendar;
use crate::store::{JudgedRun, RunSummary};

/// The most [`Game::effort`] that a run may take: about five seconds.
const MAX_EFFORT: u64 = 500_000_000;
/// A limit on real time, since effort is only an estimate. A busy machine can also exceed it, so
/// the client may send the run again.
const DEADLINE: Duration = Duration::from_secs(20);
/// The mode of a run whose config is none of the standard ones.
pub const OTHER: &str = "other";

/// What the server knows of a game.
pub struct Referee {
    pub name: &'static str,
    pub rules: u32,
    /// The modes that have leaderboards, the default first.
    pub modes: Vec<String>,
    /// The configs whose runs count as the mode that they claim, for each rules version from 1.
    standard: Vec<Vec<Value>>,
    /// The configs that the daily challenge cycles through.
    dailies: Vec<Value>,
    /// How many times faster than real time it can be played.
    top_speed: u32,
    play: fn(Run<Value>) -> Replayed,
    /// For a run whose config has `words`, if the game can be played so.
    play_with_words: Option<fn(Run<Value>) -> Replayed>,
}

/// A run's summary, its config as the game parsed it, and its answers if it has words.
type Replayed = Result<(RunSummary, Value, Option<Answers>), Message>;

/// A game whose finished state can be summarised.
pub trait Scored: Game {
    fn summary(&self) -> RunSummary;
}

impl<R: WordRules<Game: Scored>> Scored for WithWords<R> {
    fn summary(&self) -> RunSummary {
        self.game().summary()
    }
}

/// The modes `1` to `last`.
pub fn numbered_modes(last: usize) -> Vec<String> {
    (1..=last).map(|it| it.to_string()).collect()
}

impl Referee {
    /// `standard_under` gives the standard configs of a rules version.
    pub(super) fn new<G: Scored>(
        modes: Vec<String>,
        standard_under: impl Fn(u32) -> Vec<G::Config>,
        dailies: Vec<G::Config>,
    ) -> Self {
        let to_json = |configs: Vec<G::Config>| Vec::from_iter(configs.iter().map(|it| json!(it)));
        let standard = (1..=G::RULES).map(standard_under).map(to_json).collect();
        let dailies = to_json(dailies);
        Self {
            name: G::NAME,
            rules: G::RULES,
            modes,
            standard,
            dailies,
            top_speed: 1,
            play: play::<G>,
            play_with_words: None,
        }
    }

    pub(super) fn with_top_speed(self, top_speed: u32) -> Self {
        Self { top_speed, ..self }
    }

    /// `W` is the game as it is played with words.
    pub(super) fn with_words<W: Scored + WordGame>(self) -> Self {
        Self { play_with_words: Some(play_with_words::<W>), ..self }
    }

    /// The config of the challenge on that day.
    pub fn daily(&self, day: Date) -> &Value {
        &self.dailies[calendar::ordinal(day) % self.dailies.len()]
    }

    /// Takes up to [`DEADLINE`], and so belongs off the async threads.
    pub fn judge(&self, run: Run<Value>) -> Result<JudgedRun, Message> {
        let play = self.play_with_words.filter(|_| run.config.get(WORDS).is_some());
        let (mut summary, config, answers) = play.unwrap_or(self.play)(run.clone())?;
        let is_standard = |config| self.standard[run.rules as usize - 1].contains(config);
        summary.mode = match answers {
            Some(_) if is_standard(&config["game"]) => format!("{WORDS}-{}", summary.mode),
            Some(_) => WORDS.into(),
            None if is_standard(&config) => summary.mode,
            None => OTHER.into(),
        };
        // The client's clock may run 2% faster than the server's.
        let least_ms = i64::from(run.ticks) * 980 / i64::from(TICKS_PER_SECOND * self.top_speed);
        let has_board = self.has_board(&summary.mode);
        Ok(JudgedRun {
            run: Run { config, ..run },
            game: self.name,
            summary,
            answers,
            has_board,
            least_ms,
        })
    }

    pub fn has_board(&self, mode: &str) -> bool {
        mode == DAILY || self.modes.iter().any(|it| it == mode)
    }
}

fn play<G: Scored>(run: Run<Value>) -> Replayed {
    let replay = replay::<G>(run)?;
    let session = replay.session();
    match session.is_over() {
        true => Ok((session.game().summary(), json!(session.run().config), None)),
        false => Err(Code::RunUnfinished.into()),
    }
}

/// A run that was given up is taken too, for the sake of its answers. It is no win, no loss and no best.
fn play_with_words<G: Scored + WordGame>(run: Run<Value>) -> Replayed {
    let replay = replay::<G>(run)?;
    let (session, game) = (replay.session(), replay.session().game());
    let summary = match session.is_over() {
        true => game.summary(),
        false => RunSummary { outcome: RunOutcome::Ended, merit: None, ..game.summary() },
    };
    Ok((summary, json!(session.run().config), Some(game.answers().clone())))
}

/// Plays a run to its last tick.
fn replay<G: Game>(
    Run { id, game, rules, config, seed, inputs, ticks }: Run<Value>,
) -> Result<Replay<G>, Message> {
    // Check the version first, since the config of later rules might fail to parse with a confusing
    // error.
    if !(1..=G::RULES).contains(&rules) {
        return Err(Code::UnknownRules.with(rules));
    }
    let config: G::Config = serde_path_to_error::deserialize(config)
        .map_err(|it| Code::Invalid.with(format!("config: {it}")))?;
    let began = Instant::now();
    let mut replay =
        Replay::<G>::new(Run { id, game, rules, config, seed, inputs, ticks }).map_err(refusal)?;
    let mut next_check = 0;
    while replay.step(MAX_TICKS).map_err(refusal)? {
        if replay.effort() >= next_check {
            if replay.effort() > MAX_EFFORT {
                return Err(Code::RunTooCostly.into());
            } else if began.elapsed() > DEADLINE {
                return Err(Code::RefereeBusy.into());
            }
            next_check = replay.effort() + 100_000;
        }
    }
    Ok(replay)
}

fn refusal(error: RunError) -> Message {
    match error {
        RunError::TooLong => Code::RunTooLong.into(),
        RunError::DamagedLog => Code::RunDamaged.into(),
        RunError::Impossible => Code::RunImpossible.into(),
        RunError::WrongGame | RunError::UnknownRules | RunError::Config(_) => {
            Code::Invalid.with(error)
        }
    }
}
