//! One room, and the sockets that are in it.

use std::time::Duration;

use shared::api::{Card, RoomRules, RoomSummary};
use shared::live::protocol::{Farewell, FromPlayer, ToPlayer};
use shared::live::{Identity, Room, SEATS};
use shared::message::{Code, Message};
use tokio::time::Instant;

use super::super::presence::Line;
use super::report;

/// Standings go out no more often than this, however many answers come.
const STANDINGS_EVERY: Duration = Duration::from_millis(400);
/// A room closes after this long with no socket, or that long with nobody joining or playing.
const EMPTY_FOR: Duration = Duration::from_mins(30);
const UNUSED_FOR: Duration = Duration::from_hours(4);
/// Past this many sockets with no seat, the oldest is closed.
const AT_THE_DOOR: usize = 2 * SEATS;

/// A socket in a room.
pub struct Guest {
    pub line: Line,
    pub identity: Identity,
    pub username: Option<String>,
    /// The seat that is played from here. No other socket has it.
    pub seat: Option<u32>,
}

pub struct Hall {
    pub host: i64,
    host_name: String,
    /// The tab that the host last played in, as against one that is on a projector.
    host_tab: Option<String>,
    code: String,
    room: Room,
    guests: Vec<Guest>,
    /// Whether the standings have changed since they last went out.
    has_news: bool,
    opened_at: Instant,
    told_at: Instant,
    used_at: Instant,
    visited_at: Instant,
}

impl Hall {
    pub(super) fn new(code: String, host: i64, host_name: String, rules: RoomRules) -> Self {
        let now = Instant::now();
        Self {
            host,
            host_name,
            code,
            room: Room::new(rules, Identity::Account(host)),
            host_tab: None,
            guests: Vec::new(),
            has_news: false,
            opened_at: now,
            told_at: now,
            used_at: now,
            visited_at: now,
        }
    }

    pub fn summary(&self) -> RoomSummary {
        RoomSummary {
            code: self.code.clone(),
            host: self.host_name.clone(),
            rules: self.room.rules.clone(),
            players: self.room.players() as u32,
            rounds: self.room.rounds().len() as u32,
        }
    }

    pub fn set_rules(&mut self, rules: RoomRules) {
        self.room.rules = rules;
        self.brief(|_| true);
    }

    /// The words of every round so far, the earliest first.
    pub fn words_used(&self) -> Vec<String> {
        self.room.rounds().iter().flat_map(|it| it.words()).map(|it| it.word.clone()).collect()
    }

    pub fn start_round(&mut self, words: Vec<Card>) -> Result<(), Message> {
        self.room.start(words, self.now())?;
        self.used_at = Instant::now();
        self.brief(|_| true);
        Ok(())
    }

    pub fn end_round(&mut self) {
        self.room.end_round();
        self.brief(|_| true);
    }

    pub fn remove(&mut self, seat: u32) -> Result<(), Message> {
        let identity = self.room.remove(seat)?;
        if identity == Identity::Account(self.host) {
            self.unseat(seat);
        } else {
            self.dismiss(Farewell::Removed, |it| it.identity == identity);
        }
        self.brief(|_| true);
        Ok(())
    }

    pub fn report(&self) -> Vec<u8> {
        report::csv(&self.room)
    }

    /// Returns whether the room stays open.
    pub(super) fn tick(&mut self, now: Instant) -> bool {
        if self.room.advance(self.now()) {
            self.brief(|_| true);
        }
        if self.has_news && now >= self.told_at + STANDINGS_EVERY {
            (self.has_news, self.told_at) = (false, now);
            self.tell(|_| true, false);
        }
        if !self.guests.is_empty() {
            self.visited_at = now;
        }
        let is_idle = now > self.visited_at + EMPTY_FOR || now > self.used_at + UNUSED_FOR;
        if is_idle {
            self.dismiss_all(Farewell::NoRoom);
        }
        !is_idle
    }

