//! The daily challenges: their seeds, first attempts and streaks.

use jiff::civil::Date;
use shared::api::DAILY;
use shared::message::Code;

use super::Store;
use super::db::{Scope, Sql};
use super::error::{Result, if_taken};
use crate::auth::random_u32;
use crate::calendar::{self, OVERTIME_MS};
use crate::clock::now_ms;

impl Store {
    /// The seed of a day's challenge, which is drawn when it is first asked for.
    pub async fn daily_seed(&self, day: Date, game: &str) -> Result<u32> {
        let known = Sql::new("SELECT seed FROM dailies WHERE day = $1 AND game = $2");
        if let Some(seed) =
            known.bind(day.to_string()).bind(game).fetch_optional(&self.readers).await?
        {
            return Ok(seed);
        }
        let transaction = self.begin(Scope::Play(&[])).await?;
        let draw = Sql::new(
            "INSERT INTO dailies (day, game, seed) VALUES ($1, $2, $3)
            ON CONFLICT (day, game) DO UPDATE SET seed = dailies.seed RETURNING seed",
        );
        let seed = draw
            .bind(day.to_string())
            .bind(game)
            .bind(random_u32())
            .fetch_one(&transaction)
            .await?;
        transaction.commit().await?;
        Ok(seed)
    }

    /// Returns whether the run with this id is the account's first attempt.
    pub async fn attempt_daily(&self, user: i64, day: Date, game: &str, id: &str) -> Result<bool> {
        let transaction = self.begin(Scope::Play(&[user])).await?;
        let first: String = Sql::new(
            "INSERT INTO daily_attempts (user_id, day, game, key, issued_at) VALUES ($1, $2, $3, $4, $5)
            ON CONFLICT (user_id, day, game) DO UPDATE SET key = daily_attempts.key RETURNING key",
        )
        .bind(user)
        .bind(day.to_string())
        .bind(game)
        .bind(id)
        .bind(now_ms())
        .fetch_one(&transaction)
        .await
        .map_err(if_taken(Code::RunIdUsed.into()))?;
        transaction.commit().await?;
        Ok(first == id)
    }

    /// The games whose challenge an account has begun on a day.
    pub async fn dailies_tried(&self, user: i64, day: Date) -> Result<Vec<String>> {
        let games = Sql::new(
            "SELECT game FROM daily_attempts WHERE user_id = $1 AND day = $2 ORDER BY game",
        );
        games.bind(user).bind(day.to_string()).fetch_all(&self.readers).await
    }

    /// The ids of an account's first attempts that can still be ranked.
    pub async fn unfinished_dailies(&self, user: i64, today: Date) -> Result<Vec<String>> {
        let ids = Sql::new(
            "SELECT key FROM daily_attempts AS attempt WHERE user_id = $1 AND (day = $2 OR issued_at > $3)
                AND NOT EXISTS (SELECT 1 FROM runs WHERE user_id = $1 AND runs.key = attempt.key)",
        );
        let ids = ids.bind(user).bind(today.to_string()).bind(now_ms() - OVERTIME_MS);
        ids.fetch_all(&self.readers).await
    }

    pub async fn streak(&self, user: i64, today: Date) -> Result<u32> {
        let days = Sql::new(
            "SELECT DISTINCT day FROM runs
            WHERE user_id = $1 AND mode = $2 AND NOT removed ORDER BY day DESC",
        );
        let days: Vec<String> = days.bind(user).bind(DAILY).fetch_all(&self.readers).await?;
        Ok(calendar::streak(today, &Vec::from_iter(days.iter().filter_map(|it| it.parse().ok()))))
    }
}
