//! What the devices report, and what a scene hears of it.

/// Something that happened on a device. A *source* is the control or the finger that it came from.
pub enum DeviceEvent {
    KeyDown(Key),
    /// A gamepad's button, or a push of its stick.
    PadDown(String),
    /// An element with `data-action`.
    ButtonDown {
        source: String,
        action: String,
    },
    /// A source has come up.
    Up(String),
    /// Any key may have come up unseen.
    AllUp,
    /// The wheel, a stick or a pointer, which need no binding.
    Moved(Input),
    /// The gamepad in use has gone.
    Unplugged,
    /// The player has changed the map of controls.
    Rebound,
}

pub struct Key {
    /// Its place on the keyboard.
    pub code: String,
    /// Its name as a control, if it came with Ctrl or Cmd.
    pub chord: Option<String>,
    pub is_repeat: bool,
    pub has_ctrl: bool,
    pub has_alt: bool,
    pub has_meta: bool,
}

/// What a scene hears from the player.
#[derive(Clone, Copy)]
pub enum Input {
    /// An action's control went down.
    Press(&'static str),
    /// The last of an action's controls came up.
    Release(&'static str),
    Pointer(Pointer),
    /// The wheel, or a pinch on a trackpad, asks for this much more zoom at a point.
    Wheel {
        x: f64,
        y: f64,
        factor: f64,
    },
    /// A gamepad's first stick is tilted this way, right and down, or has come back to the middle.
    Stick(Option<[f64; 2]>),
    /// Time has passed or the game has changed: held actions may repeat.
    Repeat,
    /// Forget everything that is held or half done.
    Reset,
}

/// A finger or the mouse on the stage, in CSS pixels.
#[derive(Clone, Copy)]
pub struct Pointer {
    pub id: i32,
    pub contact: Contact,
    pub x: f64,
    pub y: f64,
    /// When it happened, which on a busy device is earlier than when it is handled.
    pub time: f64,
    pub is_mouse: bool,
    /// The action of the button that it went down on, which the driver fills in.
    pub holding: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Contact {
    Down,
    Move,
    Up,
    Cancel,
}

impl Pointer {
    /// The name of the pointer with this id, as a source.
    pub fn source(id: i32) -> String {
        format!("Pointer{id}")
    }
}
