//! Copies of words for a round or a battle, each with a note of whose they are.

use serde::{Deserialize, Serialize};
use shared::api::{Card, Way};
use shared::words::media::Library;
use shared::words::{Entry, Word};

use super::Store;
use super::audience::Audience;
use super::db::{Db, Sql};
use super::error::Result;
use super::query::json;
use crate::builtin::media::BuiltIn;

/// What a report has in place of a word whose author has been stopped, and of the answers to it.
pub(super) const STRUCK_OUT: &str = "—";

pub(super) fn struck_out() -> Card {
    Card { word: STRUCK_OUT.into(), ..Card::default() }
}

/// A word's id, and that of the list whose meanings it is to have.
pub(super) type Pick = (i64, Option<i64>);

/// The author of a copied word or list.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub author: i64,
    /// How many times all their words had been removed, when the copy was made.
    removals: i64,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct DealtCard {
    pub card: Card,
    pub word_id: i64,
    pub(super) list_id: Option<i64>,
    pub(super) has_lists_meaning: bool,
    /// Who added the word, unless it is built in or nothing of theirs was copied.
    pub word_source: Option<Source>,
    /// The owner of the list that it came from.
    pub list_source: Option<Source>,
}

/// An answer, from any part of the game.
pub struct WordAnswer {
    /// The word may have left the bank.
    pub(super) word: i64,
    pub(super) key: String,
    pub(super) typed: String,
    /// The list whose meanings the question had.
    pub(super) list: Option<i64>,
    pub(super) way: Way,
    pub(super) is_right: bool,
}

impl DealtCard {
    pub fn answered(&self, way: Way, typed: &str, is_right: bool) -> WordAnswer {
        let (key, typed) = (Word::search_key(&self.card.word), typed.into());
        WordAnswer { word: self.word_id, key, typed, list: self.list_id, way, is_right }
    }
}

#[cfg(any(test, fuzzing))]
impl From<Card> for DealtCard {
    fn from(card: Card) -> Self {
        Self {
            card,
            word_id: 0,
            list_id: None,
            has_lists_meaning: false,
            word_source: None,
            list_source: None,
        }
    }
}

#[derive(Deserialize)]
pub(super) struct CardRow {
    pub word: String,
    pub phonetic: Option<String>,
    pub meaning_zh: Option<String>,
    pub meaning_en: Option<String>,
    pub example: Option<String>,
    pub example_zh: Option<String>,
    /// The name of a list's own recording.
    clip: Option<String>,
}

impl CardRow {
    /// In the order of [`Entry::glosses`].
    pub fn glosses(&self) -> [&Option<String>; 5] {
        [&self.phonetic, &self.meaning_zh, &self.meaning_en, &self.example, &self.example_zh]
    }

    /// The name of its recording: the list's own, or else the built-in one.
    pub fn recording(&self) -> Option<&str> {
        self.clip.as_deref().or_else(|| {
            BuiltIn.recording(&Word::search_key(&self.word), self.meaning_zh.as_deref())
        })
    }

    pub fn entry(self) -> Result<Entry> {
        let Self { word, phonetic, meaning_zh, meaning_en, example, example_zh, .. } = self;
        Ok(Entry { word: word.parse()?, phonetic, meaning_zh, meaning_en, example, example_zh })
    }
}

impl From<CardRow> for Card {
    fn from(row: CardRow) -> Self {
        let CardRow { word, phonetic, meaning_zh, meaning_en, example, example_zh, clip } = row;
        let card =
            Self { word, phonetic, meaning_zh, meaning_en, example, example_zh, ..Self::default() };
        BuiltIn.with_media(card, clip.as_deref())
    }
}

#[derive(Deserialize)]
struct DealtRow {
    card: CardRow,
    word_id: i64,
    list_id: Option<i64>,
    has_lists_meaning: bool,
    author: Option<i64>,
    author_removals: Option<i64>,
    owner: Option<i64>,
    owner_removals: Option<i64>,
}

impl From<DealtRow> for DealtCard {
    fn from(row: DealtRow) -> Self {
        let source = |(author, removals)| Source { author, removals };
        Self {
            card: row.card.into(),
            word_id: row.word_id,
            list_id: row.list_id,
            has_lists_meaning: row.has_lists_meaning,
            word_source: row.author.zip(row.author_removals).map(source),
            list_source: row.owner.zip(row.owner_removals).map(source),
        }
    }
}

impl Store {
    /// The authors of these cards who have been stopped since they were dealt.
    pub async fn stopped_since(&self, cards: &[DealtCard]) -> Result<Vec<i64>> {
        let db = &*self.readers;
        let stopped = withdrawn(db, Audience::Public, &sources(cards)).await?;
        Ok(stopped.into_iter().map(|it| it.author).collect())
    }
}

/// The distinct authors of these cards.
pub(super) fn sources(cards: &[DealtCard]) -> Vec<Source> {
    let mut sources =
        Vec::from_iter(cards.iter().flat_map(|it| [it.word_source, it.list_source]).flatten());
    sources.sort_by_key(|it| it.author);
    sources.dedup();
    sources
}

/// The cards in the order picked. Call it in the transaction that picked them.
pub(super) async fn deal(db: &Db, audience: Audience, picks: &[Pick]) -> Result<Vec<DealtCard>> {
    let sql = Sql::new(format!(
        "SELECT {}, words.id AS word_id, filed.list_id, author.id AS author, author.removals AS author_removals,
            owner.id AS owner, owner.removals AS owner_removals,
            COALESCE(filed.meaning_zh, filed.meaning_en) IS NOT NULL AS has_lists_meaning
        FROM json_each($1) AS pick CROSS JOIN words ON words.id = CAST(pick.value ->> 0 AS BIGINT)
        LEFT JOIN list_words AS filed ON filed.list_id = CAST(pick.value ->> 1 AS BIGINT) AND filed.word_id = words.id
        LEFT JOIN users AS author ON author.id = words.author_id AND {}
        LEFT JOIN users AS owner ON owner.id = (SELECT owner_id FROM lists WHERE lists.id = filed.list_id)
        ORDER BY pick.key",
        audience.entry_columns(),
        audience.sees("words.author_id")
    ));
    let rows = sql.bind(json(picks)).fetch_all::<DealtRow>(db).await?;
    Ok(rows.into_iter().map(Into::into).collect())
}

/// Those of `sources` whose writing may no longer be shown.
pub(super) async fn withdrawn(
    db: &Db,
    audience: Audience,
    sources: &[Source],
) -> Result<Vec<Source>> {
    if sources.is_empty() {
        return Ok(Vec::new());
    }
    let sql = Sql::new(format!(
        "SELECT place FROM (
            SELECT key AS place, CAST(value ->> 'author' AS BIGINT) AS id, CAST(value ->> 'removals' AS BIGINT) AS removals
            FROM json_each($1) AS entry) AS source
        WHERE NOT EXISTS (SELECT 1 FROM users AS author WHERE author.id = source.id AND removals = source.removals AND {})
        AND NOT EXISTS (SELECT 1 FROM adopted_authors WHERE id = source.id AND removals = source.removals)",
        audience.sees("author.id")
    ));
    let indexes = sql.bind(json(sources)).fetch_all::<u32>(db).await?;
    Ok(indexes.into_iter().map(|index| sources[index as usize]).collect())
}
