//! A room, driven by seeded chance.

use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use shared::api::{Card, RoomRules};
use shared::live::protocol::ToPlayer;
use shared::live::{Identity, ROUNDS, Room};
use shared::message::Code;

const WORDS: [&str; 3] = ["otter", "ice cream", "heron"];
const LIMIT_MS: u64 = 20_000;

fn room() -> Room {
    Room::new(
        RoomRules { seconds: LIMIT_MS as u32 / 1000, ..RoomRules::default() },
        Identity::Account(9),
    )
}

fn cards() -> Vec<Card> {
    let card =
        |word: &str| Card { word: word.into(), phonetic: None, meaning_zh: None, meaning_en: None };
    WORDS.map(card).into()
}

#[derive(Clone, Debug)]
enum Move {
    Join,
    Drop,
    Leave,
    Remove,
    Answer(bool),
    Start,
    End,
}

fn any_move() -> impl Strategy<Value = Move> {
    prop_oneof![
        8 => Just(Move::Join),
        16 => prop::bool::weighted(0.7).prop_map(Move::Answer),
        3 => Just(Move::Start),
        3 => prop::sample::select(vec![Move::Drop, Move::Drop, Move::Leave, Move::Remove, Move::End]),
    ]
}

/// One person's part in the latest round.
#[derive(Clone, Copy, Default)]
struct Part {
    answered: u32,
    correct: u32,
    time_ms: u64,
    has_left: bool,
}

#[test]
fn a_room_stops_at_its_last_round() {
    let mut room = room();
    let seat = room.join(&Identity::Account(1), "Mei", None).unwrap();
    room.attend(seat, true, 0);
    for _ in 0..ROUNDS {
        room.start(cards(), 0).unwrap();
        room.end_round();
    }
    assert_eq!(room.start(cards(), 0), Err(Code::TooManyRounds.with(ROUNDS)));
}

#[test]
fn a_new_name_on_a_shared_device_gets_a_new_seat_but_not_during_a_round() {
    let (mut room, device) = (room(), Identity::Guest("tablet".into()));
    let ann = room.join(&device, "Ann", None).unwrap();
    room.attend(ann, true, 0);
    room.start(cards(), 0).unwrap();
    room.leave(ann);
    assert_eq!(room.join(&device, "Bob", None), Ok(ann));
    room.end_round();
    room.leave(ann);
    let bob = room.join(&device, "Bob", None).unwrap();
    assert_eq!([ann, bob].map(|seat| room.member(seat).name.clone()), ["Ann", "Bob"]);
}

#[test]
fn a_host_is_never_shut_out() {
    let (mut room, host) = (room(), Identity::Account(9));
    room.rules.locked = true;
    let seat = room.join(&host, "Host", None).unwrap();
    room.remove(seat).unwrap();
    assert_eq!(room.join(&host, "Host", None), Ok(seat));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn each_person_gets_one_try_at_a_round_and_ranks_by_right_answers_and_then_time(
        moves in prop::collection::vec((0..4_i64, any_move(), 0..15_u64), 0..150),
    ) {
        let (mut room, mut now, mut began) = (room(), 0, None);
        let (mut online, mut removed, mut parts) = (Vec::new(), Vec::new(), BTreeMap::<i64, Part>::new());
        for (person, step, tenths) in moves {
            now += tenths * 100;
            if room.advance(now) && room.is_playing() {
                began = Some(now);
            }
            prop_assert!(!room.is_playing() || began.is_none_or(|it| now - it < LIMIT_MS));
            let identity = Identity::Account(person);
            match (step, room.seat_of(&identity)) {
                (Move::Join, _) => {
                    let seat = room.join(&identity, &person.to_string(), None);
                    prop_assert_eq!(seat.is_err(), removed.contains(&person));
                    let Ok(seat) = seat else { continue };
                    room.attend(seat, true, now);
                    online.push(person);
                    if room.is_playing() {
                        parts.entry(person).or_default();
                    }
                }
                (Move::Start, _) => {
                    let may_start = !room.is_playing() && !online.is_empty();
                    prop_assert_eq!(room.start(cards(), now).is_ok(), may_start);
                    if may_start {
                        (began, parts) = (None, online.iter().map(|&it| (it, Part::default())).collect());
                    }
                }
                (Move::End, _) => room.end_round(),
                (Move::Answer(is_right), Some(seat)) => {
                    let is_due = |it: &&mut Part| room.is_playing() && began.is_some() && it.answered < 3 && !it.has_left;
                    let part = parts.get_mut(&person).filter(is_due);
                    let index = part.as_ref().map_or(0, |it| it.answered);
                    let shown = match room.briefing(Some(seat), now) {
                        Some(ToPlayer::Word { index, text, .. }) => Some((index, text)),
                        _ => None,
                    };
                    prop_assert_eq!(shown, part.is_some().then(|| (index, WORDS[index as usize].into())));
                    let text = if is_right { WORDS[index as usize] } else { "" };
                    prop_assert_eq!(room.answer(seat, index, text, now).is_ok(), part.is_some());
                    if let Some(part) = part {
                        (part.answered, part.correct) = (index + 1, part.correct + u32::from(is_right));
                        part.time_ms = now - began.unwrap();
                    }
                }
                (step, Some(seat)) => {
                    online.retain(|&it| it != person);
                    match step {
                        Move::Drop => room.attend(seat, false, now),
                        Move::Leave => {
                            room.leave(seat);
                            parts.entry(person).and_modify(|it| it.has_left = true);
                        }
                        _ => {
                            room.remove(seat).unwrap();
                            removed.push(person);
                            parts.remove(&person);
                        }
                    }
                }
                (_, None) => {}
            }

            let is_cut_short = |it: &Part| it.answered < 3 && (it.has_left || !room.is_playing());
            let merit = |it: &Part| (3 - it.correct, if is_cut_short(it) { LIMIT_MS } else { it.time_ms });
            let rank = |it: &Part| 1 + parts.values().filter(|other| merit(other) < merit(it)).count() as u32;
            let standings = room.standings();
            let ranked: Vec<_> = standings.iter().filter_map(|it| Some((it.name.parse().unwrap(), it.rank?))).collect();
            prop_assert!(ranked.is_sorted_by_key(|it| it.1));
            prop_assert_eq!(BTreeMap::from_iter(ranked), parts.iter().map(|(&person, it)| (person, rank(it))).collect());
            prop_assert!(standings.iter().all(|it| it.online == online.contains(&it.name.parse().unwrap())));
            prop_assert!(!room.is_playing() || room.briefing(None, now).is_none());
        }
    }
}
