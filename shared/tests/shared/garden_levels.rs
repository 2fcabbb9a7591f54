//! The rules that a level adds to Garden, one at a time, on small levels made for each.

use shared::games::garden::Breed::*;
use shared::games::garden::PlantKind::*;
use shared::games::garden::*;
use shared::run::{Game, RunError, ticks};

const RULES: &Rulebook = Rulebook::CAMPAIGN;
const BRAIN: Spot = [860, 300];

/// One wave, which walks straight from the left to the brain.
fn level(wave: &[(Breed, u8)]) -> Level {
    Level {
        number: 1,
        ground: GroundKind::Lawn,
        twist: Twist::None,
        sun: 5000,
        toughness: 100,
        thirst: 0,
        route: vec![BRAIN],
        tombstones: vec![[80, 300]],
        ponds: Vec::new(),
        rocks: Vec::new(),
        plants: RULES.plants.iter().map(|it| it.kind).collect(),
        waves: vec![wave.to_vec()],
        goals: Vec::new(),
    }
}

/// A game with all that has happened in it.
struct Trial {
    game: Garden,
    events: Vec<Event>,
}

impl Trial {
    fn new(level: &Level) -> Self {
        Self { game: Garden::new(1, &level.into(), 1).unwrap(), events: Vec::new() }
    }

    /// The wave has been called, and the gardener is in a corner.
    fn planted(level: &Level, plants: &[(PlantKind, Spot)]) -> Self {
        let mut trial = Self::new(level);
        assert!(trial.apply(Command::Begin) && trial.apply(Command::CallWave));
        trial.game.gardener.at = [930, 570].into();
        for &(kind, spot) in plants {
            trial.game.hand = Hand::default();
            trial.game.hand.cards.push(kind);
            assert!(trial.apply(Command::Plant(kind, spot)), "{kind:?}");
        }
        trial
    }

    fn apply(&mut self, command: Command) -> bool {
        self.game.apply(command, &mut self.events)
    }

    fn until(&mut self, is_done: impl Fn(&Self) -> bool) -> &mut Self {
        while !is_done(self) {
            assert!(self.game.is_clock_running(), "the game stopped first: {:?}", self.game.stage);
            self.game.tick(&mut self.events);
        }
        self
    }

    fn wait(&mut self, milliseconds: u32) -> &mut Self {
        let end = self.game.elapsed + ticks(milliseconds);
        self.until(|it| it.game.elapsed == end)
    }

    fn count(&self, is_meant: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|it| is_meant(it)).count()
    }

    /// Whether the wave is beaten before the brain is touched.
    fn holds(&mut self) -> bool {
        self.until(|it| it.game.is_over() || it.game.brain.percent() < 100);
        self.game.has_won()
    }
}

/// Beside the zombies' way, too far from it to be bitten.
fn beside(kind: PlantKind, count: i16) -> Vec<(PlantKind, Spot)> {
    (0..count)
        .map(|index| (kind, [400 + 66 * (index / 2), [170, 430][index as usize % 2]]))
        .collect()
}

#[test]
fn each_answer_stops_a_zombie_that_as_much_sun_in_shooters_does_not() {
    let pond = |wave: &[_]| Level {
        ponds: vec![[300, 300, 110], [480, 300, 110], [660, 300, 110]],
        ..level(wave)
    };
    let tough = |toughness, wave: &[_]| Level { toughness, ..level(wave) };
    let on_the_way =
        |kind, shooters| [&[(kind, [500, 300])], &beside(Shooter, shooters)[..]].concat();
    let cases = [
        (tough(200, &[(Bucket, 1)]), vec![(Turnip, [500, 300])]),
        (tough(150, &[(Sock, 1)]), beside(Tomato, 1)),
        (pond(&[(Tub, 1)]), vec![(Lotus, [480, 200]), (Lotus, [480, 400])]),
        (tough(160, &[(Pillow, 1)]), beside(Bamboo, 1)),
        (tough(200, &[(Hopper, 1)]), on_the_way(TallNut, 1)),
        (level(&[(Sheet, 1)]), [&[(Glowcap, [400, 430])], &beside(Shooter, 1)[..]].concat()),
        (level(&[(Burrower, 1)]), on_the_way(Burr, 1)),
        (level(&[(Umbrella, 1)]), beside(Dandelion, 1)),
    ];
    for (level, plants) in cases {
        let sun: u32 = plants.iter().map(|it| RULES.cost(it.0)).sum();
        let shooters = beside(Shooter, (sun / RULES.cost(Shooter)) as i16);
        let results = [&plants, &shooters].map(|it| Trial::planted(&level, it).holds());
        assert_eq!(results, [true, false], "{:?}", level.waves);
    }
}

