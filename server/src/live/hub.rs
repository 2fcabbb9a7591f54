//! The one task that owns the queue and the battles. Since it takes events one at a time, a cancel
//! comes either before a match or after it.

use std::collections::HashMap;
use std::time::Duration;

use shared::api::{BattleReport, Card};
use shared::live::protocol::{Farewell, FromPlayer, Rival, ToPlayer};
use shared::live::{BANDS, Battle, Matchmaker, Pairing, Side, WORDS, Wish};
use shared::message::{Code, Message};
use tokio::sync::mpsc;
use tokio::time::{Instant, MissedTickBehavior, interval};

use super::Event;
use super::clerk::{Clerk, Job};
use super::presence::Presence;
use crate::auth::random_id;
use crate::store::Finished;

const TICK: Duration = Duration::from_millis(50);
/// Words are drawn afresh after this long, so that one just deleted or held back is soon gone.
const SUPPLY_KEEPS_MS: u64 = 1000;

pub struct Player {
    pub profile: Rival,
    pub presence: Presence,
    pub seat: Seat,
    last_opponent: Option<i64>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Seat {
    Free,
    Battling(u64, Side),
    AwaitingResult,
}

/// A battle, and who is in it.
pub struct Bout {
    pub battle: Battle,
    pub players: [Option<i64>; 2],
}

pub struct Hub {
    /// Those who are online or not yet free.
    pub players: HashMap<i64, Player>,
    pub queue: Matchmaker,
    pub bouts: HashMap<u64, Bout>,
    pub is_paused: bool,
    is_stopping: bool,
    next_bout: u64,
    /// Words for new battles, and when they came. Nobody is paired until there are some.
    supply: Option<(Vec<Card>, u64)>,
    is_fetching: bool,
    clerk: Clerk,
    began: Instant,
}

impl Hub {
    pub fn new(clerk: Clerk) -> Self {
        Self {
            players: HashMap::new(),
            queue: Matchmaker::default(),
            bouts: HashMap::new(),
            is_paused: false,
            is_stopping: false,
            next_bout: 0,
            supply: None,
            is_fetching: false,
            clerk,
            began: Instant::now(),
        }
    }

    pub async fn run(mut self, mut inbox: mpsc::Receiver<Event>) {
        let mut tick = interval(TICK);
        tick.set_missed_tick_behavior(MissedTickBehavior::Delay);
        while !self.is_stopping || self.players.values().any(|it| it.seat == Seat::AwaitingResult) {
            let is_busy = !self.bouts.is_empty() || self.queue.players().next().is_some();
            tokio::select! {
                Some(event) = inbox.recv() => self.handle(event),
                _ = tick.tick(), if is_busy && !self.is_stopping => self.tick(),
            }
        }
        for player in self.players.values_mut() {
            if player.seat != Seat::Free {
                player.presence.send(ToPlayer::Void);
            }
            player.presence.close_all(Farewell::Restarting);
        }
    }

    fn now(&self) -> u64 {
        self.began.elapsed().as_millis() as u64
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Connected { player: id, profile, line } => {
                let new = || Player {
                    profile,
                    presence: Presence::default(),
                    seat: Seat::Free,
                    last_opponent: None,
                };
                if self.players.entry(id).or_insert_with(new).presence.connect(line) {
                    self.welcome(id);
                }
            }
            Event::Said { player, line, message, profile } => {
                if let Err(reason) = self.hear(player, line, message, profile) {
                    self.send(player, ToPlayer::Error((&reason).into()));
                }
            }
            Event::Disconnected { player, line } => {
                if self.players.get_mut(&player).is_some_and(|it| it.presence.disconnect(line)) {
                    self.welcome(player);
                }
            }
            Event::Seen { player, battle } => self.clerk.assign(Job::Seen(player, battle)),
            Event::Recheck(player) => {
                self.players.get_mut(&player).into_iter().for_each(|it| it.presence.recheck())
            }
            Event::Remove(player, reply) => {
                let had_any = self
                    .players
                    .get_mut(&player)
                    .is_some_and(|it| it.presence.close_all(Farewell::Removed));
                self.welcome(player);
                let _ = reply.send(had_any);
            }
            Event::Pause(is_paused) => {
                self.is_paused = is_paused;
                self.queue
                    .players()
                    .collect::<Vec<_>>()
                    .into_iter()
                    .for_each(|it| self.tell_waiting(it));
            }
            Event::Overview(reply) => _ = reply.send(self.overview()),
            Event::Words(words) => self.restock(words),
            Event::Recorded { players, reports } => self.release(players, reports),
            Event::Unseen { player, report } => {
                if self.players.get(&player).is_some_and(|it| it.seat == Seat::Free)
                    && self.queue.wish(player).is_none()
                {
                    self.send(player, ToPlayer::Result(report));
                }
            }
            Event::Stop => self.is_stopping = true,
        }
    }

