//! Leaderboards, which read a table of each account's bests and never the runs themselves.

use jiff::ToSpan;
use jiff::civil::Date;
use serde::Deserialize;
use shared::api::{DAILY, Page, Placing};
use utoipa::ToSchema;

use super::Store;
use super::db::{Db, Sql};
use super::error::Result;
use super::query::Paging;
use crate::calendar::monday;
use crate::privacy::{Names, Person, Viewer};

#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Period {
    Today,
    Week,
    All,
}

/// The boards of one mode that a day falls in.
pub struct Boards<'a> {
    pub game: &'a str,
    pub rules: u32,
    pub mode: &'a str,
    pub day: Date,
}

#[derive(Deserialize)]
struct PlacingRow {
    person: Person,
    score: u32,
    ticks: u32,
    run_id: u32,
}

const PLACING: &str = "SELECT users.id, username, nickname, listed, alias, classes, score, ticks, run_id FROM (SELECT * FROM bests WHERE NOT banned AND board = ";
const JOINED: &str = ") AS page JOIN users ON users.id = page.user_id JOIN runs ON runs.id = run_id ORDER BY page.merit DESC, run_id";

impl PlacingRow {
    fn at(self, rank: u32, viewer: Viewer) -> Placing {
        let Self { person, score, ticks, run_id: run } = self;
        let Names { username, nickname } = viewer.names(&person);
        Placing { rank, username, nickname, score, ticks, run }
    }
}

impl Boards<'_> {
    /// The board's key in the database. A daily challenge has a board only for its day.
    pub fn name(&self, period: Period) -> String {
        let period = match if self.mode == DAILY { Period::Today } else { period } {
            Period::Today => self.day.to_string(),
            Period::Week => format!("week-{}", monday(self.day)),
            Period::All => "all".into(),
        };
        format!("{}/{}/{}/{period}", self.game, self.rules, self.mode)
    }

    /// Each board's name, with its first and last day.
    fn all(&self) -> Vec<(String, [String; 2])> {
        let week = [monday(self.day), monday(self.day).saturating_add(6.days())];
        let spans = [
            (Period::Today, [self.day; 2]),
            (Period::Week, week),
            (Period::All, [Date::ZERO, Date::MAX]),
        ];
        let spans = &spans[..if self.mode == DAILY { 1 } else { 3 }];
        spans
            .iter()
            .map(|&(period, days)| (self.name(period), days.map(|it| it.to_string())))
            .collect()
    }

    /// Puts a run on every board where it beats the account's best.
    pub(super) async fn offer(&self, db: &Db, user: i64, run: u32, merit: i64) -> Result<()> {
        for (board, _) in self.all() {
            Sql::new(
                "INSERT INTO bests (board, user_id, merit, run_id, banned) SELECT $1, id, $3, $4, banned FROM users WHERE id = $2
                ON CONFLICT (user_id, board) DO UPDATE SET merit = $3, run_id = $4 WHERE bests.merit < $3",
            )
            .bind(board)
            .bind(user)
            .bind(merit)
            .bind(run)
            .execute(db)
            .await?;
        }
        Ok(())
    }

    /// Finds the account's bests afresh, once one of its runs has been removed.
    pub(super) async fn recount(&self, db: &Db, user: i64) -> Result<()> {
        for (board, [first, last]) in self.all() {
            let forget = Sql::new("DELETE FROM bests WHERE user_id = $1 AND board = $2");
            forget.bind(user).bind(&board).execute(db).await?;
            Sql::new(
                "INSERT INTO bests (board, user_id, merit, run_id, banned)
                SELECT $1, user_id, merit, runs.id, banned FROM runs JOIN users ON users.id = user_id
                WHERE user_id = $2 AND game = $3 AND rules = $4 AND mode = $5 AND day BETWEEN $6 AND $7
                    AND merit IS NOT NULL AND NOT removed
                ORDER BY merit DESC, runs.id LIMIT 1",
            )
            .bind(board)
            .bind(user)
            .bind(self.game)
            .bind(self.rules)
            .bind(self.mode)
            .bind(first)
            .bind(last)
            .execute(db)
            .await?;
        }
        Ok(())
    }
}

impl Store {
    pub async fn leaderboard(
        &self,
        viewer: Viewer,
        board: &str,
        paging: Paging,
    ) -> Result<Page<Placing>> {
        let mut sql = Sql::new(PLACING);
        let (_, offset) = paging.push(sql.push_bind(board).push(" ORDER BY merit DESC, run_id"))?;
        let rows: Vec<PlacingRow> = sql.push(JOINED).fetch_all(&self.readers).await?;
        let total = Sql::new("SELECT count FROM boards WHERE board = $1");
        let total = total.bind(board).fetch_optional(&self.readers).await?.unwrap_or(0);
        let items = rows
            .into_iter()
            .enumerate()
            .map(|(index, row)| row.at(offset + index as u32 + 1, viewer));
        Ok(Page { items: items.collect(), total })
    }

    pub async fn placing(&self, viewer: Viewer, board: &str) -> Result<Option<Placing>> {
        let mut sql = Sql::new(PLACING);
        sql.push_bind(board).push(" AND user_id = ").push_bind(viewer.id()).push(JOINED);
        let Some(row) = sql.fetch_optional::<PlacingRow>(&self.readers).await? else {
            return Ok(None);
        };
        let rank = Sql::new(
            "SELECT 1 + (SELECT COUNT(*) FROM bests WHERE NOT banned AND board = $1 AND merit > me.merit)
                + (SELECT COUNT(*) FROM bests WHERE NOT banned AND board = $1 AND merit = me.merit AND run_id < me.id)
            FROM runs AS me WHERE id = $2",
        );
        let rank = rank.bind(board).bind(row.run_id).fetch_optional(&self.readers).await?;
        Ok(rank.map(|rank| row.at(rank, viewer)))
    }
}
