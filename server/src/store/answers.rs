//! Judging an answer, and everything that follows from it, in one transaction.

use shared::api::{Answer, Verdict};
use shared::message::Code;
use shared::words::spelling::{judge, spells};
use shared::words::{MISS_XP, Stage};
use sqlx::{FromRow, SqliteConnection};

use super::attempts::{self, AttemptRow};
use super::{Result, Store, credit, reviews};

#[derive(FromRow)]
struct Asked {
    word_id: i64,
    word: String,
    typed: Option<String>,
    xp: i32,
}

impl Store {
    pub async fn answer(&self, user: Option<i64>, id: &str, answer: Answer) -> Result<Verdict> {
        let mut transaction = self.begin().await?;
        let connection = &mut *transaction;
        let mut attempt = attempts::get(connection, user, id).await?;
        let asked =
            sqlx::query_as("SELECT * FROM attempt_words WHERE attempt_id = $1 AND position = $2");
        let asked = asked.bind(id).bind(answer.index).fetch_optional(&mut *connection).await?;
        let asked: Asked = asked.ok_or(Code::WrongIndex)?;

        let (text, xp) = match asked.typed {
            Some(ref first) => (first.clone(), asked.xp),
            None => {
                let xp = record(connection, &mut attempt, &asked, &answer).await?;
                (answer.text, xp)
            }
        };
        let attempt = attempts::view(connection, attempt).await?;
        transaction.commit().await?;
        let user = match user {
            Some(id) => Some(self.account(id).await?.user),
            None => None,
        };
        Ok(Verdict { correct: spells(&text, &asked.word), text, xp, attempt, user })
    }
}

/// Returns the XP gained or lost.
async fn record(
    connection: &mut SqliteConnection,
    attempt: &mut AttemptRow,
    asked: &Asked,
    answer: &Answer,
) -> Result<i32> {
    let is_right = judge(&answer.text, &asked.word)?;
    // A miss ends a stage, but practice goes on.
    let ends = answer.index + 1 == attempt.size || (!is_right && attempt.stage.is_some());
    let advance = sqlx::query_as(
        "UPDATE attempts SET answered = answered + 1, correct = correct + $3, is_over = $4
        WHERE id = $1 AND answered = $2 AND NOT is_over RETURNING *",
    );
    let advance = advance.bind(&attempt.id).bind(answer.index).bind(u8::from(is_right)).bind(ends);
    *attempt = advance.fetch_optional(&mut *connection).await?.ok_or(Code::WrongIndex)?;

    let xp = match attempt.user_id.zip(attempt.stage).filter(|_| attempt.ranked && ends) {
        Some((player, stage)) if is_right => {
            credit::pass_stage(
                connection,
                player,
                stage,
                Stage::after(stage - 1).xp_a_word().saturating_mul(attempt.size),
            )
            .await?
        }
        Some((player, _)) => credit::add_xp(connection, player, -(MISS_XP as i32)).await?,
        None => 0,
    };
    let keep = sqlx::query(
        "UPDATE attempt_words SET typed = $3, xp = $4 WHERE attempt_id = $1 AND position = $2",
    );
    keep.bind(&attempt.id)
        .bind(answer.index)
        .bind(&answer.text)
        .bind(xp)
        .execute(&mut *connection)
        .await?;

    let still_there = sqlx::query("SELECT 1 FROM words WHERE id = $1").bind(asked.word_id);
    if still_there.fetch_optional(&mut *connection).await?.is_some() {
        if let Some(user) = attempt.user_id {
            reviews::note(connection, user, asked.word_id, attempt.list_id, is_right).await?;
        }
        if let Some(list) = attempt.list_id {
            reviews::tally(connection, list, asked.word_id, is_right).await?;
        }
    }
    Ok(xp)
}