#[test]
fn mint_and_the_gourd_hold_a_skater_up() {
    let skater = Level { toughness: 500, ..level(&[(Skater, 1)]) };
    let arrival = |plants: &[_]| {
        Trial::planted(&skater, plants).until(|it| it.game.brain.percent() < 100).game.elapsed
    };
    for kind in [Mint, Gourd] {
        assert!(arrival(&[(kind, [500, 185])]) > arrival(&[]) + ticks(800), "{kind:?}");
    }
}

#[test]
fn popcorn_goes_off_once_and_its_card_must_recharge() {
    let mut trial = Trial::planted(&level(&[(Wardrobe, 1)]), &[]);
    let at = trial
        .until(|it| it.game.zombies.first().is_some_and(|it| it.at.spot()[0] > 300))
        .game
        .zombies[0]
        .at;
    trial.game.hand.cards = vec![Popcorn];
    assert!(trial.apply(Command::Plant(Popcorn, at.spot())));
    let game = &trial.wait(1200).game;
    assert_eq!((game.plants.len(), game.zombies[0].health), (0, 1200 - 650));
    assert_eq!(game.check_plant(Popcorn, [600, 100].into()), Err(Refusal::NotReady));
    assert_eq!(trial.wait(24_000).game.check_plant(Popcorn, [600, 100].into()), Ok(()));
}

#[test]
fn the_leek_picks_a_healer_out_from_behind_stronger_zombies() {
    let mut trial = Trial::planted(&level(&[(Elite, 9), (Granny, 1)]), &[]);
    trial.until(|it| {
        it.game.zombies.len() > 1 && it.game.zombies.iter().any(|it| it.breed == Granny)
    });
    trial.game.hand.cards = vec![Leek];
    assert!(trial.apply(Command::Plant(Leek, [450, 100])));
    trial.until(|it| it.game.zombies.iter().any(|it| it.hurt_at.is_some()));
    assert!(trial.game.zombies.iter().all(|it| it.hurt_at.is_some() == (it.breed == Granny)));
}

#[test]
fn only_a_lotus_grows_on_water_and_nothing_on_a_rock() {
    let game = Trial::new(&Level {
        ponds: vec![[400, 100, 60]],
        rocks: vec![[400, 500, 50]],
        plants: vec![Lotus, Nut],
        ..level(&[(Normal, 1)])
    })
    .game;
    let check = |kind| [100, 300, 500].map(|y| game.check_plant(kind, [400, y].into()).err());
    assert_eq!(check(Lotus), [None, Some(Refusal::Dry), Some(Refusal::Rock)]);
    assert_eq!(check(Nut), [Some(Refusal::Water), None, Some(Refusal::Rock)]);
}

#[test]
fn rocks_and_the_dark_keep_a_shooter_from_firing_and_lobs_and_lamps_undo_them() {
    let attacks = |level: &Level, plants: &[_]| {
        let mut trial = Trial::planted(level, plants);
        trial
            .until(|it| it.game.is_over() || it.game.brain.percent() < 100)
            .count(|it| matches!(it, Event::Worked(..)))
            > 0
    };
    let walled = Level {
        rocks: vec![[400, 160, 60], [320, 130, 60], [480, 130, 60]],
        ..level(&[(Normal, 1)])
    };
    assert_eq!([Shooter, Tomato].map(|it| attacks(&walled, &[(it, [400, 70])])), [false, true]);
    let night = Level { ground: GroundKind::Orchard, ..level(&[(Normal, 1)]) };
    let plants = [(Shooter, [400, 100]), (Glowcap, [400, 440])];
    assert_eq!([1, 2].map(|count| attacks(&night, &plants[..count])), [false, true]);
}

#[test]
fn a_gust_hurries_zombies_and_carries_suns() {
    let progress = |ground| {
        let game = &Trial::planted(&Level { ground, ..level(&[(Normal, 1)]) }, &[])
            .wait(15_900)
            .game
            .clone();
        [game.zombies[0].at, game.suns[0].at].map(|it| it.spot()[0])
    };
    let [calm, windy] = [GroundKind::Lawn, GroundKind::Crags].map(progress);
    assert!(windy[0] > calm[0] + 25 && windy[1] > calm[1] + 25, "{calm:?}, {windy:?}");
}

