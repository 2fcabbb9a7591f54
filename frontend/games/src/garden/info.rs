//! What the arcade knows about Garden: its modes, controls, lessons and guide.

use engine::game_info::{GameInfo, Lesson};
use engine::input::bindings::{Action, BACK, PAUSE, RESTART};
use platform::i18n::T;
use shared::api::DAILY;
use shared::games::garden::Garden;
use shared::run::Game;

use super::records;

pub static INFO: GameInfo = GameInfo {
    name: Garden::NAME,
    rules: Garden::RULES,
    label: T::Garden,
    blurb: T::GardenBlurb,
    modes: &[records::CAMPAIGN, records::ENDLESS, records::CLASSIC, DAILY],
    has_words: false,
    actions: &[
        Action { id: "up", label: T::MoveUp, controls: "KeyW ArrowUp Pad12 Axis1-" },
        Action { id: "left", label: T::MoveLeft, controls: "KeyA ArrowLeft Pad14 Axis0-" },
        Action { id: "down", label: T::MoveDown, controls: "KeyS ArrowDown Pad13 Axis1+" },
        Action { id: "right", label: T::MoveRight, controls: "KeyD ArrowRight Pad15 Axis0+" },
        Action { id: "sunflower", label: T::FirstCard, controls: "Digit1 Numpad1" },
        Action { id: "shooter", label: T::SecondCard, controls: "Digit2 Numpad2" },
        Action { id: "nut", label: T::ThirdCard, controls: "Digit3 Numpad3" },
        Action { id: "tallNut", label: T::FourthCard, controls: "Digit4 Numpad4" },
        Action { id: "double", label: T::FifthCard, controls: "Digit5 Numpad5" },
        Action { id: "sixthCard", label: T::SixthCard, controls: "Digit6 Numpad6" },
        Action { id: "shovel", label: T::Shovel, controls: "Digit7 Numpad7 Pad2" },
        Action { id: "previousCard", label: T::PreviousCard, controls: "Pad4" },
        Action { id: "nextCard", label: T::NextCard, controls: "Pad5" },
        Action {
            id: "confirm",
            label: T::PlantOrConfirm,
            controls: "Space Enter NumpadEnter Pad0",
        },
        Action { id: "putAway", label: T::PutAway, controls: "KeyQ Pad1" },
        Action { id: "callWave", label: T::CallWave, controls: "KeyN Pad3" },
        Action { id: "speed", label: T::DoubleSpeed, controls: "KeyF Pad7" },
        Action { id: BACK, label: T::PauseThenLeave, controls: "Escape" },
        Action { id: PAUSE, label: T::Pause, controls: "KeyP Pad9" },
        Action { id: RESTART, label: T::Restart, controls: "KeyR Pad8" },
        // These are last so that they give way to a player's own use of their controls.
        Action { id: "splash", label: T::Splash, controls: "KeyE Pad6" },
        Action { id: "rareCard", label: T::RareCard, controls: "Digit8 Numpad8" },
        Action { id: "ask", label: T::AskMe, controls: "KeyG Pad10" },
    ],
    lessons: &[
        Lesson {
            has_click: true,
            ..Lesson::new(T::WalkToSuns, &["up", "left", "down", "right"], T::TapASun, "tap")
        },
        Lesson::new(T::PickAPlant, &["sunflower", "shooter", "nextCard"], T::TapACard, "tap"),
        Lesson { has_click: true, ..Lesson::new(T::PlantIt, &["confirm"], T::TapTheLawn, "tap") },
    ],
    guide: &[
        T::GardenGuideGoal,
        T::GardenGuideSun,
        T::GardenGuideZombies,
        T::GardenGuideGardener,
        T::GardenGuideScore,
    ],
    settings: &[],
    best: records::headline,
    scoring: records::SCORING,
};
