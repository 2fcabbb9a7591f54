use alloc::vec::Vec;

use super::rules::Versus;
use super::seat::{Batch, Seat};
use crate::run::{Log, Session};

/// A batch is sent this often, and at once when it holds an attack or the end of the game.
const BATCH_TICKS: u32 = 10;

/// The player's own game on their device, which runs ahead of what the server has confirmed.
pub struct Prediction<G: Versus> {
    seat: Seat<G>,
    /// The batches that the server has not confirmed, the oldest first.
    unconfirmed: Vec<Batch>,
    /// The number of the last batch that [`Self::outgoing`] has given.
    sent: u32,
    /// The batch that is being filled, and the tick of its last command.
    open: Batch,
    last_command_at: u32,
    is_urgent: bool,
    /// Whether the connection has been lost, and the server has not yet said how things stand.
    is_cut_off: bool,
}

impl<G: Versus> Prediction<G> {
    /// Starts from the server's seat, which has played `batches` so far.
    pub fn new(seat: Seat<G>, batches: u32) -> Self {
        let (from, taken) = (seat.ticks(), seat.taken());
        let open = Batch { number: batches + 1, taken, from, log: Log::default(), to: from };
        Self {
            seat,
            unconfirmed: Vec::new(),
            sent: batches,
            open,
            last_command_at: from,
            is_urgent: false,
            is_cut_off: false,
        }
    }

    /// The game as the player sees it.
    pub fn session(&self) -> &Session<G> {
        self.seat.session()
    }

    /// Carries out a player's command at once. Returns whether it was possible.
    pub fn command(&mut self, command: G::Command) -> bool {
        let is_done = self.seat.command(command);
        if is_done {
            let since = core::mem::replace(&mut self.last_command_at, self.seat.ticks());
            self.open.log.push(self.seat.ticks().saturating_sub(since), command);
        }
        is_done
    }

    /// Lets time pass.
    pub fn advance_to(&mut self, tick: u32) {
        self.seat.advance_to(tick);
    }

    /// Takes the oldest event that has not been taken yet.
    pub fn next_event(&mut self) -> Option<G::Event> {
        let event = self.seat.next_event()?;
        self.is_urgent |= G::attack(&event).is_some() || self.session().is_over();
        Some(event)
    }

    /// Takes the server's deliveries from number `first` on, leaving out any that it has already.
    pub fn receive(&mut self, first: u32, deliveries: &Log) {
        let Some(known) = self.seat.deliveries.len().checked_sub(first as usize) else { return };
        self.seat.deliveries.extend(deliveries.entries::<G::Command>().skip(known));
        if self.seat.deliveries.len() > self.seat.taken as usize {
            self.seat.take_deliveries(u32::MAX);
            self.close_batch();
        }
    }

    /// The batches to send now.
    pub fn outgoing(&mut self) -> Vec<Batch> {
        if core::mem::take(&mut self.is_urgent) || self.seat.ticks() >= self.open.from + BATCH_TICKS
        {
            self.close_batch();
        }
        if self.is_cut_off {
            return Vec::new();
        }
        let sent = core::mem::replace(&mut self.sent, self.open.number - 1);
        self.unconfirmed.iter().filter(|it| it.number > sent).cloned().collect()
    }

    /// Holds all batches until [`Self::send_again`], since a new one must not overtake those that were lost.
    pub fn cut_off(&mut self) {
        self.is_cut_off = true;
    }

    /// After a lost connection and a [`Self::reconcile`], has [`Self::outgoing`] give again what the server may have missed.
    pub fn send_again(&mut self) {
        let last = self.open.number - 1;
        self.unconfirmed.retain(|it| it.log.size() > 0 || it.number == last);
        (self.sent, self.is_cut_off) = (0, false);
    }

    /// Compares the game with the server's, which has played `batches` and `taken` deliveries. If they
    /// differ, it plays the unconfirmed batches again on the server's, with no events, and returns `true`.
    pub fn reconcile(&mut self, confirmed: &Session<G>, batches: u32, taken: u32) -> bool {
        self.unconfirmed.retain(|it| it.number > batches);
        // Another tab may have played this seat meanwhile.
        self.open.number = self.open.number.max(batches + 1);
        self.open.to = self.seat.ticks();
        let mut expected = self.replayed(confirmed, taken);
        if self.is_cut_off && !expected.session.game().is_as_played(self.session().game()) {
            self.close_batch();
            self.unconfirmed.iter_mut().for_each(|it| it.log = Log::default());
            expected = self.replayed(confirmed, taken);
        }
        let differs = expected.session.run().inputs != self.session().run().inputs;
        if differs {
            while expected.next_event().is_some() {}
            self.seat = expected;
        }
        differs
    }

    /// What the server's seat will be, once it has played all that it has not confirmed.
    fn replayed(&self, confirmed: &Session<G>, taken: u32) -> Seat<G> {
        let mut seat = Seat::new(confirmed.clone(), self.seat.deliveries.clone(), taken);
        self.unconfirmed.iter().chain([&self.open]).for_each(|it| seat.play(it, u32::MAX));
        seat
    }

    fn close_batch(&mut self) {
        let (now, taken) = (self.seat.ticks(), self.seat.taken());
        let next =
            Batch { number: self.open.number + 1, taken, from: now, log: Log::default(), to: now };
        self.unconfirmed.push(Batch { to: now, ..core::mem::replace(&mut self.open, next) });
        self.last_command_at = now;
    }
}
