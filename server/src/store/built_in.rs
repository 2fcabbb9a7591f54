//! Giving a database the built-in words and lists, or what has changed in them since its edition.

use std::collections::{HashMap, HashSet};

use shared::words::meaning::{gist, senses};
use shared::words::{Entry, ListName};

use super::audience::Audience;
use super::batch::{Batch, WITH_NEW};
use super::db::{Db, Scope, Sql};
use super::error::Result;
use super::glosses::{self, NAMES};
use super::lists::{self, Blanks};
use super::query::json;
use super::{Store, words};
use crate::actor::Actor;
use crate::builtin::{self, Bank, BuiltInWord, EDITION, List};

impl Store {
    /// Each edition goes in once, so that a restart never undoes an edit or a deletion.
    pub(super) async fn update_built_in_words(&self) -> Result<()> {
        let transaction = self.begin(Scope::Editing).await?;
        let db = &*transaction;
        let read = Sql::new("SELECT bank_edition FROM instance");
        let edition: u32 = read.fetch_one(db).await?;
        if edition >= EDITION {
            return Ok(());
        }
        let Bank { words, lists } = builtin::bank();
        let entries = |is_ranked| {
            Vec::from_iter(
                words.iter().filter(|it| it.rank.is_some() == is_ranked).map(|it| it.entry.clone()),
            )
        };
        let (ranked, unranked) = (entries(true), entries(false));
        if edition == 0 {
            for batch in Batch::split(&ranked) {
                words::insert(db, &batch, None).await?;
            }
        } else {
            update_unchanged(db, ranked).await?;
        }
        let taken = add_unranked(db, &unranked).await?;
        lend_sentences(db, taken.values().copied()).await?;
        describe(db, &words, edition).await?;
        for (order, list) in (0..).zip(lists).filter(|(_, list)| list.since > edition) {
            add_list(db, list, order, &taken).await?;
        }
        Sql::new("UPDATE instance SET bank_edition = $1").bind(EDITION).execute(db).await?;
        transaction.commit().await
    }
}

/// Rewrites the words that are still as edition 1 had them. They keep their ids, and so their reviews.
async fn update_unchanged(db: &Db, mut entries: Vec<Entry>) -> Result<()> {
    let read = Sql::new(
        "SELECT key, word, COALESCE(phonetic, ''), COALESCE(meaning_zh, ''), COALESCE(meaning_en, '')
        FROM words WHERE frequency_rank IS NOT NULL",
    );
    let (released, mut unchanged) = (builtin::first_edition(), HashSet::new());
    for [key, word, phonetic, zh, en] in read.fetch_all::<[String; 5]>(db).await? {
        if released.get(key.as_str())
            == Some(&builtin::fingerprint(&[&word, &phonetic, &zh, &en]).as_str())
        {
            unchanged.insert(key);
        }
    }
    entries.retain(|entry| unchanged.contains(&entry.word.key()));
    rewrite(db, &entries, "own.frequency_rank IS NOT NULL").await
}

/// Adds the entries that the bank lacks, and returns the others by their keys: someone has added those
/// words already. Such a word gets the entry only if it has no glosses at all.
async fn add_unranked<'a>(db: &Db, entries: &'a [Entry]) -> Result<HashMap<String, &'a Entry>> {
    let is_bare = "COALESCE(own.phonetic, own.meaning_zh, own.meaning_en, own.example) IS NULL";
    rewrite(db, entries, is_bare).await?;
    let added = words::insert(db, &Batch::of(entries), None).await?;
    Ok(entries
        .iter()
        .map(|it| (it.word.key(), it))
        .filter(|(key, _)| !added.contains(key))
        .collect())
}

/// Gives these entries' sentences to the words that people added in their place, where the sense is the same.
async fn lend_sentences(db: &Db, entries: impl Iterator<Item = &Entry>) -> Result<()> {
    let text = format!(
        "UPDATE words SET (example, example_zh, example_senses) = ($2, $3, $4)
        WHERE key = $1 AND COALESCE(example, $2) = $2 AND {}",
        glosses::has_sense("meaning_zh", "$4")
    );
    for entry in entries {
        let update =
            Sql::new(&text).bind(entry.word.key()).bind(&entry.example).bind(&entry.example_zh);
        update.bind(json(&senses_shown(entry))).execute(db).await?;
    }
    Ok(())
}

