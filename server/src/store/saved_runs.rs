//! Games with words that are not over yet. Their answers count as they are saved, and each only once.

use shared::message::Code;
use shared::quiz::Answers;

use super::db::{Db, Scope, Sql};
use super::error::Result;
use super::homework::Occasion;
use super::{Store, decks};
use crate::actor::Actor;
use crate::clock::now_ms;

/// How many an account is remembered to have. A device saves one of each game.
const MOST_KEPT: u32 = 100;

impl Store {
    /// Notes the answers that are new since the run was last sent. Once it has been stored, there are none.
    pub async fn note_saved_run(
        &self,
        actor: Actor,
        game: &str,
        id: &str,
        answers: &Answers,
    ) -> Result<()> {
        let transaction = self.begin(Scope::Play(&[actor.id])).await?;
        let db = &*transaction;
        check_may_send(db, actor).await?;
        let stored = Sql::new("SELECT 1 FROM runs WHERE user_id = $1 AND key = $2");
        if !stored.bind(actor.id).bind(id).has_rows(db).await? {
            let before = self.note_new_answers(db, actor, game, id, answers).await?;
            // Otherwise there would be no end to the answers that an account could make up.
            if before == 0 {
                self.count_run(db, actor.id, 0).await?;
            }
            let noted = before.max(answers.count());
            let keep = Sql::new("INSERT INTO saved_runs VALUES ($1, $2, $3, $4)");
            keep.bind(actor.id).bind(id).bind(noted).bind(now_ms()).execute(db).await?;
            let trim = Sql::new(
                "DELETE FROM saved_runs WHERE user_id = $1
                    AND key NOT IN (SELECT key FROM saved_runs WHERE user_id = $1 ORDER BY noted_at DESC LIMIT $2)",
            );
            trim.bind(actor.id).bind(MOST_KEPT).execute(db).await?;
        }
        transaction.commit().await
    }

    /// Notes a run's answers that no save of it has brought, and forgets its saves. Returns how many those had brought.
    pub(super) async fn note_new_answers(
        &self,
        db: &Db,
        actor: Actor,
        game: &str,
        id: &str,
        answers: &Answers,
    ) -> Result<u32> {
        let take =
            Sql::new("DELETE FROM saved_runs WHERE user_id = $1 AND key = $2 RETURNING answers");
        let noted: u32 = take.bind(actor.id).bind(id).fetch_optional(db).await?.unwrap_or(0);
        let occasion =
            Occasion { round: id, game: game.parse().unwrap_or_default(), day: self.today() };
        decks::note_answers(db, actor, answers, noted as usize, occasion).await?;
        Ok(noted)
    }
}

/// The account may have been deleted or banned while its run was being replayed.
pub(super) async fn check_may_send(db: &Db, actor: Actor) -> Result<()> {
    let account = Sql::new("SELECT 1 FROM users WHERE id = $1 AND NOT banned").bind(actor.id);
    if account.has_rows(db).await? { Ok(()) } else { Err(Code::SignInNeeded.into()) }
}
