//! Named lists of words.

use serde::Deserialize;
use shared::api::{List, Page};
use shared::message::Code;
use shared::text::key;
use shared::words::meaning::first_sense;
use shared::words::{Entry, ListName};
use utoipa::IntoParams;

use super::Store;
use super::audience::{Audience, is_trusted};
use super::batch::{Batch, WITH_NEW};
use super::db::{Db, Scope, Sql};
use super::error::Result;
use super::glosses::{self, NAMES};
use super::people::People;
use super::query::{Paging, json, push_contains};
use crate::actor::Actor;
use crate::builtin::{CAPITALISED, OTHER_SENSES};
use crate::clock::now_ms;
use crate::privacy::Viewer;

/// How many of its former names still lead to a list.
const NAMES_REMEMBERED: u32 = 20;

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

#[derive(Deserialize)]
struct ListRow {
    name: String,
    owner_id: Option<i64>,
    pending: bool,
    words: u32,
    created_at: i64,
}

fn columns() -> String {
    format!(
        "name, owner_id, created_at, NOT {} AS pending,
        (SELECT COUNT(*) FROM list_words WHERE list_id = lists.id) AS words",
        is_trusted("owner_id")
    )
}

impl Store {
    /// People's own lists come first, from the newest, and then the built-in ones.
    pub async fn lists(
        &self,
        viewer: Viewer,
        filter: &ListFilter,
        paging: Paging,
    ) -> Result<Page<List>> {
        let owner = self.id_to_filter_by(viewer, filter.owner.as_deref()).await?;
        let audience = match filter.playable {
            true => Audience::playing(viewer.actor),
            false => Audience::reading(viewer),
        };
        let from = |sql: &mut Sql| {
            sql.push(format!("FROM lists WHERE {}", audience.has_list()));
            if let Some(q) = &filter.q {
                push_contains(sql.push(" AND "), &["key"], &key(q));
            }
            if filter.playable {
                sql.push(" AND EXISTS (SELECT 1 FROM list_words WHERE list_id = lists.id)");
            }
            owner.map(|owner| sql.push(" AND owner_id = ").push_bind(owner));
        };
        let Page { items, total } = self
            .page::<ListRow, _>(
                &columns(),
                from,
                |sql| _ = sql.push("built_in_order NULLS FIRST, id DESC"),
                paging,
            )
            .await?;
        Ok(Page { items: self.with_owners(viewer, items).await?, total })
    }

    /// The name of each of an account's lists, newest first.
    pub async fn list_names(&self, owner: i64) -> Result<Vec<String>> {
        let names = Sql::new("SELECT name FROM lists WHERE owner_id = $1 ORDER BY id DESC");
        names.bind(owner).fetch_all(&self.readers).await
    }

    pub async fn list(&self, viewer: Viewer, name: &str) -> Result<List> {
        let id = Audience::reading(viewer).linked_list_id("$1");
        let sql = Sql::new(format!("SELECT {} FROM lists WHERE id = {id}", columns()));
        let rows = sql.bind(key(name)).fetch_all(&self.readers).await?;
        Ok(self.with_owners(viewer, rows).await?.pop().ok_or(Code::ListNotFound.with(name))?)
    }

    pub async fn add_list(&self, owner: Actor, name: &ListName) -> Result<()> {
        let transaction = self.begin(Scope::Editing).await?;
        refuse_if_taken(&transaction, Audience::playing(Some(owner)), name).await?;
        create(&transaction, name, owner).await?;
        self.check_words(&transaction, owner).await?;
        transaction.commit().await
    }

    pub async fn rename_list(&self, actor: Actor, name: &str, new: &ListName) -> Result<()> {
        let transaction = self.begin(Scope::Editing).await?;
        let list = managed(&transaction, actor, name).await?;
        if new.key() != key(name) {
            let audience = list.owner_id.map_or(Audience::Public, Audience::Author);
            refuse_if_taken(&transaction, audience, new).await?;
            remember_name(&transaction, &list).await?;
        }
        rename(&transaction, list.id, new).await?;
        transaction.commit().await
    }

    /// Its words stay in the bank.
    pub async fn delete_list(&self, actor: Actor, name: &str) -> Result<()> {
        let transaction = self.begin(Scope::Everything).await?;
        let id = managed(&transaction, actor, name).await?.id;
        Sql::new("DELETE FROM lists WHERE id = $1").bind(id).execute(&transaction).await?;
        transaction.commit().await
    }

    async fn with_owners(&self, viewer: Viewer, rows: Vec<ListRow>) -> Result<Vec<List>> {
        let people =
            People::load(&self.readers, Vec::from_iter(rows.iter().map(|it| it.owner_id))).await?;
        let list = |ListRow { name, owner_id, pending, words, created_at }| {
            let (owner, owner_nickname) = people.names(viewer, owner_id);
            List { name, owner, owner_nickname, pending, words, created_at }
        };
        Ok(rows.into_iter().map(list).collect())
    }
}

