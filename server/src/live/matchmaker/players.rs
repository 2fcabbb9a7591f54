//! Players of battles coming, going and asking.

use shared::live::Wish;
use shared::live::protocol::{FromPlayer, OpponentState, ToPlayer};
use shared::message::{Code, Message};

use super::events::{Event, Profile};
use super::presence::Presence;
use super::state::{MatchmakerTask, Player};
use crate::live::connection::Connection;

/// After a battle, a player is remembered for this long with no socket, so that a reload keeps their rematch.
const RELOAD_MS: u64 = 10_000;

impl MatchmakerTask {
    pub(super) fn connect(&mut self, id: i64, profile: Profile, connection: Connection) {
        let viewer = profile.viewer;
        let new = || Player {
            profile,
            presence: Presence::default(),
            battle: None,
            last_opponent: None,
            leaves_at: None,
        };
        let player = self.players.entry(id).or_insert_with(new);
        if player.presence.connect(connection) {
            player.profile.viewer = viewer;
            self.resync(id);
        }
    }

    /// Call this when a player's active socket has changed or closed. They leave the queue but stay
    /// in any battle, and the new socket is sent their state.
    pub(super) fn resync(&mut self, id: i64) {
        self.leave_queue(id);
        let Some(player) = self.players.get_mut(&id) else { return };
        // During a battle no waiting socket is promoted, since the active tab may only be reloading.
        if let Some(room) = &player.battle {
            let (visitor, connection) =
                (player.profile.visitor(), player.presence.active().cloned());
            return room.tell(|task| task.replace_socket(visitor, connection));
        }
        player.presence.promote();
        if !player.presence.is_online() {
            return self.start_leaving(id);
        }
        player.presence.send(ToPlayer::Idle);
        if player.leaves_at.take().is_some() {
            self.tell_last_opponent(id, OpponentState::Here);
        }
        if self.rematch_partner(id).is_some_and(|it| self.queue.wish(it) == Some(Wish::Player(id)))
        {
            self.send(id, ToPlayer::Rematch { offered: true });
        }
        let unseen = self.recorder.find_unseen(id);
        self.spawn(async { Some(Event::Unseen(unseen.await.ok()?.into())) });
    }

    /// For a player who has no socket and no battle.
    pub(super) fn start_leaving(&mut self, id: i64) {
        let leaves_at = self.now() + RELOAD_MS;
        if self.rematch_partner(id).is_none() {
            self.players.remove(&id);
            return;
        }
        self.players.entry(id).and_modify(|it| it.leaves_at = Some(leaves_at));
        self.leaving.push_back((leaves_at, id));
        self.tell_last_opponent(id, OpponentState::Away);
    }

    pub(super) fn forget_those_who_left(&mut self, now: u64) {
        while let Some((time, id)) = self.leaving.pop_front_if(|(time, _)| now >= *time) {
            if self.players.get(&id).is_some_and(|it| it.leaves_at == Some(time)) {
                self.end_rematch(id);
                self.players.remove(&id);
            }
        }
    }

    /// Tells a player's last opponent that there will be no rematch.
    pub(super) fn end_rematch(&mut self, id: i64) {
        self.tell_last_opponent(id, OpponentState::Left);
        if let Some(waiting) =
            self.rematch_partner(id).filter(|&it| self.queue.wish(it) == Some(Wish::Player(id)))
        {
            self.reject(waiting, &Code::OpponentLeft.into());
        }
    }

    /// A player's last opponent, if neither has battled anyone else since.
    pub(super) fn rematch_partner(&self, id: i64) -> Option<i64> {
        let opponent = self.players.get(&id)?.last_opponent?;
        let other = self.players.get(&opponent)?;
        (other.last_opponent == Some(id) && other.battle.is_none()).then_some(opponent)
    }

    fn tell_last_opponent(&self, id: i64, state: OpponentState) {
        self.rematch_partner(id)
            .into_iter()
            .for_each(|it| self.send(it, ToPlayer::Opponent { state }));
    }

    pub(super) fn handle_message(
        &mut self,
        id: i64,
        connection: u64,
        message: FromPlayer,
        profile: Option<Profile>,
    ) -> Result<(), Message> {
        let Some(player) = self.players.get_mut(&id) else { return Ok(()) };
        if player.presence.active().is_none_or(|it| it.id != connection) {
            match message == FromPlayer::TakeOver && player.presence.take_over(connection) {
                true => self.resync(id),
                false => player.presence.send_elsewhere(connection),
            }
            return Ok(());
        }
        if let Some(profile) = profile {
            player.profile = profile;
        }
        match (message, &player.battle) {
            (FromPlayer::TakeOver | FromPlayer::Ping, _) => {}
            (FromPlayer::Queue, None) => self.enqueue(id, Wish::Anyone),
            (FromPlayer::Bot, None) => self.enqueue(id, Wish::Bot),
            (FromPlayer::Rematch, None) => {
                self.enqueue(id, Wish::Player(self.rematch_partner(id).ok_or(Code::OpponentLeft)?))
            }
            (FromPlayer::Cancel, None) => {
                self.leave_queue(id);
                self.send(id, ToPlayer::Idle);
            }
            (FromPlayer::Queue | FromPlayer::Bot | FromPlayer::Rematch | FromPlayer::Cancel, _) => {
                return Err(Code::InBattle.into());
            }
            (
                message @ (FromPlayer::Answer { .. }
                | FromPlayer::Dismiss { .. }
                | FromPlayer::GiveUp),
                battle,
            ) => {
                battle
                    .as_ref()
                    .ok_or(Code::NotInBattle)?
                    .tell(move |task| task.handle_message(connection, &message));
            }
            _ => return Err(Code::WrongSocket.into()),
        }
        Ok(())
    }
}
