//! What a page or a game can ask of the driver.

use platform::json;
use serde::Serialize;
use wasm_bindgen::JsValue;

/// A request that makes no sense in the present phase does nothing.
#[derive(Clone)]
pub enum Request {
    /// Starts a game, asking first if it would replace a save.
    Start(NewGame),
    /// Starts a game without asking.
    StartNow(NewGame),
    /// Like `Start`, with the config of a [challenge](crate::challenges), which may be a stranger's.
    Accept(JsValue),
    /// Continues the save of a mode.
    Continue(&'static str),
    /// Plays on from the end of a run.
    Load(JsValue),
    /// Stops time, because the player has asked or is no longer there.
    Pause,
    Resume,
    /// Starts the same mode again, asking first if the present run is worth keeping.
    Restart,
    RestartNow,
    /// Gives a run that is over an action that reopens it.
    PlayOn(&'static str),
    /// Goes back to the menu, keeping the save.
    Leave,
    /// Opens a sheet and pauses, or with `None` closes the open one.
    Show(Option<Sheet>),
    /// Shows the replay of a finished run.
    Watch(JsValue),
    SetReplayPlaying(bool),
    SeekToSecond(u32),
    ChangeReplaySpeed,
    /// The settings, the language or the size have changed.
    Configure,
}

/// A game that has yet to start.
#[derive(Clone)]
pub struct NewGame {
    /// The mode whose save it would replace.
    pub mode: &'static str,
    pub(crate) config: JsValue,
}

impl Request {
    /// Starts a game with a config that its rules accept.
    pub fn start(mode: &'static str, config: &impl Serialize) -> Self {
        Self::Start(NewGame { mode, config: json::from_rust(config) })
    }
}

/// A dialog that covers whatever the phase shows.
#[derive(Clone)]
pub enum Sheet {
    Help,
    Settings,
    ConfirmRestart,
    /// For a new game in a mode that has a save.
    ConfirmNewGame(NewGame),
}
