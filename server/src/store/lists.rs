//! Named lists of words.

use serde::Deserialize;
use shared::api::{List, Page};
use shared::message::Code;
use shared::text::key;
use shared::words::{Entry, ListName, Word};
use sqlx::{FromRow, SqliteConnection};
use utoipa::IntoParams;

use super::query::{Paging, Sql, push_contains};
use super::words::{self, Source};
use super::{Actor, Result, Store, if_taken, now};

const COLUMNS: &str = "name, created_at,
    (SELECT username FROM users WHERE users.id = owner_id) AS owner,
    EXISTS (SELECT 1 FROM pending_users WHERE pending_users.id = owner_id) AS pending,
    (SELECT COUNT(*) FROM list_words WHERE list_id = lists.id) AS words";

const GLOSSES: [&str; 3] = ["phonetic", "meaning_zh", "meaning_en"];

/// Which lists to give.
#[derive(Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ListFilter {
    /// Part of a name.
    q: Option<String>,
    /// Only the lists that this username made.
    owner: Option<String>,
    /// Only the lists that the caller can practise.
    #[serde(default)]
    playable: bool,
}

#[derive(FromRow)]
struct ListRow {
    name: String,
    owner: Option<String>,
    pending: bool,
    words: u32,
    created_at: i64,
}

impl From<ListRow> for List {
    fn from(ListRow { name, owner, pending, words, created_at }: ListRow) -> Self {
        Self { name, owner, pending, words, created_at }
    }
}

impl Store {
    /// The newest first, and so the built-in ones last.
    pub async fn lists(
        &self,
        filter: &ListFilter,
        caller: Option<i64>,
        paging: Paging,
    ) -> Result<Page<List>> {
        let from = |sql: &mut Sql| {
            sql.push("FROM lists WHERE TRUE");
            if let Some(q) = &filter.q {
                push_contains(sql.push(" AND "), &["key"], &key(q));
            }
            if filter.playable {
                sql.push(" AND EXISTS (SELECT 1 FROM list_words WHERE list_id = lists.id)");
                sql.push(" AND NOT EXISTS (SELECT 1 FROM pending_users WHERE pending_users.id = owner_id");
                sql.push(" AND owner_id IS DISTINCT FROM ").push_bind(caller).push(")");
            }
            if let Some(owner) = &filter.owner {
                sql.push(" AND owner_id = (SELECT id FROM users WHERE users.key = ");
                sql.push_bind(key(owner)).push(")");
            }
        };
        self.page::<ListRow, _>(COLUMNS, from, |sql| _ = sql.push("id DESC"), paging).await
    }

    /// The name of each of one account's lists, or of every list, newest first.
    pub async fn list_names(&self, owner: Option<i64>) -> Result<Vec<String>> {
        let names = sqlx::query_scalar(
            "SELECT name FROM lists WHERE $1 IS NULL OR owner_id = $1 ORDER BY id DESC",
        );
        Ok(names.bind(owner).fetch_all(&self.readers).await?)
    }

    pub async fn list(&self, name: &str) -> Result<List> {
        let mut sql = Sql::new(format!("SELECT {COLUMNS} FROM lists WHERE key = "));
        let row = sql.push_bind(key(name)).build_query_as().fetch_optional(&self.readers).await?;
        Ok(row.map(ListRow::into).ok_or(Code::ListNotFound.with(name))?)
    }

    pub async fn add_list(&self, owner: Actor, name: &ListName) -> Result<List> {
        let mut transaction = self.begin().await?;
        create(&mut transaction, name, owner).await?;
        self.check_words(&mut transaction, owner).await?;
        transaction.commit().await?;
        self.list(name.as_str()).await
    }

    pub async fn rename_list(&self, actor: Actor, name: &str, new: &ListName) -> Result<List> {
        let mut transaction = self.begin().await?;
        let list = get(&mut transaction, name).await?.managed_by(actor)?;
        let update = sqlx::query("UPDATE lists SET key = $2, name = $3 WHERE id = $1");
        let update = update.bind(list.id).bind(new.key()).bind(new.as_str());
        let taken = if_taken(Code::ListExists.with(new.as_str()));
        update.execute(&mut *transaction).await.map_err(taken)?;
        transaction.commit().await?;
        self.list(new.as_str()).await
    }

