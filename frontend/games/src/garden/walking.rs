//! The way that keys or a gamepad's stick ask to go, on the screen, and the place that a tap has sent the gardener to.

use shared::games::garden::{Garden, Heading, Point};

use super::camera::Pixel;

const WAYS: [(&str, usize, f64); 4] =
    [("left", 0, -1.0), ("right", 0, 1.0), ("up", 1, -1.0), ("down", 1, 1.0)];
/// A stick must turn this far, in 256ths of a radian, before the heading changes. That is more than
/// half a step, so that a trembling thumb does not fill the run with commands.
const STEADINESS: i64 = 72;

/// The gardener has reached a goal this near, in pixels of the field. It is more than a slow frame's walk.
const ARRIVAL: i32 = 24;

#[derive(Default)]
pub struct Walking {
    /// In the order in which they went down.
    keys: Vec<&'static str>,
    pub stick: Option<Pixel>,
    pub goal: Option<Point>,
    /// Whether the goal is a thief, and moves with it.
    pub is_chasing: bool,
}

impl Walking {
    pub fn press(&mut self, action: &'static str) {
        self.keys.push(action);
    }

    pub fn release(&mut self, action: &str) {
        self.keys.retain(|&it| it != action);
    }

    /// Keeps the goal on the thief that is nearest to it, for as long as there is one.
    pub fn chase(&mut self, game: &Garden) {
        if let Some(goal) = self.goal.filter(|_| self.is_chasing) {
            let thieves = game.zombies.iter().filter(|it| it.is_thief()).map(|it| it.at);
            self.goal = thieves.min_by_key(|it| it.distance_squared(goal));
        }
    }

    /// The step to take from a place on the field. Any steering replaces the goal.
    pub fn step(&mut self, steered: Option<Point>, from: Point) -> Option<Point> {
        self.goal.take_if(|goal| steered.is_some() || goal.is_within(ARRIVAL, from));
        steered.or(self.goal.map(|goal| goal - from))
    }

    /// Of two opposite keys the later counts, and the earlier again once that is let go.
    pub fn way(&self) -> Option<Pixel> {
        let mut way = [0.0; 2];
        for (_, axis, sign) in
            self.keys.iter().filter_map(|&key| WAYS.into_iter().find(|it| it.0 == key))
        {
            way[axis] = sign;
        }
        self.stick.or((way != [0.0; 2]).then_some(way))
    }
}

/// The heading for a step, which stays the present one while that is near enough.
pub fn steady(step: Point, present: Option<Heading>) -> Heading {
    let is_near =
        |it: &Heading| it.step().distance_squared(step.stretched(1)) < STEADINESS * STEADINESS;
    present.filter(is_near).unwrap_or_else(|| Heading::of(step))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tapping_the_opposite_key_does_not_cancel_a_held_one() {
        let mut walking = Walking::default();
        ["left", "up", "right"].into_iter().for_each(|key| walking.press(key));
        assert_eq!(walking.way(), Some([1.0, -1.0]));
        walking.release("right");
        assert_eq!(walking.way(), Some([-1.0, -1.0]));
    }

    #[test]
    fn a_stick_on_the_line_between_two_headings_keeps_to_one_and_can_reach_all() {
        let between = Point { x: 1000, y: 200 };
        assert_eq!([0, 1].map(|it| steady(between, Some(Heading(it))).0), [0, 1]);
        assert!((0..16).all(|it| steady(Heading(it).step(), Some(Heading((it + 1) % 16))).0 == it));
    }
}
