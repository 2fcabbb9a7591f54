//! A battle, from its match to its result.

use std::collections::HashMap;

use shared::api::BattleReport;
use shared::live::protocol::{Rival, ToPlayer};
use shared::live::{Battle, Pairing, Side, WORDS, Wish};
use shared::message::Code;

use super::{Bout, Hub, Job, Seat};
use crate::auth::random_id;
use crate::store::Finished;

impl Hub {
    pub(super) fn advance_battles(&mut self, now: u64) {
        let advance = |(&id, bout): (&u64, &mut Bout)| {
            let news = bout.battle.advance(now);
            (!news.is_empty() || bout.battle.performances().is_some()).then_some((id, news))
        };
        for (bout, news) in self.bouts.iter_mut().filter_map(advance).collect::<Vec<_>>() {
            self.spread(bout, news);
        }
    }

    pub(super) fn start(&mut self, (one, other): Pairing, now: u64) {
        let Some((supply, _)) = &mut self.supply else { return };
        fastrand::shuffle(supply);
        let battle = Battle::new(
            supply.iter().take(WORDS).cloned().collect(),
            now,
            other.is_none().then(|| fastrand::u32(..)),
        );
        let (bout, players) = (self.next_bout, [Some(one), other]);
        self.next_bout += 1;
        self.bouts.insert(bout, Bout { battle, players });
        for (side, id) in [one].into_iter().chain(other).enumerate() {
            let player = self.players.get_mut(&id).expect("whoever waits is online");
            player.seat = Seat::Battling(bout, side);
            let jilted = std::mem::replace(&mut player.last_opponent, players[1 - side]);
            if let Some(jilted) = jilted.filter(|&it| self.queue.wish(it) == Some(Wish::Player(id)))
            {
                self.turn_away(jilted, &Code::OpponentLeft.into());
            }
            self.brief(bout, side);
        }
    }

    pub(super) fn brief(&mut self, bout: u64, side: Side) {
        let Bout { battle, players } = &self.bouts[&bout];
        let briefing = battle.briefing(side, self.rival(players[1 - side]), self.now());
        self.deliver(*players, briefing.into_iter().map(|it| (side, it)));
    }

    /// Passes on a battle's news, and hands it to the clerk if it is over.
    pub(super) fn spread(&mut self, id: u64, news: Vec<(Side, ToPlayer)>) {
        let players = self.bouts[&id].players;
        self.deliver(players, news);
        let Some(performances) = self.bouts[&id].battle.performances() else { return };
        let words = self.bouts.remove(&id).map(|it| it.battle.words().into()).unwrap_or_default();
        for id in players.into_iter().flatten() {
            self.players.entry(id).and_modify(|it| it.seat = Seat::AwaitingResult);
        }
        self.clerk
            .assign(Job::Record(Finished { id: random_id(), players, words, performances }.into()));
    }

    pub(super) fn release(&mut self, players: Vec<i64>, reports: Vec<(i64, BattleReport)>) {
        let mut reports: HashMap<_, _> = reports.into_iter().collect();
        for id in players {
            let Some(player) = self.players.get_mut(&id) else { continue };
            player.seat = Seat::Free;
            player.presence.promote();
            player.presence.send(reports.remove(&id).map_or(ToPlayer::Void, ToPlayer::Result));
            if !player.presence.is_online() {
                self.forget(id);
            }
        }
    }

    pub(super) fn rival(&self, id: Option<i64>) -> Option<Rival> {
        Some(self.players.get(&id?)?.profile.clone())
    }

    fn deliver(
        &mut self,
        players: [Option<i64>; 2],
        news: impl IntoIterator<Item = (Side, ToPlayer)>,
    ) {
        for (side, message) in news {
            if let Some(id) = players[side] {
                self.send(id, message);
            }
        }
    }
}
