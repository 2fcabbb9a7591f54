//! Keeping judged runs, deciding which are ranked, and giving them back as replays.

use std::io::Read;

use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};
use jiff::civil::Date;
use serde_json::Value;
use shared::api::{DAILY, PRACTICE, RunOutcome, RunResult};
use shared::message::Code;
use shared::quiz::Answers;
use shared::run::Run;

use super::boards::Boards;
use super::db::{Db, Scope, Sql};
use super::error::{Result, StoreError};
use super::{Store, saved_runs};
use crate::actor::Actor;
use crate::calendar::OVERTIME_MS;
use crate::clock::now_ms;
use serde::Deserialize;

#[derive(Deserialize)]
pub(super) struct RunRow {
    id: u32,
    user_id: i64,
    game: String,
    rules: u32,
    mode: String,
    outcome: String,
    score: u32,
    ticks: u32,
    tally: u32,
    merit: Option<i64>,
    day: String,
    removed: bool,
}

/// How a run turned out.
pub struct RunSummary {
    pub mode: String,
    pub outcome: RunOutcome,
    pub score: u32,
    /// The ticks of actual play, without any countdown or setup.
    pub ticks: u32,
    pub tally: u32,
    /// What it would be ranked by, the higher the better. A Sprint that was not finished has none.
    pub merit: Option<i64>,
}

/// A run that has been replayed.
pub struct JudgedRun {
    pub run: Run<Value>,
    pub game: &'static str,
    pub summary: RunSummary,
    /// Those that it gave, if it was played with words.
    pub answers: Option<Answers>,
    /// Whether its mode has a leaderboard.
    pub has_board: bool,
    /// The shortest real time in which it can have been played.
    pub least_ms: i64,
}

/// A run in the form in which it is stored.
#[derive(PartialEq)]
pub struct PackedRun(Vec<u8>);

/// A stored run, with what decides who may see it.
pub struct StoredRun {
    pub result: RunResult,
    pub user: i64,
    pub day: Date,
    pub body: PackedRun,
}

/// The seed that was issued for a run, and when.
struct IssuedSeed {
    seed: u32,
    at: i64,
    /// The day of the challenge, if the run is a daily one.
    day: Option<Date>,
}

impl From<RunRow> for RunResult {
    fn from(
        RunRow { id: run, game, mode, outcome, score, ticks, tally, merit, .. }: RunRow,
    ) -> Self {
        let outcome =
            [RunOutcome::Win, RunOutcome::Loss].into_iter().find(|&it| outcome == <&str>::from(it));
        Self {
            run,
            game,
            mode,
            outcome: outcome.unwrap_or(RunOutcome::Ended),
            score,
            ticks,
            tally,
            ranked: merit.is_some(),
        }
    }
}

impl PackedRun {
    /// Also returns the run's length as JSON.
    pub fn of(run: &Run<Value>) -> (Self, usize) {
        let (json, mut packed) = (serde_json::to_vec(run).expect("it is plain data"), Vec::new());
        DeflateEncoder::new(&json[..], Compression::default())
            .read_to_end(&mut packed)
            .expect("it is all in memory");
        (Self(packed), json.len())
    }

    pub fn unpack(&self) -> Result<Run<Value>> {
        let mut json = Vec::new();
        DeflateDecoder::new(&self.0[..]).read_to_end(&mut json).map_err(StoreError::damaged)?;
        serde_json::from_slice(&json).map_err(StoreError::damaged)
    }
}

