//! Correcting a word, so that the bank, the lists and pupils' reviews all get the correction.

use shared::accounts::Role;
use shared::api::WordChange;
use shared::message::Code;
use shared::words::{Entry, Word};

use super::audience::Audience;
use super::batch::Batch;
use super::cards::CardRow;
use super::credit::{self, LevelRule, WordTotals};
use super::db::{Db, Scope, Sql};
use super::error::{Result, if_taken};
use super::glosses::{self, NAMES};
use super::list_words::{ListWord, as_written, filed};
use super::lists::{self, Blanks, StoredList};
use super::pools::band;
use super::words::{self, StoredWord, length};
use super::{Store, trust};
use crate::actor::Actor;

impl Store {
    /// Changes a word in the bank, and in the lists that had it just as the bank did. One that is
    /// respelt as another word of the bank becomes that word. Returns it as it is now spelt.
    pub async fn edit_word(&self, actor: Actor, word: &str, change: WordChange) -> Result<Word> {
        let transaction = self.begin(Scope::Everything).await?;
        let old = words::managed(&transaction, actor, word).await?;
        let new = changed(&old.card, change)?;
        let mut twin = None;
        if new.word.key() != Word::search_key(word) {
            words::refuse_if_in_use(&transaction, actor, old.id).await?;
            let audience = old.author_id.map_or(Audience::Public, Audience::Author);
            twin = words::find(&transaction, audience, new.word.as_str()).await?;
        }
        correct_lists(&transaction, actor, &old, &new).await?;
        match twin {
            // A built-in word is never a typo, and merging it would take it out of the exam lists.
            Some(_) if old.author_id.is_none() => {
                return Err(Code::WordExists.with(new.word.as_str()).into());
            }
            Some(twin) => {
                let (as_it_was, pair) = (old.card.word.parse()?, [(old.id, twin.id)]);
                rewrite(&transaction, &old, &Entry { word: as_it_was, ..new.clone() }).await?;
                fill_twin(&transaction, old.id, twin.id).await?;
                trust::keep_glosses_in_lists(&transaction, &pair).await?;
                trust::merge(&transaction, &pair, LevelRule::Stays).await?;
            }
            None => rewrite(&transaction, &old, &new).await?,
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
        let transaction = self.begin(Scope::Everything).await?;
        let db = &*transaction;
        let list = lists::managed(db, actor, list).await?;
        let is_respelt =
            change.word.as_deref().is_some_and(|it| Word::search_key(it) != Word::search_key(word));
        let ListWord { id: old_id, own } = match is_respelt {
            true => as_written(db, &list, word).await?,
            false => filed(db, &list, word).await?,
        };
        let new = changed(&own, change)?;
        let batch = Batch::of(std::slice::from_ref(&new));
        // What an admin corrects in a setter's list stays that setter's, and is hidden whenever the list is.
        let on_behalf =
            list.owner_id.filter(|&id| id != actor.id).map(|id| Actor::new(id, Role::Setter));
        let author = on_behalf.unwrap_or(actor);
        if is_respelt {
            words::insert(db, &batch, Some(author)).await?;
            list.file(db, author, &batch, Blanks::Keep).await?;
            let new_id = filed(db, &list, new.word.as_str()).await?.id;
            replace_in_list(db, &list, old_id, new_id).await?;
            move_answers(db, &list, old_id, new_id).await?;
            if is_unused(db, old_id, author).await? {
                trust::merge(db, &[(old_id, new_id)], LevelRule::Stays).await?;
            }
        } else {
            list.correct_bank(db, author.id, &batch).await?;
            list.file(db, author, &batch, Blanks::Clear).await?;
        }
        self.check_words(db, actor).await?;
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
async fn correct_lists(db: &Db, actor: Actor, old: &StoredWord, new: &Entry) -> Result<()> {
    let mut slots = (5..).step_by(2);
    let corrected = glosses::each(|column| {
        let was = slots.next().unwrap_or_default();
        format!("{column} = IIF({column} = ${was}, ${}, {column})", was + 1)
    });
    let sql = Sql::new(format!(
        "UPDATE list_words SET spelling = IIF($2, NULL, spelling), {corrected}
        WHERE word_id = $1 AND ($2 OR $3 OR (SELECT owner_id FROM lists WHERE id = list_id) = $4)"
    ));
    let is_respelt = new.word.key() != Word::search_key(&old.card.word);
    let update = sql.bind(old.id).bind(is_respelt).bind(actor.is_admin()).bind(actor.id);
    let changes = old.card.glosses().into_iter().zip(new.glosses());
    changes.fold(update, |update, (was, now)| update.bind(was).bind(now)).execute(db).await?;
    Ok(())
}

/// Before a word is merged into its twin, copies the glosses that the twin lacks, if both have the
/// same author.
async fn fill_twin(db: &Db, word: i64, twin: i64) -> Result<()> {
    let sql = Sql::new(format!(
        "UPDATE words AS twin SET ({NAMES}) = ({})
        FROM words AS typo WHERE twin.id = $2 AND typo.id = $1 AND twin.author_id = typo.author_id",
        glosses::each(|column| glosses::overlaid(column, "twin", "typo"))
    ));
    sql.bind(word).bind(twin).execute(db).await?;
    Ok(())
}

async fn rewrite(db: &Db, old: &StoredWord, new: &Entry) -> Result<()> {
    let sql = Sql::new(format!(
        "UPDATE words SET (key, word, band, {NAMES}) = ($2, $3, $4, $5, $6, $7, $8, $9),
            example_senses = IIF(example = $8, example_senses, NULL)
        WHERE id = $1"
    ));
    let update =
        sql.bind(old.id).bind(new.word.key()).bind(new.word.as_str()).bind(band(&new.word));
    new.glosses()
        .into_iter()
        .fold(update, |update, gloss| update.bind(gloss))
        .execute(db)
        .await
        .map_err(if_taken(Code::WordExists.with(new.word.as_str())))?;
    let longer_by =
        WordTotals { count: 0, characters: length(new.word.as_str()) - length(&old.card.word) };
    // A correction never lowers the author's level, even when an admin makes it.
    credit::count_words(db, old.author_id, longer_by, LevelRule::Stays).await
}

/// Moves the word `new` to where `old` stood in a list, and takes `old` out.
async fn replace_in_list(db: &Db, list: &StoredList, old: i64, new: i64) -> Result<()> {
    let unfile =
        Sql::new("DELETE FROM list_words WHERE list_id = $1 AND word_id = $2 RETURNING position");
    let position: i64 = unfile.bind(list.id).bind(old).fetch_one(db).await?;
    let update = Sql::new(
        "UPDATE list_words SET position = IIF($3 < position, $3, position) WHERE list_id = $1 AND word_id = $2",
    );
    update.bind(list.id).bind(new).bind(position).execute(db).await?;
    Ok(())
}

/// Whether a word is this author's, and in no list.
async fn is_unused(db: &Db, word: i64, author: Actor) -> Result<bool> {
    let find = Sql::new(
        "SELECT 1 FROM words WHERE id = $1 AND author_id = $2 AND NOT EXISTS (SELECT 1 FROM list_words WHERE word_id = $1)",
    );
    find.bind(word).bind(author.id).has_rows(db).await
}

/// Gives the word `new` the reviews, the counts and the recording that `old` got through a list.
pub(super) async fn move_answers(db: &Db, list: &StoredList, old: i64, new: i64) -> Result<()> {
    for (table, owner) in trust::KEPT_BY_WORD {
        for statement in [
            format!(
                "DELETE FROM {table} WHERE word_id = $3 AND {owner} IN (SELECT {owner} FROM {table} WHERE list_id = $1 AND word_id = $2)"
            ),
            format!("UPDATE {table} SET word_id = $3 WHERE list_id = $1 AND word_id = $2"),
        ] {
            Sql::new(statement).bind(list.id).bind(old).bind(new).execute(db).await?;
        }
    }
    Ok(())
}