    /// A socket takes its owner's seat unasked if that is empty, or is held by the same tab.
    pub(super) fn connect(&mut self, guest: Guest) {
        let (id, seat) = (guest.line.id, self.room.seat_of(&guest.identity));
        let is_rival = |it: &Guest| it.seat == seat && !it.line.is_same_tab(&guest.line);
        let host = Identity::Account(self.host);
        let is_watching = guest.identity == host && guest.line.tab != self.host_tab;
        let seat = seat.filter(|_| !is_watching && !self.guests.iter().any(is_rival));
        self.guests.push(guest);
        self.seat(id, seat);

        let unseated = self.guests.iter().filter(|it| it.seat.is_none());
        if unseated.clone().count() > AT_THE_DOOR {
            let oldest = unseated.min_by_key(|it| it.identity == host).map(|it| it.line.id);
            self.dismiss(Farewell::Unresponsive, |it| Some(it.line.id) == oldest);
        }
    }

    pub(super) fn disconnect(&mut self, line: u64) {
        let gone = self.guests.extract_if(.., |it| it.line.id == line).last();
        if let Some(seat) = gone.and_then(|it| it.seat) {
            self.room.attend(seat, false, self.now());
            self.has_news = true;
        }
    }

    pub(super) fn hear(&mut self, line: u64, message: &FromPlayer) {
        let Some(place) = self.guests.iter().position(|it| it.line.id == line) else { return };
        if let Err(reason) = self.obey(place, message) {
            self.guests[place].line.send(ToPlayer::Error((&reason).into()));
        }
    }

    pub(super) fn recheck(&mut self, identity: &Identity) {
        let theirs = self.guests.iter_mut().filter(|it| it.identity == *identity);
        theirs.for_each(|it| it.line.recheck());
    }

    pub(super) fn expel(&mut self, identity: &Identity) {
        let theirs = self.guests.iter().filter(|it| it.identity == *identity);
        let (seat, now) = (theirs.filter_map(|it| it.seat).next(), self.now());
        self.dismiss(Farewell::Removed, |it| it.identity == *identity);
        seat.into_iter().for_each(|seat| self.room.attend(seat, false, now));
        self.has_news |= seat.is_some();
    }

    pub(super) fn dismiss_all(&mut self, reason: Farewell) {
        self.dismiss(reason, |_| true);
    }

    fn now(&self) -> u64 {
        self.opened_at.elapsed().as_millis() as u64
    }

    fn obey(&mut self, place: usize, message: &FromPlayer) -> Result<(), Message> {
        let (now, guest) = (self.now(), &mut self.guests[place]);
        let (id, seat) = (guest.line.id, guest.seat.ok_or(Code::NotSeated));
        match message {
            FromPlayer::Join { name } => {
                let seat = self.room.join(&guest.identity, name, guest.username.clone())?;
                self.used_at = Instant::now();
                self.seat(id, Some(seat));
            }
            FromPlayer::TakeOver => {
                let seat = self.room.seat_of(&guest.identity).ok_or(Code::NotSeated)?;
                self.seat(id, Some(seat));
            }
            FromPlayer::Leave => {
                let identity = guest.identity.clone();
                self.room.leave(seat?);
                self.unseat(seat?);
                self.brief(|it| it.identity == identity);
            }
            FromPlayer::Answer { index, text } => {
                let news = self.room.answer(seat?, *index, text, now)?;
                news.into_iter().for_each(|it| guest.line.send(it));
            }
            FromPlayer::Dismiss { index } => {
                self.room.dismiss(seat?, *index);
                return Ok(());
            }
            FromPlayer::GiveUp => self.room.give_up(seat?),
            _ => return Err(Code::WrongSocket.into()),
        }
        self.has_news = true;
        Ok(())
    }

    /// Moves a seat to a socket, and says how things stand. The host goes on watching from the old one.
    fn seat(&mut self, line: u64, seat: Option<u32>) {
        if let Some(seat) = seat {
            let host = Identity::Account(self.host);
            let is_displaced =
                |it: &Guest| it.seat == Some(seat) && it.line.id != line && it.identity != host;
            self.dismiss(Farewell::Displaced, is_displaced);
            self.unseat(seat);
            for guest in self.guests.iter_mut().filter(|it| it.line.id == line) {
                guest.seat = Some(seat);
                if guest.identity == host {
                    self.host_tab.clone_from(&guest.line.tab);
                }
            }
            self.room.attend(seat, true, self.now());
            self.has_news = true;
        }
        self.brief(|it| it.line.id == line);
    }

