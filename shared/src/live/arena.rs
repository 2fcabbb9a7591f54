use alloc::vec::Vec;
use core::cmp::Reverse;

use super::contestant::Contestant;
use super::matches::{COUNTDOWN_MS, Change, Entrant, Match, Outbox, Phase, ranked};
use super::protocol::{FromPlayer, RoundView, ToPlayer};
use crate::api::{Attack, MatchDetail, MatchSetup, RoomPlayer};
use crate::message::{Code, Message};
use crate::rng::Rng;
use crate::run::{Log, RunError, ticks};
use crate::versus::{Contest, Versus};

/// A match that has not ended by now is ranked as it stands.
const LIMIT_MS: u64 = 10 * 60 * 1000;
/// How often everyone is sent the logs.
const LOGS_EVERY_MS: u64 = 200;
/// How long a target has to take an attack. Garbage could not come in sooner anyway.
const DELIVERY_TICKS: u32 = ticks(500);
/// A seat may be this far behind the server's clock, after which the server steps it, and this far ahead.
const MOST_LAG_TICKS: u32 = ticks(2000);
const MOST_LEAD_TICKS: u32 = ticks(100);
/// A player who has reported nothing for this long loses.
const ABSENCE_TICKS: u32 = ticks(30_000);
/// Or this long, if everyone else is out of a match that goes to the last one standing.
const LAST_ABSENCE_TICKS: u32 = ticks(5000);
/// So does one whose game has waited this long for them to answer or choose.
const IDLE_TICKS: u32 = ticks(60_000);
/// Where seats wait for each other before they start, they wait this long at most.
const READY_TICKS: u32 = ticks(45_000);

/// A match of Blocks, Link or Garden: a [`Seat`](crate::versus::Seat) for each player, on one clock.
pub struct Arena<G: Versus> {
    setup: MatchSetup,
    starts_at: u64,
    phase: Phase,
    /// The tick that the clock has reached.
    tick: u32,
    logs_due_at: u64,
    contestants: Vec<Contestant<G>>,
    /// How many were out when the standings last changed.
    out: usize,
    attacks: Vec<Attack>,
    /// [`Versus::START`], until it has been sent.
    start: Option<G::Command>,
    /// The tick at which it was. A game's own clock counts from there.
    started_at: u32,
    /// It has a seed of its own, which no player is told.
    rng: Rng,
}

impl<G: Versus> Arena<G> {
    /// Starts the countdown. Fails if the game has no matches under the setup's rules.
    pub fn new(
        setup: MatchSetup,
        entrants: &[Entrant],
        secret_seed: u32,
        now: u64,
    ) -> Result<Self, RunError> {
        let (mut rng, starts_at) = (Rng::new(secret_seed), now + COUNTDOWN_MS);
        let contestants = entrants.iter().map(|it| Contestant::new(it, &setup, &mut rng));
        let contestants = contestants.collect::<Result<_, _>>()?;
        let (phase, attacks) = (Phase::Countdown, Vec::new());
        Ok(Self {
            setup,
            starts_at,
            phase,
            tick: 0,
            logs_due_at: starts_at,
            contestants,
            out: 0,
            attacks,
            start: G::START,
            started_at: 0,
            rng,
        })
    }

    fn index_of(&self, seat: u32) -> Option<usize> {
        self.contestants.iter().position(|it| it.number == seat)
    }

    /// Moves the clock on, and with it the bots and any seat that lags.
    fn catch_up(&mut self, now: u64, out: &mut Outbox) {
        let target = ticks((now - self.starts_at).min(LIMIT_MS) as u32);
        while self.tick < target && !self.is_decided() {
            self.tick += 1;
            self.start_if_ready(out);
            let is_awaited =
                G::CONTEST == Contest::LastStanding && self.out + 1 == self.contestants.len();
            let patience = if is_awaited { LAST_ABSENCE_TICKS } else { ABSENCE_TICKS };
            for index in 0..self.contestants.len() {
                let contestant = &mut self.contestants[index];
                contestant.idle =
                    if contestant.game().awaits_player() { contestant.idle + 1 } else { 0 };
                let is_gone =
                    self.tick > contestant.reported + patience || contestant.idle > IDLE_TICKS;
                match contestant.bot {
                    _ if contestant.is_out() => continue,
                    Some(_) => contestant.step_bot(),
                    None if is_gone => contestant.has_quit = true,
                    None => contestant.seat.advance_to(self.tick.saturating_sub(MOST_LAG_TICKS)),
                }
                self.send_attacks(index, out);
            }
        }
    }

