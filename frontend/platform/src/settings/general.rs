//! The settings that apply to every game.

use super::definition::{Group, Kind, Range, Setting, Unit};
use crate::dom;
use crate::strings::T;

pub static LANGUAGE: Setting = Setting {
    key: "language",
    label: T::Language,
    kind: Kind::Choice(&[("auto", T::Auto), ("en", T::English), ("zh", T::Chinese)]),
};
pub static THEME: Setting = Setting {
    key: "theme",
    label: T::Theme,
    kind: Kind::Choice(&[("auto", T::Auto), ("light", T::Light), ("dark", T::Dark)]),
};
static EFFECTS: Setting = Setting::toggle("enableEffects", T::Effects, true);

pub static SOUND: Setting = Setting::toggle("enableSound", T::Sound, true);
pub static MUSIC_VOLUME: Setting = volume("musicVolume", T::MusicVolume, 50);
pub static EFFECTS_VOLUME: Setting = volume("effectsVolume", T::EffectsVolume, 80);

pub static AUTO_SAVE: Setting = Setting::toggle("autoSave", T::AutoSave, true);
pub static AUTO_SAVE_INTERVAL: Setting = Setting {
    key: "autoSaveInterval",
    label: T::AutoSaveInterval,
    kind: Kind::Number(Range {
        default: Some(30_000),
        min: 1000,
        max: 300_000,
        step: 1000,
        unit: Unit::Seconds,
    }),
};
pub static TARGET_FPS: Setting = Setting {
    key: "targetFPS",
    label: T::TargetFps,
    kind: Kind::Number(Range {
        default: Some(60),
        min: 10,
        max: 240,
        step: 5,
        unit: Unit::PerSecond,
    }),
};
pub static SHOW_STATS: Setting = Setting::toggle("showPerformanceStats", T::ShowStats, false);

pub static GENERAL: [Group; 3] = [
    Group { label: T::Look, settings: &[&LANGUAGE, &THEME, &EFFECTS] },
    Group { label: T::Sound, settings: &[&SOUND, &MUSIC_VOLUME, &EFFECTS_VOLUME] },
    Group {
        label: T::Advanced,
        settings: &[&AUTO_SAVE, &AUTO_SAVE_INTERVAL, &TARGET_FPS, &SHOW_STATS],
    },
];

const fn volume(key: &'static str, label: T, default: u32) -> Setting {
    let range = Range { default: Some(default), min: 0, max: 100, step: 5, unit: Unit::Percent };
    Setting { key, label, kind: Kind::Number(range) }
}

/// Whether animations and visual effects are allowed, by both the player and the system.
pub fn effects() -> bool {
    EFFECTS.is_on() && !dom::matches(dom::REDUCED_MOTION)
}
