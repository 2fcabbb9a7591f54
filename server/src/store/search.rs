//! Reading words from the bank, or through a list.

use serde::Deserialize;
use shared::api::{BankWord, Card, Page};
use shared::message::Code;
use shared::text;
use shared::words::{Entry, Word};
use sqlx::FromRow;
use utoipa::{IntoParams, ToSchema};

use super::query::{Order, Paging, Sql, push_contains};
use super::{Result, Store, lists};

const LISTS_SHOWN: usize = 20;
/// Its query joins `list_words AS filed`, which is empty unless the words are seen through a list.
/// A list shows the bank's meanings only if it has neither of its own, since they may be another
/// sense. Nothing shows that was written by a setter who awaits approval, unless the SQL `reader`
/// gives that setter's id.
pub(super) fn entry_columns(reader: &str) -> String {
    let gloss = |name: &str, unless: &str| {
        format!(
            "COALESCE(filed.{name}, CASE WHEN filed.{unless} IS NULL AND NOT EXISTS (
                SELECT 1 FROM pending_users WHERE pending_users.id = author_id AND author_id IS DISTINCT FROM {reader})
                THEN words.{name} END) AS {name}"
        )
    };
    let glosses = [
        gloss("phonetic", "phonetic"),
        gloss("meaning_zh", "meaning_en"),
        gloss("meaning_en", "meaning_zh"),
    ];
    format!("word, {}", glosses.join(", "))
}

/// The bank itself hides nothing, and a list nothing of its owner's.
const KEEPER: &str = "CASE WHEN filed.list_id IS NULL THEN author_id
    ELSE (SELECT owner_id FROM lists WHERE lists.id = filed.list_id) END";
const ABOUT: &str = "words.id, words.created_at,
    (SELECT username FROM users WHERE users.id = author_id) AS author,
    EXISTS (SELECT 1 FROM pending_users WHERE pending_users.id = author_id) AS pending";

/// Which words to list.
#[derive(Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct WordFilter {
    /// Part of a word or of a meaning.
    q: Option<String>,
    /// Only this list's words, with its own meanings.
    list: Option<String>,
    /// The fewest characters.
    min_length: Option<u32>,
    /// The most characters.
    max_length: Option<u32>,
    /// Only the words that this username added.
    author: Option<String>,
    /// By default the best matches come first, then a list's own order or else the alphabet's.
    #[param(inline)]
    sort: Option<WordSort>,
    /// By default `added` runs downwards, and everything else upwards.
    #[param(inline)]
    order: Option<Order>,
}

#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum WordSort {
    Word,
    Length,
    Added,
    /// Commonest first.
    Rank,
}

#[derive(FromRow)]
pub(super) struct EntryRow {
    word: String,
    phonetic: Option<String>,
    meaning_zh: Option<String>,
    meaning_en: Option<String>,
}

impl From<EntryRow> for Card {
    fn from(EntryRow { word, phonetic, meaning_zh, meaning_en }: EntryRow) -> Self {
        Self { word, phonetic, meaning_zh, meaning_en }
    }
}

#[derive(FromRow)]
struct WordRow {
    id: i64,
    #[sqlx(flatten)]
    entry: EntryRow,
    author: Option<String>,
    pending: bool,
    created_at: i64,
}

impl WordFilter {
    fn push_conditions(&self, sql: &mut Sql) {
        if let Some(q) = &self.q {
            push_contains(sql.push(" AND ("), &["key"], &Word::search_key(q));
            let meanings = [
                "LOWER(COALESCE(filed.meaning_zh, words.meaning_zh))",
                "LOWER(COALESCE(filed.meaning_en, words.meaning_en))",
            ];
            push_contains(sql.push(" OR "), &meanings, &text::tidy(q).to_ascii_lowercase());
            sql.push(")");
        }
        if let Some(length) = self.min_length {
            sql.push(" AND LENGTH(word) >= ").push_bind(length);
        }
        if let Some(length) = self.max_length {
            sql.push(" AND LENGTH(word) <= ").push_bind(length);
        }
        if let Some(author) = &self.author {
            sql.push(" AND author_id = (SELECT id FROM users WHERE users.key = ");
            sql.push_bind(text::key(author)).push(")");
        }
    }

    fn push_order(&self, sql: &mut Sql) {
        if let (Some(q), None) = (&self.q, self.sort) {
            let key = Word::search_key(q);
            sql.push("key = ").push_bind(&key).push(" DESC, SUBSTR(key, 1, ");
            sql.push_bind(key.chars().count() as u32).push(") = ").push_bind(&key).push(" DESC, ");
            push_contains(sql, &["key"], &key);
            sql.push(" DESC, ");
        }
        let (column, usual) = match self.sort {
            None if self.list.is_some() => ("position", Order::Asc),
            None | Some(WordSort::Word) => ("key", Order::Asc),
            Some(WordSort::Length) => ("LENGTH(word)", Order::Asc),
            Some(WordSort::Added) => ("words.id", Order::Desc),
            Some(WordSort::Rank) => ("frequency_rank IS NULL, frequency_rank", Order::Asc),
        };
        sql.push(format!("{column} {}, key", self.order.unwrap_or(usual).sql()));
    }
}