/// Gives each entry's spelling and glosses to its row of `words AS own`, where the SQL `test` holds.
async fn rewrite(db: &Db, entries: &[Entry], test: &str) -> Result<()> {
    let fixes = format!(
        "{WITH_NEW}, fixes AS MATERIALIZED (
            SELECT own.id, own.word AS was, new.* FROM new CROSS JOIN words AS own ON own.key = new.key WHERE {test})"
    );
    // A list with its own meaning for `march` does not get the capital that the month has.
    let keep_spellings = format!(
        "{fixes} UPDATE list_words SET spelling = was FROM fixes WHERE was <> fixes.word AND word_id = fixes.id
            AND spelling IS NULL AND COALESCE(list_words.meaning_zh, list_words.meaning_en) IS NOT NULL"
    );
    let update = format!(
        "{fixes} UPDATE words SET (word, {NAMES}) = (fixes.word, {}) FROM fixes WHERE words.id = +fixes.id",
        glosses::of("fixes")
    );
    for batch in Batch::split(entries) {
        for statement in [&keep_spellings, &update] {
            Sql::new(statement).bind(&batch.json).execute(db).await?;
        }
    }
    Ok(())
}

/// Sets what only a built-in word has: its rank, its level, and the senses that its sentence shows.
async fn describe(db: &Db, words: &[BuiltInWord], edition: u32) -> Result<()> {
    let row = |BuiltInWord { entry, rank, level }: &BuiltInWord| {
        (entry.word.key(), *rank, *level as u8, entry.example.clone(), senses_shown(entry))
    };
    let update = Sql::new(
        "WITH facts AS MATERIALIZED (
            SELECT own.id, CAST(value ->> 1 AS BIGINT) AS rank, CAST(value ->> 2 AS BIGINT) AS level,
                IIF(own.example = value ->> 3, value ->> 4, NULL) AS senses
            FROM jsonb_each($1) AS fact CROSS JOIN words AS own ON own.key = value ->> 0 AND +own.author_id IS NULL
            WHERE $2 OR own.frequency_rank IS NOT DISTINCT FROM CAST(value ->> 1 AS BIGINT))
        UPDATE words SET (frequency_rank, school_level, example_senses) = (rank, level, senses)
        FROM facts WHERE words.id = +facts.id",
    );
    update
        .bind(json(&Vec::from_iter(words.iter().map(row))))
        .bind(edition == 0)
        .execute(db)
        .await?;
    Ok(())
}

/// The first sense, for which the sentence was written, and any beside it that extends it, as 唱歌 does 唱,
/// or that the translation uses.
fn senses_shown(entry: &Entry) -> Vec<String> {
    let Some((meaning, translation)) = entry.meaning_zh.as_ref().zip(entry.example_zh.as_ref())
    else {
        return Vec::new();
    };
    let senses = senses(gist(meaning));
    senses
        .iter()
        .filter(|&sense| sense.contains(&senses[0]) || translation.contains(sense))
        .cloned()
        .collect()
}

/// A word that has been deleted is left out. One that is `taken` has the built-in glosses in this list.
async fn add_list(
    db: &Db,
    List { name, mut entries, .. }: List,
    order: u32,
    taken: &HashMap<String, &Entry>,
) -> Result<()> {
    let (mut free_name, mut number) = (name.clone(), 1);
    while lists::find(db, Audience::Admin, free_name.as_str()).await?.is_some() {
        number += 1;
        free_name = ListName::numbered(name.as_str(), number);
    }
    let list = lists::create(db, &free_name, Actor::BUILT_IN).await?;
    let place = Sql::new("UPDATE lists SET built_in_order = $2 WHERE id = $1");
    place.bind(list.id).bind(order).execute(db).await?;
    for entry in entries.iter_mut().filter(|it| it.is_bare()) {
        if let Some(&built_in) = taken.get(&entry.word.key()) {
            entry.clone_from(built_in);
        }
    }
    for batch in Batch::split(&entries) {
        list.file(db, Actor::BUILT_IN, &batch, Blanks::Keep).await?;
    }
    Ok(())
}
