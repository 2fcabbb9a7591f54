//! A match between scripted devices, over a network that delays their messages.

use std::collections::VecDeque;
use std::sync::LazyLock;

use shared::api::{Deck, MatchSetup, RoomPlayer};
use shared::bots::Bot;
use shared::live::protocol::{FromPlayer, SeatLog, ToPlayer};
use shared::live::{Arena, COUNTDOWN_MS, Entrant, Match, Outbox, Phase};
use shared::rng::Rng;
use shared::run::{Replay, Session};
use shared::versus::{Batch, Prediction, Seat, Versus};

/// The words of every match. A plain game ignores them.
static FARM: LazyLock<Deck> = LazyLock::new(crate::support::words::farm);

/// How one device and its connection behave. Times are in ticks.
#[derive(Clone, Copy)]
pub struct Habits {
    /// The level of the bot that plays on it.
    pub level: u8,
    /// Each way takes from the first to the second.
    pub delay: [u32; 2],
    /// It draws a frame this often.
    pub frame: u32,
    /// Its clock runs at this many hundredths of the true speed.
    pub pace: u32,
    /// Whether anyone touches it.
    pub is_played: bool,
    pub takes_deliveries: bool,
    /// From the first tick to the second, all that it sends or is sent is lost.
    pub outage: [u32; 2],
}

pub const HONEST: Habits = Habits {
    level: 5,
    delay: [3, 3],
    frame: 1,
    pace: 100,
    is_played: true,
    takes_deliveries: true,
    outage: [0, 0],
};

pub struct Device<G: Versus> {
    habits: Habits,
    bot: G::Bot,
    confirmed: Replay<G>,
    pub prediction: Prediction<G>,
    /// How often the server's log has differed from its own.
    pub corrections: u32,
    up: VecDeque<(u32, Batch)>,
    down: VecDeque<(u32, ToPlayer)>,
}

/// Seats count from 0, and are the devices' indexes.
pub struct Table<G: Versus> {
    pub arena: Arena<G>,
    pub devices: Vec<Device<G>>,
    pub setup: MatchSetup,
    pub tick: u32,
    /// Every message that the server has sent.
    pub sent: Vec<(Option<u32>, ToPlayer)>,
    rng: Rng,
}

impl<G: Versus> Device<G> {
    fn receive(&mut self, own: u32, message: &ToPlayer) {
        let seats = match message {
            ToPlayer::Delivery { first, commands } if self.habits.takes_deliveries => {
                return self.prediction.receive(*first, commands);
            }
            ToPlayer::Logs { seats, .. } => seats,
            ToPlayer::Arena { seats, deliveries, .. } => {
                self.prediction.receive(0, deliveries.as_ref().unwrap());
                seats
            }
            _ => return,
        };
        for SeatLog(_, offset, part, ticks, batches, taken) in seats.iter().filter(|it| it.0 == own)
        {
            if self.confirmed.extend(*offset as usize, part, *ticks) {
                while self.confirmed.step(u32::MAX).unwrap() {}
                self.corrections += u32::from(self.prediction.reconcile(
                    self.confirmed.session(),
                    *batches,
                    *taken,
                ));
            }
        }
        if matches!(message, ToPlayer::Arena { .. }) {
            self.prediction.send_again();
        }
    }

    /// Its clock is behind the server's by the quickest trip.
    fn play(&mut self, tick: u32) {
        let target = tick.saturating_sub(self.habits.delay[0]) * self.habits.pace / 100;
        while self.prediction.session().run().ticks < target && !self.prediction.session().is_over()
        {
            let command = self.bot.act(self.prediction.session().game());
            command.filter(|_| self.habits.is_played).map(|it| self.prediction.command(it));
            self.prediction.advance_to(self.prediction.session().run().ticks + 1);
        }
        while self.prediction.next_event().is_some() {}
    }
}

