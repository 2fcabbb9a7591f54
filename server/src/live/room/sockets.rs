//! A room's sockets: seating them, hearing them, and telling them what has changed.

use shared::api::RoomGame;
use shared::live::protocol::{FromPlayer, ToPlayer};
use shared::live::{Change, Identity, SEATS};
use shared::message::{Code, Message};

use super::task::{RoomKind, RoomSocket, RoomTask, STANDINGS_INTERVAL_MS, Visitor};
use crate::live::connection::{CloseReason, Connection, Outgoing, encode};

/// Past this many sockets with no seat, the oldest is closed.
const MAX_UNSEATED_SOCKETS: usize = 2 * SEATS;

impl RoomTask {
    /// A new socket takes its owner's seat if no other socket has it, or if the same tab has it.
    pub fn connect(
        &mut self,
        connection: Connection,
        Visitor { identity, person, viewer }: Visitor,
    ) {
        person.into_iter().for_each(|it| self.accounts.add(it));
        let (id, seat) = (connection.id, self.room.roster().seat_of(&identity));
        let holds_the_seat =
            |it: &RoomSocket| it.seat == seat && !it.connection.is_same_tab(&connection);
        let is_watching =
            self.is_host(&identity) && connection.tab != self.host_tab && self.is_hosts_screen();
        let seat = seat.filter(|_| !is_watching && !self.sockets.iter().any(holds_the_seat));
        let bereft = (self.has_lost_round && (seat.is_some() || self.is_host(&identity)))
            .then(|| connection.clone());
        self.sockets.push(RoomSocket { connection, identity, viewer, seat: None });
        self.seat(id, seat);
        if let Some(connection) = bereft {
            connection.send(ToPlayer::Void);
            connection.send(ToPlayer::Error((&Message::from(Code::RoundLost)).into()));
        }

        let unseated = self.sockets.iter().filter(|it| it.seat.is_none());
        if unseated.clone().count() > MAX_UNSEATED_SOCKETS {
            let oldest =
                unseated.min_by_key(|it| self.is_host(&it.identity)).map(|it| it.connection.id);
            self.close_sockets(CloseReason::Unresponsive, |it| Some(it.connection.id) == oldest);
        }
    }

    /// An account's new tab may be a projector on another machine. A guest has only the one browser.
    fn is_hosts_screen(&self) -> bool {
        self.room.host().is_some_and(|it| it.account().is_some())
    }

    /// A guest who hosts has signed in, in the same browser. Nobody else could give them their room back.
    /// Returns the room's id if so.
    pub fn follow_sign_in(
        &mut self,
        guest: &Identity,
        account: &Identity,
        tab: Option<String>,
    ) -> Option<String> {
        if !self.is_host(guest) {
            return None;
        }
        self.room.replace_identity(guest, account.clone());
        self.close_sockets(CloseReason::Displaced, |it| it.identity == *guest);
        self.host_tab = tab;
        self.round_host.iter_mut().filter(|it| *it == guest).for_each(|it| *it = account.clone());
        Some(self.id.clone())
    }

    pub fn disconnect(&mut self, connection: u64) {
        self.drop_sockets(|it| it.connection.id == connection);
    }

    /// For the matchmaker, which decides for itself which of a player's sockets is in a battle.
    pub fn replace_socket(&mut self, visitor: Visitor, connection: Option<Connection>) {
        self.drop_sockets(|it| it.identity == visitor.identity);
        connection.into_iter().for_each(|it| self.connect(it, visitor.clone()));
    }

    pub fn handle_message(&mut self, connection: u64, message: &FromPlayer) {
        let Some(socket) = self.sockets.iter().find(|it| it.connection.id == connection) else {
            return;
        };
        if let Err(reason) = self.apply(connection, socket.identity.clone(), socket.seat, message) {
            let sockets = self.sockets.iter().filter(|it| it.connection.id == connection);
            sockets.for_each(|it| it.connection.send(ToPlayer::Error((&reason).into())));
        }
    }

    /// Has each of an account's sockets check that its sign-in still holds.
    pub fn recheck(&self, identity: &Identity) {
        self.sockets
            .iter()
            .filter(|it| it.identity == *identity)
            .for_each(|it| it.connection.recheck());
    }

    /// Closes an account's sockets. Its seat waits for it.
    pub fn disconnect_account(&mut self, identity: &Identity) {
        let dropped = self.drop_sockets(|it| it.identity == *identity);
        dropped.iter().for_each(|it| it.connection.close(CloseReason::Removed));
    }

    /// A battle's sockets are the matchmaker's, and stay open.
    pub(super) fn close_all_sockets(&mut self) {
        if let Some(reason) = self.closing.filter(|_| self.kind != RoomKind::Battle) {
            self.close_sockets(reason, |_| true);
        }
    }

    fn apply(
        &mut self,
        id: u64,
        identity: Identity,
        seat: Option<u32>,
        message: &FromPlayer,
    ) -> Result<(), Message> {
        let (now, seat) = (self.now(), seat.ok_or(Code::NotSeated));
        match message {
            FromPlayer::Join { name } if self.accounts.is_anothers_alias(&identity, name) => {
                return Err(Code::NameTaken.with(name));
            }
            FromPlayer::Join { name } => {
                let name =
                    self.accounts.get(&identity).map_or(name.clone(), |it| it.seat_name(name));
                let seat = self.room.join(&identity, &name, now)?;
                self.used_at = now;
                self.seat(id, Some(seat));
            }
            FromPlayer::Claim { name } => self.room.claim(&identity, name)?,
            FromPlayer::TakeOver => {
                self.seat(id, Some(self.room.roster().seat_of(&identity).ok_or(Code::NotSeated)?))
            }
            FromPlayer::Leave => {
                self.room.leave(seat?);
                self.unseat(seat?);
                self.send_state(|it| it.identity == identity, true);
            }
            FromPlayer::Answer { .. } | FromPlayer::Dismiss { .. } | FromPlayer::Play { .. } => {
                self.room.input(seat?, message, now)?
            }
            FromPlayer::GiveUp => self.room.give_up(seat?),
            FromPlayer::Ready => self.room.set_ready(seat?),
            &FromPlayer::Emote { emote } => self.room.emote(seat?, emote, now),
            _ => return Err(Code::WrongSocket.into()),
        }
        Ok(())
    }

