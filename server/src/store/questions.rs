//! The other words that questions need: wrong choices, and answers that would be just as right.

use std::collections::BTreeSet;

use shared::api::{Card, Hearing, SchoolLevel, Way};
use shared::rng::Rng;
use shared::words::meaning::first_sense;
use shared::words::{Asker, Word};

use super::audience::Audience;
use super::cards::{self, DealtCard, Pick};
use super::db::{Db, Sql};
use super::error::Result;
use super::query::escaped;
use super::query::json;
use crate::builtin::{ADULT_WORDS, PHRASES};

/// How many words are read at random from a list, and from the bank.
const SAMPLE: u32 = 30;
/// The most words of one list that are read for sharing a sense with a round's.
const MOST_ALIKE: u32 = 300;

#[derive(Default)]
pub(super) struct OtherWords {
    peers: Vec<Card>,
    unquoted: Vec<Card>,
    spares: Vec<Card>,
}

impl OtherWords {
    /// Reads what it takes to ask these cards in this way.
    pub async fn of(db: &Db, audience: Audience, dealt: &[DealtCard], way: Way) -> Result<Self> {
        if matches!(way, Way::Learn | Way::Flash) {
            return Ok(Self::default());
        }
        let mut picks = Vec::new();
        for list in BTreeSet::from_iter(dealt.iter().filter_map(|it| it.list_id)) {
            picks.extend(from_list(db, audience, list, dealt).await?);
        }
        let spares = Sql::new(
            "SELECT id, NULL FROM words WHERE band IN (4, 5, 6) AND school_level = $1 ORDER BY RANDOM() LIMIT $2",
        );
        let mut spares: Vec<Pick> =
            spares.bind(SchoolLevel::Primary as u8).bind(2 * SAMPLE).fetch_all(db).await?;
        if dealt.iter().any(|it| it.card.word.contains(' ')) {
            let phrases = Sql::new(
                "SELECT id, NULL FROM words WHERE key IN (SELECT atom FROM json_each($1)) AND school_level >= 0",
            );
            spares.extend(phrases.bind(json(&*PHRASES)).fetch_all::<Pick>(db).await?);
        }
        let mut others = Self::default();
        for dealt in dealt.iter().cloned().chain(cards::deal(db, audience, &picks).await?) {
            if is_quotable(&dealt) { &mut others.peers } else { &mut others.unquoted }
                .push(dealt.card);
        }
        let spares = cards::deal(db, audience, &spares).await?;
        others.spares.extend(spares.into_iter().filter(is_quotable).map(|it| it.card));
        Ok(others)
    }

    /// Some of those that may be wrong choices, without the dealt cards themselves.
    pub fn spares_for(mut self, dealt: &[DealtCard]) -> Vec<Card> {
        for cards in [&mut self.peers, &mut self.spares] {
            cards.retain(|card| dealt.iter().all(|it| it.card.word != card.word));
            fastrand::shuffle(cards);
            cards.truncate(2 * SAMPLE as usize);
        }
        [self.peers, self.spares].concat()
    }

    pub fn asker(&self, hearing: Hearing) -> Asker<'_> {
        Asker {
            peers: &self.peers,
            unquoted: &self.unquoted,
            spares: &self.spares,
            hearing,
            rng: Rng::new(fastrand::u32(..)),
        }
    }
}

/// Whether it may be a wrong choice. A round is withdrawn with its list's owner, so its choices quote nobody else.
fn is_quotable(dealt: &DealtCard) -> bool {
    (dealt.has_lists_meaning
        || dealt.word_source.is_none()
        || dealt.word_source == dealt.list_source)
        && !ADULT_WORDS.contains(Word::search_key(&dealt.card.word).as_str())
}

/// A list's words that may mean what one of these cards does, and a sample of the rest.
async fn from_list(
    db: &Db,
    audience: Audience,
    list: i64,
    dealt: &[DealtCard],
) -> Result<Vec<Pick>> {
    let clue = |DealtCard { card, .. }: &DealtCard| {
        // A sense has lost whatever stood between its characters, as in 在……下面.
        let loosely = |sense: String| {
            sense
                .chars()
                .take(8)
                .fold(String::from("%"), |all, it| all + &escaped(&it.to_string()) + "%")
        };
        card.meaning_zh
            .as_deref()
            .and_then(first_sense)
            .map(loosely)
            .or_else(|| card.meaning_en.as_deref().map(escaped))
            .map(|it| it.to_ascii_lowercase())
    };
    let sql = Sql::new(format!(
        "WITH clues AS MATERIALIZED (SELECT atom AS clue FROM json_each($2))
        SELECT * FROM (
            SELECT word_id, list_id FROM list_words AS filed CROSS JOIN words ON words.id = word_id
            WHERE list_id = $1 AND EXISTS (SELECT 1 FROM clues WHERE LOWER(COALESCE({}, {})) LIKE clue ESCAPE '!') LIMIT {MOST_ALIKE}) AS alike
        UNION SELECT * FROM (SELECT word_id, list_id FROM list_words WHERE list_id = $1 ORDER BY RANDOM() LIMIT {SAMPLE}) AS sample",
        audience.gloss("meaning_zh"),
        audience.gloss("meaning_en")
    ));
    let clues = json(&Vec::from_iter(dealt.iter().filter_map(clue)));
    let mut picks: Vec<Pick> = sql.bind(list).bind(clues).fetch_all(db).await?;
    picks.retain(|&(word, _)| dealt.iter().all(|it| it.word_id != word));
    Ok(picks)
}
