//! The numbers, rosters and switches of each rules version. A released version never changes.

use core::ops::RangeInclusive;

use super::{Gravity, Item};
use crate::run::ticks;

/// One rules version of Link.
pub struct Rulebook {
    /// How many kinds of tile there are for a deal to choose from. At most 52.
    pub kinds: u32,
    /// The gravities that a level may have.
    pub gravities: &'static [Gravity],
    /// How many rows, and how many columns, a board may have.
    pub sides: RangeInclusive<u32>,
    /// Whether the player may take a pair back.
    pub has_undo: bool,

    /// Points for any pair.
    pub pair_points: u32,
    /// Extra points for each step of a combo.
    pub combo_points: u32,
    /// A combo can go on past this many steps, but its extra points stop growing.
    pub longest_combo: u32,
    /// A pair that comes this soon after the last one continues the combo.
    pub combo_ticks: u32,
    /// Points for each whole second that is left at a win.
    pub second_points: u32,
    /// The clock warns during this many last seconds.
    pub hurry_seconds: u32,

    /// The most of the allowed time that a win may use, for the second star and for the third.
    pub star_time_percents: [u32; 2],
    /// With no clock, the most failed pairs, hints and shuffles for the second star and the third.
    pub star_mistakes: [u32; 2],

    /// How often a deal is tried. A try fails when stones cut some tiles off.
    pub deal_tries: u32,
    /// How many tiles a deal examines for each pair, looking for two that do not link at the start.
    pub scatter_tries: u32,
    /// The rows, columns and kinds of a race's board.
    pub race_board: [u32; 3],
    /// The items that a combo may earn.
    pub items: &'static [Item],
    /// The lengths of combo, in pairs, that earn one.
    pub item_combos: &'static [u32],
    /// How many items a player can hold.
    pub most_items: usize,
    /// How many pairs a bomb clears, and how many a rival's item puts back.
    pub item_pairs: u32,
    /// How long a freeze lasts after it is due, which is about half a second after it comes.
    pub freeze_ticks: u32,
}

impl Rulebook {
    /// Every version, from 1.
    pub const VERSIONS: &[&Self] = &[&Self::V1];
    /// The version that new runs use.
    pub const LATEST: &Self = Self::VERSIONS[Self::VERSIONS.len() - 1];

    /// Version 1.
    pub const V1: Self = Self {
        kinds: 36,
        gravities: &[
            Gravity::None,
            Gravity::Down,
            Gravity::Collapse,
            Gravity::Left,
            Gravity::Centre,
        ],
        sides: 4..=50,
        has_undo: true,

        pair_points: 100,
        combo_points: 20,
        longest_combo: 10,
        combo_ticks: ticks(2500),
        second_points: 50,
        hurry_seconds: 10,

        star_time_percents: [85, 70],
        star_mistakes: [5, 1],

        deal_tries: 8,
        scatter_tries: 6,
        race_board: [9, 8, 15],
        items: &[Item::Hint, Item::Bomb, Item::Freeze, Item::Mirror, Item::PutBack],
        item_combos: &[3, 6, 10, 15, 20],
        most_items: 3,
        item_pairs: 2,
        freeze_ticks: ticks(2500),
    };
}
