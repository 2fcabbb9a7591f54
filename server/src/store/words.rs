//! Adding, finding and removing words.

use std::collections::HashSet;

use shared::message::Code;
use shared::words::{Entry, Word};

use super::Store;
use super::audience::Audience;
use super::batch::{Batch, WITH_NEW};
use super::cards::CardRow;
use super::credit::{self, LevelRule, WordTotals};
use super::db::{Db, Scope, Sql};
use super::error::Result;
use super::glosses::NAMES;
use super::pools::NO_LEVEL;
use crate::actor::Actor;
use crate::clock::now_ms;
use serde::Deserialize;

#[derive(Deserialize)]
pub(super) struct StoredWord {
    pub id: i64,
    pub card: CardRow,
    pub author_id: Option<i64>,
}

impl Store {
    pub async fn add_word(&self, author: Actor, entry: &Entry) -> Result<()> {
        let batch = Batch::of(std::slice::from_ref(entry));
        let transaction = self.begin(Scope::Editing).await?;
        if insert(&transaction, &batch, Some(author)).await?.is_empty() {
            return Err(Code::WordExists.with(entry.word.as_str()).into());
        }
        self.check_words(&transaction, author).await?;
        transaction.commit().await
    }

    /// Takes it out of the bank and of every list.
    pub async fn delete_word(&self, actor: Actor, word: &str) -> Result<()> {
        let transaction = self.begin(Scope::Everything).await?;
        let StoredWord { id, card, author_id } = managed(&transaction, actor, word).await?;
        refuse_if_in_use(&transaction, actor, id).await?;
        Sql::new("DELETE FROM words WHERE id = $1").bind(id).execute(&transaction).await?;
        let level = if actor.is_admin() { LevelRule::Falls } else { LevelRule::Stays };
        credit::count_words(
            &transaction,
            author_id,
            WordTotals { count: -1, characters: -length(&card.word) },
            level,
        )
        .await?;
        transaction.commit().await
    }
}

pub(super) fn length(word: &str) -> i32 {
    word.chars().count() as i32
}

/// Adds the words that the author's bank lacks, and returns their keys. Built-in words have no author.
pub(super) async fn insert(
    db: &Db,
    batch: &Batch<'_>,
    author: Option<Actor>,
) -> Result<HashSet<String>> {
    let sql = Sql::new(format!(
        "{WITH_NEW}INSERT INTO words (key, word, {NAMES}, band, school_level, lot, author_id, created_at)
        SELECT key, word, {NAMES}, band, {NO_LEVEL}, lot, $2, $3 FROM new WHERE {} RETURNING key",
        is_missing(author)
    ));
    let insert = sql.bind(&batch.json).bind(author.map(|it| it.id)).bind(now_ms());
    let new = HashSet::from_iter(insert.fetch_all(db).await?);
    let added = batch.entries.iter().map(|it| &it.word).filter(|it| new.contains(&it.key()));
    let words = WordTotals {
        count: new.len() as i32,
        characters: added.map(|it| length(it.as_str())).sum(),
    };
    credit::count_words(db, author.map(|it| it.id), words, LevelRule::Stays).await?;
    Ok(new)
}

/// The keys of the words that [`insert`] would add.
pub(super) async fn missing(db: &Db, batch: &Batch<'_>, author: Actor) -> Result<HashSet<String>> {
    let sql = Sql::new(format!("{WITH_NEW}SELECT key FROM new WHERE {}", is_missing(Some(author))));
    Ok(HashSet::from_iter(sql.bind(&batch.json).fetch_all(db).await?))
}

fn is_missing(author: Option<Actor>) -> String {
    let seen = Audience::playing(author).sees("twin.author_id");
    format!("NOT EXISTS (SELECT 1 FROM words AS twin WHERE twin.key = new.key AND {seen})")
}

pub(super) async fn find(db: &Db, audience: Audience, word: &str) -> Result<Option<StoredWord>> {
    let sql = Sql::new(format!(
        "SELECT id, word, {NAMES}, NULL AS clip, author_id FROM words WHERE id = {}",
        audience.word_id("$1")
    ));
    sql.bind(Word::search_key(word)).fetch_optional(db).await
}

pub(super) async fn managed(db: &Db, actor: Actor, word: &str) -> Result<StoredWord> {
    let found = find(db, Audience::reading(actor), word).await?;
    let stored = found.ok_or(Code::WordNotFound.with(word))?;
    if actor.manages(stored.author_id) { Ok(stored) } else { Err(Code::NotYours.into()) }
}

/// Stops a word's author from removing it while another person's list uses it.
pub(super) async fn refuse_if_in_use(db: &Db, actor: Actor, word: i64) -> Result<()> {
    let find = Sql::new(
        "SELECT name FROM list_words CROSS JOIN lists ON lists.id = list_id
        CROSS JOIN trusted_authors ON trusted_authors.id = owner_id
        WHERE word_id = $1 AND owner_id <> $2 ORDER BY list_id",
    );
    match find.bind(word).bind(actor.id).fetch_optional::<String>(db).await? {
        Some(list) if !actor.is_admin() => Err(Code::WordInUse.with(list).into()),
        _ => Ok(()),
    }
}
