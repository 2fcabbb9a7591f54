//! What a match adds to the rules of Blocks and Link.

use proptest::prelude::*;
use shared::api::MatchSetup;
use shared::games::blocks::Command::*;
use shared::games::blocks::{self, Block, Blocks, Event, Mode, Rulebook};
use shared::games::link::{self, Item, Link};
use shared::run::{Game, RunError, ticks};
use shared::versus::Versus;

use crate::blocks::scene;

const WELL: &str = "#########.";
/// Takes a new I piece down the right wall.
const INTO_THE_WELL: [blocks::Command; 3] = [Rotate, FarRight, HardDrop];

fn garbage(rows: u8, hole: u8, due: u32) -> blocks::Command {
    Garbage(blocks::Garbage { rows, hole, due })
}

/// Applies commands that must all be possible, and returns the rows that they sent.
fn sent(game: &mut Blocks, commands: &[blocks::Command]) -> u32 {
    let mut events = Vec::new();
    commands.iter().for_each(|&it| assert!(game.apply(it, &mut events), "{it:?}"));
    events.iter().map(|it| if let Event::Attacked(rows) = it { *rows } else { 0 }).sum()
}

/// A game whose I piece can clear this many lines, and leaves a block behind.
fn ready_to_clear(lines: usize) -> Blocks {
    scene(Mode::Versus, "I", &[vec!["#........."], vec![WELL; lines]].concat())
}

fn holes(game: &Blocks) -> Vec<usize> {
    let rows = (0..blocks::HEIGHT)
        .map(|row| game.field().row(row))
        .filter(|it| it.contains(&Some(Block::Garbage)));
    rows.filter_map(|it| it.iter().position(Option::is_none)).collect()
}

#[test]
fn one_to_four_lines_send_none_one_two_and_four_rows_and_an_empty_field_ten() {
    assert_eq!(
        [1, 2, 3, 4].map(|lines| sent(&mut ready_to_clear(lines), &INTO_THE_WELL)),
        [0, 1, 2, 4]
    );
    assert_eq!(sent(&mut scene(Mode::Versus, "I", &[WELL; 4]), &INTO_THE_WELL), 10);
}

#[test]
fn an_attack_cancels_waiting_garbage_oldest_first_and_sends_the_rest() {
    let mut game = ready_to_clear(4);
    sent(&mut game, &[garbage(3, 1, 0), garbage(3, 2, 0)]);
    assert_eq!((sent(&mut game, &INTO_THE_WELL), game.incoming(), holes(&game)), (0, 2, vec![]));
    sent(&mut game, &[HardDrop]);
    assert_eq!((game.incoming(), holes(&game), game.attack()), (0, vec![2, 2], 4));

    let mut game = ready_to_clear(4);
    sent(&mut game, &[garbage(1, 0, 0)]);
    assert_eq!(sent(&mut game, &INTO_THE_WELL), 3);
}

#[test]
fn garbage_waits_until_it_is_due_and_comes_in_eight_rows_at_most() {
    let mut game = scene(Mode::Versus, "", &[]);
    sent(&mut game, &[garbage(10, 9, 30), FarLeft, HardDrop]);
    assert_eq!((game.incoming(), game.incoming_now(), holes(&game).len()), (10, 0, 0));
    (0..30).for_each(|_| game.tick(&mut Vec::new()));
    sent(&mut game, &[FarRight, HardDrop]);
    assert_eq!((game.incoming(), holes(&game)), (2, vec![9; 8]));
}

#[test]
fn each_step_of_a_handicap_takes_a_quarter_off_and_overtime_adds_to_attacks() {
    let quad = |quarters| {
        sent(&mut ready_to_clear(4), &[&[Handicap(quarters)], &INTO_THE_WELL[..]].concat())
    };
    assert_eq!([0, 1, 2, 3].map(quad), [4, 3, 2, 1]);

    static SUDDEN: Rulebook =
        Rulebook { overtime_ticks: 0, overtime_per_mille: 500, ..Rulebook::V1 };
    let field = ready_to_clear(4).field().clone();
    let starts_with_i = |it: &Blocks| it.piece().unwrap().kind == blocks::Kind::I;
    let mut game = (0..)
        .map(|seed| Blocks::on_field(&SUDDEN, Mode::Versus, seed, field.clone()))
        .find(starts_with_i)
        .unwrap();
    (0..ticks(2000)).for_each(|_| game.tick(&mut Vec::new()));
    assert_eq!(sent(&mut game, &INTO_THE_WELL), 8);
}

