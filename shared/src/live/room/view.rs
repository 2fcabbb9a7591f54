//! What a room's sockets are told.

use alloc::vec::Vec;

use super::state::Room;
use crate::api::{RoomGame, RoomPlayer, team_scores};
use crate::live::protocol::{RoundView, ToPlayer};
use crate::live::roster::State;

impl Room {
    /// The latest round's players in order of rank, and then the other seated players. One whom the host has
    /// banned is left out, since it may be for their name, though the others keep their ranks.
    pub fn standings(&self) -> Vec<RoomPlayer> {
        let mut players = match &self.round {
            Some(round) => {
                round.result.as_ref().map_or_else(|| round.game.placings(), |it| it.players.clone())
            }
            None => Vec::new(),
        };
        let is_shown = |it: &RoomPlayer| {
            self.roster.members.get(&it.seat).is_some_and(|it| it.state != State::Banned)
        };
        players.retain(is_shown);
        let others =
            self.roster.seated().filter(|&(seat, _)| players.iter().all(|it| it.seat != seat));
        let others =
            Vec::from_iter(others.map(|(seat, _)| RoomPlayer { seat, ..RoomPlayer::default() }));
        players.into_iter().chain(others).map(|it| self.describe(it)).collect()
    }

    /// Only a word race has teams, and only Blocks has handicaps.
    pub(super) fn describe(&self, player: RoomPlayer) -> RoomPlayer {
        let player = self.roster.member(player.seat).describe(player);
        let games = [Some(self.rules.game), self.round.as_ref().map(|it| it.rules.game)];
        let games = &games[usize::from(self.is_playing())..];
        RoomPlayer {
            team: player.team.filter(|_| games.contains(&Some(RoomGame::Words))),
            handicap: if games.contains(&Some(RoomGame::Blocks)) { player.handicap } else { 0 },
            ..player
        }
    }

    /// How things stand, for a seat or else for the host. A player with words left to answer is
    /// told of nobody else, which keeps a full room's traffic small.
    pub fn view(&self, seat: Option<u32>, standings: &[RoomPlayer], now: u64) -> ToPlayer {
        let round = self.round.as_ref().map(|round| {
            let view = round.game.view(seat, now);
            RoundView {
                number: round.number,
                over: round.result.is_some(),
                ends_in_ms: if round.result.is_some() { 0 } else { view.ends_in_ms },
                id: round.result.as_ref().and_then(|it| it.id.clone()),
                untimed: !round.rules.speed,
                teams: round.result.as_ref().map(|it| team_scores(&it.players)).unwrap_or_default(),
                next_in_ms: self.duel.as_ref().map(|(time, _)| time.saturating_sub(now) as u32),
                ..view
            }
        });
        let is_busy = round.as_ref().is_some_and(|it| it.playing && it.game == RoomGame::Words);
        let shown = standings.iter().filter(|it| !is_busy || Some(it.seat) == seat);
        ToPlayer::Standings { seat, round, players: shown.cloned().collect() }
    }

    /// What follows a [`Self::view`] for someone who has just come, or when a round starts or ends.
    pub fn briefing(&self, seat: Option<u32>, now: u64) -> Vec<ToPlayer> {
        self.round.as_ref().map(|round| round.game.briefing(seat, now)).unwrap_or_default()
    }
}
