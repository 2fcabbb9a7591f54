//! Matches under faults: slow networks, slow phones, and clients that cheat.

use std::cmp::Reverse;

use shared::api::{Attack, RoomPlayer, last_one_left, winner};
use shared::games::blocks::{Blocks, BlocksWords, Command, Garbage};
use shared::games::garden::{self, Garden, GardenWords};
use shared::games::link::Link;
use shared::games::link::words::WordLink;
use shared::live::protocol::ToPlayer;
use shared::live::{Match, Outbox};
use shared::quiz::{WithWords, WordGame};
use shared::rng::Rng;
use shared::run::{Game, Log, ticks};
use shared::versus::{Batch, Contest, Versus};

use crate::network::{HONEST, Habits, Table};

/// It never plays or reports.
const ABSENT: Habits = Habits { pace: 0, ..HONEST };

fn batch(number: u32, [from, to]: [u32; 2], commands: &[Command]) -> Batch {
    let mut log = Log::default();
    commands.iter().for_each(|&it| log.push(0, it));
    Batch { number, taken: 0, from, log, to }
}

fn logged_garbage(table: &Table<Blocks>, seat: u32) -> Vec<(u32, Garbage)> {
    let (mut tick, log) = (0, table.replayed(seat).run().inputs.clone());
    let garbage = |(wait, command)| {
        tick += wait;
        if let Command::Garbage(garbage) = command { Some((tick, garbage)) } else { None }
    };
    log.entries().filter_map(garbage).collect()
}

fn attacks_on(table: &Table<impl Versus>, seat: u32) -> Vec<Attack> {
    table.arena.detail().attacks.into_iter().filter(|it| it.to == seat).collect()
}

fn random_habits(rng: &mut Rng, levels: u32) -> Habits {
    let (least, cut) = (rng.below(20), rng.below(600));
    Habits {
        level: levels as u8 - rng.below(2) as u8,
        delay: [least, least + [0, 6, 30, 150][rng.below(4) as usize]],
        frame: 1 + rng.below(8),
        pace: [100, 100, 100, 100, 60, 130][rng.below(6) as usize],
        is_played: true,
        takes_deliveries: rng.below(8) > 0,
        outage: [cut, cut + [0, 0, 60, 400][rng.below(4) as usize]],
    }
}

/// Plays a match for up to `longest` ticks, and checks its result against the logs alone. Returns its attacks.
fn check_match<G: Versus>(seed: u32, longest: u32) -> usize {
    let mut rng = Rng::new(seed);
    let habits = Vec::from_iter(
        (0..2 + rng.below(2)).map(|_| random_habits(&mut rng, G::GAME.bots().max(2).into())),
    );
    let mut table = Table::<G>::new(seed, &habits);
    table.play_to(longest);
    table.arena.end(&mut Outbox::default());

    let announced = table.arena.placings();
    let merit = |player: &RoomPlayer| {
        let session = table.replayed(player.seat);
        assert_eq!(player.figures, Some(session.game().figures()), "seed {seed}");
        assert_eq!(player.out, session.is_over() || player.quit, "seed {seed}");
        // Only the ticks that a player reported count as their time.
        let Habits { pace, delay, outage: [cut, back], .. } = habits[player.seat as usize];
        let (logged_ms, is_steady) =
            (session.run().ticks * 1000 / 60, pace == 100 && delay[1] < 50 && cut == back);
        assert!(
            player.time_ms == logged_ms || player.time_ms < logged_ms && !is_steady,
            "seed {seed}"
        );
        match G::CONTEST {
            Contest::LastStanding if player.out => (true, Reverse(player.time_ms)),
            _ => (player.quit, Reverse(session.game().figures().score)),
        }
    };
    let merits = Vec::from_iter(announced.iter().map(merit));
    let ranks = merits
        .iter()
        .map(|merit| Some(1 + merits.iter().filter(|&other| other < merit).count() as u32));
    assert!(ranks.eq(announced.iter().map(|it| it.rank)), "seed {seed}");
    table.arena.detail().attacks.len()
}

/// They are separate tests so that they run side by side. Most matches are cut short, to keep them quick.
macro_rules! replay_tests {
    ($($name:ident: $game:ty, $seeds:expr, $longest:expr, $least_attacks:expr;)*) => {$(
        #[test]
        fn $name() {
            let longest = |seed| if seed % 100 == 0 { u32::MAX } else { $longest };
            let attacks: usize = $seeds.map(|seed| check_match::<$game>(seed, longest(seed))).sum();
            assert!(($least_attacks..).contains(&attacks), "only {attacks} attacks");
        }
    )*};
}

