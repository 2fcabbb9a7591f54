//! Both connections, for code that treats a battle and a room's round alike.

use shared::live::protocol::FromPlayer;

use super::battle::BattleConnection;
use super::race::Race;
use super::room::RoomRace;

#[derive(Clone, Copy, PartialEq)]
pub enum RaceKind {
    Battle,
    Room,
}

#[derive(Default)]
pub struct Connections {
    pub battle: BattleConnection,
    pub room: RoomRace,
}

impl Connections {
    /// The race, if the player is in one.
    pub fn race(&self, kind: RaceKind) -> Option<Race> {
        match kind {
            RaceKind::Battle => self.battle.race(),
            RaceKind::Room => self.room.race(),
        }
    }

    pub fn is_connected(&self, kind: RaceKind) -> bool {
        match kind {
            RaceKind::Battle => self.battle.state().is_connected,
            RaceKind::Room => self.room.state().is_connected,
        }
    }

    pub fn send(&self, kind: RaceKind, message: &FromPlayer) {
        match kind {
            RaceKind::Battle => self.battle.socket.send(message),
            RaceKind::Room => self.room.send(message),
        }
    }

    /// Notes that the current word has vanished, and tells the server.
    pub fn dismiss_word(&self, kind: RaceKind) {
        let message = match kind {
            RaceKind::Battle => self.battle.dismiss_word(),
            RaceKind::Room => self.room.dismiss_word(),
        };
        message.iter().for_each(|message| self.send(kind, message));
    }
}
