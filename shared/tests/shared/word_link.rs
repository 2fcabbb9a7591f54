//! The rules of Word Link.

use std::collections::BTreeSet;

use proptest::prelude::*;
use shared::api::{Deck, Way};
use shared::games::link::Pair;
use shared::games::link::words::{Event, Face, Options, WordLink};
use shared::quiz::WordGame;
use shared::run::{Game, Session};

use crate::support::words::{self, begin, deck_of, farm, play_out};

const TRICKY: &str = "big 大的|large 大的|huge 大的|see 看见|sea 海|pen 钢笔|book 书|desk 书桌|numbat -|\
    internationalization 国际化|look forward to 盼望|two 二|too 也";

fn events(session: &mut Session<WordLink>) -> Vec<Event> {
    std::iter::from_fn(|| session.next_event()).collect()
}

/// The tiles of a pair, with its spelling first.
fn pair(game: &WordLink, kind: u8) -> Pair {
    let mut pair = game.sheet().pair(kind).unwrap();
    pair.sort_by_key(|&it| game.face(game.sheet().board.tile(it).unwrap()) != Face::Word);
    pair
}

/// A game with a right pair that has no path, and that pair.
fn blocked(options: Options) -> (Session<WordLink>, Pair) {
    let find = |seed| {
        let session: Session<WordLink> = begin(options, farm(), seed);
        let (game, kinds) = (session.game(), 0..session.game().sheet().words.len() as u8);
        let pair = kinds.map(|it| pair(game, it)).find(|&it| game.sheet().board.path(it).is_none());
        Some((session, pair?))
    };
    (0..).find_map(find).unwrap()
}

#[test]
fn a_right_pair_with_no_path_is_no_miss_and_clears_in_an_easy_game() {
    let (mut session, pair) = blocked(Options::default());
    session.command(pair);
    assert_eq!(events(&mut session), [Event::Blocked(pair)]);
    assert_eq!((session.game().answers().count(), session.game().pairs_left()), (0, 20));

    let (mut easy, pair) = blocked(Options { easy: true, by_ear: false });
    easy.command(pair);
    assert_eq!((easy.game().answers().right, easy.game().pairs_left()), (1, 19));
}

#[test]
fn a_wrong_meaning_is_a_miss_and_its_word_is_on_the_next_board() {
    let mut session: Session<WordLink> = begin(Options::default(), farm(), 1);
    let ([word, meaning], [other_word, other_meaning]) =
        (pair(session.game(), 0), pair(session.game(), 1));
    let missed = session.game().sheet().words[0];
    assert!(!session.command([word, other_word]), "two spellings are no try");
    assert!(session.command([word, other_meaning]));
    assert_eq!(events(&mut session), [Event::Missed(missed, [word, other_meaning])]);
    assert!(!session.command([word, meaning]), "the right answer shows first");

    while session.game().board_number() == 1 {
        let open = session.game().open_pairs().next();
        open.map(|it| session.command(it));
        session.tick();
    }
    let (game, name) = (session.game(), &farm().words[usize::from(missed)].word);
    assert!(game.sheet().words.contains(&missed));
    assert!(
        game.answers().missed().map(|it| &it.0.word).eq([name]),
        "a pair that was shown is no answer"
    );
}

#[test]
fn a_pair_is_a_sound_when_the_player_asks_or_the_word_has_no_meaning() {
    let sounds = |by_ear, deck| {
        let mut session: Session<WordLink> = begin(Options { by_ear, easy: false }, deck, 1);
        let mut heard = BTreeSet::new();
        play_out(&mut session, |game| {
            let sounds = game.sheet().board.tiles().filter(|it| game.face(it.1) == Face::Sound);
            heard.extend(sounds.map(|it| game.word(it.1).word.clone()));
            game.open_pairs().next()
        });
        heard.len()
    };
    let mut deck = deck_of("pen 钢笔|book 书|desk 书桌|numbat -|cup 杯子|bag 包|hat 帽子|map 地图");
    deck.words[0].silent = true;
    assert_eq!([false, true].map(|by_ear| sounds(by_ear, deck.clone())), [1, 7]);
}

#[test]
fn the_last_pair_of_a_board_counts_for_a_player_who_missed_nothing_and_not_for_one_who_guesses() {
    let unasked = |knows| {
        let session = words::link(knows, 1);
        session.game().answers().given.iter().filter(|it| it.way == Way::Learn).count()
    };
    assert!(unasked(100) == 0 && unasked(0) > 0);
}

#[test]
fn guessing_scores_less_than_knowing_and_earns_no_star() {
    for seed in 0..20 {
        let [guesser, knower] = [0, 100].map(|knows| words::link(knows, seed));
        assert!(guesser.game().score() * 2 < knower.game().score(), "seed {seed}");
        assert_eq!([guesser, knower].map(|it| it.game().answers().stars()), [0, 3], "seed {seed}");
    }
}

proptest! {
    #![proptest_config(crate::seeded(21))]

    #[test]
    fn every_deal_is_won_in_any_order_and_no_board_has_words_that_clash(seed: u32, size in 3..=13_usize, order: usize) {
        let entries = Vec::from_iter(TRICKY.split('|').take(size)).join("|");
        let deck: Deck = deck_of(&entries);
        let mut session: Session<WordLink> = begin(Options::default(), deck.clone(), seed);
        let mut seen = vec![false; size];
        play_out(&mut session, |game| {
            let words = &game.sheet().words;
            for &word in words {
                seen[usize::from(word)] = true;
                assert!(deck.at(word).clashes.iter().all(|it| !words.contains(it)));
                assert_eq!(words.iter().filter(|&&it| it == word).count(), 1);
            }
            let open = Vec::from_iter(game.open_pairs());
            assert!(game.is_held() || !open.is_empty());
            open.get(order % open.len().max(1)).copied()
        });
        prop_assert!(seen.iter().all(|&it| it) && session.game().pairs_left() == 0);
    }
}
