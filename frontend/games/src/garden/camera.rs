//! Where the field is on its canvas. In a room that is taller than wide, it is turned clockwise.

use shared::games::garden::Point;
use shared::games::garden::{HEIGHT, WIDTH};

/// Room beside, above and below the field, in its pixels, for figures that stand at its edge.
const MARGINS: [f64; 3] = [8.0, 46.0, 6.0];

/// A place or a step on the canvas, across and then down.
pub type Pixel = [f64; 2];

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Camera {
    /// The canvas's.
    pub size: Pixel,
    /// Canvas pixels to a pixel of the field.
    pub scale: f64,
    /// The field on the canvas: left, top, width and height.
    pub field: [f64; 4],
    is_turned: bool,
}

impl Camera {
    pub fn new(size: Pixel) -> Self {
        let ([side, top, bottom], is_turned) = (MARGINS, size[1] > size[0]);
        let [width, height] =
            if is_turned { [HEIGHT, WIDTH] } else { [WIDTH, HEIGHT] }.map(f64::from);
        let scale = (size[0] / (width + 2.0 * side)).min(size[1] / (height + top + bottom));
        let spare = [size[0] - width * scale, size[1] - (height + bottom - top) * scale];
        Self {
            size,
            scale,
            field: [spare[0] / 2.0, spare[1] / 2.0, width * scale, height * scale],
            is_turned,
        }
    }

    /// A step on the field, as it looks.
    pub fn step(&self, step: Point) -> Pixel {
        let [x, y] =
            [step.x, step.y].map(|it| f64::from(it) * self.scale / f64::from(Point::PIXEL));
        if self.is_turned { [-y, x] } else { [x, y] }
    }

    pub fn pixel(&self, place: Point) -> Pixel {
        let ([x, y], origin) = (self.step(place), self.origin());
        [origin[0] + x, origin[1] + y]
    }

    /// The step on the field that looks like this one.
    pub fn field_step(&self, step: Pixel) -> Point {
        let [x, y] = step.map(|it| (it / self.scale * f64::from(Point::PIXEL)) as i32);
        if self.is_turned { Point { x: y, y: -x } } else { Point { x, y } }
    }

    /// The whole pixel of the field under one of the canvas, which may be off the field.
    pub fn place(&self, [x, y]: Pixel) -> Point {
        let origin = self.origin();
        self.field_step([x - origin[0], y - origin[1]]).spot().into()
    }

    fn origin(&self) -> Pixel {
        let [left, top, width, _] = self.field;
        [if self.is_turned { left + width } else { left }, top]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_whole_field_is_in_view_and_a_place_is_found_where_it_is_drawn() {
        for size in [[780.0, 1400.0], [1400.0, 780.0], [900.0, 901.0]] {
            let camera = Camera::new(size);
            for spot in [[0, 0], [1280, 0], [0, 720], [1280, 720], [333, 444]] {
                let pixel = camera.pixel(spot.into());
                assert!(
                    (0..2).all(|axis| (0.0..size[axis]).contains(&pixel[axis])),
                    "{spot:?} in {size:?}"
                );
                assert_eq!(camera.place(pixel).spot(), spot);
            }
        }
    }

    #[test]
    fn upright_the_long_side_runs_down_the_screen() {
        let step = Camera::new([780.0, 1400.0]).field_step([0.0, 10.0]);
        assert!(step.x > 0 && step.y == 0);
    }
}
