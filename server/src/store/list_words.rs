//! Single words in a list: finding, adding and removing them.

use shared::message::Code;
use shared::words::{Entry, Word};

use super::batch::Batch;
use super::cards::CardRow;
use super::db::{Db, Scope, Sql};
use super::error::Result;
use super::glosses;
use super::lists::{self, Blanks, StoredList};
use super::{Store, words};
use crate::actor::Actor;
use serde::Deserialize;

impl Store {
    /// Puts a word in a list with exactly these glosses, and in the bank if that lacks it. One that
    /// the list has keeps its capitals.
    pub async fn file_word(&self, actor: Actor, list: &str, entry: &Entry) -> Result<()> {
        let transaction = self.begin(Scope::Editing).await?;
        let list = lists::managed(&transaction, actor, list).await?;
        let mut entry = entry.clone();
        if let Some(filed) = find_filed(&transaction, &list, entry.word.as_str()).await? {
            entry.word = filed.own.word.parse()?;
        }
        let batch = Batch::of(std::slice::from_ref(&entry));
        words::insert(&transaction, &batch, Some(actor)).await?;
        list.correct_bank(&transaction, actor.id, &batch).await?;
        list.file(&transaction, actor, &batch, Blanks::Clear).await?;
        self.check_words(&transaction, actor).await?;
        transaction.commit().await
    }

    /// The word stays in the bank.
    pub async fn unfile_word(&self, actor: Actor, list: &str, word: &str) -> Result<()> {
        let transaction = self.begin(Scope::Editing).await?;
        let list = lists::managed(&transaction, actor, list).await?;
        let delete = Sql::new(
            "DELETE FROM list_words WHERE list_id = $1 AND word_id IN (SELECT id FROM words WHERE key = $2)",
        );
        let delete = delete.bind(list.id).bind(Word::search_key(word));
        if delete.execute(&transaction).await? == 0 {
            return Err(Code::WordNotInList.with(word).into());
        }
        transaction.commit().await
    }
}

/// A word in a list, as the list spells it.
#[derive(Deserialize)]
pub(super) struct ListWord {
    pub id: i64,
    pub own: CardRow,
}

/// Finds it with the list's own glosses.
pub(super) async fn find_filed(db: &Db, list: &StoredList, word: &str) -> Result<Option<ListWord>> {
    find_with(db, list, word, &glosses::of("filed")).await
}

/// Finds it with all that the list's owner wrote about it, in the list or else in the bank.
pub(super) async fn as_written(db: &Db, list: &StoredList, word: &str) -> Result<ListWord> {
    let owner = list.owner_id.unwrap_or_default();
    let columns = glosses::each(|it| {
        format!("COALESCE(filed.{it}, IIF(author_id = {owner}, words.{it}, NULL)) AS {it}")
    });
    Ok(find_with(db, list, word, &columns).await?.ok_or(Code::WordNotInList.with(word))?)
}

async fn find_with(
    db: &Db,
    list: &StoredList,
    word: &str,
    glosses: &str,
) -> Result<Option<ListWord>> {
    let sql = Sql::new(format!(
        "SELECT id, COALESCE(spelling, word) AS word, {glosses}, NULL AS clip
        FROM words CROSS JOIN list_words AS filed ON list_id = $1 AND word_id = id WHERE key = $2"
    ));
    sql.bind(list.id).bind(Word::search_key(word)).fetch_optional(db).await
}

pub(super) async fn filed(db: &Db, list: &StoredList, word: &str) -> Result<ListWord> {
    Ok(find_filed(db, list, word).await?.ok_or(Code::WordNotInList.with(word))?)
}
