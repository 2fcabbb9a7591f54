//! Which controls do what in a game, as the player has mapped them.

use platform::i18n::T;
use platform::json;
use platform::storage::Slot;

use super::event::Key;

/// The actions that the driver carries out itself.
pub const PAUSE: &str = "pause";
pub const RESTART: &str = "restart";
/// From a key, it pauses if the scene has nothing to cancel.
pub const CANCEL: &str = "cancel";
/// Pauses, and from the pause goes to the menu. A game that has it resumes on a tap anywhere.
pub const BACK: &str = "back";

/// Something that a player can ask of a game.
#[derive(Clone, Copy)]
pub struct Action {
    /// Its name in storage, in `data-action` and in [`Input`](super::Input).
    pub id: &'static str,
    pub label: T,
    /// Its default controls, with spaces between them.
    pub controls: &'static str,
}

/// Each of a game's actions with its controls.
pub struct Bindings(Vec<(&'static Action, Vec<String>)>);

/// A game's name, under which the player's map is stored, and its actions.
#[derive(Clone, Copy)]
pub struct ActionSet {
    pub game: &'static str,
    pub actions: &'static [Action],
}

/// Whether a control is on a gamepad.
pub fn is_gamepad(control: &str) -> bool {
    control.starts_with("Pad") || control.starts_with("Axis")
}

impl ActionSet {
    fn slot(self) -> Slot {
        Slot::new(&format!("{}.controls", self.game), 1)
    }

    /// The player's map. An action that they have not changed has its defaults.
    pub fn bindings(self) -> Bindings {
        let stored = self.slot().read_object();
        let controls = |action: &Action| {
            let defaults = || action.controls.split(' ').map(String::from).collect();
            json::to_rust(json::get(&stored, action.id)).unwrap_or_else(defaults)
        };
        Bindings(self.actions.iter().map(|action| (action, controls(action))).collect())
    }

    /// Gives an action a control, or takes it away.
    pub(crate) fn set_bound(self, action: &str, control: &str, is_bound: bool) {
        let mut controls = self.bindings().controls(action).to_vec();
        controls.retain(|other| other != control);
        controls.extend(is_bound.then(|| control.into()));
        let stored = self.slot().read_object();
        json::set(&stored, action, &json::from_rust(&controls));
        self.slot().write(&stored);
    }

    /// Goes back to the defaults.
    pub(crate) fn reset(self) {
        self.slot().remove();
    }
}

impl Bindings {
    pub fn controls(&self, id: &str) -> &[String] {
        self.0.iter().find(|(action, _)| action.id == id).map_or(&[], |(_, controls)| controls)
    }

    /// The actions that a control is bound to. More than one is a conflict, and the first wins.
    pub fn actions(&self, control: &str) -> impl Iterator<Item = &'static Action> {
        let is_bound = move |controls: &[String]| controls.iter().any(|other| other == control);
        self.0.iter().filter(move |(_, controls)| is_bound(controls)).map(|&(action, _)| action)
    }

    /// The action that a key carries out. Ctrl+R and the like stay the browser's, unless the player has made
    /// Ctrl or Alt a game key.
    pub fn action_of_key(&self, key: &Key) -> Option<&'static str> {
        let is_bound = |name| {
            ["Left", "Right"].iter().any(|side| self.action(&format!("{name}{side}")).is_some())
        };
        let is_browsers = key.has_meta
            || (key.has_ctrl && !is_bound("Control"))
            || (key.has_alt && !is_bound("Alt"));
        let chord = key.chord.as_ref().and_then(|chord| self.action(chord));
        chord.or(self.action(&key.code).filter(|_| !is_browsers))
    }

    /// The action that a control carries out.
    pub fn action(&self, control: &str) -> Option<&'static str> {
        self.actions(control).next().map(|action| action.id)
    }
}
