//! Many words at once: an import, and the built-in bank.

use std::collections::HashSet;

use shared::message::Code;
use shared::words::{Entry, ListName};
use sqlx::SqliteConnection;

use super::lists::{self, Blanks, Found};
use super::query::Sql;
use super::words::{self, Source};
use super::{Actor, Result, Store, now};

/// Rows in one statement, well within any database's limit on parameters.
const BATCH: usize = 500;

/// Where imported words go, besides the bank.
#[derive(Clone, Default, clap::Args)]
pub struct Filing {
    /// File the words in this list, creating it if need be
    #[arg(long, value_name = "NAME")]
    pub list: Option<ListName>,
    /// Take the list's other words out of it. They stay in the bank
    #[arg(long, requires = "list")]
    pub replace: bool,
    /// Report what would happen, and change nothing
    #[arg(long)]
    pub dry_run: bool,
}

/// What the bank made of some entries.
pub struct Imported {
    /// For each entry, whether the bank lacked its word.
    pub were_new: Vec<bool>,
    /// How many other words left the list.
    pub unfiled: u32,
}

impl Store {
    /// Adds distinct entries, all or none.
    ///
    /// A word that is in the bank keeps its meanings there; the entry's go to the list.
    /// `progress` is told each time some more are done.
    pub async fn import(
        &self,
        actor: Actor,
        entries: &[Entry],
        filing: &Filing,
        progress: impl Fn(usize),
    ) -> Result<Imported> {
        if filing.replace && filing.list.is_none() {
            return Err(Code::Invalid.with("replace needs a list").into());
        }
        // A dry run only reads, so a preview never makes anyone wait.
        let mut transaction =
            if filing.dry_run { self.readers.begin().await? } else { self.begin().await? };
        let (mut list, mut unfiled) = (None, 0);
        if let Some(name) = &filing.list {
            list = match lists::find(&mut transaction, name.as_str()).await? {
                Some(found) => Some(found.managed_by(actor)?),
                None if filing.dry_run => None,
                None => Some(lists::create(&mut transaction, name, actor).await?),
            };
        }
        if let Some(list) = list.as_ref().filter(|list| !filing.dry_run && list.filed > 0) {
            for batch in entries.chunks(BATCH) {
                list.correct_bank(&mut transaction, actor, batch).await?;
            }
        }
        if let Some(list) = list.as_ref().filter(|_| filing.replace) {
            unfiled = count_others(&mut transaction, list, entries).await?;
            if !filing.dry_run {
                let empty = sqlx::query("DELETE FROM list_words WHERE list_id = $1");
                empty.bind(list.id).execute(&mut *transaction).await?;
            }
        }

        let mut were_new = Vec::with_capacity(entries.len());
        for batch in entries.chunks(BATCH) {
            let new = match filing.dry_run {
                true => missing(&mut transaction, batch).await?,
                false => words::insert(&mut transaction, batch, Source::Author(actor)).await?,
            };
            were_new.extend(batch.iter().map(|entry| new.contains(&entry.word.key())));
            if let Some(list) = list.as_ref().filter(|_| !filing.dry_run) {
                list.file(&mut transaction, batch, Blanks::Keep).await?;
            }
            progress(batch.len());
        }
        self.check_words(&mut transaction, actor).await?;
        transaction.commit().await?;
        Ok(Imported { were_new, unfiled })
    }

    /// Puts in the built-in words and their lists, unless this database has ever had them.
    pub(super) async fn seed_bank(&self) -> Result<()> {
        let mut transaction = self.begin().await?;
        let claim =
            sqlx::query("UPDATE instance SET bank_seeded_at = $1 WHERE bank_seeded_at IS NULL");
        if claim.bind(now()).execute(&mut *transaction).await?.rows_affected() == 1 {
            let bank = crate::builtin::bank();
            for (first_rank, batch) in (1..).step_by(BATCH).zip(bank.entries.chunks(BATCH)) {
                words::insert(&mut transaction, batch, Source::BuiltIn { first_rank }).await?;
            }
            // Lists are shown newest first, and these should run from the easiest.
            for (name, entries) in bank.lists.iter().rev() {
                let list = lists::create(&mut transaction, name, Actor::BUILT_IN).await?;
                for batch in entries.chunks(BATCH) {
                    list.file(&mut transaction, batch, Blanks::Keep).await?;
                }
            }
        }
        Ok(transaction.commit().await?)
    }
}

fn keys(entries: &[Entry]) -> HashSet<String> {
    entries.iter().map(|entry| entry.word.key()).collect()
}

/// The keys of the words that the bank lacks.
async fn missing(connection: &mut SqliteConnection, batch: &[Entry]) -> Result<HashSet<String>> {
    let mut missing = keys(batch);
    let mut sql = Sql::new("SELECT key FROM words WHERE key IN (");
    let mut all = sql.separated(", ");
    missing.iter().for_each(|key| _ = all.push_bind(key));
    for key in sql.push(")").build_query_scalar::<String>().fetch_all(connection).await? {
        missing.remove(&key);
    }
    Ok(missing)
}

/// How many of a list's words are not among `entries`.
async fn count_others(
    connection: &mut SqliteConnection,
    list: &Found,
    entries: &[Entry],
) -> Result<u32> {
    let filed = sqlx::query_scalar::<_, String>(
        "SELECT key FROM words JOIN list_words ON word_id = words.id WHERE list_id = $1",
    );
    let (filed, staying) = (filed.bind(list.id).fetch_all(connection).await?, keys(entries));
    Ok(filed.iter().filter(|&key| !staying.contains(key)).count() as u32)
}