    fn start_if_ready(&mut self, out: &mut Outbox) {
        let are_ready = || self.contestants.iter().all(|it| it.is_out() || it.game().is_ready());
        if let Some(start) = self.start.filter(|_| self.tick >= READY_TICKS || are_ready()) {
            (self.start, self.started_at) = (None, self.tick);
            (0..self.contestants.len()).for_each(|index| _ = self.deliver(index, start, out));
        }
    }

    /// Sends on the attacks among a contestant's new events.
    fn send_attacks(&mut self, attacker: usize, out: &mut Outbox) {
        while let Some(event) = self.contestants[attacker].seat.next_event() {
            let Some(mut power) = G::attack(&event) else { continue };
            let crossed = self.contestants[attacker].cross(power);
            if let Some(parry) = G::parry(crossed).filter(|_| crossed > 0) {
                self.deliver(attacker, parry, out);
                power -= crossed;
            }
            let due = self.tick - self.started_at + DELIVERY_TICKS;
            let hit = G::hit(power, due, &mut self.rng).filter(|_| power > 0);
            let Some((target, hit)) = self.target_of(attacker).zip(hit) else { continue };
            let place = self.deliver(target, hit, out);
            self.contestants[target].in_flight.push((place, power));
            self.contestants[target].received += u32::from(power);
            let [from, to] = [attacker, target].map(|it| self.contestants[it].number);
            let attack = Attack { tick: self.tick, from, to, power };
            self.attacks.push(attack);
            out.tell_all(ToPlayer::Attack { attack });
        }
    }

    /// Between equals, it is the next one round the table.
    fn target_of(&self, attacker: usize) -> Option<usize> {
        let count = self.contestants.len();
        let rivals = (1..count).map(|step| (attacker + step) % count);
        let rivals =
            rivals.map(|index| (index, &self.contestants[index])).filter(|(_, it)| !it.is_out());
        rivals.min_by_key(|(_, it)| it.game().shelter(it.received)).map(|(index, _)| index)
    }

    /// Returns the command's place among the target's deliveries.
    fn deliver(&mut self, target: usize, command: G::Command, out: &mut Outbox) -> u32 {
        let Contestant { number, seat, .. } = &mut self.contestants[target];
        let first = seat.deliveries().len() as u32;
        seat.deliver(self.tick + DELIVERY_TICKS, command);
        out.tell(
            *number,
            ToPlayer::Delivery { first, commands: encode(&seat.deliveries()[first as usize..]) },
        );
        first
    }

    fn is_decided(&self) -> bool {
        let playing = || self.contestants.iter().filter(|it| !it.is_out());
        let last_end =
            self.contestants.iter().filter(|it| it.is_out()).map(Contestant::lasted).max();
        let is_alone = playing().count() == 1 && last_end.is_some();
        match G::CONTEST {
            // Nobody is kept waiting for bots.
            _ if playing().all(|it| it.bot.is_some()) => true,
            // A survivor who lags or is away may yet turn out to have lost sooner.
            Contest::LastStanding => is_alone && playing().all(|it| Some(it.lasted()) >= last_end),
            Contest::FirstToFinish => {
                is_alone || self.contestants.iter().any(|it| it.game().is_over())
            }
            // A score never falls, so the others need not watch a leader play on alone.
            Contest::BestScore => {
                let score = |it: &Contestant<G>| it.game().figures().score;
                let to_beat = self.contestants.iter().filter(|it| it.is_out()).map(score).max();
                is_alone && playing().all(|it| Some(score(it)) > to_beat && it.game().is_at_rest())
            }
        }
    }

    /// Ends the match if it is decided, and has the standings sent if someone else is out.
    fn review(&mut self, out: &mut Outbox) {
        let count = self.contestants.iter().filter(|it| it.is_out()).count();
        if core::mem::replace(&mut self.out, count) != count {
            out.note(Change::Standings);
        }
        if self.phase == Phase::Running
            && (self.is_decided() || self.tick >= ticks(LIMIT_MS as u32))
        {
            self.end(out);
        }
    }

    fn send_logs(&mut self, out: &mut Outbox) {
        let seats = self.contestants.iter_mut().filter_map(Contestant::news).collect();
        out.tell_all(ToPlayer::Logs { tick: self.tick, seats });
    }
}

/// Deliveries as a log, with each one's due tick in place of a wait.
fn encode<C: Copy + serde::Serialize>(deliveries: &[(u32, C)]) -> Log {
    let mut log = Log::default();
    deliveries.iter().for_each(|&(due, command)| log.push(due, command));
    log
}

