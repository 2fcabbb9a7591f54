//! The controls that a first game shows, once for each player and device.

use platform::json;
use platform::storage::{self, Slot};

use crate::game_info::GameInfo;
use crate::input::Device;

/// A lesson ends after this long, or after this many presses and strokes.
const LONGEST_MS: f64 = 8000.0;
const MOST_INPUTS: u32 = 12;

pub struct Lesson {
    pub device: Device,
    /// The devices whose controls this game has taught.
    taught: Slot,
    began_at: f64,
    inputs: u32,
}

impl Lesson {
    /// `None` if the game has nothing to teach, or has taught this device's controls before.
    pub fn begin(info: &GameInfo, device: Device) -> Option<Self> {
        let taught = Slot::owned(format!("{}.taught", info.name), storage::account_id().as_deref());
        let is_new =
            !info.lessons.is_empty() && json::get(&taught.read_object(), device.name()).is_falsy();
        is_new.then_some(Self { device, taught, began_at: 0.0, inputs: 0 })
    }

    /// Starts counting afresh.
    pub fn postpone(&mut self, now: f64) {
        (self.began_at, self.inputs) = (now, 0);
    }

    pub fn count_input(&mut self) {
        self.inputs += 1;
    }

    /// A pause starts its time afresh, so it counts from `resumed_at` at the earliest.
    pub fn is_done(&self, resumed_at: f64, now: f64) -> bool {
        now - self.began_at.max(resumed_at) >= LONGEST_MS || self.inputs >= MOST_INPUTS
    }

    /// Notes that it has been taught.
    pub fn finish(self) {
        let devices = self.taught.read_object();
        json::set(&devices, self.device.name(), &true.into());
        self.taught.write(&devices);
    }
}
