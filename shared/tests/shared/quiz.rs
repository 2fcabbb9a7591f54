//! The layer that asks words, and what Blocks and Garden make of it.

use serde_json::json;
use shared::api::{Deck, DeckWord, Way};
use shared::bots::Pupil;
use shared::games::blocks::{self, BlocksWords, Ending};
use shared::games::garden::{self, GardenWords};
use shared::quiz::{Command, WithWords, WordGame, WordRules};
use shared::rng::Rng;
use shared::run::{Game, Replay, Session, TICKS_PER_SECOND, ticks};

use crate::support::words::{self, begin, deck_of, farm};
use crate::support::{campaign, state};

type Played<R> = Session<WithWords<R>>;

fn wait<R: WordRules>(session: &mut Played<R>, ticks: u32) {
    (0..ticks).for_each(|_| session.tick());
}

/// Answers the open question, and waits for it to leave. Gives its word and its way.
fn answer<R: WordRules>(session: &mut Played<R>, is_right: bool) -> (u8, Way) {
    let question = session.game().question().unwrap();
    let asked = (question.word, question.asked.question.way);
    let attempt = |seed| {
        let (mut pupil, mut tried) =
            (Pupil::new(100 * u32::from(is_right), 2, seed), session.clone());
        while tried.game().question()?.verdict.is_none() {
            pupil.pick(tried.game().question()?).map(|it| tried.command(Command::Pick(it)));
        }
        (tried.game().question()?.verdict?.is_right == is_right).then_some(tried)
    };
    *session = (0..).find_map(attempt).unwrap();
    while session.game().question().is_some_and(|it| it.verdict.is_some()) {
        session.tick();
    }
    asked
}

/// Drops pieces, spread across the well, until there is a question.
fn play_to_question(session: &mut Played<BlocksWords>) {
    use blocks::Command::{HardDrop, Left, Right};
    for turn in 0.. {
        if session.game().question().is_some() {
            return;
        }
        let steps = [(Left, 4), (Right, 4), (Left, 1), (Right, 2)][turn % 4];
        for command in std::iter::repeat_n(steps.0, steps.1).chain([HardDrop]) {
            session.command(Command::Play(command));
        }
        wait(session, 20);
        assert!(!session.is_over());
    }
}

fn blocks_at_question() -> Played<BlocksWords> {
    let mut session = begin(blocks::Config::default(), farm(), 3);
    play_to_question(&mut session);
    session
}

fn garden_at_question(deck: Deck) -> Played<GardenWords> {
    let mut session = begin((&campaign::levels()[2]).into(), deck, 1);
    assert!(session.command(Command::Play(garden::Command::Begin)));
    session
}

/// The first questions of a level whose waves have no end, each answered as `is_right` says by its number.
fn questions(deck: Deck, count: usize, is_right: fn(usize) -> bool) -> Vec<(u8, Way)> {
    let (mut session, mut rng) = (garden_at_question(deck), Rng::new(1));
    let next = |number| {
        while session.game().question().is_none() && !session.command(Command::Ask) {
            assert!(!session.is_over());
            let commands = campaign::commands(session.game().game(), &mut rng);
            commands.into_iter().for_each(|it| _ = session.command(Command::Play(it)));
            session.tick();
        }
        answer(&mut session, is_right(number))
    };
    (0..count).map(next).collect()
}

#[test]
fn a_game_stands_still_for_as_long_as_a_question_is_open() {
    fn check<R: WordRules>(mut session: Played<R>, own: <R::Game as Game>::Command) {
        let before = json!(session.game().snapshot());
        wait(&mut session, ticks(120_000));
        assert!(!session.command(Command::Play(own)) && !session.command(Command::Pick(4)));
        assert_eq!(json!(session.game().snapshot()), before);
    }
    check(blocks_at_question(), blocks::Command::Left);
    check(garden_at_question(farm()), garden::Command::CallWave);
}

#[test]
fn a_missed_word_returns_after_two_others_and_a_right_one_waits_its_turn() {
    let words = Vec::from_iter(questions(farm(), 12, |number| number != 0).iter().map(|it| it.0));
    let places = |word| Vec::from_iter((0..words.len()).filter(|&it| words[it] == word));
    assert_eq!((places(words[0]), places(words[1])), (vec![0, 3, 10], vec![1]));
}

#[test]
fn a_word_is_recognised_first_and_spelt_once_it_is_known() {
    let ways = questions(deck_of("horse 马|sheep 绵羊|rabbit 兔子"), 9, |_| true);
    let expected = [Way::ChooseMeaning, Way::ChooseWord, Way::Tiles].map(|it| [it; 3]);
    assert_eq!(Vec::from_iter(ways.iter().map(|it| it.1)), expected.concat());
}

