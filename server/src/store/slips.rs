//! Batches of password slips: which still work, and new ones in place of those that were lost.

use shared::api::{Page, UnusedSlips};
use sqlx::FromRow;

use super::Store;
use super::error::Result;
use super::query::{Paging, Sql};
use crate::auth::PasswordHash;
use crate::clock::now_ms;
use crate::privacy::Account;

const NAMES_SHOWN: usize = 3;

#[derive(FromRow)]
struct BatchRow {
    slips: i64,
    count: u32,
    /// With a line feed between them, which no name has.
    nicknames: String,
}

impl From<BatchRow> for UnusedSlips {
    fn from(BatchRow { slips: batch, count, nicknames }: BatchRow) -> Self {
        Self {
            batch,
            count,
            nicknames: nicknames.lines().take(NAMES_SHOWN).map(Into::into).collect(),
        }
    }
}

impl Store {
    /// The newest first.
    pub async fn unused_slips(&self, paging: Paging) -> Result<Page<UnusedSlips>> {
        let from = |sql: &mut Sql| {
            sql.push(
                "FROM (SELECT slips, COUNT(*) AS count, GROUP_CONCAT(nickname, CHAR(10) ORDER BY id) AS nicknames
                FROM users WHERE slips IS NOT NULL AND NOT slip_used AND NOT banned GROUP BY slips) AS batches",
            );
        };
        self.page::<BatchRow, _>("*", from, |sql| _ = sql.push("slips DESC"), paging).await
    }

    /// The usernames whose passwords are still those on a batch's slips.
    pub async fn good_slips(&self, batch: i64) -> Result<Vec<String>> {
        let find = sqlx::query_scalar("SELECT username FROM users WHERE slips = $1 ORDER BY id");
        Ok(find.bind(batch).fetch_all(&self.readers).await?)
    }

    /// The accounts of a batch that nobody has signed in to.
    pub async fn accounts_on_unused_slips(&self, batch: i64) -> Result<Vec<Account>> {
        let find = sqlx::query_as(
            "SELECT * FROM users WHERE slips = $1 AND NOT slip_used AND NOT banned ORDER BY id",
        );
        Ok(find.bind(batch).fetch_all(&self.readers).await?)
    }

    /// Gives these accounts of a batch new passwords, but for any that has been signed in to meanwhile.
    /// Returns the new batch.
    pub async fn reissue_slips(
        &self,
        batch: i64,
        passwords: &[(i64, PasswordHash)],
    ) -> Result<i64> {
        let (mut transaction, new_batch) = (self.begin().await?, now_ms().max(batch + 1));
        for (id, hash) in passwords {
            let update = sqlx::query(
                "UPDATE users SET password_hash = $3, slips = $4 WHERE id = $1 AND slips = $2 AND NOT slip_used",
            );
            update
                .bind(id)
                .bind(batch)
                .bind(&hash.0)
                .bind(new_batch)
                .execute(&mut *transaction)
                .await?;
        }
        transaction.commit().await?;
        Ok(new_batch)
    }
}