replay_tests! {
    every_log_of_a_thousand_blocks_matches_replays_to_the_announced_result: Blocks, 0..1000, ticks(10_000), 1000;
    every_log_of_a_thousand_link_races_replays_to_the_announced_result: Link, 0..1000, ticks(8000), 500;
    every_log_of_a_garden_race_replays_to_the_announced_result: Garden, 0..20, ticks(20_000), 0;
    every_log_of_a_blocks_match_with_words_replays_to_the_announced_result: WithWords<BlocksWords>, 0..60, ticks(30_000), 60;
    every_log_of_a_word_link_race_replays_to_the_announced_result: WordLink, 0..100, ticks(20_000), 0;
    every_log_of_a_garden_race_with_words_replays_to_the_announced_result: WithWords<GardenWords>, 1..10, ticks(30_000), 0;
}

#[test]
fn an_honest_slow_phone_on_a_slow_network_is_never_corrected() {
    // Five frames a second, and 300 to 600 ms there and back.
    let slow = Habits { delay: [9, 18], frame: 12, level: 4, ..HONEST };
    for seed in 0..10 {
        let mut table = Table::<Blocks>::new(seed, &[slow, HONEST]);
        table.play_to(ticks(40_000));
        assert!(!attacks_on(&table, 0).is_empty());
        assert_eq!([0, 1].map(|it| table.devices[it].corrections), [0, 0], "seed {seed}");
    }
}

#[test]
fn what_was_played_during_an_outage_counts_once_the_network_is_back() {
    let mut table = Table::<Link>::new(
        1,
        &[Habits { level: 3, outage: [60, 600], ..HONEST }, Habits { level: 1, ..HONEST }],
    );
    table.play_to(599);
    let (cleared, known) = (
        table.devices[0].prediction.session().game().pairs_cleared(),
        table.replayed(0).game().pairs_cleared(),
    );
    table.play_to(700);
    assert!(cleared >= known + 4 && table.replayed(0).game().pairs_cleared() >= cleared);
    assert_eq!(winner(&table.finish()), Some(0));
}

#[test]
fn withheld_garbage_comes_in_at_the_tick_at_which_it_would_have_anyway() {
    let mut table =
        Table::<Blocks>::new(3, &[Habits { takes_deliveries: false, level: 2, ..HONEST }, HONEST]);
    assert_eq!(winner(&table.finish()), Some(1));
    let (logged, end) = (logged_garbage(&table, 0), table.replayed(0).run().ticks);
    let due = attacks_on(&table, 0)
        .into_iter()
        .map(|it| (it.tick + ticks(500), it.power))
        .filter(|it| it.0 < end);
    assert!(logged.len() > 3 && logged.iter().map(|(tick, it)| (*tick, it.rows)).eq(due));
}

#[test]
fn a_client_gains_at_most_two_seconds_by_running_slow_and_none_by_running_fast() {
    let mut table =
        Table::<Link>::new(1, &[50, 200].map(|pace| Habits { pace, level: 1, ..HONEST }));
    table.play_to(ticks(20_000));
    let [slow, fast] = [0, 1].map(|seat| table.replayed(seat).run().ticks);
    assert!(slow >= ticks(17_800) && fast <= ticks(20_100), "{slow} {fast}");
}

#[test]
fn a_client_cannot_give_itself_the_servers_commands_or_replay_a_batch_or_outrun_a_person() {
    let mut table = Table::<Blocks>::new(1, &[ABSENT, HONEST]);
    table.play_to(10);
    let garbage = Command::Garbage(Garbage { rows: 1, hole: 0, due: 0 });
    let forged =
        batch(1, [0, 5], &[Command::Parry(9), garbage, Command::Handicap(0), Command::Left]);
    [forged.clone(), forged].into_iter().for_each(|it| table.send(0, it));
    assert!(table.replayed(0).run().inputs.entries::<Command>().map(|it| it.1).eq([Command::Left]));

    table.send(
        0,
        Batch {
            log: serde_json::from_str("\"////\"").unwrap(),
            taken: u32::MAX,
            ..batch(2, [u32::MAX; 2], &[])
        },
    );
    table.send(0, batch(3, [0, 0], &[Command::Left, Command::Right].repeat(5000)));
    let accepted = table.replayed(0).run().inputs.entries::<Command>().count();
    assert!((1200..1300).contains(&accepted), "{accepted}");
    table.play_to(120);
    assert!(table.replayed(1).game().pieces() > 3 && table.devices[1].corrections == 0);
}