impl<G: Versus> Table<G> {
    pub fn new(seed: u32, habits: &[Habits]) -> Self {
        let (words, easy) = (Some(FARM.clone()), false);
        let setup = MatchSetup { rules: G::RULES, seed, items: true, words, easy };
        let entrants = Vec::from_iter(
            (0..habits.len() as u32).map(|seat| Entrant { seat, ..Entrant::default() }),
        );
        let arena = Arena::<G>::new(setup.clone(), &entrants, !seed, 0).unwrap();
        let device = |(play, &habits): (&shared::api::SeatPlay, &Habits)| {
            let mut confirmed =
                Replay::<G>::new(G::run(&setup, play.inputs.clone(), 0).unwrap()).unwrap();
            while confirmed.step(0).unwrap() {}
            let prediction =
                Prediction::new(Seat::new(confirmed.session().clone(), Vec::new(), 0), 0);
            let (bot, up, down) =
                (G::Bot::new(habits.level, seed), VecDeque::new(), VecDeque::new());
            Device { habits, bot, confirmed, prediction, corrections: 0, up, down }
        };
        let devices = arena.detail().plays.iter().zip(habits).map(device).collect();
        Self { arena, devices, setup, tick: 0, sent: Vec::new(), rng: Rng::new(seed) }
    }

    fn now(&self) -> u64 {
        COUNTDOWN_MS + (u64::from(self.tick) * 1000).div_ceil(60)
    }

    /// Hands the server a batch at once.
    pub fn send(&mut self, seat: u32, batch: Batch) {
        let mut out = Outbox::default();
        self.arena
            .input(seat, &FromPlayer::Play { seed: self.setup.seed, batch }, self.now(), &mut out)
            .unwrap();
        self.post(out);
    }

    fn post(&mut self, out: Outbox) {
        for (to, message) in out.messages {
            for (_, device) in
                (0..).zip(&mut self.devices).filter(|(seat, _)| to.is_none_or(|to| to == *seat))
            {
                device.down.push_back((
                    arrival(&device.habits, self.tick, &mut self.rng),
                    message.clone(),
                ));
            }
            self.sent.push((to, message));
        }
    }

    pub fn step(&mut self) {
        self.tick += 1;
        let (tick, now, mut out) = (self.tick, self.now(), Outbox::default());
        if now >= self.arena.due_at() {
            self.arena.advance(now, &mut out);
            self.post(out);
        }
        for seat in 0..self.devices.len() as u32 {
            let device = &mut self.devices[seat as usize];
            let [cut, back] = device.habits.outage;
            if (cut..back).contains(&tick) {
                (device.up, device.down) = Default::default();
                device.prediction.cut_off();
            } else if tick == back {
                device.down = self
                    .arena
                    .briefing(Some(seat), now)
                    .into_iter()
                    .map(|it| (tick + 12, it))
                    .collect();
            }
            while let Some((_, message)) = device.down.pop_front_if(|it| it.0 <= tick) {
                device.receive(seat, &message);
            }
            if tick.is_multiple_of(device.habits.frame) {
                device.play(tick);
            }
            for batch in device.prediction.outgoing() {
                device.up.push_back((arrival(&device.habits, tick, &mut self.rng), batch));
            }
            while let Some((_, batch)) =
                self.devices[seat as usize].up.pop_front_if(|it| it.0 <= tick)
            {
                self.send(seat, batch);
            }
        }
    }

    /// Plays until this tick, or the end.
    pub fn play_to(&mut self, tick: u32) {
        while self.tick < tick && self.arena.phase() != Phase::Over {
            self.step();
        }
    }

    pub fn finish(&mut self) -> Vec<RoomPlayer> {
        self.play_to(u32::MAX);
        self.arena.placings()
    }

    /// A seat's game, from the log that the server would store and nothing else.
    pub fn replayed(&self, seat: u32) -> Session<G> {
        let play = self.arena.detail().plays.swap_remove(seat as usize);
        Replay::new(G::run(&self.setup, play.inputs, play.ticks).unwrap())
            .unwrap()
            .finish()
            .unwrap()
    }
}

/// Messages stay in order, since each waits behind those before it.
fn arrival(habits: &Habits, tick: u32, rng: &mut Rng) -> u32 {
    tick + habits.delay[0] + rng.below(habits.delay[1] - habits.delay[0] + 1)
}
