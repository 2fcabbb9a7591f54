//! The words of a room's round.

use std::collections::HashSet;

use shared::api::{Deck, Hearing, RoomGame, RoomRules, Way};
use shared::words::{Asked, deck, lesson};

use super::audience::Audience;
use super::cards::{self, DealtCard};
use super::db::Scope;
use super::error::Result;
use super::questions::OtherWords;
use super::{Store, decks, lists, picking};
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
        let transaction = self.begin(Scope::Reading).await?;
        let list = lists::playable(&transaction, host, Audience::Public, &rules.list).await?;
        let mut met = Vec::from_iter(HashSet::<_>::from_iter(used.iter().copied()));
        fastrand::shuffle(&mut met);
        met.sort_by_cached_key(|&id| used.iter().filter(|&&it| it == id).count());
        let is_game = rules.with_words && rules.game != RoomGame::Words;
        let count = if is_game { Deck::USUAL_WORDS } else { rules.words };
        let (mut words, _) = picking::unmet_first(&transaction, &list, &met, count).await?;
        fastrand::shuffle(&mut words);
        let picks = Vec::from_iter(words.into_iter().map(|word| (word, Some(list.id))));
        let mut cards = cards::deal(&transaction, Audience::Public, &picks).await?;
        if is_game {
            let (hearing, name) = (Hearing::Recordings, list.name.clone());
            cards.retain(|it| deck::is_playable(&it.card, hearing));
            let deck =
                decks::build(&transaction, Audience::Public, &cards, &[], hearing, name).await?;
            return Ok(RoomWords {
                list: list.name,
                cards,
                questions: Vec::new(),
                deck: Some(deck),
            });
        }
        let others = OtherWords::of(&transaction, Audience::Public, &cards, rules.mode).await?;
        // A class hears words only when its host has chosen that.
        let hearing = if rules.mode == Way::Ear { Hearing::Recordings } else { Hearing::Nothing };
        let copies = Vec::from_iter(cards.iter().map(|it| it.card.clone()));
        let questions = lesson::race_questions(&copies, rules.mode, &mut others.asker(hearing));
        Ok(RoomWords { list: list.name, cards, questions, deck: None })
    }
}
