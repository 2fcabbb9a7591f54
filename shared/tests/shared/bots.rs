//! The bots, against each other and against the clock.

use shared::api::winner;
use shared::bots::Bot;
use shared::games::blocks::{Blocks, Config, Mode};
use shared::games::link::Link;
use shared::run::{Session, ticks};
use shared::versus::Versus;

use crate::network::{HONEST, Habits, Table};

fn each_level_beats_the_one_below<G: Versus>() {
    for level in 2..=G::GAME.bots() {
        let wins = |&seed: &u32| {
            winner(
                &Table::<G>::new(seed, &[level, level - 1].map(|level| Habits { level, ..HONEST }))
                    .finish(),
            ) == Some(0)
        };
        let won = (0..10).filter(wins).count();
        assert!(won >= 8, "level {level} of {} won {won} of 10", G::NAME);
    }
}

#[test]
fn each_blocks_bot_beats_the_one_below_it() {
    each_level_beats_the_one_below::<Blocks>();
}

#[test]
fn each_link_bot_beats_the_one_below_it() {
    each_level_beats_the_one_below::<Link>();
}

#[test]
fn the_weakest_blocks_bot_hardly_attacks_and_the_strongest_sends_over_seventy_rows_a_minute() {
    let in_two_minutes = |level, seed| {
        let mut session =
            Session::<Blocks>::new(String::new(), Config { mode: Mode::Versus }, seed).unwrap();
        let mut bot = <Blocks as Versus>::Bot::new(level, seed);
        for _ in 0..ticks(120_000) {
            bot.act(session.game()).map(|it| session.command(it));
            session.tick();
        }
        session.game().attack()
    };
    let a_minute = [1, 2, 3, 4, 5]
        .map(|level| (0..5).map(|seed| in_two_minutes(level, seed)).sum::<u32>() / 10);
    assert!(a_minute[0] <= 2 && a_minute[4] > 70 && a_minute.is_sorted(), "{a_minute:?}");
}
