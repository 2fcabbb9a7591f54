//! Whole games of Garden: the balance on a few seeds, and what must hold on every tick of any game.

use shared::games::garden::*;
use shared::rng::Rng;
use shared::run::{Game, Session, ticks};

use crate::support::garden::{Style, act, begin, play};

const RULES: &Rulebook = Rulebook::LATEST;
/// A wave that lasts longer is stuck.
const LONGEST_WAVE: u32 = ticks(600_000);

fn endings(style: Style, tombstones: u8, seeds: u32) -> Vec<(Stage, u32)> {
    (0..seeds)
        .map(|seed| play(style, tombstones, seed))
        .map(|it| (it.game().stage, it.game().wave))
        .collect()
}

#[test]
fn doing_nothing_loses_in_the_first_wave() {
    assert_eq!(endings(Style::Idle, 1, 4), [(Stage::Defeat, 1); 4]);
}

#[test]
fn walls_alone_decoys_and_shooters_without_sunflowers_all_lose() {
    for (style, tombstones) in [(Style::Walls, 1), (Style::Decoys, 1), (Style::NoSunflowers, 2)] {
        assert!(endings(style, tombstones, 4).iter().all(|it| it.0 == Stage::Defeat), "{style:?}");
    }
}

#[test]
fn a_sensible_player_wins_less_often_with_each_tombstone() {
    let wins = |tombstones| {
        endings(Style::Sensible, tombstones, 20).iter().filter(|it| it.0 == Stage::Victory).count()
    };
    let [one, two, three] = [1, 2, 3].map(wins);
    assert!(one == 20 && one > two && two > three && three > 0, "{one}, {two}, {three}");
}

/// Any command at all, often aimed where it would do harm.
fn random_command(game: &Garden, rng: &mut Rng) -> Command {
    let anywhere = [WIDTH, HEIGHT].map(|size| rng.below(size as u32 + 80) as i16 - 40);
    let zombie = game.zombies.get(rng.below(8) as usize).map(|it| it.at.spot());
    let plant = game.plants.get(rng.below(8) as usize).map(|it| it.at.spot());
    let spot = [zombie, plant, None][rng.below(3) as usize].unwrap_or(anywhere);
    match (rng.below(10), game.stage) {
        (_, Stage::Upgrade(offer)) => Command::Choose(offer[rng.below(3) as usize]),
        (0, _) => Command::Dig(spot),
        (1, _) => Command::CallWave,
        (2 | 3, _) => Command::Walk(Some(Heading(rng.below(18) as u8))),
        _ => Command::Plant(RULES.plants[rng.below(5) as usize].kind, spot),
    }
}

/// Checks one tick against the state before it.
fn check(before: &Garden, after: &Garden, events: &[Event]) {
    assert!(after.zombies.len() <= MOST_ZOMBIES);
    assert_eq!(after.brain.health == 0, after.stage == Stage::Defeat, "the brain survives at 0");
    assert!(after.plants.iter().all(|it| it.health > 0), "an eaten plant stands");
    for zombie in &after.zombies {
        assert!(zombie.health > 0, "a dead zombie stands");
        assert_eq!(RULES.inside(zombie.at, MARGIN - 1), zombie.at, "a zombie is out of reach");
        let earlier = before.zombies.iter().find(|it| it.since == zombie.since);
        assert!(
            zombie.armour == 0 || earlier.is_none_or(|it| it.health == zombie.health),
            "armour was passed"
        );
    }
    let has_biter =
        |at, reach| before.zombies.iter().any(|it| it.health > 0 && it.at.is_within(reach + 2, at));
    for event in events {
        match *event {
            Event::Bitten(_, at) => {
                assert!(
                    before.plants.iter().any(|it| it.at == at) && has_biter(at, RULES.biting_reach)
                )
            }
            Event::BrainBitten => assert!(has_biter(before.brain.at, RULES.brain_radius)),
            _ => {}
        }
    }
    let gathered = events.iter().filter(|it| matches!(it, Event::Gathered(_))).count() as u32;
    assert_eq!(after.sun, before.sun + gathered * RULES.sun_value);
}

fn command_and_check(session: &mut Session<Garden>, command: Command) {
    let sun = session.game().sun;
    if let (true, Command::Plant(kind, _)) = (session.command(command), command) {
        let (new, others) = session.game().plants.split_last().unwrap();
        assert!(
            others.iter().all(|it| !it.at.is_within(RULES.plant_spacing, new.at)),
            "plants are stacked"
        );
        assert_eq!(sun.checked_sub(RULES.cost(kind)), Some(session.game().sun), "sun went below 0");
    }
}

#[test]
fn whatever_is_done_every_wave_ends_and_nothing_impossible_happens() {
    let mut most_zombies = 0;
    for seed in 0..24 {
        let mut rng = Rng::new(seed);
        let config = Config::classic(
            [0, 500, 20_000][rng.below(3) as usize],
            [1, 1, 4, 30][seed as usize % 4],
        );
        let (mut session, mut wave_began) = (begin(config, 1 + rng.below(3) as u8, seed), 0);
        while !session.is_over() {
            if rng.below(20) == 0 {
                let command = random_command(session.game(), &mut rng);
                command_and_check(&mut session, command);
            } else if seed % 8 == 0 {
                act(Style::Sensible, &mut session, &mut rng);
            }
            while session.next_event().is_some() {}
            let before = session.game().clone();
            session.tick();
            let events = Vec::from_iter(std::iter::from_fn(|| session.next_event()));
            check(&before, session.game(), &events);
            most_zombies = most_zombies.max(before.zombies.len());
            wave_began = if before.stage == Stage::Wave { wave_began } else { before.elapsed };
            assert!(before.elapsed - wave_began < LONGEST_WAVE, "seed {seed} is stuck");
        }
        assert!(session.game().is_over());
    }
    assert_eq!(most_zombies, MOST_ZOMBIES);
}
