//! What a host or an admin does to a room.

use shared::api::{RoomGame, RoomRules, SeatChange};
use shared::live::protocol::ToPlayer;
use shared::live::{Change, Identity};
use shared::message::{Code, Message};

use super::task::{RoomKind, RoomTask};
use crate::live::connection::CloseReason;
use crate::privacy::{Person, Viewer};
use crate::store::{DealtCard, RoomWords};

impl RoomTask {
    /// If the rules name a new list, `list` is a sample of its words.
    pub fn set_rules(&mut self, rules: RoomRules, list: Option<&RoomWords>) {
        let old = self.room.rules();
        let (name, homework) =
            list.map_or((&old.list, old.homework), |it| (&it.list, rules.homework));
        self.room.set_rules(RoomRules { list: name.clone(), homework, ..rules });
        self.list_owner = list.map_or(self.list_owner, |it| list_owner(&it.cards));
    }

    pub fn end_round(&mut self) {
        self.room.end_round();
    }

    pub fn add_bot(&mut self, level: u32) -> Result<u32, Message> {
        self.room.add_bot(level)
    }

    pub fn remove(&mut self, seat: u32, bans: bool) -> Result<(), Message> {
        let identity = self.room.remove(seat, bans)?;
        if self.is_host(&identity) {
            self.unseat(seat);
        } else {
            self.close_sockets(CloseReason::Removed, |it| {
                it.seat == Some(seat) || bans && it.identity == identity
            });
        }
        Ok(())
    }

    pub fn change_seat(&mut self, seat: u32, change: &SeatChange) -> Result<(), Message> {
        let Some(claimant) = self.room.change_seat(seat, change)? else { return Ok(()) };
        let socket =
            self.sockets.iter().rfind(|it| it.identity == claimant).map(|it| it.connection.clone());
        match socket {
            Some(socket) if change.grant_claim == Some(true) => self.seat(socket.id, Some(seat)),
            Some(socket) => {
                socket.send(ToPlayer::Error((&Message::from(Code::ClaimRefused)).into()))
            }
            None => {}
        }
        Ok(())
    }

    /// The host leaves. The room passes to a player, or closes if none can have it.
    pub fn leave_as_host(&mut self) {
        if let Some(seat) = self.room.host().and_then(|it| self.room.roster().seat_of(it)) {
            self.room.leave(seat);
            self.unseat(seat);
        }
        if !self.pass_on() {
            self.close();
        }
    }

    /// Returns whether a player has become the host.
    pub(super) fn pass_on(&mut self) -> bool {
        let has_passed = self.room.pass_on(|it| self.guests_may_host || it.account().is_some());
        if let Some(host) = self.room.host().filter(|_| has_passed) {
            let playing = self.sockets.iter().find(|it| it.identity == *host && it.seat.is_some());
            self.host_tab = playing.and_then(|it| it.connection.tab.clone());
        }
        has_passed
    }

    /// Drops the latest round if it used these authors' lists. Otherwise their words stay in it, but lose their
    /// meanings. A battle that has any of their words is void, and so is a game whose runs carry one.
    pub fn withdraw(&mut self, authors: &[i64]) {
        let is_theirs = |author: Option<i64>| author.is_some_and(|it| authors.contains(&it));
        if self.list_owner.take_if(|it| authors.contains(it)).is_some() {
            self.room.set_rules(self.room.rules().with_list(String::new()));
        }
        let words = self
            .dealt
            .iter()
            .enumerate()
            .filter(|(_, it)| is_theirs(it.word_source.map(|it| it.author)));
        let words = Vec::from_iter(words.map(|(position, _)| position));
        let has_deck = self.room.round().is_some_and(|it| it.rules.game != RoomGame::Words);
        if self.kind == RoomKind::Battle && !words.is_empty() {
            self.void_battle();
        } else if is_theirs(list_owner(&self.dealt)) || (has_deck && !words.is_empty()) {
            self.dealt.clear();
            self.room.drop_round();
        } else {
            words.into_iter().for_each(|word| self.room.strike_meanings(word));
        }
    }

    /// The matchmaker tells the players, once the room has closed.
    pub fn void_battle(&mut self) {
        self.room.drop_round();
        self.close();
    }

    /// Updates an account's names, listing and role.
    pub fn update_account(&mut self, person: Person, viewer: Viewer) {
        let identity = Identity::Account(person.id);
        if self.accounts.get(&identity).is_some() {
            self.accounts.add(person);
            let theirs = self.sockets.iter_mut().filter(|it| it.identity == identity);
            theirs.for_each(|it| it.viewer.actor = viewer.actor);
            // Only the host's name appears outside the standings.
            self.room.out.note(if self.is_host(&identity) {
                Change::Everything
            } else {
                Change::Standings
            });
        }
    }
}

fn list_owner(words: &[DealtCard]) -> Option<i64> {
    Some(words.first()?.list_source?.author)
}
