//! Which controls do what in a game, as the player has mapped them.

use crate::engine::json;
use crate::engine::storage::Slot;
use crate::engine::title::Title;
use crate::i18n::T;

/// The actions that the driver carries out itself.
pub const PAUSE: &str = "pause";
pub const RESTART: &str = "restart";
/// From a key, it pauses if the scene has nothing to cancel.
pub const CANCEL: &str = "cancel";
/// Pauses, and from the pause goes to the menu. A game that has it resumes on a tap anywhere.
pub const BACK: &str = "back";

/// Something that a player can ask of a game.
pub struct Action {
    /// Its name in storage, in `data-action` and in [`Input`](super::Input).
    pub id: &'static str,
    pub label: T,
    /// Its default controls, with spaces between them.
    pub controls: &'static str,
}

/// Each of a game's actions with its controls.
pub struct Bindings(Vec<(&'static Action, Vec<String>)>);

fn slot(title: &Title) -> Slot {
    Slot::new(&format!("{}.controls", title.name), 1)
}

/// Whether a control is on a gamepad.
pub fn is_gamepad(control: &str) -> bool {
    control.starts_with("Pad") || control.starts_with("Axis")
}

impl Bindings {
    /// The player's map. An action that they have not changed has its defaults.
    pub fn load(title: &Title) -> Self {
        let stored = slot(title).read().unwrap_or_default();
        let controls = |action: &Action| {
            let defaults = || action.controls.split(' ').map(String::from).collect();
            json::to_rust(json::get(&stored, action.id)).unwrap_or_else(defaults)
        };
        Self(title.actions.iter().map(|action| (action, controls(action))).collect())
    }

    /// Gives an action a control, or takes it away.
    pub fn store(title: &Title, action: &str, control: &str, is_bound: bool) {
        let mut controls = Self::load(title).controls(action).to_vec();
        controls.retain(|other| other != control);
        controls.extend(is_bound.then(|| control.into()));
        let stored = slot(title).read().filter(|it| !it.is_array());
        let stored = stored.unwrap_or_else(|| json::object(&[]));
        json::set(&stored, action, &json::from_rust(&controls));
        slot(title).write(&stored);
    }

    /// Goes back to the defaults.
    pub fn reset(title: &Title) {
        slot(title).remove();
    }

    pub fn controls(&self, id: &str) -> &[String] {
        self.0.iter().find(|(action, _)| action.id == id).map_or(&[], |(_, controls)| controls)
    }

    /// The actions that a control is bound to. More than one is a conflict, and the first wins.
    pub fn actions(&self, control: &str) -> impl Iterator<Item = &'static Action> {
        let is_bound = move |controls: &[String]| controls.iter().any(|other| other == control);
        self.0.iter().filter(move |(_, controls)| is_bound(controls)).map(|&(action, _)| action)
    }

    /// The action that a control carries out.
    pub fn action(&self, control: &str) -> Option<&'static str> {
        self.actions(control).next().map(|action| action.id)
    }
}
