//! The one task that owns the queue and the battles. Since it takes events one at a time, a cancel
//! comes either before a match or after it.

mod bouts;
mod overview;
mod queue;

use std::collections::HashMap;
use std::time::Duration;

use shared::api::Card;
use shared::live::protocol::{Farewell, FromPlayer, Rival, ToPlayer};
use shared::live::{Battle, Matchmaker, Side, Wish};
use shared::message::{Code, Message};
use tokio::sync::mpsc;
use tokio::time::{Instant, MissedTickBehavior, interval};

use super::Event;
use super::clerk::{Clerk, Job};
use super::presence::Presence;

const TICK: Duration = Duration::from_millis(50);

struct Player {
    profile: Rival,
    presence: Presence,
    seat: Seat,
    last_opponent: Option<i64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Seat {
    Free,
    Battling(u64, Side),
    AwaitingResult,
}

/// A battle, and who is in it.
struct Bout {
    battle: Battle,
    players: [Option<i64>; 2],
}

pub struct Hub {
    /// Those who are online or not yet free.
    players: HashMap<i64, Player>,
    queue: Matchmaker,
    bouts: HashMap<u64, Bout>,
    is_paused: bool,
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
                if self.players.get(&player).is_some_and(|it| it.seat == Seat::Free) {
                    self.send(player, ToPlayer::Result(report));
                }
            }
            Event::Stop => self.is_stopping = true,
        }
    }

    /// The player has moved to another socket, or has none left. A battle goes on; waiting does not.
    fn welcome(&mut self, id: i64) {
        self.leave_queue(id);
        let Some(player) = self.players.get_mut(&id) else { return };
        // A battle is kept for the tab that is reloading, and not handed to a forgotten one.
        if player.seat == Seat::Free {
            player.presence.promote();
        }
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
            (_, FromPlayer::Join { .. } | FromPlayer::Leave) => {
                return Err(Code::WrongSocket.into());
            }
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

    fn tick(&mut self) {
        self.make_matches(self.now());
        self.advance_battles(self.now());
    }

    fn send(&mut self, id: i64, message: ToPlayer) {
        if let Some(player) = self.players.get_mut(&id) {
            player.presence.send(message);
        }
    }
}