#[test]
fn a_word_with_no_meaning_is_asked_by_its_sound() {
    let session = garden_at_question(deck_of("numbat -|bilby -|quoll -"));
    let prompt = &session.game().question().unwrap().asked.question.prompt;
    assert_eq!((prompt.sounds.len(), &prompt.word, &prompt.meaning_zh), (1, &None, &None));
}

#[test]
fn a_word_with_no_letters_and_no_wrong_choices_can_still_be_asked() {
    let word = |word: &str| DeckWord { word: word.into(), ..DeckWord::default() };
    let deck = Deck { words: ["1", "2", "3"].map(word).into(), ..Deck::default() };
    assert_eq!(answer(&mut garden_at_question(deck), true).1, Way::Learn);
}

#[test]
fn in_blocks_a_right_answer_takes_a_row_and_a_wrong_one_changes_nothing() {
    let (mut right, mut wrong) = (blocks_at_question(), blocks_at_question());
    let before = wrong.game().game().clone();
    answer(&mut wrong, false);
    assert_eq!(json!(wrong.game().game().snapshot()), json!(before.snapshot()));
    assert_eq!(wrong.game().score(), before.score());

    answer(&mut right, true);
    let after = right.game().game();
    assert_eq!(after.field().stack_height(), before.field().stack_height() - 1);
    assert_eq!((after.score(), after.lines()), (before.score() + 200, before.lines()));
}

#[test]
fn in_blocks_guessing_scores_less_and_ends_no_sooner() {
    let play = |knows| Vec::from_iter((0..8).map(|seed| words::blocks(knows, seed)));
    let (guessers, knowers) = (play(0), play(100));
    let sum = |games: &[Played<BlocksWords>], figure: fn(&Played<BlocksWords>) -> u32| {
        games.iter().map(figure).sum::<u32>()
    };
    assert!(sum(&guessers, |it| it.game().score()) * 3 < sum(&knowers, |it| it.game().score()) * 2);
    assert!(sum(&guessers, |it| it.run().ticks) >= sum(&knowers, |it| it.run().ticks));
    for game in knowers {
        assert_eq!(
            (game.game().game().ending(), game.game().answers().count()),
            (Some(Ending::Finished), 25)
        );
        assert!(25 * 60 * TICKS_PER_SECOND >= 4 * game.run().ticks, "four answers a minute");
    }
}

#[test]
fn in_garden_a_streak_pays_more_and_its_fifth_answer_earns_a_free_card() {
    let mut session = garden_at_question(farm());
    let pay = |session: &mut Played<GardenWords>, is_right| {
        let before = session.game().game().sun;
        answer(session, is_right);
        session.game().game().sun - before
    };
    let mut missing = session.clone();
    assert_eq!([true, false, true, true].map(|it| pay(&mut missing, it)), [20, 0, 20, 40]);
    assert_eq!([true; 4].map(|it| pay(&mut session, it)), [20, 40, 50, 50]);
    assert!(session.game().game().hand.gifts.is_empty() && !session.game().is_held());

    let mut rng = Rng::new(1);
    while session.game().question().is_none() {
        let commands = campaign::commands(session.game().game(), &mut rng);
        commands.into_iter().for_each(|it| _ = session.command(Command::Play(it)));
        session.tick();
    }
    answer(&mut session, true);
    assert_eq!(session.game().game().hand.gifts, [garden::PlantKind::Double]);
}

#[test]
fn in_garden_a_player_short_of_sun_can_ask_every_ten_seconds() {
    let mut session = garden_at_question(farm());
    (0..4).for_each(|_| _ = answer(&mut session, false));
    for _ in 0..2 {
        wait(&mut session, ticks(10_000) - 1);
        assert!(!session.command(Command::Ask));
        wait(&mut session, 1);
        assert!(session.command(Command::Ask));
        answer(&mut session, false);
    }
}

#[test]
fn in_garden_knowing_wins_every_level_and_guessing_loses_the_late_ones() {
    for level in campaign::levels().into_iter().skip(1) {
        let has_won = |knows| words::garden(&level, knows, 1).game().game().has_won();
        assert!(has_won(100), "level {}", level.number);
        assert!(level.number < 19 || !has_won(0), "level {}", level.number);
    }
}

#[test]
fn a_run_replays_to_the_same_answers() {
    let played = words::blocks(50, 1);
    let run = serde_json::from_value(json!(played.run())).unwrap();
    let replayed = Replay::<WithWords<BlocksWords>>::new(run).unwrap().finish().unwrap();
    assert_eq!(state(&replayed), state(&played));
    assert_eq!(json!(replayed.game().answers().given), json!(played.game().answers().given));
}