#[test]
fn no_plant_stops_a_thief_and_the_gardener_gets_the_sun_back_with_a_reward() {
    let robbed = || {
        let mut trial = Trial::planted(&level(&[(Thief, 1)]), &beside(Double, 6));
        let sun = trial.game.sun;
        trial.until(|it| it.count(|it| matches!(it, Event::Robbed(..))) > 0).game.suns.clear();
        assert_eq!(trial.game.sun, sun - 100);
        (trial, sun)
    };
    let (mut chased, sun) = robbed();
    chased.game.gardener.at = chased.game.zombies[0].at;
    let game = &chased.until(|it| it.game.is_over()).game;
    assert_eq!((game.sun, game.deeds.of(Goal::Thieves)), (sun + 50, 1));
    let (mut ignored, _) = robbed();
    assert_eq!(
        ignored.until(|it| it.game.is_over()).count(|it| matches!(it, Event::Escaped(_))),
        1
    );
}

#[test]
fn a_thirsty_plant_does_nothing_until_the_gardener_or_an_aloe_waters_it() {
    let dry = Level { thirst: 2, toughness: 1000, ..level(&[(Normal, 1)]) };
    let shots =
        |trial: &mut Trial| trial.wait(15_000).count(|it| matches!(it, Event::Worked(Shooter, ..)));
    assert_eq!(shots(&mut Trial::planted(&dry, &beside(Shooter, 1))), 0);
    assert!(shots(&mut Trial::planted(&dry, &[(Shooter, [400, 170]), (Aloe, [400, 60])])) > 3);
    let mut tended = Trial::planted(&dry, &beside(Shooter, 1));
    tended.game.gardener.at = [400, 120].into();
    assert!(shots(&mut tended) > 3 && tended.game.deeds.of(Goal::Watered) == 7);
}

#[test]
fn the_gardener_mends_a_wall_only_once_it_is_left_alone() {
    let mut trial = Trial::planted(&level(&[(Normal, 1)]), &[(Nut, [400, 300])]);
    trial.game.gardener.at = [440, 300].into();
    trial.until(|it| it.game.plants[0].health < 400);
    assert!(trial.apply(Command::Splash));
    assert!(trial.wait(3500).game.plants[0].health > 450);
}

#[test]
fn a_boss_shows_its_move_first_and_a_splash_breaks_it_off() {
    let winding_up = || {
        let mut trial = Trial::planted(&level(&[(King, 1)]), &[(Sunflower, [400, 150])]);
        trial.until(|it| it.game.zombies.first().is_some_and(|it| it.windup.is_some()));
        assert_eq!(trial.game.zombies[0].windup.unwrap().at.spot(), [400, 150]);
        assert_eq!(trial.wait(2800).game.plants[0].health, 100);
        trial
    };
    assert_eq!(winding_up().wait(400).game.plants[0].health, 10);
    let mut trial = winding_up();
    trial.game.gardener.at = trial.game.zombies[0].at;
    assert_eq!([(); 2].map(|()| trial.apply(Command::Splash)), [true, false]);
    let game = &trial.wait(3000).game;
    assert_eq!((game.plants[0].health, game.deeds.of(Goal::Foiled)), (100, 1));
}

#[test]
fn each_boss_makes_other_moves_as_it_weakens() {
    for boss in RULES.zombies.iter().filter(|it| it.is_boss()) {
        let mut trial = Trial::planted(&level(&[(boss.breed, 1)]), &beside(Double, 2));
        trial.wait(100);
        for (phase, moves) in boss.moves.iter().enumerate() {
            trial.game.zombies[0].health = boss.health * (3 - phase as u32) / 3;
            trial.game.zombies.truncate(1);
            trial.game.plants.iter_mut().for_each(|it| (it.health, it.droops_until) = (150, 0));
            trial.events.clear();
            trial.until(|it| it.events.contains(&Event::WindingUp(boss.breed, moves[0])));
            assert_eq!(trial.game.zombies[0].phase, phase);
        }
    }
}

#[test]
fn a_hand_has_at_most_six_cards_and_only_those_can_be_planted() {
    let mut trial = Trial::new(&level(&[(Normal, 1)]));
    let toggles = [Leek, Nut, Leek].map(|kind| trial.apply(Command::Toggle(kind)));
    assert_eq!(
        (toggles, &trial.game.hand.cards[..]),
        ([false, true, true], &[Sunflower, Shooter, TallNut, Double, Mint, Leek][..])
    );
    assert!(!trial.apply(Command::Brain([500, 300])) && !trial.apply(Command::Tombstones(2)));
    assert!(trial.apply(Command::Begin) && !trial.apply(Command::Toggle(Leek)));
    assert_eq!(
        [Nut, Leek].map(|kind| trial.apply(Command::Plant(kind, [500, 100]))),
        [false, true]
    );
}

