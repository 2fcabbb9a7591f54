//! Who comes, goes and hosts.

use alloc::string::String;

use super::state::Room;
use crate::api::{RoomGame, SeatChange, check_range};
use crate::live::matches::Change;
use crate::live::protocol::{Emote, ToPlayer};
use crate::live::roster::{Identity, State};
use crate::message::{Code, Message};

/// A player may show an emote this often. Any others are dropped.
const EMOTE_EVERY_MS: u64 = 2000;

impl Room {
    /// Whether someone who has no seat could have one.
    pub fn admits(&self, identity: &Identity) -> Result<(), Message> {
        self.roster.refuse_banned(identity)?;
        if self.rules.locked && self.host() != Some(identity) {
            return Err(Code::RoomLocked.into());
        }
        self.roster.check_space()
    }

    /// Returns a new seat, or the person's existing one. [`Self::attend`] then marks them online.
    pub fn join(&mut self, identity: &Identity, name: &str, now: u64) -> Result<u32, Message> {
        if let Some(seat) = self.roster.seat_of(identity) {
            return Ok(seat);
        }
        self.admits(identity)?;
        let seat =
            self.roster.join(identity, name, self.is_playing().then_some(self.rounds), now)?;
        self.roster.withdraw_claim(identity);
        self.roster.fill_teams(self.rules.teams);
        Ok(seat)
    }

    /// Seats someone whom quick match has chosen, as ready to start.
    pub fn reserve(&mut self, identity: Identity, name: String, now: u64) -> u32 {
        let seat = self.roster.add(identity, name, now);
        self.set_ready(seat);
        seat
    }

    /// Seats a bot, which sits out any game that has none.
    pub fn add_bot(&mut self, level: u32) -> Result<u32, Message> {
        check_range("level", level, 1..=RoomGame::Blocks.bots().into())?;
        self.out.note(Change::Standings);
        self.roster.add_bot(level as u8)
    }

    /// Notes whether a seated player has a socket. One who comes online joins a word race that is under way.
    pub fn attend(&mut self, seat: u32, is_online: bool, now: u64) {
        let Ok(member) = self.roster.seated_mut(seat) else { return };
        member.state = if is_online { State::Online } else { State::Away(now) };
        let is_in_round = self.with_match(|game, out| {
            game.attend(seat, is_online, now, out);
            game.placings().iter().any(|it| it.seat == seat)
        });
        if is_in_round == Some(true) {
            self.enter(seat);
        }
        self.out.note(Change::Standings);
    }

    /// Frees a seat. What its player has done stays in the results.
    pub fn leave(&mut self, seat: u32) {
        self.give_up(seat);
        self.duel.take_if(|(_, seats)| seats.contains(&seat));
        self.roster.vacate(seat, State::Left);
    }

    /// Takes someone out of the room, and out of the round under way. Returns who it was. The host is never banned.
    pub fn remove(&mut self, seat: u32, bans: bool) -> Result<Identity, Message> {
        let member = self.roster.members.get(&seat).ok_or(Code::SeatNotFound)?;
        let (identity, is_in_round) = (member.identity.clone(), member.last_round == self.rounds);
        let bans = bans && member.bot().is_none() && self.host() != Some(&identity);
        if is_in_round {
            if self.with_match(|game, _| game.view(Some(seat), 0).playing) == Some(true) {
                self.interrupt();
            }
            self.with_match(|game, out| game.remove(seat, out));
            self.duel = None;
        }
        self.roster.vacate(seat, if bans { State::Banned } else { State::Left });
        self.out.note(Change::Everything);
        Ok(identity)
    }

    /// Asks the host for the seat of the guest with this name.
    pub fn claim(&mut self, identity: &Identity, name: &str) -> Result<(), Message> {
        self.host.as_ref().ok_or(Code::RoomLocked)?;
        self.out.note(Change::Standings);
        self.roster.claim(identity, name, self.rules.locked)
    }

    /// For when someone who asked for a seat has gone.
    pub fn withdraw_claim(&mut self, identity: &Identity) {
        self.roster.withdraw_claim(identity);
        self.out.note(Change::Standings);
    }

    /// If the change answers a claim, returns who made it.
    pub fn change_seat(
        &mut self,
        seat: u32,
        change: &SeatChange,
    ) -> Result<Option<Identity>, Message> {
        change.handicap.map_or(Ok(()), |it| check_range("handicap", it, 0..=3))?;
        change.team.map_or(Ok(()), |it| check_range("team", it, 1..=self.rules.teams))?;
        let member = self.roster.seated_mut(seat)?;
        member.handicap = change.handicap.map_or(member.handicap, |it| it as u8);
        member.team = member.team.map(|present| change.team.unwrap_or(present));
        let claimant = member.claimant.take_if(|_| change.grant_claim.is_some());
        member.refused_claims += u32::from(claimant.is_some() && change.grant_claim == Some(false));
        if let Some(claimant) = claimant.clone().filter(|_| change.grant_claim == Some(true)) {
            let before = member.identity.clone();
            self.replace_identity(&before, claimant);
        }
        self.out.note(Change::Standings);
        Ok(claimant)
    }

    /// Gives someone's seat, and the room if they host it, to another identity of theirs.
    pub fn replace_identity(&mut self, before: &Identity, after: Identity) {
        let seat = self.roster.seat_of(before).filter(|_| self.roster.seat_of(&after).is_none());
        if let Some(member) = seat.and_then(|seat| self.roster.members.get_mut(&seat)) {
            (member.identity, member.was_guest) = (after.clone(), true);
        }
        if self.host() == Some(before) {
            self.host = Some(after);
            self.out.note(Change::Everything);
        }
    }

    /// Gives the room to the player who has been in it longest, among those who are online and `may_host`.
    /// Returns whether there was one.
    pub fn pass_on(&mut self, may_host: impl Fn(&Identity) -> bool) -> bool {
        let online =
            self.roster.seated().filter(|(_, it)| it.state == State::Online && it.bot().is_none());
        let heir =
            online.map(|(_, it)| &it.identity).find(|&it| self.host() != Some(it) && may_host(it));
        let Some(heir) = heir.cloned() else { return false };
        self.host = Some(heir);
        self.out.note(Change::Everything);
        true
    }

    /// Since when a host who plays has had no socket in their seat.
    pub fn host_away_since(&self) -> Option<u64> {
        let State::Away(since) = self.roster.member(self.host_seat()?).state else { return None };
        Some(since)
    }

    /// In a room with no host, notes that a player wants to play again.
    pub fn set_ready(&mut self, seat: u32) {
        let may_be_ready = self.host.is_none() && !self.is_playing();
        self.roster.members.entry(seat).and_modify(|it| it.is_ready = may_be_ready);
        self.out.note(Change::Standings);
    }

    /// Shows a player's emote to the room.
    pub fn emote(&mut self, seat: u32, emote: Emote, now: u64) {
        if let Some(member) = self.roster.seated_mut(seat).ok().filter(|it| now >= it.may_emote_at)
        {
            member.may_emote_at = now + EMOTE_EVERY_MS;
            self.out.tell_all(ToPlayer::Emote { seat, emote });
        }
    }

    /// Ends one player's part in the round.
    pub fn give_up(&mut self, seat: u32) {
        self.with_match(|game, out| game.give_up(seat, out));
        self.out.note(Change::Standings);
    }
}
