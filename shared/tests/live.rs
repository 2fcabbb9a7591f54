//! The matchmaker and a battle, driven by seeded chance.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use shared::api::{Card, Outcome};
use shared::live::protocol::ToPlayer;
use shared::live::{Battle, Matchmaker, Wish};

const TICK: u64 = 100;

fn word(index: u32) -> String {
    format!("otter{}", char::from(b'a' + index as u8))
}

fn started(bot_seed: Option<u32>) -> (Battle, Vec<(usize, ToPlayer)>) {
    let card =
        |index| Card { word: word(index), phonetic: None, meaning_zh: None, meaning_en: None };
    let mut battle = Battle::new((0..10).map(card).collect(), 0, bot_seed);
    assert!(battle.advance(2999).is_empty() && battle.answer(0, 0, &word(0), 2999).is_err());
    let news = battle.advance(3000);
    (battle, news)
}

/// Each side gets some right, and finishes this long after the start.
fn outcome(sides: [(u32, u64); 2]) -> Outcome {
    let (mut battle, _) = started(None);
    for (side, (right, time)) in sides.into_iter().enumerate() {
        for index in 0..10 {
            let text = if index < right { word(index) } else { String::new() };
            battle.answer(side, index, &text, 3000 + time).unwrap();
        }
    }
    let [one, other] = battle.performances().unwrap();
    one.against(&other)
}

#[test]
fn more_words_win_and_then_less_time_to_a_tenth_of_a_second() {
    assert_eq!(outcome([(8, 59_000), (7, 1000)]), Outcome::Win);
    assert_eq!(outcome([(7, 20_050), (7, 20_049)]), Outcome::Lose);
    assert_eq!(outcome([(7, 19_950), (7, 20_049)]), Outcome::Draw);
}

#[test]
fn giving_up_in_the_countdown_counts_as_the_whole_minute() {
    let card = Card { word: word(0), phonetic: None, meaning_zh: None, meaning_en: None };
    let mut battle = Battle::new(vec![card], 0, None);
    battle.give_up(0);
    assert_eq!(battle.advance(3040).len(), 1);
    battle.answer(1, 0, "", 4040).unwrap();
    assert_eq!(battle.performances().unwrap().map(|it| it.time_ms), [60_000, 1000]);
}

#[test]
fn near_levels_meet_at_once_and_a_rematch_takes_two() {
    let mut queue = Matchmaker::default();
    for (player, level) in [(1, 1), (2, 40), (3, 2), (4, 20)] {
        queue.join(player, level, Wish::Anyone, 0);
    }
    queue.join(5, 1, Wish::Player(6), 0);
    assert_eq!(queue.pair(0), [(1, Some(3))]);
    assert_eq!((queue.pair(1999), queue.pair(2000)), (vec![], vec![(4, Some(2))]));
    assert_eq!([2999, 3000, 3100].map(|now| queue.newly_alone(now)), [vec![], vec![5], vec![]]);
    queue.join(6, 50, Wish::Player(5), 3100);
    assert_eq!(queue.pair(3100), [(5, Some(6))]);
}

#[derive(Clone, Debug)]
enum Move {
    Answer { is_right: bool, skip: u32 },
    Dismiss,
    Reconnect,
    GiveUp,
}

fn any_move() -> impl Strategy<Value = Move> {
    prop_oneof![
        30 => any::<bool>().prop_map(|is_right| Move::Answer { is_right, skip: 0 }),
        3 => prop::sample::select(&[1, u32::MAX][..]).prop_map(|skip| Move::Answer { is_right: true, skip }),
        5 => Just(Move::Dismiss),
        10 => Just(Move::Reconnect),
        1 => Just(Move::GiveUp),
    ]
}

/// What the rules say that one side should have.
#[derive(Clone, Copy)]
struct Model {
    index: u32,
    correct: u32,
    vanishes_at: u64,
    took: Option<u64>,
}

