//! Where the board is on its canvas, and how large. Lengths are canvas pixels, across and then down.

use shared::games::link::Place;

/// Room around the board for a path, in cells.
const MARGIN: f64 = 0.33;
/// One side of a tile may be this much longer than the other, to use the room.
const MOST_STRETCH: f64 = 1.25;
/// In CSS pixels: tiles are never larger than the first. A board that fits only with tiles smaller
/// than the second can be zoomed, up to the third, and starts at the fourth.
const LARGEST: f64 = 84.0;
const TOO_SMALL: f64 = 25.0;
const MOST_ZOOMED: f64 = 64.0;
const COMFORTABLE: f64 = 36.0;

pub type Point = [f64; 2];

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Camera {
    /// The canvas's.
    pub size: Point,
    /// The top left corner of the first cell.
    origin: Point,
    /// How many columns and rows there are.
    cells: Point,
    /// A cell, with the whole board in view.
    fitted: Point,
    zoom: f64,
    most_zoom: f64,
}

fn each(value: impl FnMut(usize) -> f64) -> Point {
    std::array::from_fn(value)
}

impl Camera {
    pub fn new(room: Point, (rows, cols): (i8, i8), pixel_ratio: f64) -> Self {
        let cells = [cols, rows].map(f64::from);
        let [width, height] = each(|axis| room[axis] / (cells[axis] + 2.0 * MARGIN));
        let side = width.min(height).min(LARGEST * pixel_ratio).max(1.0);
        let css_side = side / pixel_ratio;
        let mut camera = Self { size: room, cells, zoom: 1.0, most_zoom: 1.0, ..Self::default() };
        if css_side < TOO_SMALL {
            (camera.fitted, camera.zoom) = ([side; 2], COMFORTABLE / css_side);
            (camera.most_zoom, camera.origin) = (MOST_ZOOMED / css_side, room);
        } else {
            camera.fitted = [width, height].map(|it| it.min(side * MOST_STRETCH));
            camera.size = camera.extent();
        }
        camera.pan([0.0; 2]);
        camera
    }

    /// Shows what another camera has in its middle, as large, if both can zoom.
    pub fn take_over(&mut self, other: &Self) {
        if self.can_zoom() && other.can_zoom() {
            self.zoom =
                (other.fitted[0] * other.zoom / self.fitted[0]).max(1.0).min(self.most_zoom);
            let middle =
                each(|axis| (other.size[axis] / 2.0 - other.origin[axis]) / other.cell()[axis]);
            self.origin = each(|axis| self.size[axis] / 2.0 - middle[axis] * self.cell()[axis]);
            self.pan([0.0; 2]);
        }
    }

    pub fn can_zoom(&self) -> bool {
        self.most_zoom > 1.0
    }

    /// Whole pixels, so that tiles are crisp.
    pub fn cell(&self) -> Point {
        self.fitted.map(|side| (side * self.zoom).floor().max(1.0))
    }

    /// The top left corner of a place, which need not be a whole one.
    pub fn corner(&self, [col, row]: Point) -> Point {
        each(|axis| (self.origin[axis].round() + [col, row][axis] * self.cell()[axis]).round())
    }

    /// The place under a point, which may be off the board.
    pub fn place(&self, point: Point) -> Place {
        let [col, row] =
            each(|axis| ((point[axis] - self.origin[axis].round()) / self.cell()[axis]).floor());
        (row as i8, col as i8)
    }

    /// The board stays in the middle if it fits, and otherwise leaves no gap at an edge.
    pub fn pan(&mut self, by: Point) {
        let (cell, extent) = (self.cell(), self.extent());
        self.origin = each(|axis| {
            let (margin, spare) = (MARGIN * cell[axis], self.size[axis] - extent[axis]);
            let wanted = self.origin[axis] + by[axis] - margin;
            margin + if spare >= 0.0 { spare / 2.0 } else { wanted.max(spare).min(0.0) }
        });
    }

    /// What is under `anchor` stays there.
    pub fn zoom(&mut self, factor: f64, anchor: Point) {
        let before = self.cell();
        self.zoom = (self.zoom * factor).max(1.0).min(self.most_zoom);
        self.pan(each(|axis| {
            (anchor[axis] - self.origin[axis]) * (1.0 - self.cell()[axis] / before[axis])
        }));
    }

    /// Pans just enough to show a place, and those around it.
    pub fn reveal(&mut self, (row, col): Place) {
        let (corner, cell) = (self.corner([col, row].map(f64::from)), self.cell());
        self.pan(each(|axis| {
            let (before, after) =
                (cell[axis] - corner[axis], self.size[axis] - corner[axis] - 2.0 * cell[axis]);
            before.max(0.0) + after.min(0.0)
        }));
    }

    fn extent(&self) -> Point {
        each(|axis| (self.cell()[axis] * (self.cells[axis] + 2.0 * MARGIN)).round())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_board_that_fits_never_moves() {
        let mut camera = Camera::new([764.0, 1300.0], (12, 10), 2.0);
        let before = camera;
        camera.zoom(2.0, [0.0; 2]);
        camera.pan([90.0; 2]);
        camera.reveal((11, 9));
        assert!(
            camera.corner([0.0; 2]) == before.corner([0.0; 2]) && camera.cell() == [71.0, 89.0]
        );
        assert_eq!(camera.place(camera.corner([9.0, 11.0])), (11, 9));
    }

    #[test]
    fn turning_the_phone_keeps_the_middle_of_a_large_board_in_the_middle() {
        let [mut upright, mut turned] =
            [[380.0, 600.0], [700.0, 300.0]].map(|it| Camera::new(it, (50, 50), 1.0));
        upright.pan([-500.0; 2]);
        turned.take_over(&upright);
        assert_eq!(turned.place([350.0, 150.0]), upright.place([190.0, 300.0]));
    }

    #[test]
    fn a_large_board_zooms_about_the_fingers_and_cannot_be_lost() {
        let (mut camera, fingers) = (Camera::new([380.0, 600.0], (50, 50), 1.0), [200.0, 300.0]);
        camera.pan([-500.0; 2]);
        let under = camera.place(fingers);
        camera.zoom(1.5, fingers);
        assert_eq!(camera.place(fingers), under);
        camera.pan([-1e6; 2]);
        assert_eq!(camera.place([350.0, 570.0]), (49, 49));
        camera.reveal((0, 0));
        assert_eq!(camera.place([30.0, 30.0]), (0, 0));
        camera.zoom(1e-3, fingers);
        assert!(camera.corner([0.0; 2])[0] > 0.0 && camera.corner([50.0; 2])[0] < 380.0);
    }
}
