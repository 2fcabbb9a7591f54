//! The matchmaker and a battle, driven by seeded chance.

use std::collections::BTreeMap;

use proptest::prelude::*;
use shared::api::{Card, winner};
use shared::live::protocol::{FromPlayer, OpponentState, ToPlayer};
use shared::live::{Battle, Match, Matchmaker, Outbox, Phase, Wish};
use shared::message::Message;

const TICK: u64 = 100;

fn word(index: u32) -> String {
    format!("otter{}", char::from(b'a' + index as u8))
}

type News = Vec<(Option<u32>, ToPlayer)>;

fn news_of(act: impl FnOnce(&mut Outbox)) -> News {
    let mut out = Outbox::default();
    act(&mut out);
    out.messages
}

fn advance(battle: &mut Battle, now: u64) -> News {
    news_of(|out| battle.advance(now, out))
}

fn answer(
    battle: &mut Battle,
    seat: u32,
    index: u32,
    text: &str,
    now: u64,
) -> Result<News, Message> {
    let mut out = Outbox::default();
    battle
        .input(seat, &FromPlayer::Answer { index, text: text.into() }, now, &mut out)
        .map(|()| out.messages)
}

fn started(bot_seed: Option<u32>) -> (Battle, News) {
    let card = |index| Card { word: word(index), ..Card::default() };
    let mut battle = Battle::new((0..10).map(card).collect(), 0, bot_seed);
    assert!(
        advance(&mut battle, 2999).is_empty() && answer(&mut battle, 1, 0, &word(0), 2999).is_err()
    );
    let news = advance(&mut battle, 3000);
    (battle, news)
}

/// Each seat gets some right, and finishes this long after the start.
fn winner_of(sides: [(u32, u64); 2]) -> Option<u32> {
    let (mut battle, _) = started(None);
    for (seat, (right, time)) in (1..).zip(sides) {
        for index in 0..10 {
            let text = if index < right { word(index) } else { String::new() };
            answer(&mut battle, seat, index, &text, 3000 + time).unwrap();
        }
    }
    winner(&battle.placings())
}

#[test]
fn more_words_win_and_then_less_time_to_a_tenth_of_a_second() {
    assert_eq!(winner_of([(8, 59_000), (7, 1000)]), Some(1));
    assert_eq!(winner_of([(7, 20_050), (7, 20_049)]), Some(2));
    assert_eq!(winner_of([(7, 19_950), (7, 20_049)]), None);
}

#[test]
fn giving_up_in_the_countdown_counts_as_the_whole_minute() {
    let card = Card { word: word(0), ..Card::default() };
    let mut battle = Battle::new(vec![card], 0, None);
    battle.give_up(1, &mut Outbox::default());
    assert_eq!(advance(&mut battle, 3040).len(), 1);
    answer(&mut battle, 2, 0, "", 4040).unwrap();
    assert!(battle.placings().iter().map(|it| (it.seat, it.time_ms)).eq([(2, 1000), (1, 60_000)]));
}

#[test]
fn a_player_is_told_of_an_opponent_who_goes_and_waits_fifteen_seconds_for_them_at_most() {
    let (mut battle, _) = started(None);
    let told = |state| vec![(Some(1), ToPlayer::Opponent { state })];
    assert!(news_of(|out| battle.attend(2, false, 4000, out)) == told(OpponentState::Away));
    assert!(news_of(|out| battle.attend(2, true, 5000, out)) == told(OpponentState::Here));
    battle.attend(2, false, 6000, &mut Outbox::default());
    assert_eq!(battle.due_at(), 63_000);
    assert!(
        news_of(|out| battle.give_up(1, out))[0]
            == (Some(2), ToPlayer::Opponent { state: OpponentState::GaveUp })
    );
    assert_eq!(battle.due_at(), 21_000);
    advance(&mut battle, 21_000);
    assert_eq!(battle.phase(), Phase::Over);
}

#[test]
fn one_who_wants_a_rematch_meets_an_opponent_who_wants_anyone() {
    let mut queue = Matchmaker::default();
    [(1, Wish::Player(2)), (2, Wish::Anyone), (3, Wish::Anyone)]
        .into_iter()
        .for_each(|(player, wish)| queue.join(player, 1, wish, 0));
    assert_eq!(queue.pair(0), [(1, Some(2))]);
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
    #![proptest_config(crate::seeded(1))]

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
                        Some(other) if wishes[1] == Some(Wish::Anyone) => [Some(Wish::Player(other)), wishes[1]],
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
            prop_assert!(advance(&mut battle, now).is_empty());
            if now >= 63_000 {
                models.iter_mut().for_each(|it| _ = it.took.get_or_insert(60_000));
            }
            let (model, seat) = (&mut models[side], side as u32 + 1);
            match step {
                Move::Answer { is_right, skip } => {
                    let text = if is_right { word(model.index) } else { "wrong".into() };
                    let news = answer(&mut battle, seat, model.index.wrapping_add(skip), &text, now);
                    prop_assert_eq!(news.is_ok(), skip == 0 && model.took.is_none());
                    let Ok(news) = news else { continue };
                    let took = (model.index == 9).then_some(now - 3000);
                    *model = Model { index: model.index + 1, correct: model.correct + u32::from(is_right), vanishes_at: now + 2000, took };
                    let to = |seat| words_in(news.iter().filter(|it| it.0 == Some(seat)).map(|it| &it.1));
                    prop_assert_eq!(to(seat), Vec::from_iter(took.is_none().then(|| (model.index, word(model.index), 2000))));
                    prop_assert!(to(3 - seat).is_empty());
                }
                Move::Dismiss => {
                    battle.input(seat, &FromPlayer::Dismiss { index: model.index }, now, &mut Outbox::default()).unwrap();
                    model.vanishes_at = 0;
                }
                Move::Reconnect => {
                    let left = model.vanishes_at.saturating_sub(now) as u32;
                    let in_hand = model.took.is_none().then(|| (model.index, word(model.index), left));
                    prop_assert_eq!(words_in(&battle.briefing(Some(seat), now)), Vec::from_iter(in_hand));
                }
                Move::GiveUp => {
                    battle.give_up(seat, &mut Outbox::default());
                    model.took.get_or_insert(60_000);
                }
            }
            advance(&mut battle, now);
            prop_assert_eq!(battle.phase() == Phase::Over, models.iter().all(|it| it.took.is_some()));
        }
        advance(&mut battle, now.max(63_000));
        for done in battle.placings() {
            let model = models[done.seat as usize - 1];
            prop_assert_eq!((done.correct, done.answered), (model.correct, model.index));
            prop_assert!(done.time_ms % 100 == 0 && u64::from(done.time_ms).abs_diff(model.took.unwrap_or(60_000)) <= 50);
        }
    }

    #[test]
    fn the_bot_plays_the_same_whatever_its_opponent_does_and_keeps_nobody_waiting(seed: u32) {
        let [(mut patient, _), (mut hasty, _)] = [started(Some(seed)), started(Some(seed))];
        (3000..=63_000).step_by(TICK as usize).for_each(|now| drop(advance(&mut patient, now)));
        hasty.give_up(1, &mut Outbox::default());
        advance(&mut hasty, 3100);
        let [bot, same] = [patient, hasty].map(|it| it.placings().into_iter().find(|it| it.seat == 2).unwrap());
        prop_assert!(bot == same && bot.answered == 10 && (35_000..60_000).contains(&bot.time_ms));
    }
}