fn words_in<'a>(messages: impl IntoIterator<Item = &'a ToPlayer>) -> Vec<(u32, String, u32)> {
    let word = |it: &ToPlayer| match it {
        ToPlayer::Word { index, text, show_ms } => Some((*index, text.clone(), *show_ms)),
        _ => None,
    };
    messages.into_iter().filter_map(word).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn nobody_meets_themselves_is_paired_twice_or_waits_three_seconds_beside_another(
        steps in prop::collection::vec((0..8_i64, 0..8_u8, 0..8_i64, 0..12_u64), 0..60),
    ) {
        let (mut queue, mut waiting, mut now) = (Matchmaker::default(), BTreeMap::new(), 0);
        for (player, act, other, ticks) in steps {
            match [None, None, Some(Wish::Bot), Some(Wish::Player(other))].get(usize::from(act)).unwrap_or(&Some(Wish::Anyone)) {
                None => prop_assert_eq!(queue.leave(player), waiting.remove(&player).map(|(wish, _)| wish)),
                &Some(wish) => {
                    queue.join(player, 1 + (player * player * 3) as u32, wish, now);
                    let since = waiting.get(&player).filter(|it| it.0 == wish).map_or(now, |it| it.1);
                    waiting.insert(player, (wish, since));
                }
            }
            for _ in 0..ticks {
                now += TICK;
                for (one, other) in queue.pair(now) {
                    let wishes = [Some(one), other].map(|it| Some(waiting.remove(&it?).expect("a paired player was waiting").0));
                    let agreed = match other {
                        None => [Some(Wish::Bot), None],
                        Some(_) if wishes[0] == Some(Wish::Anyone) => [Some(Wish::Anyone); 2],
                        Some(other) => [Some(Wish::Player(other)), Some(Wish::Player(one))],
                    };
                    prop_assert_eq!(wishes, agreed);
                }
                let open: Vec<_> = waiting.values().filter(|it| it.0 == Wish::Anyone).collect();
                prop_assert!(open.len() < 2 || open.iter().all(|it| now - it.1 < 3000));
                prop_assert!(queue.players().eq(waiting.keys().copied()));
            }
        }
    }

    #[test]
    fn a_word_goes_out_only_when_due_shows_once_and_is_scored_by_the_rules(
        moves in prop::collection::vec((0..2_usize, any_move(), 0..3000_u64), 0..60),
    ) {
        let ((mut battle, first), mut now) = (started(None), 3000);
        prop_assert_eq!(words_in(first.iter().map(|it| &it.1)), [(0, word(0), 2000), (0, word(0), 2000)]);
        let mut models = [Model { index: 0, correct: 0, vanishes_at: 5000, took: None }; 2];
        for (side, step, pause) in moves {
            now += pause;
            prop_assert!(battle.advance(now).is_empty());
            if now >= 63_000 {
                models.iter_mut().for_each(|it| _ = it.took.get_or_insert(60_000));
            }
            let model = &mut models[side];
            match step {
                Move::Answer { is_right, skip } => {
                    let text = if is_right { word(model.index) } else { "wrong".into() };
                    let news = battle.answer(side, model.index.wrapping_add(skip), &text, now);
                    prop_assert_eq!(news.is_ok(), skip == 0 && model.took.is_none());
                    let Ok(news) = news else { continue };
                    let took = (model.index == 9).then_some(now - 3000);
                    *model = Model { index: model.index + 1, correct: model.correct + u32::from(is_right), vanishes_at: now + 2000, took };
                    let to = |side| words_in(news.iter().filter(|it| it.0 == side).map(|it| &it.1));
                    prop_assert_eq!(to(side), Vec::from_iter(took.is_none().then(|| (model.index, word(model.index), 2000))));
                    prop_assert!(to(1 - side).is_empty());
                }
                Move::Dismiss => {
                    battle.dismiss(side, model.index);
                    model.vanishes_at = 0;
                }
                Move::Reconnect => {
                    let left = model.vanishes_at.saturating_sub(now) as u32;
                    let in_hand = model.took.is_none().then(|| (model.index, word(model.index), left));
                    prop_assert_eq!(words_in(&battle.briefing(side, None, now)), Vec::from_iter(in_hand));
                }
                Move::GiveUp => {
                    battle.give_up(side);
                    model.took.get_or_insert(60_000);
                }
            }
            prop_assert_eq!(battle.performances().is_some(), models.iter().all(|it| it.took.is_some()));
        }
        battle.advance(now.max(63_000));
        for (done, model) in battle.performances().unwrap().iter().zip(models) {
            prop_assert_eq!((done.correct, done.typed.len() as u32), (model.correct, model.index));
            prop_assert!(done.time_ms % 100 == 0 && u64::from(done.time_ms).abs_diff(model.took.unwrap_or(60_000)) <= 50);
        }
    }

    #[test]
    fn the_bot_plays_the_same_whatever_its_opponent_does_and_keeps_nobody_waiting(seed: u32) {
        let [(mut patient, _), (mut hasty, _)] = [started(Some(seed)), started(Some(seed))];
        (3000..=63_000).step_by(TICK as usize).for_each(|now| drop(patient.advance(now)));
        hasty.give_up(0);
        hasty.advance(3100);
        let [bot, same] = [patient, hasty].map(|it| it.performances().unwrap()[1].clone());
        prop_assert!(bot == same && bot.typed.len() == 10 && (35_000..60_000).contains(&bot.time_ms));
    }
}
