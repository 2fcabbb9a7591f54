//! The campaign as a whole: its shape, its balance on a few seeds, and that nothing can stall it.
//! `./x bench campaign` measures the balance on many.

use std::collections::BTreeSet;

use shared::games::garden::*;
use shared::rng::Rng;
use shared::run::{Game, TICKS_PER_SECOND, ticks};

use crate::support::campaign::{begin, levels, play, suggested};

const RULES: &Rulebook = Rulebook::CAMPAIGN;
/// A wave that lasts longer is stuck.
const LONGEST_WAVE: u32 = ticks(240_000);

#[test]
fn each_ground_has_six_levels_and_a_boss_and_something_new_comes_at_least_every_second_level() {
    let levels = levels();
    let grounds = Vec::from_iter(levels[1..].chunk_by(|one, other| one.ground == other.ground));
    let has_boss = |level: &Level| level.has_boss(RULES);
    assert_eq!(grounds.len(), 4);
    assert!(
        grounds
            .iter()
            .all(|it| it.iter().map(has_boss).eq([false, false, false, false, false, true]))
    );

    let (mut plants, mut breeds, mut counts) = (BTreeSet::new(), BTreeSet::new(), vec![0]);
    for level in &levels[1..] {
        plants.extend(level.plants.iter().copied());
        breeds.extend(level.breeds());
        counts.push(plants.len() + breeds.len());
        assert_eq!(level.goals.len(), 2);
        for answer in level.breeds().into_iter().filter_map(|it| RULES.zombie(it)?.answer) {
            assert!(plants.contains(&answer), "level {} comes before {answer:?}", level.number);
        }
    }
    assert!(counts.windows(3).all(|it| it[2] > it[0]), "{counts:?}");
    assert_eq!([plants.len(), breeds.len()], [RULES.plants.len(), RULES.zombies.len()]);
    assert_eq!([levels[0].plants.len(), levels[0].breeds().len()], [plants.len(), breeds.len()]);
}

/// A lost level's tip names that plant, and speaks of a boss if there is none. A thief never loses a level.
#[test]
fn every_zombie_but_the_bosses_and_the_thief_has_a_plant_that_answers_it() {
    let unanswered = RULES.zombies.iter().filter(|it| it.answer.is_none() && !it.is_boss());
    assert_eq!(
        Vec::from_iter(unanswered.map(|it| it.breed)),
        [shared::games::garden::Breed::Thief]
    );
}

#[test]
fn the_bot_wins_every_level_in_three_to_six_and_a_half_minutes_and_meets_every_goal() {
    for level in &levels()[1..] {
        let (mut unmet, mut games) =
            (level.goals.clone(), (0..24).map(|seed| play(level, &suggested(level), seed)));
        while !unmet.is_empty() {
            let win = games
                .find(Garden::has_won)
                .unwrap_or_else(|| panic!("{unmet:?} of level {}", level.number));
            let seconds = win.elapsed / TICKS_PER_SECOND;
            assert!((180..=390).contains(&seconds), "level {} took {seconds} s", level.number);
            unmet.retain(|&goal| !win.deeds.meet(goal));
        }
    }
}

#[test]
fn on_every_level_a_zombie_finds_its_way_to_the_brain_without_wading_or_losing_patience() {
    for level in levels().into_iter().filter(|it| it.twist != Twist::Lesson) {
        for (seed, &tombstone) in (0..).zip(level.tombstones.iter().cycle().take(6)) {
            let alone = Level {
                tombstones: vec![tombstone],
                waves: vec![vec![(Breed::Normal, 1)]],
                ..level.clone()
            };
            let mut game = begin(&alone, &suggested(&level), seed).game().clone();
            game.apply(Command::CallWave, &mut Vec::new());
            while game.brain.percent() == 100 {
                game.tick(&mut Vec::new());
                let at = game.zombies[0].at;
                let is_dry = !game.ground.is_water(at) && game.ground.is_in_sight(at, at);
                assert!(
                    is_dry && game.elapsed < ticks(60_000),
                    "level {} at {:?}",
                    level.number,
                    at.spot()
                );
            }
        }
    }
}

/// Any command at all. Half of the plants go where they would hold a zombie up.
fn random_command(game: &Garden, rng: &mut Rng) -> Command {
    let anywhere = game.rules.field.map(|size| rng.below(size as u32 + 80) as i16 - 40);
    let spot = game.zombies.get(rng.below(8) as usize).map_or(anywhere, |it| it.at.spot());
    let kind = RULES.plants[rng.below(RULES.plants.len() as u32) as usize].kind;
    match (rng.below(10), game.stage) {
        (_, Stage::Upgrade(offer)) => Command::Choose(offer[rng.below(3) as usize]),
        (0, _) => Command::Dig(spot),
        (1, _) => Command::Splash,
        (2, _) => Command::Walk(Some(Heading(rng.below(18) as u8))),
        (3, _) => Command::Toggle(kind),
        _ => Command::Plant(kind, spot),
    }
}

#[test]
fn whatever_is_done_every_wave_ends_and_nothing_impossible_happens() {
    use PlantKind::{Aloe, Gourd, Lotus, Mint, Nut, TallNut};
    for level in levels() {
        // With these and no end of sun, a player can hold zombies up and hardly hurt them.
        let stalling = [Nut, TallNut, Aloe, Gourd, Mint, Lotus];
        let (mut rng, mut events) = (Rng::new(level.number), Vec::new());
        let mut game = begin(&level, &suggested(&level), level.number).game().clone();
        if level.number % 2 == 0 && !game.hand.is_belt {
            (game.sun, game.hand.cards) = (1_000_000, stalling.into());
        }
        let mut began = 0;
        while !game.is_over() && game.wave < 8 {
            if rng.below(10) == 0 {
                game.apply(random_command(&game, &mut rng), &mut events);
            }
            game.tick(&mut events);
            events.clear();
            began = if game.stage == Stage::Wave { began } else { game.elapsed };
            assert!(game.elapsed - began < LONGEST_WAVE, "level {} is stuck", level.number);
            assert!(game.zombies.len() <= MOST_ZOMBIES && game.hand.cards.len() <= 6);
            assert_eq!(game.brain.health == 0, game.stage == Stage::Defeat);
            assert!(
                game.plants
                    .iter()
                    .all(|it| (1..=game.upgrades.health(it.kind)).contains(&it.health))
            );
            for zombie in &game.zombies {
                assert!((1..=zombie.full_health).contains(&zombie.health));
                assert_eq!(
                    RULES.inside(zombie.at, MARGIN - 1),
                    zombie.at,
                    "a zombie is out of reach"
                );
            }
        }
    }
}
