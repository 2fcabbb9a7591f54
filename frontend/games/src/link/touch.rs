//! Fingers and the mouse: taps, and on a large board drags and pinches.

use engine::input::{Contact, Pointer};

use super::camera::Point;

/// A finger that has gone this many CSS pixels is dragging.
const SLOP: f64 = 9.0;

/// Points are in CSS pixels.
#[derive(Debug, PartialEq)]
pub enum Gesture {
    Tap(Point),
    /// The fingers' middle went from one point to another, and their spread grew by a factor.
    Move {
        from: Point,
        to: Point,
        factor: f64,
    },
}

#[derive(Default)]
pub struct Touch {
    fingers: Vec<(i32, Point)>,
    is_moving: bool,
}

impl Touch {
    /// Where the board cannot move, a tap need not wait to see whether it is a drag.
    pub fn pointer(
        &mut self,
        Pointer { id, contact, x, y, .. }: Pointer,
        can_move: bool,
    ) -> Option<Gesture> {
        let finger = self.fingers.iter().position(|it| it.0 == id);
        match (contact, finger) {
            (Contact::Down, _) if !can_move => return Some(Gesture::Tap([x, y])),
            (Contact::Down, None) => self.fingers.push((id, [x, y])),
            (Contact::Move, Some(finger)) => {
                let [from_x, from_y] = self.fingers[finger].1;
                self.is_moving |= (x - from_x).abs().max((y - from_y).abs()) > SLOP;
                let (from, spread) = self.is_moving.then(|| self.grip())?;
                self.fingers[finger].1 = [x, y];
                let (to, new_spread) = self.grip();
                return Some(Gesture::Move { from, to, factor: new_spread / spread });
            }
            (Contact::Up | Contact::Cancel, Some(finger)) => {
                let (_, point) = self.fingers.remove(finger);
                let is_tap = contact == Contact::Up && !self.is_moving;
                self.is_moving &= !self.fingers.is_empty();
                return is_tap.then_some(Gesture::Tap(point));
            }
            _ => {}
        }
        None
    }

    pub fn is_moving(&self) -> bool {
        self.is_moving
    }

    /// The middle of the first and the last finger, and how far apart they are.
    fn grip(&self) -> (Point, f64) {
        let ([x0, y0], [x1, y1]) = (self.fingers[0].1, self.fingers[self.fingers.len() - 1].1);
        let spread = ((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0)).sqrt();
        ([(x0 + x1) / 2.0, (y0 + y1) / 2.0], spread.max(SLOP))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Contact::*;

    fn gestures(steps: &[(i32, Contact, f64)]) -> Vec<Gesture> {
        let mut touch = Touch::default();
        let step = |&(id, contact, x)| {
            touch.pointer(
                Pointer { id, contact, x, y: 0.0, time: 0.0, is_mouse: false, holding: None },
                true,
            )
        };
        steps.iter().filter_map(step).collect()
    }

    #[test]
    fn two_thumbs_that_overlap_are_two_taps_even_if_they_tremble() {
        let steps =
            [(1, Down, 10.0), (2, Down, 90.0), (1, Move, 14.0), (1, Up, 14.0), (2, Up, 90.0)];
        assert_eq!(gestures(&steps), [Gesture::Tap([10.0, 0.0]), Gesture::Tap([90.0, 0.0])]);
    }

    #[test]
    fn a_pinch_ends_in_no_tap() {
        let steps =
            [(1, Down, 100.0), (2, Down, 200.0), (2, Move, 300.0), (2, Up, 300.0), (1, Up, 100.0)];
        assert_eq!(
            gestures(&steps),
            [Gesture::Move { from: [150.0, 0.0], to: [200.0, 0.0], factor: 2.0 }]
        );
    }
}