    /// The player has moved to another socket, or has none left. A battle goes on; waiting does not.
    fn welcome(&mut self, id: i64) {
        self.leave_queue(id);
        let Some(player) = self.players.get(&id) else { return };
        match player.seat {
            Seat::Battling(bout, side) => self.brief(bout, side),
            Seat::AwaitingResult => {}
            Seat::Free if player.presence.is_online() => {
                self.send(id, ToPlayer::Idle);
                self.clerk.assign(Job::FindUnseen(id));
            }
            Seat::Free => self.forget(id),
        }
    }

    fn forget(&mut self, id: i64) {
        let opponent = self.players.remove(&id).and_then(|it| it.last_opponent);
        if let Some(opponent) = opponent.filter(|&it| self.queue.wish(it) == Some(Wish::Player(id)))
        {
            self.turn_away(opponent, &Code::OpponentLeft.into());
        }
    }

    fn hear(
        &mut self,
        id: i64,
        line: u64,
        message: FromPlayer,
        profile: Option<Rival>,
    ) -> Result<(), Message> {
        let (now, Some(player)) = (self.now(), self.players.get_mut(&id)) else { return Ok(()) };
        if !player.presence.is_active(line) {
            match message == FromPlayer::TakeOver && player.presence.take_over(line) {
                true => self.welcome(id),
                false => player.presence.rebuff(line),
            }
            return Ok(());
        }
        if let Some(profile) = profile {
            player.profile = profile;
        }
        match (player.seat, message) {
            (_, FromPlayer::TakeOver | FromPlayer::Ping) => {}
            (Seat::Free, FromPlayer::Queue) => self.enqueue(id, Wish::Anyone),
            (Seat::Free, FromPlayer::Bot) => self.enqueue(id, Wish::Bot),
            (Seat::Free, FromPlayer::Rematch) => {
                let opponent = player.last_opponent;
                let is_willing = |other: &i64| {
                    self.players
                        .get(other)
                        .is_some_and(|it| it.last_opponent == Some(id) && it.seat == Seat::Free)
                };
                self.enqueue(
                    id,
                    Wish::Player(opponent.filter(is_willing).ok_or(Code::OpponentLeft)?),
                );
            }
            (Seat::Free, FromPlayer::Cancel) => {
                self.leave_queue(id);
                self.send(id, ToPlayer::Idle);
            }
            (_, FromPlayer::Queue | FromPlayer::Bot | FromPlayer::Rematch | FromPlayer::Cancel) => {
                return Err(Code::InBattle.into());
            }
            (Seat::Battling(bout, side), message) => {
                let battle =
                    &mut self.bouts.get_mut(&bout).expect("a seat's battle is running").battle;
                let mut news = Vec::new();
                match message {
                    FromPlayer::Answer { index, text } => {
                        news = battle.answer(side, index, &text, now)?
                    }
                    FromPlayer::Dismiss { index } => battle.dismiss(side, index),
                    _ => battle.give_up(side),
                }
                self.spread(bout, news);
            }
            (Seat::Free | Seat::AwaitingResult, _) => return Err(Code::NotInBattle.into()),
        }
        Ok(())
    }