    /// Gives a seat to a socket, and sends it the room's state. The seat's old socket is closed,
    /// unless it is the host's, which keeps watching.
    pub(super) fn seat(&mut self, connection: u64, seat: Option<u32>) {
        if let Some(seat) = seat {
            let host = self.room.host().cloned();
            let is_hosts = |it: &RoomSocket| host.as_ref() == Some(&it.identity);
            let is_old = |it: &RoomSocket| it.seat == Some(seat) && it.connection.id != connection;
            self.close_sockets(CloseReason::Displaced, |it| is_old(it) && !is_hosts(it));
            let watcher = self.sockets.iter().find(|it| is_old(it)).map(|it| it.connection.id);
            self.unseat(seat);
            for socket in self.sockets.iter_mut().filter(|it| it.connection.id == connection) {
                socket.seat = Some(seat);
                if is_hosts(socket) {
                    self.host_tab.clone_from(&socket.connection.tab);
                }
            }
            self.room.attend(seat, true, self.now());
            self.send_state(|it| Some(it.connection.id) == watcher, true);
        }
        self.send_state(|it| it.connection.id == connection, true);
    }

    pub(super) fn unseat(&mut self, seat: u32) {
        self.sockets.iter_mut().for_each(|it| _ = it.seat.take_if(|it| *it == seat));
    }

    /// Forgets sockets, and marks their seats as away.
    fn drop_sockets(&mut self, is_gone: impl Fn(&RoomSocket) -> bool) -> Vec<RoomSocket> {
        let (now, dropped) =
            (self.now(), Vec::from_iter(self.sockets.extract_if(.., |it| is_gone(it))));
        for socket in &dropped {
            socket.seat.into_iter().for_each(|seat| self.room.attend(seat, false, now));
            if self.room.roster().is_claiming(&socket.identity) {
                self.room.withdraw_claim(&socket.identity);
            }
            self.visited_at = now;
            if self.is_host(&socket.identity) {
                self.host_seen_at = now;
            }
        }
        dropped
    }

    pub(super) fn close_sockets(
        &mut self,
        reason: CloseReason,
        is_closed: impl Fn(&RoomSocket) -> bool,
    ) {
        self.sockets.extract_if(.., |it| is_closed(it)).for_each(|it| it.connection.close(reason));
        self.visited_at = self.now();
    }

    /// Sends all that the room's outbox holds, except standings that are not yet due.
    pub fn send_news(&mut self) {
        self.send_messages();
        let (now, change) = (self.now(), self.room.out.change);
        if change == Change::Everything
            || change == Change::Standings && now >= self.standings_sent_at + STANDINGS_INTERVAL_MS
        {
            (self.room.out.change, self.standings_sent_at) = (Change::Nothing, now);
            self.send_state(|_| true, change == Change::Everything);
        }
    }

    pub(super) fn send_messages(&mut self) {
        for (seat, message) in std::mem::take(&mut self.room.out.messages) {
            let text = encode(&message);
            let is_recipient = |it: &&RoomSocket| {
                if seat.is_some() { it.seat == seat } else { self.is_inside(it) }
            };
            self.sockets
                .iter()
                .filter(is_recipient)
                .for_each(|it| it.connection.put(Outgoing::Message(text.clone())));
        }
    }

    /// Only players and the host see who is in a room, and what they do.
    fn is_inside(&self, socket: &RoomSocket) -> bool {
        socket.seat.is_some() || self.is_host(&socket.identity)
    }

    /// Sends the standings, or the full state. A socket that is not inside gets only the room's summary, and
    /// the reason if it cannot join.
    fn send_state(&self, is_recipient: impl Fn(&RoomSocket) -> bool, is_full_state: bool) {
        let (now, standings) = (self.now(), std::cell::LazyCell::new(|| self.room.standings()));
        for socket in self.sockets.iter().filter(|it| is_recipient(it)) {
            let &RoomSocket { ref connection, ref identity, viewer, seat } = socket;
            let mut messages = Vec::new();
            if self.kind != RoomKind::Battle {
                let room = || ToPlayer::Room {
                    room: self.summary(viewer),
                    hosting: self.is_host(identity),
                    seat,
                };
                messages.extend(is_full_state.then(room));
                messages
                    .extend(self.is_inside(socket).then(|| self.room.view(seat, &standings, now)));
            }
            let is_elsewhere = seat.is_none() && self.room.roster().seat_of(identity).is_some();
            match self.room.admits(identity) {
                _ if !is_full_state => {}
                _ if self.is_inside(socket) => {
                    messages.extend(self.room.briefing(seat, now));
                    let is_arena =
                        self.room.round().is_some_and(|it| it.rules.game != RoomGame::Words);
                    messages.extend((is_elsewhere && is_arena).then_some(ToPlayer::Elsewhere));
                }
                _ if is_elsewhere => messages.push(ToPlayer::Elsewhere),
                Err(reason) => messages.push(ToPlayer::Error((&reason).into())),
                Ok(()) => {}
            }
            for mut message in messages {
                self.accounts.fill_in_names(&mut message, self.room.roster(), viewer, seat);
                connection.send(message);
            }
        }
    }
}
