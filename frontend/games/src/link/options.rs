//! The settings of Link, which describe its custom board.

use platform::i18n::T;
use platform::settings::{Group, Kind, Range, Setting, Unit};
use shared::games::link::{Gravity, Level, Rulebook};

static ROWS: Setting =
    count("linkRows", T::Rows, 12, *Rulebook::LATEST.sides.start(), *Rulebook::LATEST.sides.end());
static COLUMNS: Setting = count(
    "linkColumns",
    T::Columns,
    8,
    *Rulebook::LATEST.sides.start(),
    *Rulebook::LATEST.sides.end(),
);
static TYPES: Setting = count("linkKinds", T::KindsOfTile, 16, 1, Rulebook::LATEST.kinds);
static GRAVITY: Setting = Setting {
    key: "linkGravity",
    label: T::Gravity,
    kind: Kind::Choice(&[
        ("none", T::Off),
        ("down", T::GravityDown),
        ("collapse", T::GravityCollapse),
        ("left", T::GravityLeft),
        ("centre", T::GravityCentre),
    ]),
};

pub static GROUPS: [Group; 1] =
    [Group { label: T::CustomBoard, settings: &[&ROWS, &COLUMNS, &TYPES, &GRAVITY] }];

const fn count(key: &'static str, label: T, default: u32, min: u32, max: u32) -> Setting {
    let range = Range { default: Some(default), min, max, step: 1, unit: Unit::Count };
    Setting { key, label, kind: Kind::Number(range) }
}

/// A larger board gets more help, and a small one no more kinds than it has pairs.
pub fn custom_level() -> Level {
    let (rows, cols) = (ROWS.number(), COLUMNS.number());
    let pairs = rows * cols / 2;
    let gravity = Gravity::ALL.iter().find(|it| it.1 == GRAVITY.text()).map(|it| it.0);
    Level {
        rows,
        cols,
        symbol_types: TYPES.number().min(pairs),
        hints: 3 + pairs / 25,
        shuffles: 2 + pairs / 100,
        gravity: gravity.unwrap_or_default(),
        ..Level::default()
    }
}
