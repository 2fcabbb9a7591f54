//! The settings of Blocks.

use platform::i18n::T;
use platform::settings::{Group, Kind, Range, Setting, Unit};

pub static REPEAT_DELAY: Setting = delay("repeatDelay", T::RepeatDelay, 160, 400);
pub static REPEAT_RATE: Setting = delay("repeatRate", T::RepeatRate, 40, 150);
pub static SOFT_DROP_RATE: Setting = delay("softDropRate", T::SoftDropRate, 45, 150);

pub static FLICK_DROP: Setting = Setting::toggle("flickToDrop", T::FlickToDrop, true);
pub static TAP_SIDES: Setting = Setting::toggle("tapLeftTurnsBack", T::TapSides, false);
pub static BUTTONS: Setting = Setting {
    key: "touchButtons",
    label: T::TouchButtons,
    kind: Kind::Choice(&[("off", T::Off), ("left", T::LeftHanded), ("right", T::RightHanded)]),
};

pub static SHOW_GRID: Setting = Setting::toggle("showGrid", T::ShowGrid, true);
pub static SHOW_GHOST: Setting = Setting::toggle("showGhost", T::ShowGhost, true);
pub static SHOW_PATTERNS: Setting = Setting::toggle("showPatterns", T::ShowPatterns, false);
pub static BLOCK_SIZE: Setting = Setting {
    key: "blockSize",
    label: T::BlockSize,
    kind: Kind::Number(Range { default: None, min: 10, max: 64, step: 1, unit: Unit::Pixels }),
};
pub static GRID_COLOR: Setting = Setting {
    key: "gridColor",
    label: T::GridColor,
    kind: Kind::Color(&["#5b5488", "#9a94c0", "#2f6f73", "#e3d5bf"]),
};
pub static BACKGROUND_COLOR: Setting = Setting {
    key: "backgroundColor",
    label: T::BackgroundColor,
    kind: Kind::Color(&["#000000", "#10303a", "#3a1c2c", "#fff6e6"]),
};

pub static GROUPS: [Group; 3] = [
    Group { label: T::Touch, settings: &[&FLICK_DROP, &TAP_SIDES, &BUTTONS] },
    Group { label: T::Handling, settings: &[&REPEAT_DELAY, &REPEAT_RATE, &SOFT_DROP_RATE] },
    Group {
        label: T::Field,
        settings: &[
            &SHOW_GHOST,
            &SHOW_PATTERNS,
            &SHOW_GRID,
            &BLOCK_SIZE,
            &GRID_COLOR,
            &BACKGROUND_COLOR,
        ],
    },
];

const fn delay(key: &'static str, label: T, default: u32, max: u32) -> Setting {
    let range = Range { default: Some(default), min: 0, max, step: 1, unit: Unit::Delay };
    Setting { key, label, kind: Kind::Number(range) }
}
