//! A Blocks player that tries every simple placement and takes the tidiest.

use shared::games::blocks::Command::{self, *};
use shared::games::blocks::{Blocks, HEIGHT, WIDTH};
use shared::run::{Game, Session};

/// Places one piece, letting `pace` ticks pass before each command.
pub fn place(session: &mut Session<Blocks>, pace: u32) {
    while session.game().is_counting_down() {
        session.tick();
    }
    for command in plan(session.game()) {
        (0..pace).for_each(|_| session.tick());
        session.command(command);
    }
}

fn plan(game: &Blocks) -> Vec<Command> {
    let holds: [&[Command]; 2] = [&[], &[Hold]];
    let turns: [&[Command]; 4] = [&[], &[Rotate], &[HalfTurn], &[RotateBack]];
    let tucks: [&[Command]; 3] = [&[], &[FarDrop, Rotate], &[SoftDrop, FarDrop, RotateBack]];
    let mut shifts = vec![vec![FarLeft], vec![FarRight], vec![]];
    shifts.extend((1..4).flat_map(|steps| [vec![Left; steps], vec![Right; steps]]));

    let mut plans = Vec::new();
    for (hold, turn) in holds.iter().flat_map(|hold| turns.map(|turn| (hold, turn))) {
        for (shift, tuck) in shifts.iter().flat_map(|shift| tucks.map(|tuck| (shift, tuck))) {
            plans.push([hold, turn, shift, tuck, &[HardDrop]].concat());
        }
    }
    plans.into_iter().min_by_key(|plan| cost(game, plan)).unwrap()
}

fn cost(before: &Blocks, plan: &[Command]) -> i64 {
    let mut game = before.clone();
    for &command in plan {
        game.apply(command, &mut Vec::new());
    }
    let (mut heights, mut holes) = (Vec::new(), 0);
    for col in 0..WIDTH {
        let top = (0..HEIGHT).find(|&row| !game.field().is_free((row, col))).unwrap_or(HEIGHT);
        heights.push(i64::from(HEIGHT - top));
        holes += (top..HEIGHT).filter(|&row| game.field().is_free((row, col))).count() as i64;
    }
    let bumps: i64 = heights.windows(2).map(|pair| (pair[0] - pair[1]).abs()).sum();
    let points = i64::from((game.score() - before.score()) / before.level());
    heights.iter().sum::<i64>() * 50 + holes * 110 + bumps * 18 - points / 2
}
