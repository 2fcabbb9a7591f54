//! What the server has said of a room, for its host or for a player.

use engine::audio;
use shared::api::{Notice, RoomGame, RoomPlayer, RoomSummary};
use shared::live::protocol::{CloseReason, Emote, Recap, RoundView, ToPlayer};

use crate::socket::Disconnect;

/// How many emotes are on screen at once, and for how long each may be.
const MOST_EMOTES: usize = 4;
const EMOTE_MS: f64 = 3000.0;

#[derive(Default)]
pub struct RoomState {
    pub is_connected: bool,
    /// Whether the socket will not open.
    pub is_blocked: bool,
    /// Why the socket stays closed.
    pub close_reason: Option<CloseReason>,
    /// Whether the server stopped during a round.
    pub was_void: bool,
    pub room: Option<RoomSummary>,
    pub is_host: bool,
    /// Whether the room has passed to this player since its last round began.
    pub is_new_host: bool,
    pub seat: Option<u32>,
    /// Whether another tab is in this player's seat.
    pub is_elsewhere: bool,
    pub round: Option<RoundView>,
    /// When `round` came, by the page's clock. Its times count from then.
    pub round_at: f64,
    pub players: Vec<RoomPlayer>,
    pub recap: Vec<Recap>,
    /// The latest, each with its seat and when it came.
    emotes: Vec<(u32, Emote, f64)>,
    pub refusal: Option<Notice>,
}

impl RoomState {
    pub fn player(&self, seat: u32) -> Option<&RoomPlayer> {
        self.players.iter().find(|it| it.seat == seat)
    }

    /// This player's row in the standings.
    pub fn own(&self) -> Option<&RoomPlayer> {
        self.player(self.seat?)
    }

    pub fn is_running(&self) -> bool {
        self.round.as_ref().is_some_and(|it| !it.over)
    }

    /// The number of the word race, if this player has words left in it.
    pub fn race_to_play(&self) -> Option<u32> {
        let is_here = self.seat.is_some() && self.close_reason.is_none();
        let race = self.round.as_ref().filter(|it| it.game == RoomGame::Words);
        race.filter(|it| it.playing && is_here).map(|it| it.number)
    }

    pub fn emotes(&self, now: f64) -> impl Iterator<Item = &(u32, Emote, f64)> {
        self.emotes.iter().filter(move |it| now - it.2 < EMOTE_MS)
    }

    pub(crate) fn disconnect(&mut self, cause: Disconnect) {
        (self.is_connected, self.is_blocked) = (false, cause == Disconnect::Blocked);
        self.close_reason = if let Disconnect::Final(reason) = cause { Some(reason) } else { None };
        // A room that is gone with its round unfinished was lost in a restart.
        self.was_void |= self.close_reason == Some(CloseReason::NoRoom) && self.is_running();
    }

    /// Returns whether the page has to be drawn again.
    pub(crate) fn receive(&mut self, message: &ToPlayer, now: f64) -> bool {
        match message {
            &ToPlayer::Room { ref room, hosting, seat } => {
                let was_here = self.room.as_ref().is_some_and(|it| it.rounds == room.rounds);
                self.is_new_host = was_here && hosting && (self.is_new_host || !self.is_host);
                (self.room, self.is_host, self.seat) = (Some(room.clone()), hosting, seat);
                (self.is_connected, self.close_reason, self.is_elsewhere) = (true, None, false);
                self.refusal = None;
                // No standings follow for one who is outside.
                if !hosting && seat.is_none() {
                    (self.round, self.players) = (None, Vec::new());
                }
            }
            ToPlayer::Elsewhere => self.is_elsewhere = true,
            ToPlayer::Standings { seat, round, players } => {
                if self.is_host && players.len() > self.players.len() && !self.is_running() {
                    audio::play("room.join");
                }
                let has_ended = self.is_running() && round.as_ref().is_some_and(|it| it.over);
                self.recap.retain(|_| {
                    round.as_ref().is_some_and(|it| it.over && it.game == RoomGame::Words)
                });
                (self.seat, self.round, self.round_at, self.players) =
                    (*seat, round.clone(), now, players.clone());
                if has_ended {
                    let has_lost =
                        self.own().is_some_and(|it| it.figures.is_some() && it.rank > Some(1));
                    audio::play(if has_lost { "room.over" } else { "room.win" });
                }
            }
            ToPlayer::Recap { words } => self.recap.clone_from(words),
            &ToPlayer::Emote { seat, emote } => {
                self.emotes.drain(..self.emotes.len().saturating_sub(MOST_EMOTES - 1));
                self.emotes.push((seat, emote, now));
                audio::play("room.join");
            }
            ToPlayer::Void => (self.was_void, self.round) = (true, None),
            ToPlayer::Error(reason) => self.refusal = Some(reason.clone()),
            _ => return false,
        }
        true
    }
}
