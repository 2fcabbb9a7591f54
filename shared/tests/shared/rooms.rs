//! A room, driven by seeded chance.

use std::collections::BTreeMap;

use proptest::prelude::*;
use shared::api::{Card, MatchSetup, RoomGame, RoomRules, SeatChange};
use shared::games::blocks::Blocks;
use shared::live::protocol::{FromPlayer, ToPlayer};
use shared::live::{Arena, Identity, Phase, Room, SEATS, WordRace};
use shared::message::{Code, Message};
use shared::versus::Batch;
use shared::words::Asked;

const WORDS: [&str; 3] = ["otter", "ice cream", "heron"];
const LIMIT_MS: u64 = 20_000;
const HOST: Identity = Identity::Account(9);

fn room() -> Room {
    Room::new(
        RoomRules { seconds: LIMIT_MS as u32 / 1000, ..RoomRules::default() },
        Some(HOST),
        SEATS,
    )
}

/// A room with these rules, and an online player in each of the first seats. The first is the host.
fn room_of(players: i64, rules: RoomRules) -> Room {
    let mut room = Room::new(rules, Some(HOST), SEATS);
    for id in 9..9 + players {
        let seat = room.join(&Identity::Account(id), &id.to_string(), 0).unwrap();
        room.attend(seat, true, 0);
    }
    room
}

fn blocks() -> RoomRules {
    RoomRules { game: RoomGame::Blocks, ..RoomRules::default() }
}

fn start(room: &mut Room, now: u64) -> Result<(), Message> {
    let (entrants, setup) =
        (room.entrants()?, MatchSetup { rules: 1, seed: 1, items: true, ..MatchSetup::default() });
    match room.rules().game {
        RoomGame::Words => room.start(
            Box::new(WordRace::new(room.rules(), questions(), &entrants, 1, now)),
            &entrants,
        ),
        _ => {
            room.start(Box::new(Arena::<Blocks>::new(setup, &entrants, 1, now).unwrap()), &entrants)
        }
    }
    Ok(())
}

/// Lets time pass, and publishes any result, as a server does.
fn advance(room: &mut Room, now: u64) {
    room.advance(now);
    room.publish(None, &[], now);
}

/// The word that a seat is being shown, with its index.
fn shown(room: &Room, seat: u32, now: u64) -> Option<(u32, String)> {
    match room.briefing(Some(seat), now).pop()? {
        ToPlayer::Word { index, text, .. } => Some((index, text)),
        _ => None,
    }
}

/// Answers every word, with this many right.
fn answer_all(room: &mut Room, seat: u32, right: u32, now: u64) {
    while let Some((index, word)) = shown(room, seat, now) {
        let text = if index < right { word } else { String::new() };
        room.input(seat, &FromPlayer::Answer { index, text }, now).unwrap();
    }
}

/// Has everyone say that they have played up to this tick.
fn report(room: &mut Room, number: u32, tick: u32, now: u64) {
    for seat in column(room, |it| it.seat) {
        let batch = Batch { number, from: tick, to: tick, ..Batch::default() };
        room.input(seat, &FromPlayer::Play { seed: 1, batch }, now).unwrap();
    }
}

/// Plays a round of Blocks in which these seats give up, one after another. Returns when it ends.
fn play_blocks(room: &mut Room, losers: &[u32], now: u64) -> u64 {
    start(room, now).unwrap();
    let mut now = now + 3000;
    for (number, &seat) in (1..).zip(losers) {
        now += 3000;
        advance(room, now);
        report(room, number, number * 180, now);
        room.give_up(seat);
    }
    advance(room, now);
    now
}

fn column<T>(room: &Room, cell: impl Fn(&shared::api::RoomPlayer) -> T) -> Vec<T> {
    room.standings().iter().map(cell).collect()
}

