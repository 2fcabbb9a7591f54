//! Reading words from the bank, or through a list.

use serde::Deserialize;
use shared::api::{BankWord, Card, Page};
use shared::message::Code;
use shared::text;
use shared::words::{Entry, Word};
use utoipa::{IntoParams, ToSchema};

use super::audience::{Audience, is_trusted};
use super::cards::CardRow;
use super::db::Sql;
use super::error::Result;
use super::people::People;
use super::query::escaped;
use super::query::{Order, Paging, json, push_contains};
use super::{Store, lists};
use crate::privacy::Viewer;

const LISTS_SHOWN: usize = 20;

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

#[derive(Deserialize)]
struct WordRow {
    id: i64,
    card: CardRow,
    author_id: Option<i64>,
    pending: bool,
    created_at: i64,
}

impl WordFilter {
    fn push_conditions(&self, sql: &mut Sql, audience: Audience) {
        if let Some(q) = &self.q {
            push_contains(sql.push(" AND ("), &["key"], &Word::search_key(q));
            let [zh, en] = ["meaning_zh", "meaning_en"].map(|column| match self.list {
                Some(_) => format!("LOWER({})", audience.gloss(column)),
                None => format!("LOWER(words.{column})"),
            });
            push_contains(sql.push(" OR "), &[&zh, &en], &text::tidy(q).to_ascii_lowercase());
            sql.push(")");
        }
        if let Some(length) = self.min_length {
            sql.push(" AND LENGTH(word) >= ").push_bind(length);
        }
        if let Some(length) = self.max_length {
            sql.push(" AND LENGTH(word) <= ").push_bind(length);
        }
    }

