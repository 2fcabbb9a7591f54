//! Keeping judged runs, deciding which are ranked, and giving them back as replays.

use std::io::Read;

use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};
use jiff::civil::Date;
use serde_json::Value;
use shared::api::{DAILY, RunOutcome, RunResult};
use shared::message::Code;
use shared::run::Run;
use sqlx::{FromRow, SqliteConnection};

use super::boards::Boards;
use super::{Result, Store, StoreError, now};
use crate::calendar::{self, OVERTIME_MS};
use crate::referee::{Judged, Referee};

#[derive(FromRow)]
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

/// A run in the form in which it is stored.
#[derive(PartialEq)]
pub struct Packed(Vec<u8>);

/// A stored run, with what decides who may see it.
pub struct Kept {
    pub result: RunResult,
    pub user: i64,
    pub day: Date,
    pub body: Packed,
}

/// The seed that was issued for a run, and when.
struct Issue {
    seed: u32,
    at: i64,
    /// That of its challenge, if it is one.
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

fn damaged(cause: impl ToString) -> StoreError {
    StoreError::Failed(cause.to_string())
}

impl Packed {
    /// With its length as JSON.
    pub fn of(run: &Run<Value>) -> (Self, usize) {
        let (json, mut packed) = (serde_json::to_vec(run).expect("it is plain data"), Vec::new());
        DeflateEncoder::new(&json[..], Compression::default())
            .read_to_end(&mut packed)
            .expect("it is all in memory");
        (Self(packed), json.len())
    }

    pub fn unpack(&self) -> Result<Run<Value>> {
        let mut json = Vec::new();
        DeflateDecoder::new(&self.0[..]).read_to_end(&mut json).map_err(damaged)?;
        serde_json::from_slice(&json).map_err(damaged)
    }
}

impl Store {
    /// Stores a run, or gives the answer that it got before.
    pub async fn add_run(
        &self,
        user: i64,
        referee: &Referee,
        judged: Judged,
        (body, bytes): (Packed, usize),
        today: Date,
    ) -> Result<RunResult> {
        let Judged { run, mut played, least_ms } = judged;
        let mut transaction = self.begin().await?;
        // It may have gone, or been banned, while the run waited.
        let account = sqlx::query("SELECT 1 FROM users WHERE id = $1 AND NOT banned").bind(user);
        account.fetch_optional(&mut *transaction).await?.ok_or(Code::SignInNeeded)?;
        let earlier = sqlx::query_as("SELECT * FROM runs WHERE user_id = $1 AND key = $2");
        if let Some(row) =
            earlier.bind(user).bind(&run.id).fetch_optional(&mut *transaction).await?
        {
            let kept = kept(&mut transaction, row).await?;
            return if kept.body == body || kept.body.unpack()? == run {
                Ok(kept.result)
            } else {
                Err(Code::RunIdUsed.into())
            };
        }

        let (mut merit, mut day) = (None, today);
        if let Some(issue) = take_issue(&mut transaction, user, &run).await? {
            let waited = now() - issue.at;
            if issue.seed != run.seed {
                return Err(Code::WrongSeed.into());
            } else if waited < least_ms {
                return Err(Code::RunTooSoon.with((least_ms - waited) / 1000 + 1).into());
            }
            match issue.day {
                None => merit = played.merit.filter(|_| referee.has_board(&played.mode)),
                Some(its_day)
                    if *referee.daily(calendar::ordinal(its_day)) == run.config
                        && (its_day == today || waited < OVERTIME_MS) =>
                {
                    (merit, day, played.mode) = (played.merit, its_day, DAILY.into());
                }
                Some(_) => {}
            }
        }
        let row: RunRow = sqlx::query_as(
            "INSERT INTO runs (user_id, key, game, rules, mode, outcome, score, ticks, tally, merit, day, created_at)
            VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12) RETURNING *",
        )
        .bind(user)
        .bind(&run.id)
        .bind(referee.name)
        .bind(run.rules)
        .bind(&played.mode)
        .bind(<&str>::from(played.outcome))
        .bind(played.score)
        .bind(played.ticks)
        .bind(played.tally)
        .bind(merit)
        .bind(day.to_string())
        .bind(now())
        .fetch_one(&mut *transaction)
        .await?;
        let keep = sqlx::query("INSERT INTO replays (run_id, body) VALUES ($1, $2)");
        keep.bind(row.id).bind(&body.0).execute(&mut *transaction).await?;
        if let Some(merit) = merit {
            row.boards()?.offer(&mut transaction, user, row.id, merit).await?;
        }
        self.count_run(&mut transaction, user, bytes).await?;
        transaction.commit().await?;
        Ok(row.into())
    }

