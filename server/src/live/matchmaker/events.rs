//! The messages that the matchmaker receives.

use shared::api::LiveOverview;
use shared::live::Identity;
use shared::live::protocol::FromPlayer;
use shared::message::Message;
use tokio::sync::oneshot;

use super::quick::Seeker;
use crate::live::connection::Connection;
use crate::live::room::{RoomHandle, Visitor};
use crate::names::Language;
use crate::privacy::{Account, Person, Viewer};
use crate::store::{DealtCard, RecordedBattle};

/// A player of battles, as the matchmaker knows them.
pub struct Profile {
    pub person: Person,
    pub level: u32,
    /// Decides which names of other players they are shown.
    pub viewer: Viewer,
}

impl Profile {
    pub fn of(account: Account, language: Language) -> Self {
        let viewer = Viewer { actor: Some(account.actor()), language };
        Self { person: account.person, level: account.level, viewer }
    }

    pub(super) fn visitor(&self) -> Visitor {
        Visitor {
            identity: Identity::Account(self.person.id),
            person: Some(self.person.clone()),
            viewer: self.viewer,
        }
    }
}

/// For each player of a [`LiveOverview`], their id and the room of their battle.
pub type Battles = Vec<(i64, Option<RoomHandle>)>;

/// A message to the matchmaker, from a socket, a battle or a handler.
pub enum Event {
    Connected {
        player: i64,
        profile: Profile,
        connection: Connection,
    },
    /// A request for a battle comes with a fresh `profile`.
    Received {
        player: i64,
        connection: u64,
        message: FromPlayer,
        profile: Option<Profile>,
    },
    Disconnected {
        player: i64,
        connection: u64,
    },
    /// A socket has opened for a quick match at Blocks or Link.
    Seeking(Box<Seeker>),
    StoppedSeeking(u64),
    /// Some of a player's sign-ins may have ended.
    Recheck(i64),
    /// A player's names, or who may see them, have changed.
    Renamed(Person),
    /// These authors' words may no longer be shown.
    Withdraw(Vec<i64>),
    Remove(i64, oneshot::Sender<()>),
    Pause(bool),
    Overview(Viewer, oneshot::Sender<(LiveOverview, Battles)>),
    Words(Result<Vec<DealtCard>, Message>),
    /// These players' battle is over. It has no reports if it is void, or could not be stored.
    BattleEnded {
        players: Vec<i64>,
        reports: Vec<RecordedBattle>,
    },
    Unseen(Box<RecordedBattle>),
    /// Another node has the queues now.
    StandDown,
    Stop,
}
