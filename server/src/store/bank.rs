//! Words and the lists that they are filed in.

use std::collections::HashSet;

use shared::words::{Entry, ListName};
use sqlx::{QueryBuilder, SqliteConnection};

use super::{Store, StoreError, now};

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

type EntryRow = (String, Option<String>, Option<String>, Option<String>);

impl Store {
    /// Adds distinct entries, all or none, and returns for each whether its word was new.
    ///
    /// A word that is in the bank keeps its meanings there; the entry's go to the list.
    /// `progress` is told each time some more are done.
    pub async fn import(
        &self,
        entries: &[&Entry],
        filing: &Filing,
        progress: impl Fn(usize),
    ) -> Result<Vec<bool>, StoreError> {
        let mut transaction = self.begin().await?;
        let mut list = match &filing.list {
            Some(name) => Some(OpenList::open(&mut transaction, name, filing.replace).await?),
            None => None,
        };
        let mut were_new = Vec::with_capacity(entries.len());
        for batch in entries.chunks(BATCH) {
            let added = add_words(&mut transaction, batch, None).await?;
            were_new.extend(batch.iter().map(|entry| added.contains(&entry.word.key())));
            if let Some(list) = &mut list {
                list.file(&mut transaction, batch).await?;
            }
            progress(batch.len());
        }
        if filing.dry_run {
            transaction.rollback().await?
        } else {
            transaction.commit().await?
        }
        Ok(were_new)
    }

    /// The whole bank in the order it was added, or one list in its own order and with its own
    /// meanings. `None` if there is no such list.
    pub async fn entries(&self, list: Option<&ListName>) -> Result<Option<Vec<Entry>>, StoreError> {
        let query = match list {
            None => sqlx::query_as(
                "SELECT word, phonetic, meaning_zh, meaning_en FROM words ORDER BY id",
            ),
            Some(name) => {
                let find =
                    sqlx::query_scalar("SELECT id FROM lists WHERE key = $1").bind(name.key());
                let Some(id): Option<i64> = find.fetch_optional(&self.readers).await? else {
                    return Ok(None);
                };
                sqlx::query_as(
                    "SELECT word, COALESCE(filed.phonetic, words.phonetic),
                        COALESCE(filed.meaning_zh, words.meaning_zh),
                        COALESCE(filed.meaning_en, words.meaning_en)
                    FROM list_words AS filed JOIN words ON words.id = word_id
                    WHERE list_id = $1 ORDER BY position, word_id",
                )
                .bind(id)
            }
        };
        let entry = |(word, phonetic, meaning_zh, meaning_en): EntryRow| match word.parse() {
            Ok(word) => Ok(Entry { word, phonetic, meaning_zh, meaning_en }),
            Err(error) => Err(StoreError(format!("the bank holds {word:?}, but {error}"))),
        };
        query
            .fetch_all(&self.readers)
            .await?
            .into_iter()
            .map(entry)
            .collect::<Result<_, _>>()
            .map(Some)
    }

    /// The name of every list, oldest first.
    pub async fn list_names(&self) -> Result<Vec<String>, StoreError> {
        Ok(sqlx::query_scalar("SELECT name FROM lists ORDER BY id")
            .fetch_all(&self.readers)
            .await?)
    }

    /// Puts in the built-in words and their lists, unless this database has ever had them.
    pub(super) async fn seed_bank(&self) -> Result<(), StoreError> {
        let mut transaction = self.begin().await?;
        let claim =
            sqlx::query("UPDATE instance SET bank_seeded_at = $1 WHERE bank_seeded_at IS NULL");
        if claim.bind(now()).execute(&mut *transaction).await?.rows_affected() == 1 {
            let bank = crate::builtin::bank();
            for (index, batch) in bank.entries.iter().collect::<Vec<_>>().chunks(BATCH).enumerate()
            {
                add_words(&mut transaction, batch, Some((index * BATCH) as i64 + 1)).await?;
            }
            for (name, entries) in &bank.lists {
                let mut list = OpenList::open(&mut transaction, name, false).await?;
                for batch in entries.iter().collect::<Vec<_>>().chunks(BATCH) {
                    list.file(&mut transaction, batch).await?;
                }
            }
        }
        Ok(transaction.commit().await?)
    }
}

/// Returns the keys of the words that were new. With `first_rank`, they are ranked from there on.
async fn add_words(
    connection: &mut SqliteConnection,
    batch: &[&Entry],
    first_rank: Option<i64>,
) -> sqlx::Result<HashSet<String>> {
    let now = now();
    let mut query = QueryBuilder::new(
        "INSERT INTO words (key, word, phonetic, meaning_zh, meaning_en, frequency_rank, created_at) ",
    );
    query.push_values((0..).zip(batch), |mut row, (index, entry)| {
        row.push_bind(entry.word.key()).push_bind(entry.word.as_str());
        row.push_bind(&entry.phonetic).push_bind(&entry.meaning_zh).push_bind(&entry.meaning_en);
        row.push_bind(first_rank.map(|first| first + index)).push_bind(now);
    });
    query.push(" ON CONFLICT (key) DO NOTHING RETURNING key");
    Ok(query.build_query_scalar().fetch_all(connection).await?.into_iter().collect())
}

/// A list that words are being filed in.
struct OpenList {
    id: i64,
    last_position: i64,
}

impl OpenList {
    async fn open(
        connection: &mut SqliteConnection,
        name: &ListName,
        empty: bool,
    ) -> sqlx::Result<Self> {
        let create = sqlx::query_scalar(
            "INSERT INTO lists (key, name, created_at) VALUES ($1, $2, $3)
            ON CONFLICT (key) DO UPDATE SET key = excluded.key RETURNING id",
        );
        let id = create
            .bind(name.key())
            .bind(name.as_str())
            .bind(now())
            .fetch_one(&mut *connection)
            .await?;
        if empty {
            sqlx::query("DELETE FROM list_words WHERE list_id = $1")
                .bind(id)
                .execute(&mut *connection)
                .await?;
        }
        let last = sqlx::query_scalar(
            "SELECT COALESCE(MAX(position), 0) FROM list_words WHERE list_id = $1",
        );
        Ok(Self { id, last_position: last.bind(id).fetch_one(connection).await? })
    }

    /// A word that is already filed keeps its place, and whatever the entry leaves blank.
    async fn file(
        &mut self,
        connection: &mut SqliteConnection,
        batch: &[&Entry],
    ) -> sqlx::Result<()> {
        let mut query = QueryBuilder::new(
            "INSERT INTO list_words (list_id, word_id, position, phonetic, meaning_zh, meaning_en) ",
        );
        query.push_values(batch, |mut row, entry| {
            self.last_position += 1;
            row.push_bind(self.id).push("(SELECT id FROM words WHERE key = ");
            row.push_bind_unseparated(entry.word.key())
                .push_unseparated(")")
                .push_bind(self.last_position);
            row.push_bind(&entry.phonetic)
                .push_bind(&entry.meaning_zh)
                .push_bind(&entry.meaning_en);
        });
        query.push(
            " ON CONFLICT (list_id, word_id) DO UPDATE SET
                phonetic = COALESCE(excluded.phonetic, list_words.phonetic),
                meaning_zh = COALESCE(excluded.meaning_zh, list_words.meaning_zh),
                meaning_en = COALESCE(excluded.meaning_en, list_words.meaning_en)",
        );
        query.build().execute(connection).await.map(drop)
    }
}
