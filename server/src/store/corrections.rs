//! Correcting a word, so that the bank, the lists and pupils' reviews all get the correction.

use shared::accounts::Role;
use shared::api::WordChange;
use shared::message::Code;
use shared::words::{Entry, Word};
use sqlx::SqliteConnection;

use super::audience::Audience;
use super::batch::Batch;
use super::cards::CardRow;
use super::credit::{self, LevelRule, WordTotals};
use super::error::{Result, if_taken};
use super::glosses::{self, NAMES};
use super::list_words::{ListWord, as_written, filed};
use super::lists::{self, Blanks, StoredList};
use super::pools::band;
use super::query::Sql;
use super::words::{self, StoredWord, length};
use super::{Store, trust};
use crate::actor::Actor;

impl Store {
    /// Changes a word in the bank, and in the lists that had it just as the bank did. One that is
    /// respelt as another word of the bank becomes that word. Returns it as it is now spelt.
    pub async fn edit_word(&self, actor: Actor, word: &str, change: WordChange) -> Result<Word> {
        let mut transaction = self.begin().await?;
        let old = words::managed(&mut transaction, actor, word).await?;
        let new = changed(&old.card, change)?;
        let mut twin = None;
        if new.word.key() != Word::search_key(word) {
            words::refuse_if_in_use(&mut transaction, actor, old.id).await?;
            let audience = old.author_id.map_or(Audience::Public, Audience::Author);
            twin = words::find(&mut transaction, audience, new.word.as_str()).await?;
        }
        correct_lists(&mut transaction, actor, &old, &new).await?;
        match twin {
            // A built-in word is never a typo, and merging it would take it out of the exam lists.
            Some(_) if old.author_id.is_none() => {
                return Err(Code::WordExists.with(new.word.as_str()).into());
            }
            Some(twin) => {
                let (as_it_was, pair) = (old.card.word.parse()?, [(old.id, twin.id)]);
                rewrite(&mut transaction, &old, &Entry { word: as_it_was, ..new.clone() }).await?;
                fill_twin(&mut transaction, old.id, twin.id).await?;
                trust::keep_glosses_in_lists(&mut transaction, &pair).await?;
                trust::merge(&mut transaction, &pair, LevelRule::Stays).await?;
            }
            None => rewrite(&mut transaction, &old, &new).await?,
        }
        transaction.commit().await?;
        Ok(new.word)
    }

    /// Changes a word as a list has it, and in the bank too if it came there through that list.
    /// Returns it as it is now spelt.
    pub async fn edit_filed_word(
        &self,
        actor: Actor,
        list: &str,
        word: &str,
        change: WordChange,
    ) -> Result<Word> {
        let mut transaction = self.begin().await?;
        let connection = &mut *transaction;
        let list = lists::managed(connection, actor, list).await?;
        let is_respelt =
            change.word.as_deref().is_some_and(|it| Word::search_key(it) != Word::search_key(word));
        let ListWord { id: old_id, own } = match is_respelt {
            true => as_written(connection, &list, word).await?,
            false => filed(connection, &list, word).await?,
        };
        let new = changed(&own, change)?;
        let batch = Batch::of(std::slice::from_ref(&new));
        // What an admin corrects in a setter's list stays that setter's, and is hidden whenever the list is.
        let on_behalf =
            list.owner_id.filter(|&id| id != actor.id).map(|id| Actor::new(id, Role::Setter));
        let author = on_behalf.unwrap_or(actor);
        if is_respelt {
            words::insert(connection, &batch, Some(author)).await?;
            list.file(connection, author, &batch, Blanks::Keep).await?;
            let new_id = filed(connection, &list, new.word.as_str()).await?.id;
            replace_in_list(connection, &list, old_id, new_id).await?;
            move_answers(connection, &list, old_id, new_id).await?;
            if is_unused(connection, old_id, author).await? {
                trust::merge(connection, &[(old_id, new_id)], LevelRule::Stays).await?;
            }
        } else {
            list.correct_bank(connection, author.id, &batch).await?;
            list.file(connection, author, &batch, Blanks::Clear).await?;
        }
        self.check_words(connection, actor).await?;
        transaction.commit().await?;
        Ok(new.word)
    }
}

fn changed(old: &CardRow, change: WordChange) -> Result<Entry> {
    let glosses = [
        change.phonetic.or(old.phonetic.clone()),
        change.meaning_zh.or(old.meaning_zh.clone()),
        change.meaning_en.or(old.meaning_en.clone()),
        change.example.or(old.example.clone()),
        change.example_zh.or(old.example_zh.clone()),
    ];
    Ok(Entry::parse(change.word.as_ref().unwrap_or(&old.word), glosses)?)
}