    pub async fn run(&self, id: u32) -> Result<Kept> {
        let mut connection = self.readers.acquire().await?;
        let row = sqlx::query_as("SELECT * FROM runs WHERE id = $1")
            .bind(id)
            .fetch_optional(&mut *connection)
            .await?;
        kept(&mut connection, row.ok_or(Code::RunNotFound)?).await
    }

    /// All of an account's, oldest first.
    pub async fn runs_of(&self, user: i64) -> Result<Vec<Packed>> {
        let all = sqlx::query_scalar(
            "SELECT body FROM replays JOIN runs ON id = run_id WHERE user_id = $1 ORDER BY id",
        );
        Ok(all.bind(user).fetch_all(&self.readers).await?.into_iter().map(Packed).collect())
    }

    /// The account's next best takes its place on each board.
    pub async fn remove_run(&self, id: u32) -> Result<()> {
        let mut transaction = self.begin().await?;
        let remove = sqlx::query_as("UPDATE runs SET removed = TRUE WHERE id = $1 RETURNING *");
        let row: RunRow =
            remove.bind(id).fetch_optional(&mut *transaction).await?.ok_or(Code::RunNotFound)?;
        sqlx::query("DELETE FROM replays WHERE run_id = $1")
            .bind(id)
            .execute(&mut *transaction)
            .await?;
        row.boards()?.recount(&mut transaction, row.user_id).await?;
        Ok(transaction.commit().await?)
    }
}

impl RunRow {
    fn boards(&self) -> Result<Boards<'_>> {
        Ok(Boards {
            game: &self.game,
            rules: self.rules,
            mode: &self.mode,
            day: self.day.parse().map_err(damaged)?,
        })
    }
}

async fn kept(connection: &mut SqliteConnection, row: RunRow) -> Result<Kept> {
    let body = sqlx::query_scalar("SELECT body FROM replays WHERE run_id = $1")
        .bind(row.id)
        .fetch_optional(connection)
        .await?;
    let body = Packed(body.filter(|_| !row.removed).ok_or(Code::RunRemoved)?);
    Ok(Kept { user: row.user_id, day: row.boards()?.day, body, result: row.into() })
}

/// Uses up the run's ticket. One that was never reported as begun was played offline, and is no issue.
async fn take_issue(
    connection: &mut SqliteConnection,
    user: i64,
    run: &Run<Value>,
) -> Result<Option<Issue>> {
    let ticket = sqlx::query_as(
        "DELETE FROM tickets WHERE user_id = $1 AND key = $2 RETURNING seed, issued_at, save <> ''",
    );
    if let Some((seed, at, has_begun)) =
        ticket.bind(user).bind(&run.id).fetch_optional(&mut *connection).await?
    {
        return Ok(Some(Issue { seed, at, day: None }).filter(|_| has_begun));
    }
    let attempt = sqlx::query_as(
        "SELECT seed, issued_at, day FROM daily_attempts JOIN dailies USING (day, game)
        WHERE user_id = $1 AND key = $2 AND game = $3",
    );
    let attempt: Option<(_, _, String)> =
        attempt.bind(user).bind(&run.id).bind(&run.game).fetch_optional(connection).await?;
    Ok(attempt.map(|(seed, at, day)| Issue { seed, at, day: day.parse().ok() }))
}
