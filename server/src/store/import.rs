//! Many words at once: an import.

use std::collections::{HashMap, HashSet};

use ::import::words::{EntryStatus, Imported, ListEntries};
use shared::message::Code;
use shared::words::{Entry, ListName};
use sqlx::SqliteConnection;

use super::audience::Audience;
use super::batch::{Batch, WITH_NEW};
use super::error::Result;
use super::glosses::{self, NAMES};
use super::lists::{self, Blanks};
use super::query::Sql;
use super::typos::{self, Typo};
use super::{Store, words};
use crate::actor::Actor;

/// The glosses of `own`, a word in the bank, with those that `new` gives in their place. A phonetic
/// that has lost its symbols replaces nothing.
fn updated() -> String {
    glosses::each(|column| match column {
        "phonetic" => {
            "COALESCE(CASE WHEN new.phonetic NOT LIKE '%?%' THEN new.phonetic END, own.phonetic)"
                .into()
        }
        _ => glosses::overlaid(column, "new", "own"),
    })
}

/// Where imported words go, besides the bank.
#[derive(Clone, Default, clap::Args)]
pub struct ImportOptions {
    /// File the words in this list, creating it if need be
    #[arg(long, value_name = "NAME")]
    pub list: Option<ListName>,
    /// Take the list's other words out of it. They stay in the bank
    #[arg(long)]
    pub replace: bool,
    /// Report what would happen, and change nothing
    #[arg(long)]
    pub dry_run: bool,
}

/// One list's entries, ready to be written.
struct PreparedList<'a> {
    list: Option<&'a ListName>,
    batches: Vec<Batch<'a>>,
    typos: Vec<Typo<'a>>,
}

