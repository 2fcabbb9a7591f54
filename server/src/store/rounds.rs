//! The words of a room's round.

use std::collections::HashSet;

use shared::api::{Deck, Hearing, RoomRules, Way};
use shared::message::Code;
use shared::words::{Asked, deck, lesson};

use super::assigned::Assigned;
use super::audience::Audience;
use super::cards::{self, DealtCard};
use super::db::{Db, Scope};
use super::error::Result;
use super::questions::OtherWords;
use super::{Store, decks, lists, picking};
use crate::privacy::Viewer;

/// What a room has been dealt.
pub struct RoomWords {
    /// The list's own spelling of its name, or an assignment's title.
    pub list: String,
    pub cards: Vec<DealtCard>,
    /// In a word race, one for each card.
    pub questions: Vec<Asked>,
    /// In any other game, the cards in the same order.
    pub deck: Option<Deck>,
}

impl Store {
    /// Like [`Self::round_words`], for rules that name new words. Only its teachers may choose an assignment, but
    /// whoever hosts the room after them can go on with it.
    pub async fn first_round_words(&self, host: Viewer, rules: &RoomRules) -> Result<RoomWords> {
        if let Some(id) = rules.homework {
            let actor = host.actor.ok_or(Code::AssignmentNotFound)?;
            Assigned::taught(&self.readers, actor, id).await?;
        }
        self.round_words(host, rules, &[]).await
    }

    /// Some of a list's or an assignment's words at random, and those that the room has had only once the rest have run out.
    pub async fn round_words(
        &self,
        host: Viewer,
        rules: &RoomRules,
        used: &[i64],
    ) -> Result<RoomWords> {
        let transaction = self.begin(Scope::Reading).await?;
        let is_game = rules.needs_deck();
        let count = if is_game { Deck::USUAL_WORDS } else { rules.words };
        let (list, mut cards) = match rules.homework {
            Some(id) => of_assignment(&transaction, id, self.today(), used, count).await?,
            None => of_list(&transaction, host, &rules.list, used, count).await?,
        };
        fastrand::shuffle(&mut cards);
        if is_game {
            let (hearing, name) = (Hearing::Recordings, list.clone());
            cards.retain(|it| deck::is_playable(&it.card, hearing));
            let deck =
                decks::build(&transaction, Audience::Public, &cards, &[], hearing, name).await?;
            return Ok(RoomWords { list, cards, questions: Vec::new(), deck: Some(deck) });
        }
        let others = OtherWords::of(&transaction, Audience::Public, &cards, rules.mode).await?;
        // A class hears words only when its host has chosen that.
        let hearing = if rules.mode == Way::Ear { Hearing::Recordings } else { Hearing::Nothing };
        let copies = Vec::from_iter(cards.iter().map(|it| it.card.clone()));
        let questions = lesson::race_questions(&copies, rules.mode, &mut others.asker(hearing));
        Ok(RoomWords { list, cards, questions, deck: None })
    }
}

fn times_used(used: &[i64], word: i64) -> usize {
    used.iter().filter(|&&it| it == word).count()
}

/// The list's name, and its words that have been used least.
async fn of_list(
    db: &Db,
    host: Viewer,
    name: &str,
    used: &[i64],
    count: u32,
) -> Result<(String, Vec<DealtCard>)> {
    let list = lists::playable(db, host, Audience::Public, name).await?;
    let mut met = Vec::from_iter(HashSet::<_>::from_iter(used.iter().copied()));
    fastrand::shuffle(&mut met);
    met.sort_by_cached_key(|&word| times_used(used, word));
    let (words, _) = picking::unmet_first(db, &list, &met, count).await?;
    let picks = Vec::from_iter(words.into_iter().map(|word| (word, Some(list.id))));
    Ok((list.name, cards::deal(db, Audience::Public, &picks).await?))
}

/// The assignment's title, and its words that have been used least.
async fn of_assignment(
    db: &Db,
    id: u32,
    today: u32,
    used: &[i64],
    count: u32,
) -> Result<(String, Vec<DealtCard>)> {
    let assigned = Assigned::find(db, id).await?;
    if assigned.is_secret(today) || assigned.is_withdrawn(db).await? {
        return Err(Code::AssignmentNotFound.into());
    }
    let mut cards = assigned.words(db).await?;
    fastrand::shuffle(&mut cards);
    cards.sort_by_cached_key(|it| times_used(used, it.word_id));
    cards.truncate(count as usize);
    Ok((assigned.title, cards))
}
