//! Picking words from a list, for practice or for a room's round.

use std::collections::HashSet;

use shared::api::{Deck, Hearing, RoomGame, RoomRules, Way};
use shared::message::Code;
use shared::words::{Asked, deck, lesson};
use sqlx::SqliteConnection;

use super::audience::Audience;
use super::cards::{self, DealtCard};
use super::error::Result;
use super::query::json;
use super::questions::OtherWords;
use super::{Store, decks, lists};
use crate::privacy::Viewer;

/// What a room has been dealt.
pub struct RoomWords {
    /// As the list spells it.
    pub list: String,
    pub cards: Vec<DealtCard>,
    /// In a word race, one for each card.
    pub questions: Vec<Asked>,
    /// In any other game, the cards in the same order.
    pub deck: Option<Deck>,
}

impl Store {
    /// Some of a list's words at random, and those that the room has had only once the rest have run out.
    pub async fn round_words(
        &self,
        host: Viewer,
        rules: &RoomRules,
        used: &[i64],
    ) -> Result<RoomWords> {
        let mut transaction = self.readers.begin().await?;
        let list = lists::playable(&mut transaction, host, Audience::Public, &rules.list).await?;
        let mut met = Vec::from_iter(HashSet::<_>::from_iter(used.iter().copied()));
        fastrand::shuffle(&mut met);
        met.sort_by_cached_key(|&id| used.iter().filter(|&&it| it == id).count());
        let is_game = rules.with_words && rules.game != RoomGame::Words;
        let count = if is_game { Deck::USUAL_WORDS } else { rules.words };
        let (mut words, _) = pick(&mut transaction, &list, &met, count).await?;
        fastrand::shuffle(&mut words);
        let picks = Vec::from_iter(words.into_iter().map(|word| (word, Some(list.id))));
        let mut cards = cards::deal(&mut transaction, Audience::Public, &picks).await?;
        if is_game {
            let (hearing, name) = (Hearing::Recordings, list.name.clone());
            cards.retain(|it| deck::is_playable(&it.card, hearing));
            let deck = decks::build(&mut transaction, Audience::Public, &cards, &[], hearing, name)
                .await?;
            return Ok(RoomWords {
                list: list.name,
                cards,
                questions: Vec::new(),
                deck: Some(deck),
            });
        }
        let others = OtherWords::of(&mut transaction, Audience::Public, &cards, rules.mode).await?;
        // A class hears words only when its host has chosen that.
        let hearing = if rules.mode == Way::Ear { Hearing::Recordings } else { Hearing::Nothing };
        let copies = Vec::from_iter(cards.iter().map(|it| it.card.clone()));
        let questions = lesson::race_questions(&copies, rules.mode, &mut others.asker(hearing));
        Ok(RoomWords { list: list.name, cards, questions, deck: None })
    }
}

/// Up to `count` of a list's words: at random those that are not in `met`, and then those, in their
/// order. Also gives how many of the list's words are not in `met`.
pub(super) async fn pick(
    connection: &mut SqliteConnection,
    list: &lists::StoredList,
    met: &[i64],
    count: u32,
) -> Result<(Vec<i64>, u32)> {
    let met = json(met);
    let fresh = sqlx::query_scalar(
        "SELECT word_id FROM list_words WHERE list_id = $1 AND word_id NOT IN (SELECT value FROM json_each($2))
        ORDER BY RANDOM() LIMIT $3",
    );
    let mut words = fresh.bind(list.id).bind(&met).bind(count).fetch_all(&mut *connection).await?;
    let old = sqlx::query_scalar(
        "SELECT word_id FROM json_each($2) AS met CROSS JOIN list_words ON list_id = $1 AND word_id = met.value
        ORDER BY met.key",
    );
    let old: Vec<i64> = old.bind(list.id).bind(&met).fetch_all(&mut *connection).await?;
    let unmet = lists::size(connection, list.id).await? - old.len() as u32;
    words.extend(old);
    words.truncate(count as usize);
    if words.is_empty() { Err(Code::ListEmpty.with(&list.name).into()) } else { Ok((words, unmet)) }
}
