//! Giving a battle its room, and its players their result.

use shared::api::RoomRules;
use shared::live::protocol::ToPlayer;
use shared::live::{Pairing, WORDS};

use super::events::Event;
use super::state::MatchmakerTask;
use crate::live::room::{RoomHandle, RoomKind, RoomTask};
use crate::store::RecordedBattle;

impl MatchmakerTask {
    pub(super) fn start_battle(&mut self, (one, other): Pairing) {
        let Some((drawn_words, _)) = &mut self.drawn_words else { return };
        fastrand::shuffle(drawn_words);
        let words = Vec::from_iter(drawn_words.iter().take(WORDS).cloned());
        let players = Vec::from_iter([one].into_iter().chain(other));
        let opponent_of = |id| if id == one { other } else { Some(one) };

        let mut task =
            RoomTask::new(RoomKind::Battle, String::new(), RoomRules::default(), None, 2);
        for &id in &players {
            if self.rematch_partner(id) != opponent_of(id) {
                self.end_rematch(id);
            }
            let player = &self.players[&id];
            task.reserve(player.profile.visitor());
            task.replace_socket(player.profile.visitor(), player.presence.active().cloned());
        }
        let levels = players.iter().map(|&id| (id, self.players[&id].profile.level)).collect();
        // It is announced from here, so that nothing that the matchmaker says next can overtake it.
        task.start_battle(words, levels);
        task.send_news();
        let (room, running) = RoomHandle::new(task, self.recorder.clone());
        for &id in &players {
            self.players.entry(id).and_modify(|it| {
                (it.battle, it.last_opponent) = (Some(room.clone()), opponent_of(id))
            });
        }
        self.battles += 1;
        // A task of its own, so that the players are freed even if the room panics.
        let running = tokio::spawn(running);
        self.spawn(async {
            Some(Event::BattleEnded { players, reports: running.await.unwrap_or_default() })
        });
    }

    pub(super) fn finish_battle(&mut self, players: Vec<i64>, mut reports: Vec<RecordedBattle>) {
        self.battles -= 1;
        for id in &players {
            let Some(player) = self.players.get_mut(id) else { continue };
            player.battle = None;
            player.presence.promote();
            let report = reports.extract_if(.., |it| it.player == *id).next();
            player.presence.send(
                report.map_or(ToPlayer::Void, |it| {
                    ToPlayer::Result(it.seen_by(player.profile.viewer))
                }),
            );
        }
        for id in players {
            if self.players.get(&id).is_some_and(|it| !it.presence.is_online()) {
                self.start_leaving(id);
            }
        }
    }
}
