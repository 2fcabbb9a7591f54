//! The rules of Blocks, played through the ordinary game API.

use shared::games::blocks::Command::{self, *};
use shared::games::blocks::{Blocks, Clear, Config, Ending, Event, Kind, Mode, Rulebook, Spin};
use shared::run::{Game, Session};

use crate::support;

/// A game past its countdown, on these lowest rows, whose first pieces have these letters.
pub fn scene(mode: Mode, letters: &str, rows: &[&str]) -> Blocks {
    let deals = |seed: &u32| {
        let unstarted = Blocks::on_field(Rulebook::LATEST, Mode::Sprint, *seed, Default::default());
        unstarted.previews().iter().zip(letters.chars()).all(|(kind, it)| kind.letter() == it)
    };
    let mut game =
        Blocks::on_field(Rulebook::LATEST, mode, (0..).find(deals).unwrap(), support::field(rows));
    while game.is_counting_down() {
        wait(&mut game, 1);
    }
    game
}

fn wait(game: &mut Blocks, ticks: u32) {
    (0..ticks).for_each(|_| game.tick(&mut Vec::new()));
}

/// Applies commands that must all be possible, and returns what they scored.
fn play(game: &mut Blocks, commands: &[Command]) -> Vec<Clear> {
    let mut events = Vec::new();
    for &command in commands {
        assert!(game.apply(command, &mut events), "{command:?} was refused");
    }
    let scored = |event| if let Event::Scored(clear) = event { Some(clear) } else { None };
    events.into_iter().filter_map(scored).collect()
}

fn wiggle(game: &mut Blocks, moves: usize) {
    play(game, &[Left, Right].repeat(moves)[..moves]);
}

fn bottom(game: &Blocks) -> i8 {
    game.piece().unwrap().bottom()
}

fn session(mode: Mode) -> Session<Blocks> {
    Session::new("test".into(), Config { mode }, 1).unwrap()
}

#[test]
fn a_piece_left_alone_falls_or_locks_just_when_the_game_says_it_will() {
    let mut game = scene(Mode::Marathon, "T", &[]);
    while game.pieces() < 3 {
        let (before, ticks) = ((game.piece(), game.pieces()), game.ticks_to_step());
        wait(&mut game, ticks - 1);
        assert_eq!(((game.piece(), game.pieces()), game.ticks_to_step()), (before, 1));
        wait(&mut game, 1);
        assert_ne!((game.piece(), game.pieces()), before);
    }
}

#[test]
fn pieces_spawn_flat_in_their_columns_and_show_at_once() {
    for (letter, columns) in [("I", 3..=6), ("O", 4..=5), ("T", 3..=5), ("S", 3..=5), ("J", 3..=5)]
    {
        let game = scene(Mode::Marathon, letter, &[]);
        let cols = game.piece().unwrap().cells().map(|cell| cell.1);
        assert_eq!(*cols.iter().min().unwrap()..=*cols.iter().max().unwrap(), columns, "{letter}");
        assert_eq!(bottom(&game), 0);
    }
}

#[test]
fn every_seven_pieces_hold_each_shape_once_and_follow_the_previews() {
    let mut live = session(Mode::Marathon);
    let mut dealt = vec![live.game().piece().unwrap().kind];
    dealt.extend(live.game().previews());
    while dealt.len() < 140 {
        let before = live.game().previews().to_vec();
        support::bot::place(&mut live, 0);
        // The first hold takes two pieces from the queue.
        let after = live.game().previews();
        let taken = (1..=2).find(|&taken| after.starts_with(&before[taken..])).unwrap();
        dealt.extend(&after[5 - taken..]);
    }
    for bag in dealt.chunks_exact(7) {
        assert!(Kind::ALL.iter().all(|kind| bag.contains(kind)), "{bag:?}");
    }
    assert_ne!(dealt[..7], dealt[7..14]);
}

#[test]
fn hold_swaps_once_for_each_piece_placed() {
    let mut game = scene(Mode::Marathon, "TIO", &[]);
    play(&mut game, &[Rotate, Left, Hold]);
    assert_eq!((game.held(), game.piece().unwrap().kind), (Some(Kind::T), Kind::I));
    assert!(!game.apply(Hold, &mut Vec::new()));
    play(&mut game, &[HardDrop, Hold]);
    assert_eq!(game.held(), Some(Kind::O));
    assert_eq!(game.piece(), scene(Mode::Marathon, "T", &[]).piece());
}

#[test]
fn gravity_scores_nothing_soft_drop_one_and_hard_drop_two() {
    let mut game = scene(Mode::Marathon, "T", &[]);
    wait(&mut game, 120);
    assert_eq!((bottom(&game), game.score()), (2, 0));
    play(&mut game, &[SoftDrop, SoftDrop, SoftDrop]);
    assert_eq!(game.score(), 3);
    play(&mut game, &[HardDrop]);
    assert_eq!(game.score(), 3 + 2 * 14);
    play(&mut game, &[FarDrop]);
    assert_eq!((game.score(), game.pieces()), (31 + bottom(&game) as u32, 1));
}

