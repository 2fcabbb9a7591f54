//! Adding, changing and removing words.

use std::collections::{BTreeMap, HashSet};

use shared::api::{BankWord, Removal, WordChange};
use shared::message::Code;
use shared::words::{Commonness, Entry, Word};
use sqlx::{FromRow, SqliteConnection};

use super::credit::{self, Level, Words};
use super::draw::lot;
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
        self.check_words(&mut transaction, author).await?;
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
        let longer_by =
            Words { count: 0, characters: length(new.word.as_str()) - length(&old.word) };
        // Putting a spelling right takes no junk back, so it costs no level whoever does it.
        credit::count_words(&mut transaction, old.author_id, longer_by, Level::Stays).await?;
        transaction.commit().await?;
        self.word(new.word.as_str(), None).await
    }

    /// Takes it out of the bank and of every list.
    pub async fn delete_word(&self, actor: Actor, word: &str) -> Result<()> {
        let mut transaction = self.begin().await?;
        let Stored { id, word, author_id, .. } = managed(&mut transaction, actor, word).await?;
        refuse_if_in_use(&mut transaction, actor, id).await?;
        sqlx::query("DELETE FROM words WHERE id = $1").bind(id).execute(&mut *transaction).await?;
        let level = if actor.is_admin() { Level::Falls } else { Level::Stays };
        credit::count_words(
            &mut transaction,
            author_id,
            Words { count: -1, characters: -length(&word) },
            level,
        )
        .await?;
        Ok(transaction.commit().await?)
    }

    pub async fn remove_words_by(&self, author: i64) -> Result<Removal> {
        let mut transaction = self.begin().await?;
        let removal = remove_all_by(&mut transaction, author).await?;
        transaction.commit().await?;
        Ok(removal)
    }
}

fn length(word: &str) -> i32 {
    word.chars().count() as i32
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
        row.push_bind(Commonness::of(rank) as u8).push_bind(lot(&entry.word.key()));
    });
    sql.push(" ON CONFLICT (key) DO NOTHING RETURNING key");
    let new: HashSet<String> =
        sql.build_query_scalar().fetch_all(&mut *connection).await?.into_iter().collect();
    if let Source::Author(author) = source {
        let added = entries.iter().map(|it| &it.word).filter(|it| new.contains(&it.key()));
        let words = Words {
            count: new.len() as i32,
            characters: added.map(|it| length(it.as_str())).sum(),
        };
        credit::count_words(connection, Some(author.id), words, Level::Stays).await?;
    }
    Ok(new)
}

/// A word in someone else's trusted list passes to that list's owner, who would have added it
/// anyway, and takes that list's meanings.
pub(super) async fn remove_all_by(
    connection: &mut SqliteConnection,
    author: i64,
) -> Result<Removal> {
    let all = sqlx::query_as(
        "SELECT -COUNT(*), -COALESCE(SUM(LENGTH(word)), 0) FROM words WHERE author_id = $1",
    );
    let (count, characters) = all.bind(author).fetch_one(&mut *connection).await?;
    credit::count_words(connection, Some(author), Words { count, characters }, Level::Falls)
        .await?;

    let pass_on = sqlx::query_as(
        "WITH used AS NOT MATERIALIZED (
            SELECT filed.*, owner_id FROM list_words AS filed JOIN trusted_lists ON trusted_lists.id = list_id
            WHERE owner_id <> $1)
        UPDATE words SET (author_id, phonetic, meaning_zh, meaning_en) = (
            SELECT owner_id, used.phonetic, used.meaning_zh, used.meaning_en FROM used
            WHERE word_id = words.id ORDER BY list_id LIMIT 1)
        WHERE author_id = $1 AND EXISTS (SELECT 1 FROM used WHERE word_id = words.id)
        RETURNING author_id, LENGTH(word)",
    );
    let kept: Vec<(i64, i32)> = pass_on.bind(author).fetch_all(&mut *connection).await?;
    let mut heirs = BTreeMap::<i64, Words>::new();
    for &(heir, length) in &kept {
        let words = heirs.entry(heir).or_default();
        *words = Words { count: words.count + 1, characters: words.characters + length };
    }
    for (heir, words) in heirs {
        credit::count_words(connection, Some(heir), words, Level::Stays).await?;
    }
    let delete = sqlx::query("DELETE FROM words WHERE author_id = $1").bind(author);
    Ok(Removal {
        kept: kept.len() as u32,
        removed: delete.execute(connection).await?.rows_affected() as u32,
    })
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
        "SELECT name FROM trusted_lists JOIN list_words ON list_id = id
        WHERE word_id = $1 AND owner_id <> $2 ORDER BY id",
    );
    match find.bind(word).bind(actor.id).fetch_optional(connection).await? {
        Some(list) if !actor.is_admin() => Err(Code::WordInUse.with(list).into()),
        _ => Ok(()),
    }
}
