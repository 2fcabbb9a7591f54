//! What the page is told about the game.

use platform::i18n::T;
use yew::AttrValue;

use crate::input::Device;
use crate::request::Sheet;
use crate::scene::ResultCard;

/// Where the player is in a game's page.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Menu,
    /// A save is being replayed.
    Loading,
    Playing,
    Paused,
    Over,
    /// A finished run is being watched.
    Replay,
}

impl Phase {
    pub fn name(self) -> &'static str {
        ["menu", "loading", "playing", "paused", "over", "replay"][self as usize]
    }
}

/// All that the page draws from.
#[derive(Default)]
pub struct View {
    pub phase: Phase,
    pub sheet: Option<Sheet>,
    pub shows_state_panel: bool,
    /// Why the last game would not go on.
    pub notice: Option<T>,
    /// How much of a save has been replayed, in per cent.
    pub progress: u32,
    /// The device whose controls are being taught.
    pub lesson: Option<Device>,
    /// What the pause screen says about the game so far.
    pub pause_notes: Vec<AttrValue>,
    pub is_daily: bool,
    /// Whether the run sets no best.
    pub is_practice: bool,
    /// The result, once it is time to show it.
    pub result: Option<ResultCard>,
    pub replay: ReplayView,
}

/// The state of a replay's controls.
#[derive(Clone, Copy, Default)]
pub struct ReplayView {
    pub is_playing: bool,
    /// Where it is, and its length.
    pub seconds: [u32; 2],
    pub speed_in_halves: u32,
}