fn questions() -> Vec<Asked> {
    WORDS.map(|word| Asked::flash(Card { word: word.into(), ..Card::default() })).into()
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
fn a_new_name_on_a_shared_device_gets_a_new_seat_but_not_during_a_round() {
    let (mut room, device) = (room(), Identity::Guest("tablet".into()));
    let ann = room.join(&device, "Ann", 0).unwrap();
    room.attend(ann, true, 0);
    start(&mut room, 0).unwrap();
    room.leave(ann);
    assert_eq!(room.join(&device, "Bob", 0), Ok(ann));
    [3000, 3001].into_iter().for_each(|now| advance(&mut room, now));
    room.leave(ann);
    let bob = room.join(&device, "Bob", 0).unwrap();
    assert_eq!([ann, bob].map(|seat| room.roster().member(seat).name.clone()), ["Ann", "Bob"]);
}

#[test]
fn a_host_is_never_shut_out_and_only_a_ban_shuts_out_a_player() {
    let mut room = room_of(3, RoomRules::default());
    [(1, true), (2, false), (3, true)]
        .into_iter()
        .for_each(|(seat, bans)| _ = room.remove(seat, bans).unwrap());
    assert_eq!(
        [10, 11].map(|id| room.admits(&Identity::Account(id))),
        [Ok(()), Err(Code::RemovedFromRoom.into())]
    );
    room.set_rules(RoomRules { locked: true, ..RoomRules::default() });
    assert!(room.join(&HOST, "Host", 0).is_ok());
}

#[test]
fn players_get_the_same_words_in_orders_of_their_own() {
    let mut room = room_of(12, RoomRules::default());
    start(&mut room, 0).unwrap();
    advance(&mut room, 3000);
    let firsts = std::collections::BTreeSet::from_iter(
        (1..=12).map(|seat| shown(&room, seat, 3000).unwrap().1),
    );
    assert_eq!(firsts.len(), 3);
    (1..=12).for_each(|seat| answer_all(&mut room, seat, 3, 3000));
    for play in room.round().unwrap().game().detail().plays {
        assert!(
            play.answers.len() == 3
                && play.answers.iter().all(|it| it.typed == WORDS[it.word as usize])
        );
        assert_eq!(play.answers.iter().map(|it| 1 << it.word).sum::<u32>(), 0b111);
    }
}

#[test]
fn with_speed_left_out_equal_scores_share_a_rank_and_a_team_goes_by_its_average() {
    let mut room = room_of(3, RoomRules { speed: false, teams: 2, ..RoomRules::default() });
    start(&mut room, 0).unwrap();
    advance(&mut room, 3000);
    [(1, 2, 4000), (2, 2, 9000), (3, 1, 3500)]
        .into_iter()
        .for_each(|(seat, right, now)| answer_all(&mut room, seat, right, now));
    advance(&mut room, 9000);
    assert_eq!(
        column(&room, |it| (it.rank, it.team)),
        [(1, 1), (1, 2), (3, 1)].map(|(rank, team)| (Some(rank), Some(team)))
    );
    room.change_seat(3, &SeatChange { team: Some(2), ..SeatChange::default() }).unwrap();
    let ToPlayer::Standings { round: Some(round), .. } = room.view(None, &[], 9000) else {
        panic!()
    };
    assert_eq!(
        round.teams,
        [(2, 200), (1, 150)],
        "a later change of teams leaves the result alone"
    );
}

#[test]
fn a_latecomer_is_late_an_absent_player_has_a_row_and_a_countdown_is_no_round() {
    let mut room = room_of(3, RoomRules::default());
    [2, 3].into_iter().for_each(|seat| room.attend(seat, false, 0));
    start(&mut room, 0).unwrap();
    room.end_round();
    assert!(room.rounds() == 0 && room.round().is_none());

    start(&mut room, 0).unwrap();
    advance(&mut room, 3000);
    room.attend(2, true, 4000);
    room.end_round();
    let (round, players) = room.unpublished().unwrap();
    assert_eq!(round.number, 1);
    assert!(players.iter().map(|it| (it.seat, it.late, it.absent)).eq([
        (1, false, false),
        (2, true, false),
        (3, false, true)
    ]));
}

#[test]
fn a_result_is_not_shown_until_it_is_published_and_a_removal_changes_no_rank_in_it() {
    let mut room = room_of(3, RoomRules::default());
    start(&mut room, 0).unwrap();
    advance(&mut room, 3000);
    (1..=3).for_each(|seat| answer_all(&mut room, seat, seat, 4000));
    room.advance(4000);
    let is_over = |room: &Room| matches!(room.view(None, &[], 4000), ToPlayer::Standings { round: Some(round), .. } if round.over);
    assert!(room.unpublished().is_some() && !is_over(&room));
    room.publish(None, &[], 4000);
    room.remove(3, true).unwrap();
    assert!(is_over(&room));
    assert_eq!(
        column(&room, |it| (it.seat, it.rank, it.points)),
        [(2, Some(2), 1), (1, Some(3), 0)]
    );
}

#[test]
fn a_duel_goes_on_by_itself_until_one_player_has_the_wins() {
    let (mut room, mut now) = (room_of(2, RoomRules { wins: 2, ..blocks() }), 0);
    for (loser, goes_on) in [(1, true), (2, true), (2, false)] {
        now = play_blocks(&mut room, &[loser], now) + 5000;
        assert_eq!([now - 1, now].map(|it| room.wants_round(it)), [false, goes_on]);
        let latecomer = room.join(&Identity::Account(1), "Late", now).unwrap();
        room.attend(latecomer, true, now);
    }
    assert_eq!(
        column(&room, |it| (it.seat, it.wins, it.points)),
        [(1, 2, 2), (2, 1, 1), (3, 0, 0)]
    );
}

#[test]
fn a_duel_that_both_players_abandon_gives_no_points_and_stops() {
    let mut room = room_of(2, RoomRules { wins: 2, ..blocks() });
    start(&mut room, 0).unwrap();
    [1, 2].into_iter().for_each(|seat| room.attend(seat, false, 0));
    (1..100).for_each(|second| room.advance(second * 1000));
    room.publish(None, &[], 100_000);
    assert_eq!(column(&room, |it| (it.scoreless, it.points)), [(true, 0); 2]);
    assert!(!room.wants_round(200_000));
}

#[test]
fn sharing_the_last_place_earns_no_point() {
    let mut room = room_of(3, blocks());
    start(&mut room, 0).unwrap();
    [2, 3].into_iter().for_each(|seat| room.give_up(seat));
    advance(&mut room, 10_000);
    assert_eq!(
        column(&room, |it| (it.rank, it.points)),
        [(Some(1), 2), (Some(2), 0), (Some(2), 0)]
    );
}

#[test]
fn when_there_are_too_many_players_those_who_watched_play_next() {
    let mut room = room_of(10, blocks());
    let seats = |room: &Room| Vec::from_iter(room.entrants().unwrap().iter().map(|it| it.seat));
    start(&mut room, 0).unwrap();
    room.end_round();
    assert_eq!(seats(&room), [1, 2, 3, 4, 5, 6, 7, 8], "a countdown uses up nobody's turn");
    play_blocks(&mut room, &[1, 2, 3, 4, 5, 6, 7], 0);
    assert_eq!(seats(&room), [1, 2, 3, 4, 5, 6, 9, 10]);
    assert_eq!(column(&room, |it| it.points)[..5], [3, 2, 1, 0, 0]);
}

#[test]
fn only_accounts_under_the_standard_rules_are_rated_and_a_host_cannot_end_a_match_to_escape_it() {
    let is_rated = |prepare: fn(&mut Room)| {
        let mut room = room_of(2, blocks());
        prepare(&mut room);
        start(&mut room, 0).unwrap();
        room.round().unwrap().is_rated
    };
    assert!(is_rated(|_| ()));
    assert!(!is_rated(|room| _ = room.add_bot(1)));
    assert!(!is_rated(
        |room| _ = room.change_seat(1, &SeatChange { handicap: Some(1), ..SeatChange::default() })
    ));
    assert!(!is_rated(
        |room| room.replace_identity(&Identity::Account(10), Identity::Guest("phone".into()))
    ));

    for cut_in in [Room::end_round, |room: &mut Room| _ = room.remove(2, false)] {
        let mut room = room_of(2, blocks());
        start(&mut room, 0).unwrap();
        // The host is further on than the other player's reports.
        let batch = Batch { number: 1, from: 60, to: 60, ..Batch::default() };
        room.input(1, &FromPlayer::Play { seed: 1, batch }, 4000).unwrap();
        cut_in(&mut room);
        let (round, players) = room.unpublished().unwrap();
        assert!(round.is_rated && players[1].seat == 1 && players[1].rank == Some(2));
    }

    let mut room = room_of(3, blocks());
    start(&mut room, 0).unwrap();
    advance(&mut room, 4000);
    room.end_round();
    let round = room.round().unwrap();
    assert!(round.is_rated && round.undecided == [2, 3]);
}

#[test]
fn a_seat_cannot_be_claimed_after_three_refusals_or_from_under_a_player_in_a_locked_room() {
    let (mut room, stranger) = (room(), Identity::Guest("stranger".into()));
    let seat = room.join(&Identity::Guest("phone".into()), "Mei", 0).unwrap();
    room.set_rules(RoomRules { locked: true, ..RoomRules::default() });
    room.attend(seat, true, 0);
    assert!(room.claim(&stranger, "Mei").is_err());
    room.attend(seat, false, 0);
    let refusal = SeatChange { grant_claim: Some(false), ..SeatChange::default() };
    let mut is_heard =
        || room.claim(&stranger, "Mei").and_then(|()| room.change_seat(seat, &refusal)).is_ok();
    assert_eq!([(); 4].map(|()| is_heard()), [true, true, true, false]);
}

proptest! {
    #![proptest_config(crate::seeded(5))]

    #[test]
    fn each_person_gets_one_try_at_a_round_and_ranks_by_right_answers_and_then_time(
        moves in prop::collection::vec((0..4_i64, any_move(), 0..15_u64), 0..150),
    ) {
        let (mut room, mut now, mut began) = (room(), 0, None);
        let (mut online, mut removed, mut parts) = (Vec::new(), Vec::new(), BTreeMap::<i64, Part>::new());
        for (person, step, tenths) in moves {
            now += tenths * 100;
            advance(&mut room, now);
            if room.round().is_some_and(|it| it.game().phase() == Phase::Running) {
                began.get_or_insert(now);
            }
            prop_assert!(!room.is_playing() || began.is_none_or(|it| now - it < LIMIT_MS));
            let identity = Identity::Account(person);
            match (step, room.roster().seat_of(&identity)) {
                (Move::Join, _) => {
                    let seat = room.join(&identity, &person.to_string(), now);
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
                    prop_assert_eq!(start(&mut room, now).is_ok(), may_start);
                    if may_start {
                        (began, parts) = (None, online.iter().map(|&it| (it, Part::default())).collect());
                    }
                }
                (Move::End, _) => {
                    parts.retain(|_, _| began.is_some());
                    room.end_round();
                    room.publish(None, &[], now);
                }
                (Move::Answer(is_right), Some(seat)) => {
                    let is_due = |it: &&mut Part| room.is_playing() && began.is_some() && it.answered < 3 && !it.has_left;
                    let part = parts.get_mut(&person).filter(is_due);
                    let index = part.as_ref().map_or(0, |it| it.answered);
                    let shown = shown(&room, seat, now);
                    prop_assert_eq!(shown.as_ref().map(|it| it.0), part.is_some().then_some(index));
                    let text = shown.filter(|_| is_right).map(|it| it.1).unwrap_or_default();
                    prop_assert_eq!(room.input(seat, &FromPlayer::Answer { index, text }, now).is_ok(), part.is_some());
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
                            room.remove(seat, true).unwrap();
                            removed.push(person);
                            parts.retain(|&it, _| it != person || !room.is_playing());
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
            prop_assert_eq!(BTreeMap::from_iter(ranked), parts.iter().filter(|it| !removed.contains(it.0)).map(|(&person, it)| (person, rank(it))).collect());
            prop_assert!(standings.iter().all(|it| it.online == online.contains(&it.name.parse().unwrap())));
            prop_assert!(!room.is_playing() || room.briefing(None, now).is_empty());
        }
    }
}
