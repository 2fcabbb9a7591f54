//! What a device remembers of a game: totals, which the engine adds up, and the game's own bests.

use platform::json;
use platform::storage::{self, Slot};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

/// The totals that games have in common.
pub const TICKS: &str = "ticks";
pub const WINS: &str = "wins";
pub const LOSSES: &str = "losses";

fn slot(game: &str) -> Slot {
    Slot::owned(format!("{game}.records"), storage::account_id().as_deref())
}

/// The player's records in one game. Each is read by itself, so that a damaged one costs no other.
pub struct Records(JsValue);

impl Records {
    pub fn load(game: &str) -> Self {
        Self(slot(game).read_object())
    }

    /// Changes them and stores them at once, so that no other tab's change is lost.
    pub fn update(game: &str, change: impl FnOnce(&Self)) {
        let records = Self::load(game);
        change(&records);
        slot(game).write(&records.0);
    }

    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        json::to_rust(json::get(&self.0, name))
    }

    pub fn set(&self, name: &str, value: &impl Serialize) {
        json::set(&self.0, name, &json::from_rust(value));
    }

    /// Those under one name, such as a mode's levels. An empty group is added if there is none.
    pub fn group(&self, name: &str) -> Self {
        let inner = Some(json::get(&self.0, name)).filter(JsValue::is_object);
        let inner = inner.unwrap_or_else(|| json::object(&[]));
        json::set(&self.0, name, &inner);
        Self(inner)
    }

    /// All that are of one type.
    pub fn all<T: DeserializeOwned>(&self) -> impl Iterator<Item = T> {
        json::values(&self.0).filter_map(json::to_rust)
    }

    pub fn total(&self, name: &str) -> u32 {
        self.get(name).unwrap_or_default()
    }

    pub fn add(&self, name: &str, amount: u32) {
        self.set(name, &self.total(name).saturating_add(amount));
    }

    pub fn raise(&self, name: &str, to: u32) {
        self.set(name, &self.total(name).max(to));
    }
}

/// What one run amounts to, by the name of each total.
pub struct Totals(pub Vec<(&'static str, u32)>);

impl Totals {
    /// What the run has added since an earlier moment of it.
    pub fn since(&self, earlier: &Self) -> impl Iterator<Item = (&'static str, u32)> {
        let pairs = self.0.iter().zip(&earlier.0);
        pairs.map(|(&(name, now), &(_, then))| (name, now.saturating_sub(then)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_adds_only_what_is_new_and_takes_nothing_back() {
        let saved = Totals(vec![(TICKS, 120), (LOSSES, 1)]);
        let reopened = Totals(vec![(TICKS, 180), (LOSSES, 0)]);
        assert_eq!(Vec::from_iter(reopened.since(&saved)), [(TICKS, 60), (LOSSES, 0)]);
    }
}
