//! What an admin sees of the queues and the battles.

use shared::api::{LiveOverview, LivePlayer, MAX_PAGE};
use shared::live::Identity;

use super::events::Battles;
use super::state::{MatchmakerTask, Player};
use crate::live::room::RoomTask;
use crate::privacy::{Names, Viewer};

impl MatchmakerTask {
    /// It lacks how far each battle has got, which only its room knows.
    pub(super) fn overview(&self, admin: Viewer) -> (LiveOverview, Battles) {
        let mut players =
            Vec::from_iter(self.players.iter().filter(|(_, it)| it.leaves_at.is_none()));
        players.sort_by_cached_key(|(_, player)| admin.names(&player.profile.person).username);
        let online =
            players.iter().filter(|(_, player)| player.presence.is_online()).count() as u32;
        let describe = |(&id, player): (&i64, &Player)| {
            let Names { username, nickname } = admin.names(&player.profile.person);
            let opponent = player
                .last_opponent
                .filter(|_| player.battle.is_some())
                .and_then(|it| self.players.get(&it));
            let described = LivePlayer {
                username,
                nickname,
                online: player.presence.is_online(),
                waiting: self.queue.wish(id).is_some(),
                answered: None,
                opponent: opponent.map(|it| admin.names(&it.profile.person).username),
            };
            (described, (id, player.battle.clone()))
        };
        let (players, battles) = players.into_iter().take(MAX_PAGE as usize).map(describe).unzip();
        let waiting = (self.queue.players().count() + self.quick.waiting()) as u32;
        (
            LiveOverview {
                paused: self.is_paused,
                online,
                waiting,
                battles: self.battles,
                players,
                rooms: Vec::new(),
            },
            battles,
        )
    }
}

/// Adds how many words each player has answered.
pub async fn overview((mut overview, battles): (LiveOverview, Battles)) -> LiveOverview {
    for (player, (id, room)) in overview.players.iter_mut().zip(battles) {
        let answered = move |task: &mut RoomTask| {
            let seat = task.room().roster().seat_of(&Identity::Account(id))?;
            task.room().standings().iter().find(|it| it.seat == seat).map(|it| it.answered)
        };
        if let Some(room) = room {
            player.answered = room.ask(answered).await.flatten();
        }
    }
    overview
}
