use shared::games::blocks::Command::*;

use super::*;

struct Hand {
    gestures: Gestures,
    at: Pointer,
    commands: Vec<Command>,
}

impl Hand {
    fn down() -> Self {
        let gestures = Gestures { cell: 30.0, flick_drops: true, ..Gestures::default() };
        let at = Pointer {
            id: 1,
            contact: Contact::Down,
            x: 100.0,
            y: 100.0,
            time: 0.0,
            is_mouse: false,
            holding: None,
        };
        Self { gestures, at, commands: Vec::new() }.send(Contact::Down)
    }

    fn send(mut self, contact: Contact) -> Self {
        self.commands.extend(self.gestures.pointer(Pointer { contact, ..self.at }));
        self
    }

    /// Moves in a straight line, reporting every 10 ms.
    fn go(mut self, right: f64, down: f64, ms: u32) -> Self {
        let steps = f64::from(ms / 10);
        for _ in 0..ms / 10 {
            let Pointer { x, y, time, .. } = &mut self.at;
            (*x, *y, *time) = (*x + right / steps, *y + down / steps, *time + 10.0);
            self = self.send(Contact::Move);
        }
        self
    }

    /// Moves by each of `legs` in turn, a frame apart.
    fn path(mut self, legs: &[(i8, i8)]) -> Self {
        for &(right, down) in legs {
            let Pointer { x, y, time, .. } = &mut self.at;
            (*x, *y, *time) = (*x + f64::from(right), *y + f64::from(down), *time + 16.0);
            self = self.send(Contact::Move);
        }
        self
    }

    fn up(self) -> Vec<Command> {
        self.send(Contact::Up).commands
    }
}

#[test]
fn a_tap_rotates_even_if_it_slips_but_a_long_press_does_not() {
    assert_eq!(Hand::down().go(12.0, 14.0, 80).up(), [Rotate]);
    assert_eq!(Hand::down().go(0.0, 0.0, 600).up(), []);
}

#[test]
fn the_piece_follows_a_drag_cell_by_cell_at_any_speed() {
    for ms in [10, 100, 2000] {
        assert_eq!(Hand::down().go(90.0, 20.0, ms).up(), [Right; 3], "{ms} ms");
    }
    assert_eq!(Hand::down().go(-60.0, 0.0, 200).go(30.0, 0.0, 200).up(), [Left, Left, Right]);
}

#[test]
fn a_slow_drag_down_soft_drops_and_a_flick_hard_drops_in_its_own_column() {
    assert_eq!(Hand::down().go(0.0, 120.0, 600).up(), [SoftDrop; 4]);
    assert_eq!(Hand::down().go(35.0, 60.0, 50).up(), [SoftDrop, SoftDrop, HardDrop]);
}

#[test]
fn a_fast_drag_that_stops_before_lifting_is_no_flick() {
    assert!(!Hand::down().go(0.0, 200.0, 100).go(0.0, 0.0, 150).up().contains(&HardDrop));

    // A finger at rest sends no events.
    let mut hand = Hand::down().go(0.0, 200.0, 100);
    hand.at.time += 150.0;
    assert!(!hand.up().contains(&HardDrop));
}

#[test]
fn one_stroke_can_steer_wait_and_then_flick() {
    let mut hand = Hand::down().go(60.0, 0.0, 300);
    hand.at.time += 2000.0;
    assert_eq!(hand.go(0.0, 60.0, 50).up(), [Right, Right, SoftDrop, SoftDrop, HardDrop]);
}

#[test]
fn a_flick_up_holds_and_drawing_back_slowly_does_not() {
    assert_eq!(Hand::down().go(0.0, -70.0, 700).up(), []);
    assert_eq!(Hand::down().go(10.0, -70.0, 80).up(), [Hold]);
}

#[test]
fn flicking_down_can_be_switched_off() {
    let mut hand = Hand::down();
    hand.gestures.flick_drops = false;
    assert_eq!(hand.go(0.0, 60.0, 50).up(), [SoftDrop; 2]);
}

#[test]
fn a_stroke_never_drops_the_piece_after_its_own() {
    let mut hand = Hand::down().go(0.0, 30.0, 200);
    hand.gestures.new_piece();
    assert_eq!(hand.go(0.0, 200.0, 80).up(), [SoftDrop]);
}

#[test]
fn a_thumb_that_stays_down_can_steer_and_drop_the_next_piece() {
    let mut hand = Hand::down().go(0.0, 30.0, 200);
    hand.gestures.new_piece();
    let commands = hand.go(30.0, 0.0, 100).go(0.0, 60.0, 50).up();
    assert_eq!(commands, [SoftDrop, Right, SoftDrop, SoftDrop, HardDrop]);
}

#[test]
fn a_flick_that_curves_hooks_bounces_or_lingers_acts_in_its_own_column() {
    let paths: [&[(i8, i8)]; 5] = [
        &[(0, 40), (0, 40), (0, 40), (10, 6)],
        &[(0, 40), (0, 40), (0, 40), (0, -10)],
        &[(0, 40), (0, 40), (0, 40), (0, 0), (0, 0), (0, 0), (0, 0)],
        &[(0, 15), (3, 30), (10, 35), (18, 28), (20, 16)],
        &[(12, 6), (12, 11), (10, 30), (4, 40), (0, 40)],
    ];
    for (path, (sign, command)) in
        paths.iter().flat_map(|it| [(it, (1, HardDrop)), (it, (-1, Hold))])
    {
        let path: Vec<_> = path.iter().map(|&(right, down)| (right, down * sign)).collect();
        let mut commands = Hand::down().path(&path).up();
        commands.retain(|&it| it != SoftDrop);
        assert_eq!(commands, [command], "{path:?}");
    }
}

#[test]
fn a_brisk_steady_drag_down_is_no_flick() {
    assert!(!Hand::down().go(0.0, 200.0, 300).up().contains(&HardDrop));
}

#[test]
fn a_diagonal_drag_moves_both_ways() {
    for (right, down, ms) in [(120.0, 130.0, 800), (130.0, 120.0, 800), (130.0, 120.0, 200)] {
        let commands = Hand::down().go(right, down, ms).up();
        let count = |command| commands.iter().filter(|&&it| it == command).count();
        assert_eq!([count(Right), count(SoftDrop), commands.len()], [4, 4, 8], "{ms} ms");
    }
}

#[test]
fn a_tap_on_the_left_can_turn_back() {
    let mut hand = Hand::down();
    hand.gestures.turns_back_before = 195.0;
    assert_eq!(hand.up(), [RotateBack]);
}

#[test]
fn a_cancelled_stroke_does_nothing_more() {
    assert_eq!(Hand::down().send(Contact::Cancel).up(), []);
}
