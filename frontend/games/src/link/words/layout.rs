//! Where the tiles go, and how large their text can be. Lengths are CSS pixels.

use shared::games::link::Place;
use shared::words::spelling::is_han;

/// The room around the board for a path that goes outside it, and the gap between tiles.
const RING: f64 = 10.0;
const GAP: f64 = 8.0;
const PADDING: f64 = 4.0;
const WIDEST_TILE: f64 = 260.0;
const LINE_HEIGHT: f64 = 1.15;
const FONT_SIZES: std::ops::RangeInclusive<u32> = 11..=36;
/// Chinese is not made smaller than this for the sake of keeping a sense on one line.
const SMALLEST_WHOLE: u32 = 15;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Layout {
    /// Whether rows and columns have changed places, to suit a screen on its side. Two columns have long words, and stay.
    pub is_turned: bool,
    /// How many cells there are across and down, and the size of each with its gap.
    cells: [f64; 2],
    cell: [f64; 2],
}

impl Layout {
    /// `size` is the board's rows and columns, and `room` is the width and the height that there are for it.
    pub fn new((rows, cols): (i8, i8), room: [f64; 2]) -> Self {
        let is_turned = room[0] > room[1] && rows > cols && cols > 2;
        let cells = if is_turned { [rows, cols] } else { [cols, rows] }.map(f64::from);
        let width = ((room[0] - 2.0 * RING) / cells[0]).min(WIDEST_TILE);
        let height = ((room[1] - 2.0 * RING) / cells[1]).min(width.min(160.0));
        Self { is_turned, cells, cell: [width, height].map(f64::floor) }
    }

    /// The board's width and height.
    pub fn size(&self) -> [f64; 2] {
        [0, 1].map(|axis| self.cells[axis] * self.cell[axis])
    }

    pub fn tile_size(&self) -> [f64; 2] {
        self.cell.map(|it| it - GAP)
    }

    /// The middle of a place, which may be in the ring.
    pub fn centre(&self, (row, col): Place) -> [f64; 2] {
        let place = if self.is_turned { [row, col] } else { [col, row] };
        [0, 1].map(|axis| {
            let middle = (f64::from(place[axis]) + 0.5) * self.cell[axis];
            // `clamp` would bring in the formatting of floats, for its panic.
            middle.max(-RING / 2.0).min(self.size()[axis] + RING / 2.0)
        })
    }

    /// The largest type in which a text fits a tile with no word broken. A Chinese sense is broken only if it would
    /// otherwise be too small. `ems` measures a text.
    pub fn font_size(&self, text: &str, ems: impl Fn(&str) -> f64) -> u32 {
        let [width, height] = self.tile_size().map(|it| it - 2.0 * PADDING);
        let (pieces, space) = (text.split_inclusive([' ', '-', '，', '、', '；']), ems(" "));
        let pieces = Vec::from_iter(pieces.map(|it| (it, ems(it.trim_end()))));
        let lines_at = |size: u32, breaks_senses: bool| {
            let (room, mut lines, mut used) = (width / f64::from(size), 1, 0.0);
            for &(piece, length) in &pieces {
                if used > 0.0 && used + length > room {
                    (lines, used) = (lines + 1, 0.0);
                }
                used += length;
                if used > room && !(breaks_senses && room >= 1.0 && piece.contains(is_han)) {
                    return None;
                }
                while used > room {
                    (lines, used) = (lines + 1, used - room.floor());
                }
                used += if piece.ends_with(' ') { space } else { 0.0 };
            }
            (f64::from(lines * size) * LINE_HEIGHT <= height).then_some(lines)
        };
        // A short text reads better on one line, even in smaller type.
        let sizes = || {
            FONT_SIZES
                .rev()
                .filter(|&it| f64::from(it) <= (width / 4.0).min(height * 0.45).max(18.0))
        };
        let on_one_line =
            sizes().take_while(|&it| it >= 18).find(|&it| lines_at(it, false) == Some(1));
        on_one_line
            .or(sizes().find(|&it| it >= SMALLEST_WHOLE && lines_at(it, false).is_some()))
            .or(sizes().find(|&it| lines_at(it, true).is_some()))
            .unwrap_or(*FONT_SIZES.start())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ems(text: &str) -> f64 {
        text.chars().map(|it| if is_han(it) { 1.0 } else { 0.5 }).sum()
    }

    #[test]
    fn a_long_word_is_set_smaller_and_a_phrase_wraps() {
        let layout = Layout::new((4, 3), [360.0, 480.0]);
        assert_eq!(layout.tile_size(), [105.0, 105.0]);
        let sizes = ["cat", "strawberries", "listen to music", "奶牛，母牛"]
            .map(|it| layout.font_size(it, ems));
        assert_eq!(sizes, [24, 16, 24, 21]);
    }

    #[test]
    fn a_chinese_sense_stays_whole_unless_it_is_very_long() {
        let layout = Layout::new((4, 3), [360.0, 480.0]);
        assert_eq!(
            ["公共汽车，巴士", "中华人民共和国国旗"].map(|it| layout.font_size(it, ems)),
            [21, 24]
        );
    }

    #[test]
    fn a_board_lies_down_on_a_wide_screen_and_a_path_stays_in_its_ring() {
        let layout = Layout::new((6, 3), [620.0, 260.0]);
        assert_eq!(layout.size(), [600.0, 240.0]);
        assert_eq!([(5, 0), (6, -1)].map(|it| layout.centre(it)), [[550.0, 40.0], [605.0, -5.0]]);
    }
}
