//! What a pair leaves behind: its path, its two tiles bursting, and its points. Places are in cells.

use platform::format::count;
use platform::i18n::{T, fill};
use serde::Serialize;
use shared::games::link::{Link, Place};

use super::camera::Point;

/// How far outside the board a path runs.
const RING: f64 = 0.17;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Trail {
    path: Vec<Point>,
    /// The picture of the tiles, unless effects are off.
    burst: Option<u8>,
    /// Its lines.
    label: Vec<String>,
    label_at: Point,
}

impl Trail {
    pub fn new(game: &Link, path: &[Place], burst: Option<u8>, points: u32) -> Self {
        let (rows, cols) = game.board().size();
        let middle =
            |index: i8, count: i8| (f64::from(index) + 0.5).max(-RING).min(f64::from(count) + RING);
        let path =
            Vec::from_iter(path.iter().map(|&(row, col)| [middle(col, cols), middle(row, rows)]));
        let combo =
            (game.combo() > 0).then(|| fill(T::Combo, &[&count(game.combo() + 1)]).to_string());
        let [x, y] = path[path.len() - 1];
        Self {
            path,
            burst,
            label: [format!("+{points}")].into_iter().chain(combo).collect(),
            // Clear of the edges, which would cut the text.
            label_at: [x.min(f64::from(cols - 1)).max(1.0), y.max(0.9)],
        }
    }
}
