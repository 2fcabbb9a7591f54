//! Batches of password slips: which still work, and new ones in place of those that were lost.

use shared::api::{Page, UnusedSlips};

use super::Store;
use super::db::{Scope, Sql};
use super::error::Result;
use super::query::Paging;
use crate::auth::PasswordHash;
use crate::clock::now_ms;
use crate::privacy::Account;
use serde::Deserialize;

const NAMES_SHOWN: usize = 3;

#[derive(Deserialize)]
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
                "FROM (SELECT slips, COUNT(*) AS count, STRING_AGG(nickname, '\n' ORDER BY id) AS nicknames
                FROM users WHERE slips IS NOT NULL AND NOT slip_used AND NOT banned GROUP BY slips) AS batches",
            );
        };
        self.page::<BatchRow, _>("*", from, |sql| _ = sql.push("slips DESC"), paging).await
    }

    /// The usernames whose passwords are still those on a batch's slips.
    pub async fn good_slips(&self, batch: i64) -> Result<Vec<String>> {
        let find = Sql::new("SELECT username FROM users WHERE slips = $1 ORDER BY id");
        find.bind(batch).fetch_all(&self.readers).await
    }

    /// The accounts of a batch that nobody has signed in to.
    pub async fn accounts_on_unused_slips(&self, batch: i64) -> Result<Vec<Account>> {
        let find = Sql::new(
            "SELECT * FROM users WHERE slips = $1 AND NOT slip_used AND NOT banned ORDER BY id",
        );
        find.bind(batch).fetch_all(&self.readers).await
    }

    /// Gives these accounts of a batch new passwords, but for any that has been signed in to meanwhile.
    /// Returns the new batch.
    pub async fn reissue_slips(
        &self,
        batch: i64,
        passwords: &[(i64, PasswordHash)],
    ) -> Result<i64> {
        let (transaction, new_batch) =
            (self.begin(Scope::Everything).await?, now_ms().max(batch + 1));
        for (id, hash) in passwords {
            let update = Sql::new(
                "UPDATE users SET password_hash = $3, slips = $4 WHERE id = $1 AND slips = $2 AND NOT slip_used",
            );
            update.bind(id).bind(batch).bind(&hash.0).bind(new_batch).execute(&transaction).await?;
        }
        transaction.commit().await?;
        Ok(new_batch)
    }
}