impl Store {
    /// Stores a run and notes its answers, or gives the answer that it got before.
    pub async fn add_run(
        &self,
        actor: Actor,
        judged: JudgedRun,
        (body, bytes): (PackedRun, usize),
        today: Date,
        daily_config: impl Fn(Date) -> &'static Value,
    ) -> Result<RunResult> {
        let JudgedRun { run, game, mut summary, answers, has_board, least_ms } = judged;
        let user = actor.id;
        let transaction = self.begin(Scope::Play(&[user])).await?;
        saved_runs::check_may_send(&transaction, actor).await?;
        let earlier = Sql::new("SELECT * FROM runs WHERE user_id = $1 AND key = $2");
        if let Some(row) = earlier.bind(user).bind(&run.id).fetch_optional(&transaction).await? {
            let stored = load_run(&transaction, row).await?;
            transaction.commit().await?;
            return if stored.body == body || stored.body.unpack()? == run {
                Ok(stored.result)
            } else {
                Err(Code::RunIdUsed.into())
            };
        }

        // A score of nothing is nobody's best.
        summary.merit = summary.merit.filter(|&it| it != 0);
        let (mut merit, mut day) = (None, today);
        if let Some(issued) = take_issued_seed(&transaction, user, &run).await? {
            let waited = now_ms() - issued.at;
            if issued.seed != run.seed {
                return Err(Code::WrongSeed.into());
            } else if waited < least_ms {
                return Err(Code::RunTooSoon.with((least_ms - waited) / 1000 + 1).into());
            }
            match issued.day {
                None => merit = summary.merit.filter(|_| has_board),
                Some(its_day)
                    if *daily_config(its_day) == run.config
                        && (its_day == today || waited < OVERTIME_MS) =>
                {
                    (merit, day, summary.mode) = (summary.merit, its_day, DAILY.into());
                }
                Some(_) => {}
            }
        }
        let row: RunRow = Sql::new(
            "INSERT INTO runs (user_id, key, game, rules, mode, outcome, score, ticks, tally, merit, day, created_at, can_be_best)
            VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13) RETURNING *",
        )
        .bind(user)
        .bind(&run.id)
        .bind(game)
        .bind(run.rules)
        .bind(&summary.mode)
        .bind(<&str>::from(summary.outcome))
        .bind(summary.score)
        .bind(summary.ticks)
        .bind(summary.tally)
        .bind(merit)
        .bind(day.to_string())
        .bind(now_ms())
        .bind(summary.merit.is_some() && !run.id.contains(PRACTICE))
        .fetch_one(&transaction)
        .await?;
        let keep = Sql::new("INSERT INTO replays (run_id, body) VALUES ($1, $2)");
        keep.bind(row.id).bind(&body.0).execute(&transaction).await?;
        if let Some(merit) = merit {
            row.boards()?.offer(&transaction, user, row.id, merit).await?;
        }
        if let Some(answers) = &answers {
            self.note_new_answers(&transaction, actor, game, &run.id, answers).await?;
        }
        self.count_run(&transaction, user, bytes).await?;
        transaction.commit().await?;
        Ok(row.into())
    }

    pub async fn run(&self, id: u32) -> Result<StoredRun> {
        let db = &*self.readers;
        let row = Sql::new("SELECT * FROM runs WHERE id = $1").bind(id).fetch_optional(db).await?;
        load_run(db, row.ok_or(Code::RunNotFound)?).await
    }

    /// All of an account's runs, oldest first.
    pub async fn runs_of(&self, user: i64) -> Result<Vec<PackedRun>> {
        let all = Sql::new(
            "SELECT body FROM replays JOIN runs ON id = run_id WHERE user_id = $1 ORDER BY id",
        );
        Ok(all.bind(user).fetch_all(&self.readers).await?.into_iter().map(PackedRun).collect())
    }

    /// The account's next best takes its place on each board.
    pub async fn remove_run(&self, id: u32) -> Result<()> {
        let transaction = self.begin(Scope::Everything).await?;
        let remove = Sql::new("UPDATE runs SET removed = TRUE WHERE id = $1 RETURNING *");
        let row: RunRow =
            remove.bind(id).fetch_optional(&transaction).await?.ok_or(Code::RunNotFound)?;
        Sql::new("DELETE FROM replays WHERE run_id = $1").bind(id).execute(&transaction).await?;
        row.boards()?.recount(&transaction, row.user_id).await?;
        transaction.commit().await
    }
}

impl RunRow {
    fn boards(&self) -> Result<Boards<'_>> {
        Ok(Boards {
            game: &self.game,
            rules: self.rules,
            mode: &self.mode,
            day: self.day.parse().map_err(StoreError::damaged)?,
        })
    }
}

async fn load_run(db: &Db, row: RunRow) -> Result<StoredRun> {
    let body = Sql::new("SELECT body FROM replays WHERE run_id = $1")
        .bind(row.id)
        .fetch_optional(db)
        .await?;
    let body = PackedRun(body.filter(|_| !row.removed).ok_or(Code::RunRemoved)?);
    Ok(StoredRun { user: row.user_id, day: row.boards()?.day, body, result: row.into() })
}

/// Uses up the run's ticket. `None` if the run has no ticket or daily attempt, or if it was never
/// reported as begun, which means that it was played offline.
async fn take_issued_seed(db: &Db, user: i64, run: &Run<Value>) -> Result<Option<IssuedSeed>> {
    let ticket = Sql::new(
        "DELETE FROM tickets WHERE user_id = $1 AND key = $2 RETURNING seed, issued_at, save <> ''",
    );
    if let Some((seed, at, has_begun)) = ticket.bind(user).bind(&run.id).fetch_optional(db).await? {
        return Ok(Some(IssuedSeed { seed, at, day: None }).filter(|_| has_begun));
    }
    let attempt = Sql::new(
        "SELECT seed, issued_at, day FROM daily_attempts JOIN dailies USING (day, game)
        WHERE user_id = $1 AND key = $2 AND game = $3",
    );
    let attempt: Option<(_, _, String)> =
        attempt.bind(user).bind(&run.id).bind(&run.game).fetch_optional(db).await?;
    Ok(attempt.map(|(seed, at, day)| IssuedSeed { seed, at, day: day.parse().ok() }))
}
