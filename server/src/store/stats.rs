//! What an account's runs add up to.

use shared::api::{GameStats, ModeBest, Stats};

use super::Store;
use super::db::Sql;
use super::error::Result;
use super::runs::RunRow;

const RECENT: u32 = 20;

impl Store {
    pub async fn stats(&self, user: i64) -> Result<Stats> {
        let totals = Sql::new(
            "SELECT game, COUNT(*), COUNT(*) FILTER (WHERE outcome = 'win'), COUNT(*) FILTER (WHERE outcome = 'loss'),
                CAST(SUM(ticks) AS BIGINT) / 60, CAST(SUM(tally) AS BIGINT)
            FROM runs WHERE user_id = $1 AND NOT removed GROUP BY game ORDER BY game",
        );
        let totals: Vec<(String, _, _, _, i64, i64)> =
            totals.bind(user).fetch_all(&self.readers).await?;
        let mut games = Vec::new();
        for (game, runs, wins, losses, seconds, tally) in totals {
            let bests = Sql::new(
                "SELECT mode, MAX(score), MIN(ticks) FILTER (WHERE outcome = 'win'), MAX(tally)
                FROM runs WHERE user_id = $1 AND game = $2 AND NOT removed AND can_be_best
                GROUP BY mode ORDER BY LENGTH(mode), mode",
            );
            let bests = bests.bind(user).bind(&game).fetch_all(&self.readers).await?;
            let bests = bests
                .into_iter()
                .map(|(mode, score, ticks, tally)| ModeBest { mode, score, ticks, tally })
                .collect();
            let recent = Sql::new(
                "SELECT * FROM runs WHERE user_id = $1 AND game = $2 AND NOT removed ORDER BY id DESC LIMIT $3",
            );
            let recent: Vec<RunRow> =
                recent.bind(user).bind(&game).bind(RECENT).fetch_all(&self.readers).await?;
            let [seconds, tally] = [seconds, tally].map(|it| it.try_into().unwrap_or(u32::MAX));
            games.push(GameStats {
                game,
                runs,
                wins,
                losses,
                seconds,
                tally,
                bests,
                recent: recent.into_iter().rev().map(Into::into).collect(),
            });
        }
        Ok(Stats { games })
    }
}
