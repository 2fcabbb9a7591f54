//! The allowances of wrong passwords, where every node spends from the same ones.

use super::directory::Directory;
use crate::auth::RefillTimes;
use crate::store::db::{Scope, Sql};
use crate::store::error::Result;
use crate::store::query::json;

impl Directory {
    /// Lets `change` have these allowances to itself.
    pub async fn with_allowances<T>(
        &self,
        keys: &[String],
        change: impl FnOnce(&mut RefillTimes) -> T,
    ) -> Result<T> {
        let transaction = self.guesses.begin(Scope::Apart).await?;
        let lock = Sql::new(
            "INSERT INTO guesses SELECT atom, 0 FROM json_each($1) ORDER BY 1
            ON CONFLICT (allowance) DO UPDATE SET refilled_at = guesses.refilled_at RETURNING *",
        );
        let before =
            RefillTimes::from_iter(lock.bind(json(keys)).fetch_all::<(_, _)>(&transaction).await?);
        let mut after = before.clone();
        let outcome = change(&mut after);
        if after != before {
            let save = Sql::new(
                "UPDATE guesses SET refilled_at = CAST(value ->> 1 AS BIGINT) FROM json_each($1) WHERE allowance = value ->> 0",
            );
            save.bind(json(&Vec::from_iter(after))).execute(&transaction).await?;
            transaction.commit().await?;
        }
        Ok(outcome)
    }
}