#[test]
fn one_to_four_lines_score_and_the_next_piece_comes_at_once() {
    for (lines, points) in [(1, 100), (2, 300), (3, 500), (4, 800)] {
        let mut game = scene(Mode::Marathon, "I", &[".#########"].repeat(lines));
        let clears = play(&mut game, &[Rotate, FarLeft, HardDrop]);
        assert_eq!((clears[0].points, game.lines()), (points, lines as u32));
        assert_eq!((game.field().stack_height(), bottom(&game)), (4 - lines as i8, 0));
    }
}

#[test]
fn rows_between_cleared_lines_fall_together() {
    let rows = [".#########", "..##......", ".#########", ".....#####"];
    let mut game = scene(Mode::Marathon, "I", &rows);
    play(&mut game, &[Rotate, FarLeft, HardDrop]);
    assert_eq!(
        serde_json::json!(game.snapshot())["board"].as_array().unwrap()[17..],
        ["..........", "I.OO......", "I....OOOOO"]
    );
}

#[test]
fn marathon_levels_set_gravity_and_multiply_by_the_level_before_the_clear() {
    let ms = [1000, 1000, 800, 800, 600, 600, 400, 400, 300, 300, 200, 200, 100, 100, 100];
    let mut live = session(Mode::Marathon);
    while live.game().lines() < 165 {
        let level = (1 + live.game().lines() / 10).min(15);
        assert_eq!(live.game().level(), level);

        let mut idle = live.game().clone();
        wait(&mut idle, ms[level as usize - 1] * 60 / 1000 - 1);
        assert_eq!(bottom(&idle), 0);
        wait(&mut idle, 1);
        assert_eq!(bottom(&idle), 1);

        support::bot::place(&mut live, 0);
        while let Some(event) = live.next_event() {
            if let Event::Scored(clear) = event {
                assert_eq!(clear.points, [0, 100, 300, 500, 800][clear.rows.len()] * level);
            }
        }
    }
}

#[test]
fn a_resting_piece_locks_after_half_a_second() {
    let mut game = scene(Mode::Marathon, "T", &[]);
    play(&mut game, &[FarDrop]);
    wait(&mut game, 29);
    assert_eq!(game.pieces(), 0);
    wait(&mut game, 1);
    assert_eq!(game.pieces(), 1);
}

#[test]
fn moves_restart_the_lock_delay_until_the_fifteenth_locks_at_once() {
    let mut game = scene(Mode::Marathon, "O", &[]);
    play(&mut game, &[FarDrop]);
    for &command in [Left, Rotate, Right].iter().cycle().take(15) {
        wait(&mut game, 29);
        assert_eq!(game.pieces(), 0);
        play(&mut game, &[command]);
    }
    assert_eq!(game.pieces(), 1);
}

#[test]
fn a_refused_move_does_not_restart_the_lock_delay() {
    let mut game = scene(Mode::Marathon, "O", &[]);
    play(&mut game, &[FarLeft, FarDrop]);
    wait(&mut game, 29);
    assert!(!game.apply(Left, &mut Vec::new()));
    wait(&mut game, 1);
    assert_eq!(game.pieces(), 1);
}

#[test]
fn a_new_lowest_row_gives_the_resets_back() {
    let mut game = scene(Mode::Marathon, "O", &["######...."]);
    play(&mut game, &[FarDrop]);
    wiggle(&mut game, 12);
    play(&mut game, &[FarRight, SoftDrop]);
    wiggle(&mut game, 14);
    assert_eq!(game.pieces(), 0);
}

#[test]
fn moves_in_the_air_use_no_resets() {
    let mut game = scene(Mode::Marathon, "O", &["##........"]);
    play(&mut game, &[SoftDrop; 18]);
    wiggle(&mut game, 20);
    play(&mut game, &[FarLeft]);
    assert_eq!(game.pieces(), 0);
}

#[test]
fn turning_on_the_floor_cannot_stall_a_game() {
    for letter in ["I", "T", "S", "L"] {
        for command in [Rotate, RotateBack, HalfTurn] {
            let mut game = scene(Mode::Marathon, letter, &[]);
            play(&mut game, &[FarDrop]);
            for _ in 0..100 {
                game.apply(command, &mut Vec::new());
                wait(&mut game, 5);
            }
            assert!(game.pieces() > 0, "{letter} {command:?}");
        }
    }
}

#[test]
fn locking_partly_above_the_field_goes_on_and_wholly_above_tops_out() {
    let mut partly = scene(Mode::Marathon, "O", &["##........"].repeat(19));
    play(&mut partly, &[FarLeft, HardDrop]);
    assert_eq!((partly.ending(), partly.field().stack_height()), (None, 21));

    let mut wholly = scene(Mode::Marathon, "O", &["######...."].repeat(20));
    play(&mut wholly, &[FarLeft, HardDrop]);
    assert_eq!(wholly.ending(), Some(Ending::ToppedOut));
}