impl Store {
    /// Imports all of the lists, or none.
    ///
    /// A word that is in the bank keeps its meanings there; the entry's go to the list. With no
    /// list, they go to the word if it is the actor's own. `progress` is told each time some more
    /// are done.
    pub async fn import(
        &self,
        actor: Actor,
        imports: &[ListEntries<'_>],
        &ImportOptions { replace, dry_run, .. }: &ImportOptions,
        progress: impl Fn(usize),
    ) -> Result<Imported> {
        if replace && imports.iter().any(|(list, _)| list.is_none()) {
            return Err(Code::Invalid.with("replace needs a list").into());
        }
        let prepared = imports.iter().map(|(list, entries)| PreparedList {
            list: list.as_ref(),
            batches: Batch::split(entries),
            typos: Vec::new(),
        });
        let (mut prepared, audience) = (Vec::from_iter(prepared), Audience::playing(Some(actor)));
        let entries = || imports.iter().flat_map(|(_, entries)| *entries);

        // The reading is done first, outside the write transaction, so that it blocks no other
        // writer.
        let mut transaction = self.readers.begin().await?;
        let (mut imported, mut statuses) = (Imported::default(), HashMap::new());
        for (PreparedList { list, batches, typos }, (_, entries)) in
            prepared.iter_mut().zip(imports)
        {
            let Some(name) = list else {
                for batch in batches {
                    statuses.extend(differing(&mut transaction, batch, actor).await?);
                }
                continue;
            };
            if let Some(list) = lists::find(&mut transaction, audience, name.as_str()).await? {
                let list = list.managed_by(actor)?;
                if replace {
                    let plan =
                        typos::plan_replacement(&mut transaction, actor, &list, entries).await?;
                    imported.unfiled += plan.leaving;
                    imported.notices.extend(plan.typos.iter().map(Typo::notice));
                    *typos = plan.typos;
                }
            }
        }
        let mut new = HashSet::new();
        if dry_run {
            for batch in prepared.iter().flat_map(|list| &list.batches) {
                new.extend(words::missing(&mut transaction, batch, actor).await?);
                progress(batch.entries.len());
            }
        } else {
            drop(transaction);
            let is_update = |entry: &&Entry| {
                !statuses.is_empty()
                    && statuses.get(&entry.word.key()) == Some(&EntryStatus::Updated)
            };
            let updates = Vec::from_iter(entries().filter(is_update).cloned());
            let updates = Batch::split(&updates);

            let mut transaction = self.begin().await?;
            let (xp, level) = experience(&mut transaction, actor).await?;
            for batch in &updates {
                update_own(&mut transaction, batch, actor).await?;
            }
            for list in &prepared {
                new.extend(write(&mut transaction, actor, list, replace, &progress).await?);
            }
            self.check_words(&mut transaction, actor).await?;
            let (xp_now, level_now) = experience(&mut transaction, actor).await?;
            transaction.commit().await?;
            (imported.xp, imported.new_level) =
                (xp_now.saturating_sub(xp), (level_now > level).then_some(level_now));
        }
        // A word that several lists have is new only in the first.
        let status_of = |key| match new.remove(&key) {
            true => EntryStatus::Added,
            false => statuses.get(&key).copied().unwrap_or(EntryStatus::Existing),
        };
        Ok(Imported {
            statuses: entries().map(|entry| entry.word.key()).map(status_of).collect(),
            ..imported
        })
    }
}

/// Returns the keys of the words that were new.
async fn write(
    connection: &mut SqliteConnection,
    actor: Actor,
    PreparedList { list, batches, typos }: &PreparedList<'_>,
    replace: bool,
    progress: &impl Fn(usize),
) -> Result<HashSet<String>> {
    let list = match list {
        Some(name) => Some(lists::own_or_new(connection, name, actor).await?),
        None => None,
    };
    if let Some(list) = list.as_ref().filter(|list| list.filed > 0) {
        for batch in batches {
            list.correct_bank(connection, actor.id, batch).await?;
        }
        if replace {
            let empty = sqlx::query("DELETE FROM list_words WHERE list_id = $1");
            empty.bind(list.id).execute(&mut *connection).await?;
        }
    }
    let mut new = HashSet::new();
    for batch in batches {
        new.extend(words::insert(connection, batch, Some(actor)).await?);
        if let Some(list) = &list {
            list.file(connection, actor, batch, Blanks::Keep).await?;
        }
        progress(batch.entries.len());
    }
    if let Some(list) = &list {
        typos::correct(connection, list, typos).await?;
    }
    Ok(new)
}

/// The key and the status of each entry whose word the bank has with other glosses.
async fn differing(
    connection: &mut SqliteConnection,
    batch: &Batch<'_>,
    actor: Actor,
) -> Result<Vec<(String, EntryStatus)>> {
    let mut sql = Sql::new(format!(
        "{WITH_NEW}SELECT new.key, own.author_id IS $2 FROM new CROSS JOIN words AS own
        WHERE own.id = {} AND ({}) IS NOT ({})",
        Audience::playing(Some(actor)).word_id("new.key"),
        updated(),
        glosses::of("own")
    ));
    let found = sql.build_query_as().bind(&batch.json).bind(actor.id).fetch_all(connection).await?;
    let status_of =
        |(key, is_own)| (key, if is_own { EntryStatus::Updated } else { EntryStatus::Unsaved });
    Ok(found.into_iter().map(status_of).collect())
}

async fn update_own(
    connection: &mut SqliteConnection,
    batch: &Batch<'_>,
    author: Actor,
) -> Result<()> {
    // The author's lists that had a meaning or a sentence just as the bank did get the new one too.
    let in_list = glosses::each(|it| match it {
        "phonetic" => "filed.phonetic".into(),
        _ => format!(
            "IIF(filed.{it} = own.{it}, {}, filed.{it})",
            glosses::overlaid(it, "new", "own")
        ),
    });
    let fixed = glosses::of("fixes");
    let mut in_lists = Sql::new(format!(
        "{WITH_NEW}, fixes (list_id, word_id, {NAMES}) AS MATERIALIZED (
            SELECT list_id, word_id, {in_list}
            FROM new CROSS JOIN words AS own ON own.key = new.key AND own.author_id = $2
            CROSS JOIN list_words AS filed ON word_id = own.id CROSS JOIN lists ON lists.id = list_id AND owner_id = $2)
        UPDATE list_words SET ({NAMES}) = ({fixed})
        FROM fixes WHERE list_words.list_id = +fixes.list_id AND list_words.word_id = +fixes.word_id"
    ));
    in_lists.build().bind(&batch.json).bind(author.id).execute(&mut *connection).await?;
    let mut sql = Sql::new(format!(
        "{WITH_NEW}, fixes (id, {NAMES}) AS MATERIALIZED (
            SELECT own.id, {} FROM new CROSS JOIN words AS own ON own.key = new.key AND own.author_id = $2)
        UPDATE words SET ({NAMES}) = ({fixed}) FROM fixes WHERE words.id = +fixes.id",
        updated()
    ));
    sql.build().bind(&batch.json).bind(author.id).execute(connection).await?;
    Ok(())
}

/// The actor's XP and level.
async fn experience(connection: &mut SqliteConnection, actor: Actor) -> Result<(u32, u32)> {
    let read = sqlx::query_as("SELECT xp, level FROM users WHERE id = $1").bind(actor.id);
    Ok(read.fetch_optional(connection).await?.ok_or(Code::SignInNeeded)?)
}
