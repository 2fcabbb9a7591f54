//! What one account may store. Each check comes last in its transaction, which a refusal undoes.

use shared::message::Code;

use super::Store;
use super::db::{Db, Sql};
use super::error::Result;
use crate::actor::Actor;
use crate::limits::Limit;

/// The smallest size that a run is counted as, since its rows take room too.
const LEAST_RUN_BYTES: usize = 1000;

impl Store {
    /// Admins have no limit.
    pub(super) async fn check_words(&self, db: &Db, actor: Actor) -> Result<()> {
        if actor.is_admin() {
            return Ok(());
        }
        let counts = Sql::new(
            "SELECT words, (SELECT COUNT(*) FROM lists WHERE owner_id = $1),
                (SELECT COUNT(*) FROM lists JOIN list_words ON list_id = id WHERE owner_id = $1)
            FROM users WHERE id = $1",
        );
        let counts = counts.bind(actor.id).fetch_optional(db).await?;
        let (words, lists, filed): (u32, u32, u32) = counts.ok_or(Code::SignInNeeded)?;
        let quotas = [
            (words, Limit::Words, Code::TooManyWords),
            (lists, Limit::Lists, Code::TooManyLists),
            (filed, Limit::ListWords, Code::TooManyListWords),
        ];
        match quotas.into_iter().find(|&(count, limit, _)| count > self.limits.get(limit)) {
            Some((_, limit, refusal)) => Err(refusal.with(self.limits.get(limit)).into()),
            None => Ok(()),
        }
    }

    /// Admins have no limit.
    pub(super) async fn check_clips(&self, db: &Db, actor: Actor) -> Result<()> {
        let sum = Sql::new(
            "SELECT COALESCE(SUM(LENGTH(content)), 0) FROM lists CROSS JOIN clips ON list_id = id WHERE owner_id = $1",
        );
        let (total, most): (i64, _) =
            (sum.bind(actor.id).fetch_one(db).await?, self.limits.get(Limit::ClipKilobytes));
        match total > i64::from(most) * 1000 && !actor.is_admin() {
            true => Err(Code::TooManyClips.with(f64::from(most) / 1000.0).into()),
            false => Ok(()),
        }
    }

    /// `bytes` is the run's length as JSON, which is what downloading the account takes.
    pub(super) async fn count_run(&self, db: &Db, user: i64, bytes: usize) -> Result<()> {
        let add = Sql::new(
            "UPDATE users SET run_bytes = run_bytes + $2 WHERE id = $1 RETURNING run_bytes",
        );
        let add = add.bind(user).bind(bytes.max(LEAST_RUN_BYTES) as i64);
        let (total, most): (i64, _) =
            (add.fetch_one(db).await?, self.limits.get(Limit::RunKilobytes));
        match total > i64::from(most) * 1000 {
            true => Err(Code::TooManyRuns.with(f64::from(most) / 1000.0).into()),
            false => Ok(()),
        }
    }
}