#[test]
fn whoever_stays_away_for_thirty_seconds_loses_and_nobody_waits_for_them() {
    let mut table = Table::<Link>::new(1, &[ABSENT, Habits { level: 1, ..HONEST }]);
    let players = table.finish();
    assert_eq!((winner(&players), players[1].quit), (Some(1), true));
    assert!((ticks(30_000)..ticks(30_500)).contains(&table.tick));
}

#[test]
fn a_round_that_ends_level_with_no_score_has_no_places_but_outlasting_a_rival_earns_one() {
    let places = |players: Vec<RoomPlayer>| Vec::from_iter(players.iter().map(RoomPlayer::place));
    let mut table = Table::<Link>::new(1, &[ABSENT; 2]);
    table.play_to(100);
    table.arena.end(&mut Outbox::default());
    assert_eq!(places(table.arena.placings()), [None, None]);

    let mut table = Table::<Link>::new(1, &[ABSENT; 3]);
    table.play_to(100);
    table.arena.give_up(2, &mut Outbox::default());
    table.arena.end(&mut Outbox::default());
    assert_eq!(places(table.arena.placings()), [None; 3]);

    let mut table = Table::<Blocks>::new(1, &[ABSENT; 3]);
    table.play_to(100);
    table.send(2, batch(1, [50, 50], &[Command::HardDrop; 20]));
    table.arena.end(&mut Outbox::default());
    assert_eq!(places(table.arena.placings()), [Some(1), Some(1), Some(3)]);

    let mut table = Table::<Blocks>::new(1, &[ABSENT; 2]);
    table.play_to(100);
    table.send(0, batch(1, [90, 90], &[]));
    table.send(1, batch(1, [50, 50], &[Command::HardDrop; 20]));
    assert_eq!(places(table.finish()), [Some(1), Some(2)]);
}

#[test]
fn a_garden_race_ends_after_the_wave_in_which_the_last_gardener_gets_ahead() {
    let mut table = Table::<Garden>::new(1, &[HONEST; 2]);
    table.play_to(60);
    table.arena.give_up(1, &mut Outbox::default());
    let gardener = &mut table.devices[0].prediction;
    let [x, y] = gardener.session().game().brain.at.spot();
    for spot in [[x - 90, y], [x, y + 90], [x, y - 90], [x + 90, y]] {
        gardener.command(garden::Command::Plant(garden::PlantKind::Shooter, spot));
    }
    let players = table.finish();
    assert_eq!(last_one_left(&players).map(|it| it.seat), Some(0));
    let level =
        [players[0].clone(), RoomPlayer { figures: players[0].figures, ..players[1].clone() }];
    assert!(last_one_left(&players[..1]).is_none() && last_one_left(&level).is_none());
    let game = table.replayed(0).game().clone();
    assert!(matches!(game.stage, garden::Stage::Cheer(_)) && game.wave == 1, "{:?}", game.stage);
    assert_eq!(game.score(), table.devices[0].prediction.session().game().score());
}

#[test]
fn a_gardener_who_leaves_a_question_unanswered_is_out_after_a_minute() {
    let mut table =
        Table::<WithWords<GardenWords>>::new(1, &[Habits { is_played: false, ..HONEST }]);
    assert!(table.finish()[0].quit);
    assert!((ticks(60_000)..ticks(70_000)).contains(&table.tick), "{}", table.tick);
}

#[test]
fn a_survivor_who_lags_and_then_turns_out_to_have_lost_sooner_does_not_win() {
    let mut table = Table::<Blocks>::new(1, &[ABSENT; 2]);
    table.play_to(100);
    table.send(0, batch(1, [90, 90], &[Command::HardDrop; 20]));
    table.send(1, batch(1, [50, 50], &[Command::HardDrop; 20]));
    assert_eq!(winner(&table.finish()), Some(0));
}

#[test]
fn attacks_that_cross_cancel() {
    // The same bot with the same pieces attacks at the same moment as its twin.
    let mut table = Table::<Blocks>::new(2, &[Habits { delay: [10, 10], ..HONEST }; 2]);
    while table.arena.detail().attacks.is_empty() {
        table.step();
    }
    table.play_to(table.tick + 35);
    let games = [0, 1].map(|seat| table.replayed(seat).game().clone());
    assert!(games[0].attack() > 0 && games[0].attack() == games[1].attack());
    assert_eq!((games.map(|it| it.incoming()), table.arena.detail().attacks.len()), ([0, 0], 1));
}