    /// Its words stay in the bank.
    pub async fn delete_list(&self, actor: Actor, name: &str) -> Result<()> {
        let mut transaction = self.begin().await?;
        let id = get(&mut transaction, name).await?.managed_by(actor)?.id;
        sqlx::query("DELETE FROM lists WHERE id = $1").bind(id).execute(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }

    /// Puts a word in a list with exactly these glosses, and in the bank if that lacks it.
    pub async fn file_word(&self, actor: Actor, list: &str, entry: Entry) -> Result<()> {
        let mut transaction = self.begin().await?;
        let list = get(&mut transaction, list).await?.managed_by(actor)?;
        let entries = [entry];
        words::insert(&mut transaction, &entries, Source::Author(actor)).await?;
        list.correct_bank(&mut transaction, actor, &entries).await?;
        list.file(&mut transaction, &entries, Blanks::Clear).await?;
        self.check_words(&mut transaction, actor).await?;
        Ok(transaction.commit().await?)
    }

    /// The word stays in the bank.
    pub async fn unfile_word(&self, actor: Actor, list: &str, word: &str) -> Result<()> {
        let mut transaction = self.begin().await?;
        let list = get(&mut transaction, list).await?.managed_by(actor)?;
        let delete = sqlx::query(
            "DELETE FROM list_words WHERE list_id = $1 AND word_id = (SELECT id FROM words WHERE key = $2)",
        );
        let delete = delete.bind(list.id).bind(Word::search_key(word));
        if delete.execute(&mut *transaction).await?.rows_affected() == 0 {
            return Err(Code::WordNotInList.with(word).into());
        }
        Ok(transaction.commit().await?)
    }
}

/// A list that exists.
#[derive(FromRow)]
pub(super) struct Found {
    pub id: i64,
    name: String,
    owner_id: Option<i64>,
    /// How many words it has ever had.
    pub filed: i64,
}

/// What an entry's blanks do to the glosses that a list already has for its word.
pub(super) enum Blanks {
    Keep,
    Clear,
}

pub(super) async fn find(connection: &mut SqliteConnection, name: &str) -> Result<Option<Found>> {
    let find = sqlx::query_as("SELECT id, name, owner_id, filed FROM lists WHERE key = $1");
    Ok(find.bind(key(name)).fetch_optional(connection).await?)
}

pub(super) async fn get(connection: &mut SqliteConnection, name: &str) -> Result<Found> {
    Ok(find(connection, name).await?.ok_or(Code::ListNotFound.with(name))?)
}

pub(super) async fn create(
    connection: &mut SqliteConnection,
    name: &ListName,
    owner: Actor,
) -> Result<Found> {
    let insert = sqlx::query_as(
        "INSERT INTO lists (key, name, owner_id, created_at) VALUES ($1, $2, $3, $4)
        RETURNING id, name, owner_id, filed",
    );
    let insert = insert.bind(name.key()).bind(name.as_str()).bind(owner.id).bind(now());
    insert.fetch_one(connection).await.map_err(if_taken(Code::ListExists.with(name.as_str())))
}

impl Found {
    pub fn managed_by(self, actor: Actor) -> Result<Self> {
        match actor.manages(self.owner_id) {
            true => Ok(self),
            false => Err(Code::ListNotYours.with(self.name).into()),
        }
    }

    pub async fn playable_by(
        self,
        connection: &mut SqliteConnection,
        actor: Option<Actor>,
    ) -> Result<Self> {
        let pending = sqlx::query("SELECT 1 FROM pending_users WHERE id = $1").bind(self.owner_id);
        let is_pending = pending.fetch_optional(connection).await?.is_some();
        match is_pending && !actor.is_some_and(|it| it.manages(self.owner_id)) {
            true => Err(Code::ListPending.with(self.name).into()),
            false => Ok(self),
        }
    }

    /// Where the bank has `author`'s word just as this list does, a correction here is made there too.
    pub async fn correct_bank(
        &self,
        connection: &mut SqliteConnection,
        author: Actor,
        entries: &[Entry],
    ) -> Result<()> {
        let set = |it| {
            format!(
                "{it} = CASE WHEN words.{it} IS NOT DISTINCT FROM filed.{it}
                    THEN COALESCE(new.{it}, words.{it}) ELSE words.{it} END"
            )
        };
        let mut sql = with_new(entries, 0);
        sql.push(format!("UPDATE words SET {} FROM new", GLOSSES.map(set).join(", ")));
        sql.push(" CROSS JOIN words AS own CROSS JOIN list_words AS filed WHERE own.key = new.key");
        sql.push(" AND filed.word_id = own.id AND words.id = own.id AND filed.list_id = ")
            .push_bind(self.id);
        sql.push(" AND +own.author_id = ").push_bind(author.id).build().execute(connection).await?;
        Ok(())
    }

    /// Files words that the bank has, at the end. One that is filed already keeps its place.
    pub async fn file(
        &self,
        connection: &mut SqliteConnection,
        entries: &[Entry],
        blanks: Blanks,
    ) -> Result<()> {
        let advance = sqlx::query_scalar(
            "UPDATE lists SET filed = filed + $2 WHERE id = $1 RETURNING filed - $2",
        );
        let first: i64 =
            advance.bind(self.id).bind(entries.len() as i64).fetch_one(&mut *connection).await?;
        let mut sql = with_new(entries, first);
        sql.push("INSERT INTO list_words (list_id, word_id, position, phonetic, meaning_zh, meaning_en) SELECT ");
        // A phonetic that has lost its symbols should not hide the bank's.
        sql.push_bind(self.id).push(
            ", id, position, CASE WHEN new.phonetic NOT LIKE '%?%' OR new.phonetic = words.phonetic THEN new.phonetic END,
                new.meaning_zh, new.meaning_en
            FROM new CROSS JOIN words WHERE words.key = new.key",
        );
        let set = |column| match blanks {
            Blanks::Keep => format!("{column} = COALESCE(excluded.{column}, list_words.{column})"),
            Blanks::Clear => format!("{column} = excluded.{column}"),
        };
        sql.push(" ON CONFLICT (list_id, word_id) DO UPDATE SET ");
        sql.push(GLOSSES.map(set).join(", "));
        sql.build().execute(connection).await?;
        Ok(())
    }
}

/// Starts a statement in which `new` is a table of these entries, numbered from `first`.
fn with_new(entries: &[Entry], first: i64) -> Sql {
    let mut sql = Sql::new("WITH new (key, position, phonetic, meaning_zh, meaning_en) AS (");
    sql.push_values((first..).zip(entries), |mut row, (position, entry)| {
        row.push_bind(entry.word.key()).push_bind(position).push_bind(&entry.phonetic);
        row.push_bind(&entry.meaning_zh).push_bind(&entry.meaning_en);
    });
    sql.push(") ");
    sql
}