#[test]
fn a_blocked_spawn_tops_out_even_from_hold() {
    let mut rows = vec!["......#..."; 21];
    assert_eq!(scene(Mode::Marathon, "I", &rows).ending(), Some(Ending::ToppedOut));

    rows[1] = "..........";
    let mut game = scene(Mode::Marathon, "OI", &rows);
    assert_eq!(game.ending(), None);
    play(&mut game, &[Hold]);
    assert_eq!(game.ending(), Some(Ending::ToppedOut));
}

const T_SLOT: [&str; 3] = ["####......", "###...####", "####.#####"];

#[test]
fn only_ultra_scores_a_t_spin() {
    for (mode, spin, points) in [
        (Mode::Ultra, Some(Spin::Full), 1200),
        (Mode::Marathon, None, 300),
        (Mode::Sprint, None, 300),
    ] {
        let mut game = scene(mode, "T", &T_SLOT);
        let clears = play(&mut game, &[Rotate, FarDrop, Rotate, HardDrop]);
        assert_eq!((clears[0].spin, clears[0].points), (spin, points), "{mode:?}");
    }
}

#[test]
fn a_t_that_falls_after_its_turn_is_no_spin() {
    let mut game = scene(Mode::Ultra, "T", &T_SLOT);
    let clears = play(&mut game, &[Rotate, HardDrop]);
    assert_eq!((clears[0].spin, clears[0].points), (None, 100));
}

#[test]
fn one_front_corner_makes_a_mini() {
    let mut game = scene(Mode::Ultra, "T", &[".#########"]);
    let clears = play(&mut game, &[FarLeft, FarDrop, Rotate, HardDrop]);
    assert_eq!((clears[0].spin, clears[0].points), (Some(Spin::Mini), 200));
}

#[test]
fn the_last_kick_makes_a_mini_full() {
    let rows = ["##........", "#.........", "#.########", "#..#######", "#..#######"];
    let mut game = scene(Mode::Ultra, "T", &rows);
    let clears = play(&mut game, &[FarDrop, FarLeft, Rotate, HardDrop]);
    assert_eq!((clears[0].spin, clears[0].points), (Some(Spin::Full), 1200));
}

#[test]
fn ultra_adds_back_to_back_and_combo_points() {
    let rows = [&T_SLOT[..], &["#########."; 4]].concat();
    let spin = [Rotate, FarDrop, Rotate, HardDrop];
    let quad = [Rotate, FarRight, HardDrop];
    let summary = |clear: &Clear| (clear.back_to_back, clear.combo, clear.points);

    let mut game = scene(Mode::Ultra, "TI", &rows);
    let clears = play(&mut game, &[&spin[..], &quad].concat());
    assert_eq!(summary(&clears[1]), (true, 1, 1200 + 50));

    // A piece that clears nothing ends the combo, but not the back-to-back.
    let mut game = scene(Mode::Ultra, "TOI", &rows);
    let clears = play(&mut game, &[&spin[..], &[FarLeft, HardDrop], &quad].concat());
    assert_eq!(summary(&clears[1]), (true, 0, 1200));

    // A plain clear ends the back-to-back, but not the combo.
    let rows = [&T_SLOT[1..], &["#########."; 4]].concat();
    let mut game = scene(Mode::Ultra, "TI", &rows);
    let clears = play(&mut game, &[&[HalfTurn, HardDrop][..], &quad].concat());
    assert_eq!(summary(&clears[1]), (false, 1, 800 + 50));
}

#[test]
fn timed_modes_count_down_before_the_clock_and_the_controls_start() {
    let mut live = session(Mode::Sprint);
    let mut counts = Vec::new();
    while live.game().is_counting_down() {
        assert!(!live.command(HardDrop));
        live.tick();
        counts.extend(live.next_event());
    }
    assert_eq!(counts, [3, 2, 1, 0].map(Event::Count));
    assert_eq!(live.game().elapsed(), 0);
    assert!(live.command(HardDrop));
}

#[test]
fn sprint_finishes_at_forty_lines_still_on_level_one() {
    let mut live = session(Mode::Sprint);
    while live.game().lines() < 40 {
        assert!(!live.is_over());
        support::bot::place(&mut live, 1);
    }
    assert_eq!((live.game().ending(), live.game().level()), (Some(Ending::Finished), 1));
}

#[test]
fn ultra_finishes_after_two_minutes() {
    let mut live = session(Mode::Ultra);
    while !live.is_over() {
        support::bot::place(&mut live, 12);
    }
    assert_eq!((live.game().ending(), live.game().elapsed()), (Some(Ending::Finished), 7200));
}