    fn enqueue(&mut self, id: i64, wish: Wish) {
        if self.queue.wish(id) != Some(wish) {
            self.leave_queue(id);
            self.queue.join(id, self.players[&id].profile.level, wish, self.now());
            if let Wish::Player(other) = wish {
                self.send(other, ToPlayer::Rematch { offered: true });
            }
        }
        self.tell_waiting(id);
    }

    fn leave_queue(&mut self, id: i64) {
        if let Some(Wish::Player(other)) = self.queue.leave(id) {
            self.send(other, ToPlayer::Rematch { offered: false });
        }
    }

    fn turn_away(&mut self, id: i64, reason: &Message) {
        self.leave_queue(id);
        self.send(id, ToPlayer::Error(reason.into()));
        self.send(id, ToPlayer::Idle);
    }

    fn tell_waiting(&mut self, id: i64) {
        self.send(id, ToPlayer::Waiting { alone: self.queue.is_alone(id), paused: self.is_paused });
    }

    fn tick(&mut self) {
        let now = self.now();
        self.supply.take_if(|(_, since)| now > *since + SUPPLY_KEEPS_MS);
        if !self.is_paused && self.queue.players().next().is_some() {
            match self.supply {
                Some(_) => {
                    self.queue.pair(now).into_iter().for_each(|pairing| self.start(pairing, now))
                }
                None if std::mem::replace(&mut self.is_fetching, true) => {}
                None => self.clerk.fetch_words(),
            }
        }
        self.queue.newly_alone(now).into_iter().for_each(|id| self.tell_waiting(id));

        let advance = |(&id, bout): (&u64, &mut Bout)| {
            let news = bout.battle.advance(now);
            (!news.is_empty() || bout.battle.performances().is_some()).then_some((id, news))
        };
        for (bout, news) in self.bouts.iter_mut().filter_map(advance).collect::<Vec<_>>() {
            self.spread(bout, news);
        }
    }

    fn restock(&mut self, words: Result<Vec<Card>, Message>) {
        self.is_fetching = false;
        match words {
            Ok(mut words) => {
                // A draw makes up its number from other lengths, which a battle needs only in a tiny bank.
                let fitting = words
                    .iter()
                    .filter(|it| BANDS.contains(&(it.word.chars().count() as u8)))
                    .count();
                words.truncate(fitting.max(WORDS));
                self.supply = Some((words, self.now()));
            }
            Err(reason) => self
                .queue
                .players()
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|it| self.turn_away(it, &reason)),
        }
    }

    fn start(&mut self, (one, other): Pairing, now: u64) {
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

    fn brief(&mut self, bout: u64, side: Side) {
        let Bout { battle, players } = &self.bouts[&bout];
        let briefing = battle.briefing(side, self.rival(players[1 - side]), self.now());
        self.deliver(*players, briefing.into_iter().map(|it| (side, it)));
    }

    /// Passes on a battle's news, and hands it to the clerk if it is over.
    fn spread(&mut self, id: u64, news: Vec<(Side, ToPlayer)>) {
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

    fn release(&mut self, players: Vec<i64>, reports: Vec<(i64, BattleReport)>) {
        let mut reports: HashMap<_, _> = reports.into_iter().collect();
        for id in players {
            let Some(player) = self.players.get_mut(&id) else { continue };
            player.seat = Seat::Free;
            player.presence.send(reports.remove(&id).map_or(ToPlayer::Void, ToPlayer::Result));
            if !player.presence.is_online() {
                self.forget(id);
            }
        }
    }

    pub fn rival(&self, id: Option<i64>) -> Option<Rival> {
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

    fn send(&mut self, id: i64, message: ToPlayer) {
        if let Some(player) = self.players.get_mut(&id) {
            player.presence.send(message);
        }
    }
}
