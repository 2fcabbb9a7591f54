//! Many words at once: an import.

use std::collections::{HashMap, HashSet};

use ::import::words::{EntryStatus, Imported, ListEntries};
use shared::message::Code;
use shared::words::{Entry, ListName};

use super::audience::Audience;
use super::batch::{Batch, WITH_NEW};
use super::db::{Db, Scope, Sql};
use super::error::Result;
use super::glosses::{self, NAMES};
use super::lists::{self, Blanks};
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
        let transaction = self.begin(Scope::Reading).await?;
        let (mut imported, mut statuses) = (Imported::default(), HashMap::new());
        for (PreparedList { list, batches, typos }, (_, entries)) in
            prepared.iter_mut().zip(imports)
        {
            let Some(name) = list else {
                for batch in batches {
                    statuses.extend(differing(&transaction, batch, actor).await?);
                }
                continue;
            };
            if let Some(list) = lists::find(&transaction, audience, name.as_str()).await? {
                let list = list.managed_by(actor)?;
                if replace {
                    let plan = typos::plan_replacement(&transaction, actor, &list, entries).await?;
                    imported.unfiled += plan.leaving;
                    imported.notices.extend(plan.typos.iter().map(Typo::notice));
                    *typos = plan.typos;
                }
            }
        }
        let mut new = HashSet::new();
        if dry_run {
            for batch in prepared.iter().flat_map(|list| &list.batches) {
                new.extend(words::missing(&transaction, batch, actor).await?);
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

            // Correcting a typo moves other people's reviews.
            let has_typos = prepared.iter().any(|it| !it.typos.is_empty());
            let transaction =
                self.begin(if has_typos { Scope::Everything } else { Scope::Editing }).await?;
            let (xp, level) = experience(&transaction, actor).await?;
            for batch in &updates {
                update_own(&transaction, batch, actor).await?;
            }
            for list in &prepared {
                new.extend(write(&transaction, actor, list, replace, &progress).await?);
            }
            self.check_words(&transaction, actor).await?;
            let (xp_now, level_now) = experience(&transaction, actor).await?;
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
    db: &Db,
    actor: Actor,
    PreparedList { list, batches, typos }: &PreparedList<'_>,
    replace: bool,
    progress: &impl Fn(usize),
) -> Result<HashSet<String>> {
    let list = match list {
        Some(name) => Some(lists::own_or_new(db, name, actor).await?),
        None => None,
    };
    if let Some(list) = list.as_ref().filter(|list| list.filed > 0) {
        for batch in batches {
            list.correct_bank(db, actor.id, batch).await?;
        }
        if replace {
            let empty = Sql::new("DELETE FROM list_words WHERE list_id = $1");
            empty.bind(list.id).execute(db).await?;
        }
    }
    let mut new = HashSet::new();
    for batch in batches {
        new.extend(words::insert(db, batch, Some(actor)).await?);
        if let Some(list) = &list {
            list.file(db, actor, batch, Blanks::Keep).await?;
        }
        progress(batch.entries.len());
    }
    if let Some(list) = &list {
        typos::correct(db, list, typos).await?;
    }
    Ok(new)
}

/// The key and the status of each entry whose word the bank has with other glosses.
async fn differing(db: &Db, batch: &Batch<'_>, actor: Actor) -> Result<Vec<(String, EntryStatus)>> {
    let sql = Sql::new(format!(
        "{WITH_NEW}SELECT new.key, own.author_id IS NOT DISTINCT FROM $2 FROM new CROSS JOIN words AS own ON own.id = {}
        WHERE ({}) IS DISTINCT FROM ({})",
        Audience::playing(Some(actor)).word_id("new.key"),
        updated(),
        glosses::of("own")
    ));
    let found = sql.bind(&batch.json).bind(actor.id).fetch_all(db).await?;
    let status_of =
        |(key, is_own)| (key, if is_own { EntryStatus::Updated } else { EntryStatus::Unsaved });
    Ok(found.into_iter().map(status_of).collect())
}

async fn update_own(db: &Db, batch: &Batch<'_>, author: Actor) -> Result<()> {
    // The author's lists that had a meaning or a sentence just as the bank did get the new one too.
    let in_list = glosses::each(|it| match it {
        "phonetic" => "filed.phonetic".into(),
        _ => format!(
            "IIF(filed.{it} = own.{it}, {}, filed.{it})",
            glosses::overlaid(it, "new", "own")
        ),
    });
    let fixed = glosses::of("fixes");
    let in_lists = Sql::new(format!(
        "{WITH_NEW}, fixes (list_id, word_id, {NAMES}) AS MATERIALIZED (
            SELECT list_id, word_id, {in_list}
            FROM new CROSS JOIN words AS own ON own.key = new.key AND own.author_id = $2
            CROSS JOIN list_words AS filed ON word_id = own.id CROSS JOIN lists ON lists.id = list_id AND owner_id = $2)
        UPDATE list_words SET ({NAMES}) = ({fixed})
        FROM fixes WHERE list_words.list_id = +fixes.list_id AND list_words.word_id = +fixes.word_id"
    ));
    in_lists.bind(&batch.json).bind(author.id).execute(db).await?;
    let sql = Sql::new(format!(
        "{WITH_NEW}, fixes (id, {NAMES}) AS MATERIALIZED (
            SELECT own.id, {} FROM new CROSS JOIN words AS own ON own.key = new.key AND own.author_id = $2)
        UPDATE words SET ({NAMES}) = ({fixed}) FROM fixes WHERE words.id = +fixes.id",
        updated()
    ));
    sql.bind(&batch.json).bind(author.id).execute(db).await?;
    Ok(())
}

/// The actor's XP and level.
async fn experience(db: &Db, actor: Actor) -> Result<(u32, u32)> {
    let read = Sql::new("SELECT xp, level FROM users WHERE id = $1").bind(actor.id);
    Ok(read.fetch_optional(db).await?.ok_or(Code::SignInNeeded)?)
}
