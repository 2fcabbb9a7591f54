//! What an admin sees of the hub.

use shared::api::{LiveOverview, LivePlayer, MAX_PAGE};

use super::{Hub, Player, Seat};

impl Hub {
    pub(super) fn overview(&self) -> LiveOverview {
        let mut players: Vec<_> = self.players.iter().collect();
        players.sort_unstable_by_key(|(_, player)| &player.profile.username);
        let describe = |(&id, player): (&i64, &Player)| {
            let bout = match player.seat {
                Seat::Battling(bout, side) => Some((&self.bouts[&bout], side)),
                Seat::Free | Seat::AwaitingResult => None,
            };
            LivePlayer {
                username: player.profile.username.clone(),
                nickname: player.profile.nickname.clone(),
                online: player.presence.is_online(),
                waiting: self.queue.wish(id).is_some(),
                answered: bout.map(|(bout, side)| bout.battle.answered()[side]),
                opponent: bout
                    .and_then(|(bout, side)| Some(self.rival(bout.players[1 - side])?.username)),
            }
        };
        LiveOverview {
            paused: self.is_paused,
            online: players.iter().filter(|(_, player)| player.presence.is_online()).count() as u32,
            waiting: self.queue.players().count() as u32,
            battles: self.bouts.len() as u32,
            players: players.into_iter().take(MAX_PAGE as usize).map(describe).collect(),
            rooms: Vec::new(),
        }
    }
}