impl<G: Versus> Match for Arena<G> {
    fn phase(&self) -> Phase {
        self.phase
    }

    fn due_at(&self) -> u64 {
        if self.phase == Phase::Over { u64::MAX } else { self.logs_due_at }
    }

    fn advance(&mut self, now: u64, out: &mut Outbox) {
        if self.phase == Phase::Over || now < self.starts_at {
            return;
        }
        self.phase = Phase::Running;
        self.catch_up(now, out);
        if now >= self.logs_due_at {
            self.logs_due_at = now + LOGS_EVERY_MS;
            self.send_logs(out);
        }
        self.review(out);
    }

    fn input(
        &mut self,
        seat: u32,
        input: &FromPlayer,
        now: u64,
        out: &mut Outbox,
    ) -> Result<(), Message> {
        let &FromPlayer::Play { seed, ref batch } = input else {
            return Err(Code::WrongIndex.into());
        };
        self.advance(now, out);
        let is_open = self.phase == Phase::Running && seed == self.setup.seed;
        let Some(index) = self.index_of(seat).filter(|_| is_open) else { return Ok(()) };
        let (contestant, limit) = (&mut self.contestants[index], self.tick + MOST_LEAD_TICKS);
        if batch.number > contestant.batches && !contestant.is_out() {
            contestant.batches = batch.number;
            contestant.reported = contestant.reported.max(batch.to.min(limit));
            if batch.log != Log::default() {
                contestant.idle = 0;
            }
            contestant.seat.play(batch, limit);
            self.send_attacks(index, out);
            self.review(out);
        }
        Ok(())
    }

    fn give_up(&mut self, seat: u32, out: &mut Outbox) {
        let playing = self.contestants.iter_mut().find(|it| it.number == seat && !it.is_out());
        if let Some(contestant) = playing.filter(|_| self.phase != Phase::Over) {
            contestant.has_quit = true;
            self.review(out);
        }
    }

    fn end(&mut self, out: &mut Outbox) {
        self.send_logs(out);
        self.phase = Phase::Over;
    }

    /// Whoever is still playing at the end goes by their score. Giving up never wins a race.
    fn placings(&self) -> Vec<RoomPlayer> {
        let merit = |it: &Contestant<G>| match G::CONTEST {
            Contest::LastStanding if it.is_out() => (true, Reverse(it.lasted())),
            _ => (it.has_quit, Reverse(it.game().figures().score)),
        };
        let mut players =
            ranked(self.contestants.iter().map(|it| (merit(it), it.player())).collect());
        // Even with no score, it is a win to be the only one left, or to outlast one who played to their end.
        let firsts = || players.iter().filter(|it| it.rank == Some(1));
        let scoreless = (firsts().count() > 1 || players.len() == 1)
            && firsts().all(|it| it.correct == 0 && it.figures.is_none_or(|it| it.score == 0))
            && players.iter().all(|it| it.rank == Some(1) || it.quit);
        players.iter_mut().for_each(|it| it.scoreless = scoreless);
        players
    }

    fn view(&self, seat: Option<u32>, now: u64) -> RoundView {
        let until = |time: u64| time.saturating_sub(now) as u32;
        let own = seat.and_then(|seat| self.index_of(seat));
        RoundView {
            game: G::GAME,
            starts_in_ms: until(self.starts_at),
            ends_in_ms: until(self.starts_at + LIMIT_MS),
            playing: self.phase != Phase::Over
                && own.is_some_and(|it| !self.contestants[it].is_out()),
            ..RoundView::default()
        }
    }

    fn briefing(&self, seat: Option<u32>, now: u64) -> Vec<ToPlayer> {
        let own = seat
            .and_then(|seat| self.index_of(seat))
            .map(|it| self.contestants[it].seat.deliveries());
        let arena = || ToPlayer::Arena {
            game: G::GAME,
            setup: self.setup.clone(),
            elapsed_ms: (now as i64 - self.starts_at as i64) as i32,
            seats: self.contestants.iter().map(|it| it.log(0)).collect(),
            deliveries: own.map(encode),
        };
        Vec::from_iter((self.phase != Phase::Over).then(arena))
    }

    fn detail(&self) -> MatchDetail {
        MatchDetail {
            words: Vec::new(),
            setup: Some(self.setup.clone()),
            attacks: self.attacks.clone(),
            plays: self.contestants.iter().map(Contestant::play).collect(),
        }
    }
}