/// A list that exists.
#[derive(Deserialize)]
pub(super) struct StoredList {
    pub id: i64,
    pub name: String,
    pub owner_id: Option<i64>,
    /// How many words it has ever had.
    pub filed: i64,
}

/// What an entry's blanks do to the glosses that a list already has for its word.
pub(super) enum Blanks {
    Keep,
    Clear,
}

pub(super) async fn find(db: &Db, audience: Audience, name: &str) -> Result<Option<StoredList>> {
    find_by(db, &audience.list_id("$1"), name).await
}

/// The list that a link with this name leads to, which may have been renamed since.
pub(super) async fn linked(db: &Db, audience: Audience, name: &str) -> Result<StoredList> {
    Ok(find_linked(db, audience, name).await?.ok_or(Code::ListNotFound.with(name))?)
}

/// Like [`linked`], where there may be no such list.
pub(super) async fn find_linked(
    db: &Db,
    audience: Audience,
    name: &str,
) -> Result<Option<StoredList>> {
    find_by(db, &audience.linked_list_id("$1"), name).await
}

async fn find_by(db: &Db, id: &str, name: &str) -> Result<Option<StoredList>> {
    let sql = Sql::new(format!("SELECT id, name, owner_id, filed FROM lists WHERE id = {id}"));
    sql.bind(key(name)).fetch_optional(db).await
}

/// Finds a list that the actor may change. Old names do not count, so that a repeated request
/// cannot reach the wrong list.
pub(super) async fn managed(db: &Db, actor: Actor, name: &str) -> Result<StoredList> {
    let found = find(db, Audience::reading(actor), name).await?;
    found.ok_or(Code::ListNotFound.with(name))?.managed_by(actor)
}

/// The list that a viewer knows by this name, if `players` may have its words.
pub(super) async fn playable(
    db: &Db,
    viewer: Viewer,
    players: Audience,
    name: &str,
) -> Result<StoredList> {
    let list = linked(db, Audience::reading(viewer), name).await?;
    let found = find(db, players, &list.name).await?.filter(|it| it.id == list.id);
    Ok(found.ok_or(Code::ListPending.with(list.name))?)
}

pub(super) async fn size(db: &Db, list: i64) -> Result<u32> {
    Sql::new("SELECT COUNT(*) FROM list_words WHERE list_id = $1").bind(list).fetch_one(db).await
}

async fn remember_name(db: &Db, list: &StoredList) -> Result<()> {
    for statement in [
        "DELETE FROM former_list_names WHERE list_id = $1 AND key = $2",
        "INSERT INTO former_list_names (list_id, key) VALUES ($1, $2)",
    ] {
        Sql::new(statement).bind(list.id).bind(key(&list.name)).execute(db).await?;
    }
    let forget = Sql::new(
        "DELETE FROM former_list_names
        WHERE list_id = $1 AND id NOT IN (SELECT id FROM former_list_names WHERE list_id = $1 ORDER BY id DESC LIMIT $2)",
    );
    forget.bind(list.id).bind(NAMES_REMEMBERED).execute(db).await?;
    Ok(())
}

/// Finds or creates the list to import into. Another person's hidden list is ignored, even for an
/// admin, since the imported words would be hidden with it.
pub(super) async fn own_or_new(db: &Db, name: &ListName, actor: Actor) -> Result<StoredList> {
    match find(db, Audience::playing(Some(actor)), name.as_str()).await? {
        Some(list) => list.managed_by(actor),
        None => create(db, name, actor).await,
    }
}

async fn refuse_if_taken(db: &Db, audience: Audience, name: &ListName) -> Result<()> {
    match find(db, audience, name.as_str()).await? {
        Some(_) => Err(Code::ListExists.with(name.as_str()).into()),
        None => Ok(()),
    }
}

pub(super) async fn rename(db: &Db, id: i64, name: &ListName) -> Result<()> {
    let update = Sql::new("UPDATE lists SET key = $2, name = $3 WHERE id = $1");
    update.bind(id).bind(name.key()).bind(name.as_str()).execute(db).await?;
    Ok(())
}

pub(super) async fn create(db: &Db, name: &ListName, owner: Actor) -> Result<StoredList> {
    let insert = Sql::new(
        "INSERT INTO lists (key, name, owner_id, created_at) VALUES ($1, $2, $3, $4)
        RETURNING id, name, owner_id, filed",
    );
    let insert = insert.bind(name.key()).bind(name.as_str()).bind(owner.id).bind(now_ms());
    insert.fetch_one(db).await
}

impl StoredList {
    pub fn managed_by(self, actor: Actor) -> Result<Self> {
        match actor.manages(self.owner_id) {
            true => Ok(self),
            false => Err(Code::ListNotYours.with(self.name).into()),
        }
    }