/// A list's own gloss that was the same as the bank's changes with it. A setter changes only their own lists.
async fn correct_lists(
    connection: &mut SqliteConnection,
    actor: Actor,
    old: &StoredWord,
    new: &Entry,
) -> Result<()> {
    let mut slots = (5..).step_by(2);
    let corrected = glosses::each(|column| {
        let was = slots.next().unwrap_or_default();
        format!("{column} = IIF({column} = ${was}, ${}, {column})", was + 1)
    });
    let mut sql = Sql::new(format!(
        "UPDATE list_words SET spelling = IIF($2, NULL, spelling), {corrected}
        WHERE word_id = $1 AND ($2 OR $3 OR (SELECT owner_id FROM lists WHERE id = list_id) = $4)"
    ));
    let is_respelt = new.word.key() != Word::search_key(&old.card.word);
    let update = sql.build().bind(old.id).bind(is_respelt).bind(actor.is_admin()).bind(actor.id);
    let changes = old.card.glosses().into_iter().zip(new.glosses());
    changes
        .fold(update, |update, (was, now)| update.bind(was).bind(now))
        .execute(connection)
        .await?;
    Ok(())
}

/// Before a word is merged into its twin, copies the glosses that the twin lacks, if both have the
/// same author.
async fn fill_twin(connection: &mut SqliteConnection, word: i64, twin: i64) -> Result<()> {
    let mut sql = Sql::new(format!(
        "UPDATE words AS twin SET ({NAMES}) = ({})
        FROM words AS typo WHERE twin.id = $2 AND typo.id = $1 AND twin.author_id = typo.author_id",
        glosses::each(|column| glosses::overlaid(column, "twin", "typo"))
    ));
    sql.build().bind(word).bind(twin).execute(connection).await?;
    Ok(())
}

async fn rewrite(connection: &mut SqliteConnection, old: &StoredWord, new: &Entry) -> Result<()> {
    let mut sql = Sql::new(format!(
        "UPDATE words SET (key, word, band, {NAMES}) = ($2, $3, $4, $5, $6, $7, $8, $9),
            example_senses = IIF(example = $8, example_senses, NULL)
        WHERE id = $1"
    ));
    let update =
        sql.build().bind(old.id).bind(new.word.key()).bind(new.word.as_str()).bind(band(&new.word));
    new.glosses()
        .into_iter()
        .fold(update, |update, gloss| update.bind(gloss))
        .execute(&mut *connection)
        .await
        .map_err(if_taken(Code::WordExists.with(new.word.as_str())))?;
    let longer_by =
        WordTotals { count: 0, characters: length(new.word.as_str()) - length(&old.card.word) };
    // A correction never lowers the author's level, even when an admin makes it.
    credit::count_words(connection, old.author_id, longer_by, LevelRule::Stays).await
}

/// Moves the word `new` to where `old` stood in a list, and takes `old` out.
async fn replace_in_list(
    connection: &mut SqliteConnection,
    list: &StoredList,
    old: i64,
    new: i64,
) -> Result<()> {
    let unfile = sqlx::query_scalar::<_, i64>(
        "DELETE FROM list_words WHERE list_id = $1 AND word_id = $2 RETURNING position",
    );
    let position = unfile.bind(list.id).bind(old).fetch_one(&mut *connection).await?;
    let update = sqlx::query(
        "UPDATE list_words SET position = MIN(position, $3) WHERE list_id = $1 AND word_id = $2",
    );
    update.bind(list.id).bind(new).bind(position).execute(connection).await?;
    Ok(())
}

/// Whether a word is this author's, and in no list.
async fn is_unused(connection: &mut SqliteConnection, word: i64, author: Actor) -> Result<bool> {
    let find = sqlx::query(
        "SELECT 1 FROM words WHERE id = $1 AND author_id = $2 AND NOT EXISTS (SELECT 1 FROM list_words WHERE word_id = $1)",
    );
    Ok(find.bind(word).bind(author.id).fetch_optional(connection).await?.is_some())
}

/// Gives the word `new` the reviews, the counts and the recording that `old` got through a list.
pub(super) async fn move_answers(
    connection: &mut SqliteConnection,
    list: &StoredList,
    old: i64,
    new: i64,
) -> Result<()> {
    for table in ["reviews", "list_answers", "clips"] {
        let mut sql = Sql::new(format!(
            "UPDATE OR REPLACE {table} SET word_id = $3 WHERE list_id = $1 AND word_id = $2"
        ));
        sql.build().bind(list.id).bind(old).bind(new).execute(&mut *connection).await?;
    }
    Ok(())
}
