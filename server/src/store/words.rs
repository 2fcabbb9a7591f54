//! Adding, changing and removing words.

use std::collections::HashSet;

use shared::api::{BankWord, Removal, WordChange};
use shared::message::Code;
use shared::words::{Commonness, Entry, Word};
use sqlx::{FromRow, SqliteConnection};

use super::query::Sql;
use super::{Actor, Result, Store, if_taken, now};

/// Where new words come from.
#[derive(Clone, Copy)]
pub(super) enum Source {
    Author(Actor),
    BuiltIn { first_rank: u32 },
}

#[derive(FromRow)]
struct Stored {
    id: i64,
    word: String,
    phonetic: Option<String>,
    meaning_zh: Option<String>,
    meaning_en: Option<String>,
    author_id: Option<i64>,
}

impl Store {
    pub async fn add_word(&self, author: Actor, entry: Entry) -> Result<BankWord> {
        let word = entry.word.as_str().to_owned();
        let mut transaction = self.begin().await?;
        if insert(&mut transaction, &[entry], Source::Author(author)).await?.is_empty() {
            return Err(Code::WordExists.with(word).into());
        }
        transaction.commit().await?;
        self.word(&word, None).await
    }

    pub async fn edit_word(
        &self,
        actor: Actor,
        word: &str,
        change: WordChange,
    ) -> Result<BankWord> {
        let mut transaction = self.begin().await?;
        let old = managed(&mut transaction, actor, word).await?;
        let glosses = [
            change.phonetic.or(old.phonetic),
            change.meaning_zh.or(old.meaning_zh),
            change.meaning_en.or(old.meaning_en),
        ];
        let new = Entry::parse(change.word.as_ref().unwrap_or(&old.word), glosses)?;
        if new.word.key() != Word::search_key(word) {
            refuse_if_in_use(&mut transaction, actor, old.id).await?;
        }
        let update = sqlx::query(
            "UPDATE words SET key = $2, word = $3, band = $4, phonetic = $5, meaning_zh = $6, meaning_en = $7
            WHERE id = $1",
        );
        update
            .bind(old.id)
            .bind(new.word.key())
            .bind(new.word.as_str())
            .bind(new.word.band())
            .bind(&new.phonetic)
            .bind(&new.meaning_zh)
            .bind(&new.meaning_en)
            .execute(&mut *transaction)
            .await
            .map_err(if_taken(Code::WordExists.with(new.word.as_str())))?;
        transaction.commit().await?;
        self.word(new.word.as_str(), None).await
    }

    /// Takes it out of the bank and of every list.
    pub async fn delete_word(&self, actor: Actor, word: &str) -> Result<()> {
        let mut transaction = self.begin().await?;
        let id = managed(&mut transaction, actor, word).await?.id;
        refuse_if_in_use(&mut transaction, actor, id).await?;
        sqlx::query("DELETE FROM words WHERE id = $1").bind(id).execute(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }

    pub async fn remove_words_by(&self, author: i64) -> Result<Removal> {
        let mut transaction = self.begin().await?;
        let removal = remove_all_by(&mut transaction, author).await?;
        transaction.commit().await?;
        Ok(removal)
    }
}

/// Adds the words that the bank lacks, and returns their keys.
pub(super) async fn insert(
    connection: &mut SqliteConnection,
    entries: &[Entry],
    source: Source,
) -> Result<HashSet<String>> {
    let now = now();
    let mut sql = Sql::new(
        "INSERT INTO words (key, word, phonetic, meaning_zh, meaning_en, frequency_rank, author_id,
            created_at, band, commonness, lot) ",
    );
    sql.push_values((0..).zip(entries), |mut row, (index, entry)| {
        let (rank, author) = match source {
            Source::Author(author) => (None, Some(author.id)),
            Source::BuiltIn { first_rank } => (Some(first_rank + index), None),
        };
        row.push_bind(entry.word.key()).push_bind(entry.word.as_str());
        row.push_bind(&entry.phonetic).push_bind(&entry.meaning_zh).push_bind(&entry.meaning_en);
        row.push_bind(rank).push_bind(author).push_bind(now).push_bind(entry.word.band());
        row.push_bind(Commonness::of(rank) as u8).push_bind(fastrand::i32(..));
    });
    sql.push(" ON CONFLICT (key) DO NOTHING RETURNING key");
    Ok(sql.build_query_scalar().fetch_all(connection).await?.into_iter().collect())
}

/// A word that a trusted list uses stays, with that list's meanings in place of its author's: the
/// list's owner would have added it anyway.
pub(super) async fn remove_all_by(
    connection: &mut SqliteConnection,
    author: i64,
) -> Result<Removal> {
    let keep = sqlx::query(
        "WITH trusted AS (
            SELECT id FROM lists WHERE owner_id IS NULL
                OR owner_id IN (SELECT id FROM users WHERE approved AND NOT banned AND id <> $1))
        UPDATE words SET author_id = NULL, (phonetic, meaning_zh, meaning_en) = (
            SELECT filed.phonetic, filed.meaning_zh, filed.meaning_en FROM list_words AS filed
            WHERE word_id = words.id AND list_id IN (SELECT id FROM trusted) ORDER BY list_id LIMIT 1)
        WHERE author_id = $1 AND EXISTS (
            SELECT 1 FROM list_words WHERE word_id = words.id AND list_id IN (SELECT id FROM trusted))",
    );
    let kept = keep.bind(author).execute(&mut *connection).await?.rows_affected() as u32;
    let delete = sqlx::query("DELETE FROM words WHERE author_id = $1").bind(author);
    Ok(Removal { kept, removed: delete.execute(connection).await?.rows_affected() as u32 })
}

async fn managed(connection: &mut SqliteConnection, actor: Actor, word: &str) -> Result<Stored> {
    let find = sqlx::query_as(
        "SELECT id, word, phonetic, meaning_zh, meaning_en, author_id FROM words WHERE key = $1",
    );
    let found = find.bind(Word::search_key(word)).fetch_optional(connection).await?;
    let stored: Stored = found.ok_or(Code::WordNotFound.with(word))?;
    if actor.manages(stored.author_id) { Ok(stored) } else { Err(Code::NotYours.into()) }
}

/// Whoever added a word first must not be able to pull it from under another person's list.
async fn refuse_if_in_use(
    connection: &mut SqliteConnection,
    actor: Actor,
    word: i64,
) -> Result<()> {
    let find = sqlx::query_scalar::<_, String>(
        "SELECT name FROM lists JOIN list_words ON list_id = lists.id
        WHERE word_id = $1 AND owner_id IS DISTINCT FROM $2
            AND NOT EXISTS (SELECT 1 FROM pending_users WHERE pending_users.id = owner_id)
        ORDER BY lists.id",
    );
    match find.bind(word).bind(actor.id).fetch_optional(connection).await? {
        Some(list) if !actor.is_admin() => Err(Code::WordInUse.with(list).into()),
        _ => Ok(()),
    }
}