/// Writes `FROM`, and the start of `WHERE`.
fn push_source(sql: &mut Sql, list: Option<i64>) -> &mut Sql {
    sql.push("FROM words ").push(if list.is_some() { "JOIN" } else { "LEFT JOIN" });
    sql.push(" list_words AS filed ON word_id = words.id AND list_id = ").push_bind(list);
    sql.push(" WHERE TRUE")
}

impl Store {
    pub async fn words(&self, filter: &WordFilter, paging: Paging) -> Result<Page<BankWord>> {
        let list = self.list_id(filter.list.as_deref()).await?;
        let from = |sql: &mut Sql| filter.push_conditions(push_source(sql, list));
        let columns = format!("{}, {ABOUT}", entry_columns(KEEPER));
        let Page { items, total } =
            self.page::<WordRow, _>(&columns, from, |sql| filter.push_order(sql), paging).await?;
        Ok(Page { items: self.with_lists(items).await?, total })
    }

    /// One word, as the bank or a list has it.
    pub async fn word(&self, word: &str, list: Option<&str>) -> Result<BankWord> {
        let mut sql = Sql::new(format!("SELECT {}, {ABOUT} ", entry_columns(KEEPER)));
        push_source(&mut sql, self.list_id(list).await?);
        sql.push(" AND key = ").push_bind(Word::search_key(word));
        let rows = sql.build_query_as().fetch_all(&self.readers).await?;
        let missing = if list.is_some() { Code::WordNotInList } else { Code::WordNotFound };
        Ok(self.with_lists(rows).await?.pop().ok_or(missing.with(word))?)
    }

    /// The words with these ids, in this order.
    pub(super) async fn words_by_id(&self, ids: &[i64]) -> Result<Vec<BankWord>> {
        let mut sql = Sql::new(format!("SELECT {}, {ABOUT} ", entry_columns(KEEPER)));
        push_any_of(push_source(&mut sql, None).push(" AND words.id"), ids);
        let mut rows: Vec<WordRow> = sql.build_query_as().fetch_all(&self.readers).await?;
        rows.sort_by_key(|row| ids.iter().position(|&id| id == row.id));
        self.with_lists(rows).await
    }

    /// The whole bank in the order it was added, or one list in its own order; of either, perhaps
    /// only one author's words.
    pub async fn entries(&self, list: Option<&str>, author: Option<i64>) -> Result<Vec<Entry>> {
        let mut sql = Sql::new(format!("SELECT {} ", entry_columns(KEEPER)));
        push_source(&mut sql, self.list_id(list).await?);
        if let Some(author) = author {
            sql.push(" AND author_id = ").push_bind(author);
        }
        sql.push(if list.is_some() {
            " ORDER BY position, words.id"
        } else {
            " ORDER BY words.id"
        });
        let entry = |EntryRow { word, phonetic, meaning_zh, meaning_en }| {
            Ok(Entry { word: word.parse()?, phonetic, meaning_zh, meaning_en })
        };
        sql.build_query_as().fetch_all(&self.readers).await?.into_iter().map(entry).collect()
    }

    async fn list_id(&self, name: Option<&str>) -> Result<Option<i64>> {
        let Some(name) = name else { return Ok(None) };
        Ok(Some(lists::get(&mut *self.readers.acquire().await?, name).await?.id))
    }

    async fn with_lists(&self, rows: Vec<WordRow>) -> Result<Vec<BankWord>> {
        let mut sql = Sql::new(
            "SELECT word_id, name FROM list_words JOIN lists ON lists.id = list_id WHERE word_id",
        );
        push_any_of(&mut sql, &rows.iter().map(|row| row.id).collect::<Vec<_>>());
        let filings: Vec<(i64, String)> =
            sql.push(" ORDER BY list_id").build_query_as().fetch_all(&self.readers).await?;
        let word = |WordRow { id, entry, author, pending, created_at }| {
            let EntryRow { word, phonetic, meaning_zh, meaning_en } = entry;
            let names = filings.iter().filter(|it| it.0 == id).map(|it| it.1.clone());
            let (length, lists) = (word.chars().count() as u32, names.take(LISTS_SHOWN).collect());
            BankWord {
                word,
                phonetic,
                meaning_zh,
                meaning_en,
                length,
                author,
                pending,
                lists,
                created_at,
            }
        };
        Ok(rows.into_iter().map(word).collect())
    }
}

fn push_any_of(sql: &mut Sql, ids: &[i64]) {
    // The null matches nothing, and keeps the list from being empty.
    let mut all = sql.push(" IN (").separated(", ");
    all.push("NULL");
    ids.iter().for_each(|id| _ = all.push_bind(id));
    sql.push(")");
}