#[test]
fn a_belt_deals_free_cards_that_are_used_up_and_there_is_no_sun() {
    let belt =
        Level { twist: Twist::Belt, sun: 0, plants: vec![Nut, Double], ..level(&[(Wardrobe, 1)]) };
    let mut trial = Trial::planted(&belt, &[]);
    assert_eq!([100, 500].map(|y| trial.apply(Command::Plant(Double, [500, y]))), [true, false]);
    assert!(trial.apply(Command::Dig([500, 100])));
    let game = &trial.wait(20_000).game;
    assert_eq!((game.hand.cards.len(), game.sun, game.suns.len()), (3, 0, 0));
}

#[test]
fn an_escort_is_won_on_arrival_and_twice_as_soon_beside_the_gardener() {
    let escort =
        Level { twist: Twist::Escort, route: vec![BRAIN, [860, 240]], ..level(&[(Wardrobe, 1)]) };
    let seconds = |gardener: Spot| {
        let mut trial = Trial::planted(&escort, &[]);
        trial.game.gardener.at = gardener.into();
        trial.until(|it| it.game.has_won()).game.deeds.of(Goal::Time)
    };
    assert_eq!([[30, 30], BRAIN].map(seconds), [21, 11]);
}

#[test]
fn an_escorts_next_wave_comes_while_a_zombie_is_kept_chewing() {
    let escort =
        Level { twist: Twist::Escort, route: vec![BRAIN, [860, 30]], ..level(&[(Normal, 1)]) };
    let game = &Trial::planted(&escort, &[(TallNut, [300, 300])]).wait(36_000).game.clone();
    assert_eq!((game.wave, game.zombies.len()), (2, 2));
}

#[test]
fn a_win_has_a_star_and_one_for_each_goal_and_the_score_tells_how_many() {
    let goals = |suns| vec![(Goal::Planted, 2), (Goal::Suns, suns)];
    for (suns, plants, stars) in [(0, 2, 3), (9, 2, 2), (9, 3, 1), (0, 0, 0)] {
        let mut trial = Trial::planted(
            &Level { goals: goals(suns), toughness: 400, ..level(&[(Normal, 1)]) },
            &beside(Double, plants),
        );
        let game = &trial.until(|it| it.game.is_over()).game;
        assert_eq!([game.stars(), game.score() / RULES.level.star_points], [stars; 2]);
    }
}

#[test]
fn a_level_that_cannot_be_played_is_refused_with_its_field() {
    let good = || level(&[(Normal, 1)]);
    let bad = [
        ("toughness", Level { toughness: 0, ..good() }),
        ("thirst", Level { thirst: u32::MAX, ..good() }),
        ("route", Level { route: Vec::new(), ..good() }),
        ("route", Level { route: vec![BRAIN; 2], ..good() }),
        ("route", Level { twist: Twist::Escort, ..good() }),
        ("tombstones", Level { tombstones: vec![[961, 300]], ..good() }),
        ("ponds", Level { ponds: vec![[0, 0, 0]], ..good() }),
        ("rocks", Level { rocks: vec![[9, 9, 9]; 17], ..good() }),
        ("plants", Level { plants: Vec::new(), ..good() }),
        ("waves", level(&[(Normal, 0)])),
        ("waves", level(&[])),
        ("goals", Level { goals: vec![(Goal::Suns, 1); 3], ..good() }),
    ];
    for (field, level) in bad {
        assert_eq!(Garden::new(1, &(&level).into(), 1).err(), Some(RunError::Config(field)));
    }
}

#[test]
fn the_brain_strikes_back_once_at_half_health() {
    let mut trial = Trial::planted(&level(&[(Normal, 3), (Wardrobe, 1)]), &[]);
    let game = &trial.until(|it| it.events.contains(&Event::Brainwave)).game;
    assert!((40..=50).contains(&game.brain.percent()) && game.kills > 0);
    let trial = trial.until(|it| it.game.is_over());
    assert_eq!((trial.game.stage, trial.count(|&it| it == Event::Brainwave)), (Stage::Defeat, 1));
}
