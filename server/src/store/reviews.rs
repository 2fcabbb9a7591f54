//! Missed words: each account's own, and each list's.

use shared::api::{Misses, Page, Review};
use shared::message::Code;
use shared::words::Word;
use sqlx::{FromRow, SqliteConnection};

use super::attempts::Hand;
use super::query::{Paging, Sql};
use super::search::{EntryRow, entry_columns};
use super::{Actor, Result, Store, lists, now};
use crate::schedule::Memory;

#[derive(FromRow)]
struct ReviewRow {
    #[sqlx(flatten)]
    entry: EntryRow,
    due_at: i64,
}

impl From<ReviewRow> for Review {
    fn from(ReviewRow { entry, due_at }: ReviewRow) -> Self {
        Self { card: entry.into(), due_at }
    }
}

#[derive(FromRow)]
struct MissesRow(String, u32, u32);

impl From<MissesRow> for Misses {
    fn from(MissesRow(word, misses, answers): MissesRow) -> Self {
        Self { word, misses, answers }
    }
}

impl Store {
    /// An account's review list, the soonest due first.
    pub async fn reviews(&self, user: i64, only_due: bool, paging: Paging) -> Result<Page<Review>> {
        let due_by = if only_due { now() } else { i64::MAX };
        let from = |sql: &mut Sql| {
            sql.push(
                "FROM reviews JOIN words ON words.id = reviews.word_id
                LEFT JOIN list_words AS filed USING (list_id, word_id) WHERE user_id = ",
            );
            sql.push_bind(user).push(" AND due_at <= ").push_bind(due_by);
        };
        let order = |sql: &mut Sql| _ = sql.push("due_at, words.id");
        self.page::<ReviewRow, _>(
            &format!("{}, due_at", entry_columns("user_id")),
            from,
            order,
            paging,
        )
        .await
    }

    pub async fn drop_review(&self, user: i64, word: &str) -> Result<()> {
        let delete = sqlx::query(
            "DELETE FROM reviews WHERE user_id = $1 AND word_id = (SELECT id FROM words WHERE key = $2)",
        );
        match delete
            .bind(user)
            .bind(Word::search_key(word))
            .execute(&self.writer)
            .await?
            .rows_affected()
        {
            0 => Err(Code::WordNotInList.with(word).into()),
            _ => Ok(()),
        }
    }

    /// The words of a list that have been missed in practice, the most missed first.
    pub async fn misses(&self, actor: Actor, list: &str, paging: Paging) -> Result<Page<Misses>> {
        let list =
            lists::get(&mut *self.readers.acquire().await?, list).await?.managed_by(actor)?;
        let from = |sql: &mut Sql| {
            sql.push(
                "FROM list_answers JOIN list_words USING (list_id, word_id) JOIN words ON words.id = word_id
                WHERE misses > 0 AND list_id = ",
            );
            sql.push_bind(list.id);
        };
        let order = |sql: &mut Sql| _ = sql.push("misses DESC, answers, key");
        self.page::<MissesRow, _>("word, misses, answers", from, order, paging).await
    }
}

/// Up to `count` of the words that are due, the longest overdue first.
pub(super) async fn due(connection: &mut SqliteConnection, user: i64, count: u32) -> Result<Hand> {
    let due = sqlx::query_as(
        "SELECT word_id, list_id, COUNT(*) OVER () FROM reviews
        WHERE user_id = $1 AND due_at <= $2 ORDER BY due_at, word_id LIMIT $3",
    );
    let due: Vec<(i64, Option<i64>, u32)> =
        due.bind(user).bind(now()).bind(count).fetch_all(connection).await?;
    let &(.., total) = due.first().ok_or(Code::NothingDue)?;
    let left = total - due.len() as u32;
    Ok(Hand { words: due.into_iter().map(|(word, list, _)| (word, list)).collect(), left })
}

/// Lets an answer, in any part of the game, bear on when its word is next reviewed.
pub(super) async fn note(
    connection: &mut SqliteConnection,
    user: i64,
    word: i64,
    list: Option<i64>,
    is_right: bool,
) -> Result<()> {
    let read = sqlx::query_as(
        "SELECT stability, difficulty, reviewed_at, due_at FROM reviews WHERE user_id = $1 AND word_id = $2",
    );
    let before = read.bind(user).bind(word).fetch_optional(&mut *connection).await?;
    let before = before.map(|(stability, difficulty, reviewed_at, due_at)| Memory {
        stability,
        difficulty,
        reviewed_at,
        due_at,
    });
    let Some(after) = Memory::after(before, is_right, now()) else { return Ok(()) };
    let write = sqlx::query(
        "INSERT INTO reviews (user_id, word_id, list_id, stability, difficulty, reviewed_at, due_at)
        VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (user_id, word_id) DO UPDATE
        SET list_id = COALESCE($3, reviews.list_id), stability = $4, difficulty = $5, reviewed_at = $6, due_at = $7",
    );
    let write = write
        .bind(user)
        .bind(word)
        .bind(list.filter(|_| !is_right))
        .bind(after.stability)
        .bind(after.difficulty);
    write.bind(after.reviewed_at).bind(after.due_at).execute(connection).await?;
    Ok(())
}

/// Counts an answer for a list's owner to see.
pub(super) async fn tally(
    connection: &mut SqliteConnection,
    list: i64,
    word: i64,
    is_right: bool,
) -> Result<()> {
    let count = sqlx::query(
        "INSERT INTO list_answers (list_id, word_id, answers, misses) VALUES ($1, $2, 1, $3)
        ON CONFLICT (list_id, word_id) DO UPDATE
        SET answers = list_answers.answers + 1, misses = list_answers.misses + $3",
    );
    count.bind(list).bind(word).bind(u8::from(!is_right)).execute(connection).await?;
    Ok(())
}
