//! The matchmaker's loop.

use std::time::Duration;

use shared::live::protocol::ToPlayer;
use tokio::sync::mpsc;
use tokio::time::{MissedTickBehavior, interval};

use super::events::Event;
use super::state::MatchmakerTask;
use crate::live::connection::CloseReason;
use crate::live::room::RoomTask;

const TICK: Duration = Duration::from_millis(50);

impl MatchmakerTask {
    pub async fn run(mut self, mut inbox: mpsc::Receiver<Event>) {
        let mut tick = interval(TICK);
        tick.set_missed_tick_behavior(MissedTickBehavior::Delay);
        while !self.is_stopping || self.battles > 0 {
            let is_busy = self.queue.players().next().is_some()
                || !self.leaving.is_empty()
                || self.quick.waiting() > 0;
            tokio::select! {
                Some(event) = inbox.recv() => self.handle(event),
                _ = tick.tick(), if is_busy && !self.is_stopping => self.tick(),
            }
        }
        self.players.values_mut().for_each(|it| it.presence.close_all(CloseReason::Restarting));
    }

    fn tick(&mut self) {
        let now = self.now();
        self.pair_players(now);
        self.forget_those_who_left(now);
        self.quick.pair(now, self.is_paused);
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Connected { player, profile, connection } => {
                self.connect(player, profile, connection)
            }
            Event::Received { player, connection, message, profile } => {
                if let Err(reason) = self.handle_message(player, connection, message, profile) {
                    self.send(player, ToPlayer::Error((&reason).into()));
                }
            }
            Event::Disconnected { player, connection } => {
                if self
                    .players
                    .get_mut(&player)
                    .is_some_and(|it| it.presence.disconnect(connection))
                {
                    self.resync(player);
                }
            }
            Event::Seeking(seeker) => self.quick.join(*seeker, self.now(), self.is_paused),
            Event::StoppedSeeking(connection) => self.quick.leave(connection),
            Event::Recheck(player) => {
                self.players.get(&player).into_iter().for_each(|it| it.presence.recheck())
            }
            Event::Renamed(person) => {
                self.quick.rename(&person);
                let Some(player) = self.players.get_mut(&person.id) else { return };
                player.profile.person = person.clone();
                let viewer = player.profile.viewer;
                if let Some(room) = &player.battle {
                    room.tell(move |task| task.update_account(person, viewer));
                }
            }
            Event::Withdraw(authors) => {
                (self.drawn_words, self.is_fetch_stale) = (None, self.is_fetching);
                self.tell_battles(move |task| task.withdraw(&authors));
            }
            Event::Remove(player, reply) => {
                self.players
                    .entry(player)
                    .and_modify(|it| it.presence.close_all(CloseReason::Removed));
                self.resync(player);
                let _ = reply.send(());
            }
            Event::Pause(is_paused) => {
                self.is_paused = is_paused;
                self.queue.players().for_each(|it| self.send_waiting(it));
                self.quick.send_waiting(is_paused);
            }
            Event::Overview(admin, reply) => _ = reply.send(self.overview(admin)),
            Event::Words(words) => self.store_words(words),
            Event::BattleEnded { players, reports } => self.finish_battle(players, reports),
            Event::Unseen(report) => {
                if let Some(player) =
                    self.players.get(&report.player).filter(|it| it.battle.is_none())
                {
                    player.presence.send(ToPlayer::Result(report.seen_by(player.profile.viewer)));
                }
            }
            Event::StandDown => {
                self.tell_battles(RoomTask::void_battle);
                self.quick.close_all();
                for id in Vec::from_iter(self.players.keys().copied()) {
                    self.players
                        .entry(id)
                        .and_modify(|it| it.presence.close_all(CloseReason::Restarting));
                    self.resync(id);
                }
            }
            Event::Stop => {
                self.is_stopping = true;
                self.tell_battles(RoomTask::void_battle);
            }
        }
    }

    fn tell_battles(&self, job: impl FnOnce(&mut RoomTask) + Clone + Send + 'static) {
        let rooms = self.players.values().filter_map(|it| it.battle.as_ref());
        rooms.for_each(|room| room.tell(job.clone()));
    }
}