    fn unseat(&mut self, seat: u32) {
        self.guests.iter_mut().for_each(|it| _ = it.seat.take_if(|it| *it == seat));
    }

    fn dismiss(&mut self, reason: Farewell, is_meant: impl Fn(&Guest) -> bool) {
        self.guests.extract_if(.., |it| is_meant(it)).for_each(|mut it| it.line.close(reason));
    }

    /// Tells some sockets all that they need in order to take the room up.
    fn brief(&mut self, is_meant: impl Fn(&Guest) -> bool) {
        self.tell(is_meant, true);
    }

    /// Whoever has no seat and is not the host learns only what the room is, and why they could
    /// not join it.
    fn tell(&mut self, is_meant: impl Fn(&Guest) -> bool, is_in_full: bool) {
        let (now, summary, standings) = (self.now(), self.summary(), self.room.standings());
        for guest in self.guests.iter_mut().filter(|it| is_meant(it)) {
            let hosting = guest.identity == Identity::Account(self.host);
            if is_in_full {
                let (room, seat) = (summary.clone(), guest.seat);
                guest.line.send(ToPlayer::Room { room, hosting, seat });
            }
            if hosting || guest.seat.is_some() {
                guest.line.send(self.room.view(guest.seat, &standings, now));
                let briefing = is_in_full.then(|| self.room.briefing(guest.seat, now));
                briefing.flatten().into_iter().for_each(|it| guest.line.send(it));
            } else if is_in_full && self.room.seat_of(&guest.identity).is_some() {
                guest.line.send(ToPlayer::Elsewhere);
            } else if is_in_full && let Err(reason) = self.room.admits(&guest.identity) {
                guest.line.send(ToPlayer::Error((&reason).into()));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use tokio::sync::{mpsc, oneshot};

    use super::*;

    fn hall() -> Hall {
        Hall::new("123456".into(), 1, "Host".into(), RoomRules::default())
    }

    /// Returns the socket's ends: what it is sent, and why it is closed.
    fn enter(hall: &mut Hall, id: u64) -> (impl Sized + use<>, oneshot::Receiver<Farewell>) {
        let ((outbox, unread), (farewell, closed)) = (mpsc::channel(8), oneshot::channel());
        let line = Line { id, tab: None, outbox, farewell: Some(farewell) };
        let identity = Identity::Guest(id.to_string());
        hall.connect(Guest { line, identity, username: None, seat: None });
        (unread, closed)
    }

    #[test]
    fn a_room_closes_half_an_hour_after_its_last_socket_or_four_hours_after_its_last_use() {
        let after = |minutes| Instant::now() + Duration::from_mins(minutes);
        let mut empty = hall();
        assert_eq!([29, 31].map(|it| empty.tick(after(it))), [true, false]);

        let mut watched = hall();
        let (_socket, mut closed) = enter(&mut watched, 0);
        assert_eq!([31, 239, 241].map(|it| watched.tick(after(it))), [true, true, false]);
        assert_eq!(closed.try_recv(), Ok(Farewell::NoRoom));
    }

    #[test]
    fn a_socket_that_reads_nothing_is_closed_once_its_outbox_is_full() {
        let mut hall = hall();
        let (_unread, mut closed) = enter(&mut hall, 0);
        (0..7).for_each(|_| hall.set_rules(RoomRules::default()));
        assert!(closed.try_recv().is_err());
        hall.set_rules(RoomRules::default());
        assert_eq!(closed.try_recv(), Ok(Farewell::Unresponsive));
    }

    #[test]
    fn a_crowd_at_the_door_pushes_out_the_oldest_of_itself_and_no_player() {
        let mut hall = hall();
        let (_socket, mut player) = enter(&mut hall, 0);
        hall.hear(0, &FromPlayer::Join { name: "Mei".into() });
        let mut crowd: Vec<_> = (1..=121).map(|id| enter(&mut hall, id)).collect();
        assert_eq!(crowd[0].1.try_recv(), Ok(Farewell::Unresponsive));
        assert!(crowd[1].1.try_recv().is_err() && player.try_recv().is_err());
    }
}