#[test]
fn solo_play_refuses_all_that_belongs_to_a_match() {
    let mut marathon = scene(Mode::Marathon, "", &[]);
    assert!(
        [garbage(1, 0, 0), Parry(1), Handicap(1)]
            .iter()
            .all(|&it| !marathon.apply(it, &mut Vec::new()))
    );
    let mut versus = scene(Mode::Versus, "", &[]);
    assert!(
        [garbage(0, 0, 0), garbage(1, 10, 0), Handicap(4)]
            .iter()
            .all(|&it| !versus.apply(it, &mut Vec::new()))
    );

    let config = Link::config(&setup(true)).unwrap();
    let with_stones = link::Config {
        level: link::Level { rows: 7, cols: 7, ..config.level.clone() },
        ..config.clone()
    };
    assert_eq!(Link::new(1, &with_stones, 0).err(), Some(RunError::Config("mode")));
}

fn setup(items: bool) -> MatchSetup {
    MatchSetup { rules: Link::RULES, seed: 0, items, ..MatchSetup::default() }
}

fn race(items: bool, seed: u32) -> Link {
    Link::new(Link::RULES, &Link::config(&setup(items)).unwrap(), seed).unwrap()
}

fn link_a_pair(game: &mut Link) -> bool {
    let (pair, _) = game.board().pairs().next().expect("there is always a move");
    game.apply(link::Command::Link(pair), &mut Vec::new())
}

#[test]
fn the_third_and_sixth_pairs_of_a_combo_earn_items_unless_they_are_off() {
    for (items, expected) in [(true, [0, 0, 1, 1, 1, 2]), (false, [0; 6])] {
        let mut game = race(items, 1);
        let held = [(); 6].map(|()| link_a_pair(&mut game).then(|| game.items().len()).unwrap());
        assert_eq!((held, game.can_undo()), (expected, false));
        assert_eq!(game.apply(link::Command::Hit(Item::Mirror, 0), &mut Vec::new()), items);
    }
}

#[test]
fn a_freeze_lasts_three_seconds_a_mirror_flips_the_rows_and_two_pairs_come_back() {
    let mut game = race(true, 1);
    let hit = |game: &mut Link, item| {
        assert!(game.apply(link::Command::Hit(item, ticks(500)), &mut Vec::new()))
    };
    hit(&mut game, Item::Freeze);
    (1..ticks(3000)).for_each(|_| game.tick(&mut Vec::new()));
    assert!(!link_a_pair(&mut game));
    game.tick(&mut Vec::new());
    assert!((0..3).all(|_| link_a_pair(&mut game)));

    let flipped =
        Vec::from_iter(game.board().to_rows().iter().map(|it| String::from_iter(it.chars().rev())));
    hit(&mut game, Item::Mirror);
    assert_eq!(game.board().to_rows(), flipped);
    hit(&mut game, Item::PutBack);
    assert_eq!((game.pairs_cleared(), game.board().tiles().count()), (1, 70));
}

proptest! {
    #![proptest_config(crate::seeded(19))]

    #[test]
    fn no_item_makes_a_board_unwinnable(seed: u32, moves in prop::collection::vec(0..12_u8, 0..150)) {
        let mut game = race(true, seed);
        for step in moves {
            let command = match step {
                0 => link::Command::Hit(Item::Mirror, 0),
                1 => link::Command::Hit(Item::PutBack, 0),
                2 | 3 => link::Command::UseItem,
                4 => link::Command::Shuffle,
                _ if game.is_over() => break,
                _ => link::Command::Link(game.board().pairs().last().unwrap().0),
            };
            game.apply(command, &mut Vec::new());
            prop_assert_eq!(game.board().tiles().count() as u32, 2 * game.pairs_left());
        }
        while !game.is_over() {
            prop_assert!(link_a_pair(&mut game));
        }
        prop_assert_eq!(game.ending(), Some(link::Ending::Won));
    }
}

#[test]
fn a_freeze_that_is_taken_early_ends_no_sooner() {
    let mut game = Link::new(1, &Link::config(&setup(true)).unwrap(), 1).unwrap();
    game.apply(link::Command::Hit(Item::Freeze, ticks(2500)), &mut Vec::new());
    let frozen = std::iter::from_fn(|| game.is_frozen().then(|| game.tick(&mut Vec::new())));
    assert_eq!(frozen.count() as u32, ticks(5000));
}
