//! A match that has just finished, as its room hands it over.

use serde::{Deserialize, Serialize};
use shared::api::{Attack, Card, MatchSetup, RoomGame, RoomPlayer, SeatPlay};
use shared::live::Identity;

use super::cards::{DealtCard, Source};

pub struct NewMatch {
    pub id: String,
    /// The same for all of one room's rounds.
    pub room: String,
    pub host: Option<Identity>,
    pub round: u32,
    pub game: RoomGame,
    pub list: String,
    pub is_battle: bool,
    pub is_rated: bool,
    /// The seats that were still playing when the host cut in.
    pub undecided: Vec<u32>,
    pub words: Vec<DealtCard>,
    pub setup: Option<MatchSetup>,
    pub attacks: Vec<Attack>,
    /// The best first.
    pub seats: Vec<NewSeat>,
}

pub struct NewSeat {
    pub identity: Identity,
    /// Whether the seat's name has its account's own in it.
    pub has_own_name: bool,
    pub player: RoomPlayer,
    pub play: SeatPlay,
}

/// The `detail` column of `matches`.
#[derive(Serialize, Deserialize)]
pub(super) struct Detail {
    pub list: String,
    pub list_source: Option<Source>,
    /// Each word, with its author.
    pub words: Vec<(Card, Option<Source>)>,
    pub setup: Option<MatchSetup>,
    pub attacks: Vec<Attack>,
}

impl NewMatch {
    pub(super) fn detail(&self) -> Detail {
        Detail {
            list: self.list.clone(),
            list_source: self.words.first().and_then(|it| it.list_source),
            words: self.words.iter().map(|it| (it.card.clone(), it.word_source)).collect(),
            setup: self.setup.clone(),
            attacks: self.attacks.clone(),
        }
    }
}

/// The two columns that name someone: an account's id, and a guest's hash.
pub(super) fn columns(identity: Option<&Identity>) -> (Option<i64>, Option<&str>) {
    match identity {
        Some(Identity::Account(id)) => (Some(*id), None),
        Some(Identity::Guest(hash)) => (None, Some(hash)),
        Some(Identity::Bot(_)) | None => (None, None),
    }
}