#[test]
fn attacks_are_shared_out_evenly_in_blocks_and_go_to_the_leader_in_link() {
    let weak = Habits { level: 1, ..HONEST };
    let mut table = Table::<Blocks>::new(5, &[HONEST, weak, weak, weak]);
    table.play_to(ticks(25_000));
    let rows = [1, 2, 3]
        .map(|seat| attacks_on(&table, seat).iter().map(|it| u32::from(it.power)).sum::<u32>());
    assert!(rows.iter().all(|&it| it > 0 && it.abs_diff(rows[0]) <= 6), "{rows:?}");

    let mut table = Table::<Link>::new(
        5,
        &[Habits { level: 3, ..HONEST }, weak, Habits { level: 3, ..HONEST }],
    );
    table.finish();
    assert!(attacks_on(&table, 1).is_empty() && !table.arena.detail().attacks.is_empty());
}

#[test]
fn a_spectator_who_follows_the_logs_sees_the_stored_match() {
    let mut table = Table::<Blocks>::new(7, &[HONEST, Habits { level: 3, ..HONEST }]);
    table.finish();
    let mut replay =
        shared::run::Replay::<Blocks>::new(Blocks::run(&table.setup, Log::default(), 0).unwrap())
            .unwrap();
    for (_, message) in &table.sent {
        let ToPlayer::Logs { seats, .. } = message else { continue };
        seats
            .iter()
            .filter(|it| it.0 == 1)
            .for_each(|it| assert!(replay.extend(it.1 as usize, &it.2, it.3)));
    }
    assert_eq!(replay.finish().unwrap().game().snapshot(), table.replayed(1).game().snapshot());
}

#[test]
fn a_player_who_has_gone_does_not_outlast_one_who_stayed_and_topped_out() {
    let mut table = Table::<Blocks>::new(1, &[ABSENT; 2]);
    table.play_to(ticks(10_000));
    table.send(0, batch(1, [300, 300], &[]));
    table.send(1, batch(1, [600, 600], &[Command::HardDrop; 20]));
    assert_eq!(winner(&table.finish()), Some(1));
    assert!(table.tick < ticks(11_000));
}

#[test]
fn pieces_placed_in_an_outage_stay_where_they_were_put_or_are_not_played_at_all() {
    for (back, are_kept) in [(ticks(5000), true), (ticks(28_000), false)] {
        let habits =
            [Habits { level: 4, outage: [60, back], ..HONEST }, Habits { level: 1, ..HONEST }];
        let mut table = Table::<Blocks>::new(1, &habits);
        table.play_to(back);
        let seen = table.devices[0].prediction.session().game().pieces();
        table.play_to(back + 30);
        let game = table.replayed(0).game().clone();
        assert!(seen > 6 && (game.pieces() >= seen) == are_kept, "{seen} {}", game.pieces());
        assert!(game.field().stack_height() < 8);
    }
}

#[test]
fn blocks_with_words_starts_when_all_have_answered_and_waits_only_so_long_for_one_who_does_not() {
    let started_after = |habits: &[Habits]| {
        let mut table = Table::<WithWords<BlocksWords>>::new(1, habits);
        while table.devices[0].prediction.session().game().is_held() {
            assert!(table.tick < ticks(60_000), "it never started");
            table.step();
        }
        table.play_to(table.tick + 60);
        let game = table.replayed(0).game().clone();
        assert_eq!((game.answers().right, game.rules().bombs), (3, 3));
        table.tick / 60
    };
    let slower = Habits { level: 1, ..HONEST };
    let [quick, slow, stuck] = [HONEST, slower, Habits { is_played: false, ..HONEST }]
        .map(|it| started_after(&[HONEST, it]));
    assert!(
        quick < 12 && (quick + 1..30).contains(&slow) && (45..=47).contains(&stuck),
        "{quick} {slow} {stuck}"
    );
}

#[test]
fn answers_given_during_an_outage_never_reach_the_wrong_question() {
    let cut_off = Habits { outage: [30, 900], ..HONEST };
    let mut garden = Table::<WithWords<GardenWords>>::new(1, &[cut_off, HONEST]);
    garden.play_to(1500);
    let mut link = Table::<WordLink>::new(1, &[cut_off, cut_off]);
    link.play_to(1500);
    for answers in
        [garden.devices[0].prediction.session().game().answers(), link.replayed(0).game().answers()]
    {
        assert!(answers.count() > 0 && answers.given.iter().all(|it| it.correct));
    }
}