    fn push_order(&self, sql: &mut Sql) {
        if let (Some(q), None) = (&self.q, self.sort) {
            let key = Word::search_key(q);
            sql.push("key = ").push_bind(&key).push(" DESC, key LIKE ");
            sql.push_bind(escaped(&key) + "%").push(" ESCAPE '!' DESC, ");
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

/// The bank, or one list, as an audience sees it.
#[derive(Clone, Copy)]
struct Source {
    audience: Audience,
    list: Option<i64>,
}

impl Source {
    /// A word's author is named only if the word is theirs to see.
    fn columns(self) -> String {
        let (entry, seen) = (self.audience.entry_columns(), self.audience.sees("author_id"));
        format!(
            "{entry}, words.id, words.created_at, CASE WHEN {seen} THEN author_id END AS author_id,
            {seen} AND NOT {} AS pending",
            is_trusted("author_id")
        )
    }

    /// Writes `FROM`, and the start of `WHERE`. A list shows all its words, since its owner answers for them.
    fn push_from(self, sql: &mut Sql) -> &mut Sql {
        match self.list {
            Some(list) => sql
                .push("FROM words JOIN list_words AS filed ON word_id = words.id WHERE list_id = ")
                .push_bind(list),
            None => sql.push(format!("FROM {BANK} WHERE {}", self.audience.has_word())),
        }
    }
}

/// With a `filed` that is always empty, so that one set of columns serves the bank and a list.
const BANK: &str = "words LEFT JOIN list_words AS filed ON word_id = words.id AND list_id = 0";

impl Store {
    pub async fn words(
        &self,
        viewer: Viewer,
        filter: &WordFilter,
        paging: Paging,
    ) -> Result<Page<BankWord>> {
        let source = self.source(Audience::reading(viewer), filter.list.as_deref()).await?;
        let author = self.id_to_filter_by(viewer, filter.author.as_deref()).await?;
        let from = |sql: &mut Sql| {
            filter.push_conditions(source.push_from(sql), source.audience);
            if let Some(author) = author {
                sql.push(format!(" AND {} AND author_id = ", source.audience.sees("author_id")))
                    .push_bind(author);
            }
        };
        let Page { items, total } = self
            .page::<WordRow, _>(&source.columns(), from, |sql| filter.push_order(sql), paging)
            .await?;
        Ok(Page { items: self.complete(viewer, items).await?, total })
    }

    /// One word, as the bank or a list has it.
    pub async fn word(&self, viewer: Viewer, word: &str, list: Option<&str>) -> Result<BankWord> {
        let source = self.source(Audience::reading(viewer), list).await?;
        let mut sql = Sql::new(format!("SELECT {} ", source.columns()));
        source.push_from(&mut sql).push(" AND words.id IN (SELECT id FROM words WHERE key = ");
        let rows = sql.push_bind(Word::search_key(word)).push(")").fetch_all(&self.readers).await?;
        let missing = if list.is_some() { Code::WordNotInList } else { Code::WordNotFound };
        Ok(self.complete(viewer, rows).await?.pop().ok_or(missing.with(word))?)
    }

    /// The words with these ids, in this order.
    pub(super) async fn words_by_id(&self, viewer: Viewer, ids: &[i64]) -> Result<Vec<BankWord>> {
        let source = Source { audience: Audience::playing(viewer.actor), list: None };
        let mut sql = Sql::new(format!("SELECT {} ", source.columns()));
        source
            .push_from(&mut sql)
            .push(" AND words.id IN (SELECT CAST(atom AS BIGINT) FROM json_each(");
        let mut rows: Vec<WordRow> =
            sql.push_bind(json(ids)).push("))").fetch_all(&self.readers).await?;
        rows.sort_by_key(|row| ids.iter().position(|&id| id == row.id));
        self.complete(viewer, rows).await
    }

    /// The whole bank in the order it was added, or one list in its own order. Exports get shared,
    /// so even an admin's has hidden words only when it is of a hidden list.
    pub async fn entries(&self, viewer: Viewer, list: Option<&str>) -> Result<Vec<Entry>> {
        let list = self.source(Audience::reading(viewer), list).await?.list;
        self.entries_in(Source { audience: Audience::playing(viewer.actor), list }).await
    }

    /// One of an account's own lists, whatever has become of the account.
    pub async fn own_list_entries(&self, owner: i64, list: &str) -> Result<Vec<Entry>> {
        self.entries_in(self.source(Audience::Author(owner), Some(list)).await?).await
    }

    /// The words of a list that have no recording, in its order.
    pub async fn unrecorded(
        &self,
        viewer: Viewer,
        list: &str,
        paging: Paging,
    ) -> Result<Page<BankWord>> {
        let source = self.source(Audience::reading(viewer), Some(list)).await?;
        let mut sql = Sql::new(format!("SELECT {} ", source.columns()));
        source.push_from(&mut sql).push(" ORDER BY position, words.id");
        let mut rows: Vec<WordRow> = sql.fetch_all(&self.readers).await?;
        rows.retain(|row| row.card.recording().is_none());
        let (total, (limit, offset)) = (rows.len() as u32, paging.bounds()?);
        let page = rows.into_iter().skip(offset as usize).take(limit as usize).collect();
        Ok(Page { items: self.complete(viewer, page).await?, total })
    }

    /// All the words that an account has added, in that order.
    pub async fn own_entries(&self, author: i64) -> Result<Vec<Entry>> {
        let all = Sql::new("SELECT *, NULL AS clip FROM words WHERE author_id = $1 ORDER BY id")
            .bind(author);
        all.fetch_all(&self.readers).await?.into_iter().map(CardRow::entry).collect()
    }

    async fn entries_in(&self, source: Source) -> Result<Vec<Entry>> {
        let mut sql = Sql::new(format!("SELECT {} ", source.audience.entry_columns()));
        let order = if source.list.is_some() { "position, words.id" } else { "words.id" };
        source.push_from(&mut sql).push(" ORDER BY ").push(order);
        sql.fetch_all(&self.readers).await?.into_iter().map(CardRow::entry).collect()
    }

    async fn source(&self, audience: Audience, list: Option<&str>) -> Result<Source> {
        let Some(name) = list else { return Ok(Source { audience, list: None }) };
        let list = lists::linked(&self.readers, audience, name).await?;
        Ok(Source { audience, list: Some(list.id) })
    }

    /// Adds each word's author and lists.
    async fn complete(&self, viewer: Viewer, rows: Vec<WordRow>) -> Result<Vec<BankWord>> {
        let sql = Sql::new(format!(
            "SELECT word_id, name FROM list_words CROSS JOIN lists ON lists.id = list_id
            WHERE word_id IN (SELECT CAST(atom AS BIGINT) FROM json_each($1)) AND {} ORDER BY list_id",
            Audience::reading(viewer).has_list()
        ));
        let ids = json(&Vec::from_iter(rows.iter().map(|row| row.id)));
        let filings: Vec<(i64, String)> = sql.bind(ids).fetch_all(&self.readers).await?;
        let people =
            People::load(&self.readers, Vec::from_iter(rows.iter().map(|row| row.author_id)))
                .await?;
        let word = |WordRow { id, card, author_id, pending, created_at }| {
            let (author, author_nickname) = people.names(viewer, author_id);
            let names = filings.iter().filter(|it| it.0 == id).map(|it| it.1.clone());
            let (lists, word) = (names.take(LISTS_SHOWN).collect(), Card::from(card).into());
            BankWord { author, author_nickname, pending, lists, created_at, ..word }
        };
        Ok(rows.into_iter().map(word).collect())
    }
}
