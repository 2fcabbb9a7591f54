//! A run replays to exactly what was played, and nothing else passes for a run.

use proptest::prelude::*;
use serde_json::json;
use shared::games::blocks::{Blocks, Command, Config, Mode};
use shared::run::{Game, Log, MAX_LOG_BYTES, MAX_TICKS, Replay, Run, RunError, Session};

use crate::support;

fn session(mode: Mode, seed: u32) -> Session<Blocks> {
    Session::new("test".into(), Config { mode }, seed).unwrap()
}

fn replay(run: Run<Config>) -> Result<Session<Blocks>, RunError> {
    Replay::new(run)?.finish()
}

fn run_with(ticks: u32, entries: &[(u32, Command)]) -> Run<Config> {
    let mut inputs = Log::default();
    entries.iter().for_each(|&(wait, command)| inputs.push(wait, command));
    Run { inputs, ticks, ..session(Mode::Marathon, 1).run().clone() }
}

fn any_command() -> impl Strategy<Value = Command> {
    (0u8..11).prop_map(|code| postcard::from_bytes(&[code]).unwrap())
}

proptest! {
    #![proptest_config(crate::seeded(1))]

    #[test]
    fn saving_and_resuming_midway_changes_nothing(
        seed: u32,
        mode in prop::sample::select(&[Mode::Marathon, Mode::Sprint, Mode::Ultra][..]),
        steps in prop::collection::vec((0u32..40, any_command()), 0..200),
        save_at in 0usize..200,
    ) {
        let (mut straight, mut resumed) = (session(mode, seed), session(mode, seed));
        for (index, (wait, command)) in steps.into_iter().enumerate() {
            for live in [&mut straight, &mut resumed] {
                live.command(command);
                (0..wait).for_each(|_| live.tick());
            }
            if index == save_at {
                resumed = replay(serde_json::from_value(json!(resumed.run())).unwrap()).unwrap();
            }
            let game = straight.game();
            prop_assert!(game.piece().is_none_or(|piece| game.field().fits(piece)));
        }
        prop_assert_eq!(resumed.run(), straight.run());
        prop_assert_eq!(support::state(&resumed), support::state(&straight));
        let replayed = replay(straight.run().clone()).unwrap();
        prop_assert_eq!(support::state(&replayed), support::state(&straight));
    }

    #[test]
    fn arbitrary_bytes_are_refused_or_replay_to_the_same_run(
        bytes in prop::collection::vec(prop_oneof![9 => 0u8..11, 1 => any::<u8>()], 0..12),
        ticks in 0u32..600,
    ) {
        let mut stored = json!(run_with(ticks, &[]));
        stored["inputs"] = json!(base64::Engine::encode(&base64::prelude::BASE64_STANDARD, bytes));
        let run: Run<Config> = serde_json::from_value(stored).unwrap();
        if let Ok(session) = replay(run.clone()) {
            prop_assert_eq!(session.run(), &run);
        }
    }
}

#[test]
fn the_stored_form_is_stable() {
    let run = run_with(300, &[(0, Command::Left), (200, Command::HardDrop)]);
    let stored = json!({
        "id": "test", "game": "blocks", "rules": 1, "config": { "mode": "marathon" },
        "seed": 1, "inputs": "AADIAQY=", "ticks": 300,
    });
    assert_eq!(json!(run), stored);
}

#[test]
fn a_command_that_does_nothing_is_not_logged() {
    let mut live = session(Mode::Marathon, 1);
    assert!(live.command(Command::FarLeft));
    let size = live.run().inputs.size();
    assert!(!live.command(Command::Left));
    assert_eq!(live.run().inputs.size(), size);
}

#[test]
fn each_kind_of_bad_run_is_refused_with_its_reason() {
    let good = run_with(10, &[(5, Command::Left)]);
    let with_inputs =
        |text| Run { inputs: serde_json::from_value(json!(text)).unwrap(), ..good.clone() };
    let cases = [
        (Run { game: "link".into(), ..good.clone() }, RunError::WrongGame),
        (Run { rules: Blocks::RULES + 1, ..good.clone() }, RunError::UnknownRules),
        (Run { rules: 0, ..good.clone() }, RunError::UnknownRules),
        (Run { ticks: MAX_TICKS + 1, ..good.clone() }, RunError::TooLong),
        (run_with(0, &vec![(0, Command::Left); MAX_LOG_BYTES]), RunError::TooLong),
        (with_inputs("AA=="), RunError::DamagedLog),
        (with_inputs("AH8="), RunError::DamagedLog),
        (Run { ticks: 4, ..good.clone() }, RunError::Impossible),
        (Run { ticks: MAX_TICKS, ..good.clone() }, RunError::Impossible),
        (run_with(0, &[(0, Command::Hold), (0, Command::Hold)]), RunError::Impossible),
    ];
    assert!(replay(good.clone()).is_ok());
    for (index, (run, reason)) in cases.into_iter().enumerate() {
        assert_eq!(replay(run).err(), Some(reason), "case {index}");
    }
}

#[test]
fn a_replay_can_be_taken_in_slices() {
    let mut replay = Replay::<Blocks>::new(run_with(400, &[])).unwrap();
    assert_eq!((replay.advance(100), replay.progress()), (Ok(false), 25));
    assert_eq!((replay.advance(1000), replay.progress()), (Ok(true), 100));
}

/// A game that never ends by itself, and scores a point for each command.
#[derive(Clone)]
struct Endless(u32);

impl Game for Endless {
    const NAME: &'static str = "endless";
    const RULES: u32 = 1;
    type Config = ();
    type Command = u8;
    type Event = ();
    type Snapshot = ();

    fn new(_: u32, _: &(), _: u32) -> Result<Self, RunError> {
        Ok(Self(0))
    }
    fn apply(&mut self, _: u8, _: &mut Vec<()>) -> bool {
        self.0 += 1;
        true
    }
    fn tick(&mut self, _: &mut Vec<()>) {}
    fn is_over(&self) -> bool {
        false
    }
    fn score(&self) -> u32 {
        self.0
    }
    fn snapshot(&self) {}
}

#[test]
fn a_run_ends_after_three_hours_and_keeps_its_score() {
    let mut live = Session::<Endless>::new("test".into(), (), 0).unwrap();
    live.command(0);
    (0..MAX_TICKS + 10).for_each(|_| live.tick());
    assert!(live.is_over() && !live.command(0));
    assert_eq!((live.run().ticks, live.game().score()), (648_000, 1));
}

#[test]
fn a_run_that_fills_its_log_ends_and_still_replays() {
    let mut live = Session::<Endless>::new("test".into(), (), 0).unwrap();
    while live.command(0) {}
    let replayed = Replay::<Endless>::new(live.run().clone()).unwrap().finish().unwrap();
    assert!(replayed.is_over());
    assert_eq!(replayed.game().score(), 1 << 20);
}
