//! Where the field is on its canvas. In a room that is taller than wide, it is turned clockwise.
//!
//! The whole field is always in view. It is stretched a little to fill the room, and on a small
//! screen the figures are drawn larger than the field's own scale.

use shared::games::garden::{Point, Spot};

/// Room beside, above and below the field, in its pixels, for figures that stand at its edge.
const MARGINS: [f64; 3] = [8.0, 46.0, 6.0];
/// One side of the field may be drawn this many times as large as the other.
const MOST_STRETCH: f64 = 1.3;
/// Figures may be drawn this many times as large as the field.
const MOST_ENLARGEMENT: f64 = 1.9;
/// The height of the shortest character, in pixels of a puppet.
const SHORTEST: f64 = 66.0;

/// A place or a step on the canvas, across and then down.
pub type Pixel = [f64; 2];

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Camera {
    /// The canvas's.
    pub size: Pixel,
    /// Canvas pixels to a pixel of a puppet.
    pub scale: f64,
    /// Canvas pixels to a pixel of the field, across and down.
    pub stretch: Pixel,
    /// The field on the canvas: left, top, width and height.
    pub field: [f64; 4],
    is_turned: bool,
}

impl Camera {
    /// Characters are at least `least_height` pixels of the canvas tall, if the room allows it.
    pub fn new(size: Pixel, [long, short]: Spot, least_height: f64) -> Self {
        let ([side, top, bottom], is_turned) = (MARGINS, size[1] > size[0]);
        let [width, height] = if is_turned { [short, long] } else { [long, short] }.map(f64::from);
        let fits = [size[0] / (width + 2.0 * side), size[1] / (height + top + bottom)];
        let even = fits[0].min(fits[1]);
        let stretch @ [across, down] = fits.map(|it| it.min(even * MOST_STRETCH));
        let spare = [size[0] - width * across, size[1] - (height + bottom - top) * down];
        Self {
            size,
            scale: (least_height / SHORTEST).min(even * MOST_ENLARGEMENT).max(even),
            stretch,
            field: [spare[0] / 2.0, spare[1] / 2.0, width * across, height * down],
            is_turned,
        }
    }

    /// A step on the field, as it looks.
    pub fn step(&self, step: Point) -> Pixel {
        let [x, y] = [step.x, step.y].map(|it| f64::from(it) / f64::from(Point::PIXEL));
        let [across, down] = if self.is_turned { [-y, x] } else { [x, y] };
        [across * self.stretch[0], down * self.stretch[1]]
    }

    pub fn pixel(&self, place: Point) -> Pixel {
        let ([x, y], origin) = (self.step(place), self.origin());
        [origin[0] + x, origin[1] + y]
    }

    /// Of some places, the nearest whose figure a tap is on. The figure's middle is `lift` above
    /// its place, and the tap is within `reach` of that, both in pixels of a puppet.
    pub fn tapped(
        &self,
        tap: Point,
        places: impl Iterator<Item = Point>,
        [lift, reach]: [f64; 2],
    ) -> Option<Point> {
        let distance = |place: &Point| {
            let [across, down] = self.step(tap - *place).map(|it| it / self.scale);
            (across * across + (down + lift) * (down + lift)) as u32
        };
        places.min_by_key(distance).filter(|it| f64::from(distance(it)) < reach * reach)
    }

    /// The two radii with which a circle on the field is drawn.
    pub fn radii(&self, radius: i32) -> Pixel {
        self.stretch.map(|it| it * f64::from(radius))
    }

    /// The step on the field that goes the way of one on the screen. A diagonal stays a diagonal.
    pub fn field_step(&self, step: Pixel) -> Point {
        let [x, y] = step.map(|it| (it * f64::from(Point::PIXEL)) as i32);
        if self.is_turned { Point { x: y, y: -x } } else { Point { x, y } }
    }

    /// The whole pixel of the field under one of the canvas, which may be off the field.
    pub fn place(&self, pixel: Pixel) -> Point {
        let origin = self.origin();
        self.field_step([0, 1].map(|axis| (pixel[axis] - origin[axis]) / self.stretch[axis]))
            .spot()
            .into()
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
            let camera = Camera::new(size, [1280, 720], 88.0);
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
        let step = Camera::new([780.0, 1400.0], [1280, 720], 88.0).field_step([0.0, 10.0]);
        assert!(step.x > 0 && step.y == 0);
    }

    #[test]
    fn on_an_upright_phone_the_field_fills_the_room_and_characters_are_44_pixels_tall() {
        for room in [[360.0, 484.0], [390.0, 688.0], [430.0, 776.0]] {
            let Camera { scale, field, .. } = Camera::new(room, [960, 600], 44.0);
            assert!(
                field[2] > 0.95 * room[0] && field[3] > 0.94 * room[1],
                "{field:?} in {room:?}"
            );
            assert!(scale * SHORTEST > 43.99);
            assert!(Camera::new(room, [1280, 720], 44.0).scale * SHORTEST > 43.99);
        }
    }
}
