//! What the arcade knows about Blocks: its modes, controls, lessons and guide.

use engine::game_info::{GameInfo, Lesson};
use engine::input::bindings::{Action, PAUSE, RESTART};
use platform::i18n::T;
use shared::api::DAILY;
use shared::games::blocks::Blocks;
use shared::run::Game;

use super::{options, records};

pub static INFO: GameInfo = GameInfo {
    name: Blocks::NAME,
    rules: Blocks::RULES,
    label: T::Blocks,
    blurb: T::BlocksBlurb,
    modes: &["marathon", "sprint", "ultra", DAILY],
    has_words: false,
    actions: &[
        Action { id: "left", label: T::MoveLeft, controls: "ArrowLeft KeyA Pad14 Axis0-" },
        Action { id: "right", label: T::MoveRight, controls: "ArrowRight KeyD Pad15 Axis0+" },
        Action { id: "softDrop", label: T::SoftDrop, controls: "ArrowDown KeyS Pad13 Axis1+" },
        Action { id: "hardDrop", label: T::HardDrop, controls: "Space Pad12" },
        Action { id: "rotate", label: T::Rotate, controls: "ArrowUp KeyW Pad0" },
        Action { id: "rotateBack", label: T::RotateBack, controls: "KeyZ Pad1" },
        Action { id: "halfTurn", label: T::HalfTurn, controls: "KeyX Pad3" },
        Action { id: "hold", label: T::Hold, controls: "KeyC Pad4 Pad5" },
        Action { id: PAUSE, label: T::Pause, controls: "KeyP Escape Pad9" },
        Action { id: RESTART, label: T::Restart, controls: "KeyR F5 Pad8" },
    ],
    lessons: &[
        Lesson::new(T::Move, &["left", "right"], T::DragSideways, "sideways"),
        Lesson::new(T::Rotate, &["rotate"], T::Tap, "tap"),
        Lesson::new(T::SoftDrop, &["softDrop"], T::DragDown, "softDrop"),
        Lesson {
            needs: Some(&options::FLICK_DROP),
            ..Lesson::new(T::HardDrop, &["hardDrop"], T::FlickDown, "hardDrop")
        },
        Lesson::new(T::Hold, &["hold"], T::FlickUp, "up"),
    ],
    guide: &[T::BlocksGuideGoal, T::BlocksGuideScore, T::BlocksGuideUltra],
    settings: &options::GROUPS,
    best: records::headline,
    scoring: records::SCORING,
};
