//! The mouse and any number of fingers: one may be a floating stick, while another aims a tool.
//!
//! Lengths are CSS pixels of the window.

use engine::input::{Contact, Pointer};

use super::camera::Pixel;

/// A finger that strays this far becomes the stick, unless there is one.
const SLOP: f64 = 12.0;
/// The stick's base follows a thumb that goes further than this.
const STICK_RADIUS: f64 = 40.0;
/// A card that is dragged aims this far above the finger, which would hide it.
const LIFT: f64 = 44.0;

#[derive(Clone, Copy)]
pub struct Finger {
    id: i32,
    pub from: Pixel,
    pub at: Pixel,
    /// Once it has dragged a ghost, it never becomes the stick.
    has_aimed: bool,
}

#[derive(Default)]
pub struct Fingers {
    pub stick: Option<Finger>,
    others: Vec<Finger>,
    /// Where a tool would be used.
    pub aim: Option<Pixel>,
}

impl Finger {
    fn offset(&self) -> (Pixel, f64) {
        let [across, down] = [0, 1].map(|axis| self.at[axis] - self.from[axis]);
        ([across, down], (across * across + down * down).sqrt())
    }

    fn follow(&mut self, at: Pixel) {
        self.at = at;
        let (offset, length) = self.offset();
        self.from = [0, 1].map(|axis| at[axis] - offset[axis] * (STICK_RADIUS / length).min(1.0));
    }
}

impl Fingers {
    /// The way that the stick is pushed.
    pub fn push(&self) -> Option<Pixel> {
        self.stick.map(|it| it.offset()).filter(|it| it.1 >= SLOP / 2.0).map(|it| it.0)
    }

    /// Takes a pointer that went down on the field. Returns where to use the tool, if it is time to.
    pub fn on_field(&mut self, pointer: Pointer, can_steer: bool) -> Option<Pixel> {
        let (id, at, is_lifted) = (
            pointer.id,
            [pointer.x, pointer.y],
            matches!(pointer.contact, Contact::Up | Contact::Cancel),
        );
        if pointer.is_mouse {
            self.aim = Some(at);
            return self.aim.filter(|_| pointer.contact == Contact::Down);
        } else if let Some(stick) = self.stick.as_mut().filter(|it| it.id == id) {
            stick.follow(at);
            self.stick.take_if(|_| is_lifted);
            return None;
        } else if pointer.contact == Contact::Down {
            self.others.push(Finger { id, from: at, at, has_aimed: false });
        }
        let finger =
            Finger { at, ..self.others.remove(self.others.iter().position(|it| it.id == id)?) };
        self.aim = None;
        if is_lifted {
            return (pointer.contact == Contact::Up).then_some(at);
        } else if can_steer && self.stick.is_none() && !finger.has_aimed && finger.offset().1 > SLOP
        {
            self.stick.insert(finger).follow(at);
        } else {
            self.aim = Some(at);
            self.others
                .push(Finger { has_aimed: finger.has_aimed || finger.offset().1 > SLOP, ..finger });
        }
        None
    }

    /// Likewise, for one that went down on a card. If it is over the field, `clearance` is how far
    /// above its lower edge. The aim comes down to the finger there, so that no ground is out of reach.
    pub fn on_card(&mut self, pointer: Pointer, clearance: Option<f64>) -> Option<Pixel> {
        let lift = if pointer.is_mouse { 0.0 } else { LIFT };
        let aim = clearance.map(|it| [pointer.x, pointer.y - lift.min(it)]);
        self.aim = aim.filter(|_| pointer.contact == Contact::Move);
        aim.filter(|_| pointer.contact == Contact::Up)
    }
}

#[cfg(test)]
mod tests {
    use Contact::*;

    use super::*;

    fn touch(fingers: &mut Fingers, id: i32, contact: Contact, [x, y]: Pixel) -> Option<Pixel> {
        fingers.on_field(
            Pointer { id, contact, x, y, time: 0.0, is_mouse: false, holding: None },
            true,
        )
    }

    #[test]
    fn one_thumb_steers_while_the_other_aims_whichever_landed_first() {
        let mut fingers = Fingers::default();
        touch(&mut fingers, 1, Down, [300.0, 300.0]);
        touch(&mut fingers, 2, Down, [50.0, 500.0]);
        touch(&mut fingers, 2, Move, [80.0, 500.0]);
        touch(&mut fingers, 1, Move, [300.0, 200.0]);
        assert_eq!((fingers.push(), fingers.aim), (Some([30.0, 0.0]), Some([300.0, 200.0])));
        assert_eq!(touch(&mut fingers, 2, Up, [80.0, 500.0]), None);
        touch(&mut fingers, 1, Move, [300.0, 150.0]);
        assert_eq!(fingers.push(), None);
        assert_eq!(touch(&mut fingers, 1, Up, [300.0, 150.0]), Some([300.0, 150.0]));
    }

    #[test]
    fn the_base_follows_so_that_turning_back_is_quick() {
        let mut fingers = Fingers::default();
        touch(&mut fingers, 1, Down, [0.0, 0.0]);
        touch(&mut fingers, 1, Move, [200.0, 0.0]);
        touch(&mut fingers, 1, Move, [140.0, 0.0]);
        assert_eq!(fingers.push(), Some([-20.0, 0.0]));
    }

    #[test]
    fn a_touch_that_the_browser_takes_away_plants_nothing() {
        let mut fingers = Fingers::default();
        touch(&mut fingers, 1, Down, [9.0, 9.0]);
        assert_eq!((touch(&mut fingers, 1, Cancel, [9.0, 9.0]), fingers.aim), (None, None));
    }
}
