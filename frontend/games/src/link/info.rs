//! What the arcade knows about Link: its modes, controls, lessons and guide.

use engine::game_info::{GameInfo, Lesson};
use engine::input::bindings::{Action, CANCEL, PAUSE, RESTART};
use platform::i18n::T;
use shared::api::DAILY;
use shared::games::link::Link;
use shared::run::Game;

use super::{options, records};

pub static INFO: GameInfo = GameInfo {
    name: Link::NAME,
    rules: Link::RULES,
    label: T::Link,
    blurb: T::LinkBlurb,
    modes: &["levels", "relaxed", "custom", "own", DAILY],
    has_words: false,
    actions: &[
        Action { id: "left", label: T::MoveLeft, controls: "ArrowLeft KeyA Pad14 Axis0-" },
        Action { id: "right", label: T::MoveRight, controls: "ArrowRight KeyD Pad15 Axis0+" },
        Action { id: "up", label: T::MoveUp, controls: "ArrowUp KeyW Pad12 Axis1-" },
        Action { id: "down", label: T::MoveDown, controls: "ArrowDown KeyS Pad13 Axis1+" },
        Action { id: "select", label: T::Select, controls: "Enter NumpadEnter Space Pad0" },
        Action { id: CANCEL, label: T::CancelOrPause, controls: "Escape Pad1" },
        Action { id: "hint", label: T::Hint, controls: "KeyH Pad3" },
        Action { id: "shuffle", label: T::Shuffle, controls: "KeyF Pad5" },
        Action { id: "undo", label: T::Undo, controls: "Ctrl+Z KeyU Pad2" },
        Action { id: "item", label: T::RaceItem, controls: "KeyE Pad4" },
        Action { id: "zoomIn", label: T::ZoomIn, controls: "Equal Pad7" },
        Action { id: "zoomOut", label: T::ZoomOut, controls: "Minus Pad6" },
        Action { id: PAUSE, label: T::Pause, controls: "KeyP Pad9" },
        Action { id: RESTART, label: T::Restart, controls: "KeyR Pad8" },
    ],
    lessons: &[
        Lesson::new(T::PickTwoAlike, &["left", "right", "select"], T::Tap, "tap"),
        Lesson::new(T::TwoTurnsAtMost, &[], T::AroundTheEdge, "path"),
    ],
    guide: &[
        T::LinkGuideGoal,
        T::LinkGuideClock,
        T::LinkGuideHelp,
        T::LinkGuideZoom,
        T::LinkCredit,
    ],
    settings: &options::GROUPS,
    best: records::headline,
    scoring: records::SCORING,
};
