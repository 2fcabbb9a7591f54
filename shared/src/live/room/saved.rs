//! What it takes to open a room again on another server.

use serde::{Deserialize, Serialize};

use super::state::Room;
use crate::api::RoomRules;
use crate::live::roster::{Identity, Roster, State};

/// A room between rounds, with everyone away. It keeps their seats, teams, points and bans.
#[derive(Serialize, Deserialize)]
pub struct SavedRoom {
    rules: RoomRules,
    roster: Roster,
    host: Option<Identity>,
    rounds: u32,
}

impl Room {
    /// It leaves out the round under way. In a room with no host, everyone is ready to play that again.
    pub fn saved(&self) -> SavedRoom {
        let mut roster = self.roster.clone();
        for member in roster.members.values_mut() {
            if member.is_seated() && member.bot().is_none() {
                member.state = State::Away(0);
            }
            (member.wins, member.claimant, member.may_emote_at) = (0, None, 0);
            member.is_ready = self.host.is_none();
        }
        for (&seat, entry) in
            self.round.iter().filter(|_| self.is_playing()).flat_map(|it| &it.entries)
        {
            roster.members.entry(seat).and_modify(|it| it.last_round = entry.round_before);
        }
        let rounds = self.rounds - u32::from(self.is_playing());
        SavedRoom { rules: self.rules.clone(), roster, host: self.host.clone(), rounds }
    }
}

impl From<SavedRoom> for Room {
    /// Its times start again from 0.
    fn from(SavedRoom { rules, roster, host, rounds }: SavedRoom) -> Self {
        Self { roster, rounds, ..Self::new(rules, host, 0) }
    }
}