    /// Where the bank has `author`'s word just as this list does, a correction here is made there too.
    pub async fn correct_bank(&self, db: &Db, author: i64, batch: &Batch<'_>) -> Result<()> {
        let corrected = glosses::each(|it| {
            format!(
                "IIF(own.{it} IS NOT DISTINCT FROM filed.{it}, {}, own.{it})",
                glosses::overlaid(it, "new", "own")
            )
        });
        let sql = Sql::new(format!(
            "{WITH_NEW}, fixes (id, {NAMES}) AS MATERIALIZED (
                SELECT own.id, {corrected} FROM new
                CROSS JOIN words AS own ON own.key = new.key AND own.author_id = $2
                CROSS JOIN list_words AS filed ON filed.list_id = $3 AND filed.word_id = own.id
                WHERE ({corrected}) IS DISTINCT FROM ({}))
            UPDATE words SET ({NAMES}) = ({}) FROM fixes WHERE words.id = +fixes.id",
            glosses::of("own"),
            glosses::of("fixes")
        ));
        sql.bind(&batch.json).bind(author).bind(self.id).execute(db).await?;
        Ok(())
    }

    /// Files words that the actor's bank has, at the end. One that is filed already keeps its place.
    pub async fn file(
        &self,
        db: &Db,
        actor: Actor,
        batch: &Batch<'_>,
        blanks: Blanks,
    ) -> Result<()> {
        let advance =
            Sql::new("UPDATE lists SET filed = filed + $2 WHERE id = $1 RETURNING filed - $2");
        let advance = advance.bind(self.id).bind(batch.entries.len() as i64);
        let first: i64 = advance.fetch_one(db).await?;
        let updated = glosses::each(|column| match blanks {
            Blanks::Keep => glosses::overlaid(column, "excluded", "list_words"),
            Blanks::Clear => format!("excluded.{column}"),
        });
        let (own, updated) =
            (format!("spelling, {NAMES}"), format!("excluded.spelling, {updated}"));
        let stored = glosses::of("list_words");
        // The list may have a word from before its author was stopped, and must not get it twice.
        // A phonetic that has lost its symbols should not hide the bank's.
        let sql = Sql::new(format!(
            "{WITH_NEW}INSERT INTO list_words (list_id, word_id, position, {own})
            SELECT $2, words.id, $3 + place, NULLIF(new.word, words.word),
                CASE WHEN new.phonetic NOT LIKE '%?%' OR new.phonetic = words.phonetic THEN new.phonetic END,
                new.meaning_zh, new.meaning_en, new.example, new.example_zh
            FROM new CROSS JOIN words ON words.id = COALESCE((
                SELECT twin.id FROM words AS twin CROSS JOIN list_words ON list_id = $2 AND word_id = twin.id
                WHERE $4 AND twin.key = new.key LIMIT 1), {}) WHERE TRUE
            ON CONFLICT (list_id, word_id) DO UPDATE SET ({own}) = ({updated}) 
            WHERE (list_words.spelling, {stored}) IS DISTINCT FROM ({updated})",
            Audience::playing(Some(actor)).word_id("new.key")
        ));
        let file = sql.bind(&batch.json).bind(self.id).bind(first).bind(self.filed > 0);
        file.execute(db).await?;
        self.lend_other_senses(db, batch).await
    }

    /// Gives _cook_, 厨师 the sentence that a built-in list has for that sense. A bare _May_ gets the month's meaning too.
    async fn lend_other_senses(&self, db: &Db, batch: &Batch<'_>) -> Result<()> {
        for entry in
            OTHER_SENSES.iter().filter(|own| batch.entries.iter().any(|it| it.word == own.word))
        {
            let sql = Sql::new(format!(
                "UPDATE list_words SET (example, example_zh, meaning_zh, meaning_en) =
                    ($3, $4, COALESCE(meaning_zh, $5), IIF(meaning_zh IS NULL, $6, meaning_en))
                WHERE list_id = $1 AND word_id IN (SELECT id FROM words WHERE key = $2) AND COALESCE(example, example_zh) IS NULL
                    AND ($7 AND COALESCE(meaning_zh, meaning_en) IS NULL OR {})",
                glosses::has_sense("meaning_zh", "$8")
            ));
            let Entry { word, meaning_zh, meaning_en, example, example_zh, .. } = entry;
            let sense = json(&Vec::from_iter(meaning_zh.as_deref().and_then(first_sense)));
            let update = sql.bind(self.id).bind(word.key()).bind(example).bind(example_zh);
            let update =
                update.bind(meaning_zh).bind(meaning_en).bind(CAPITALISED.contains(&word.as_str()));
            update.bind(sense).execute(db).await?;
        }
        Ok(())
    }
}
