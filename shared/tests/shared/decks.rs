//! Making a deck of cards.

use shared::api::{Card, Deck, Hearing};
use shared::rng::Rng;
use shared::words::deck::deck;

use crate::support::words::{cards, deck_of, farm};

fn words(deck: &Deck, places: &[u8]) -> Vec<String> {
    places.iter().map(|&it| deck.at(it).word.clone()).collect()
}

#[test]
fn words_with_one_meaning_or_one_sound_clash_and_are_never_each_others_wrong_choice() {
    let deck = deck_of("big 大的|large 大的，巨大的|see 看见|sea 海|pen 钢笔");
    let clashes = deck.words.iter().map(|it| words(&deck, &it.clashes).join(" "));
    assert!(clashes.eq(["large", "big", "sea", "see", ""]));
    assert!(deck.words.iter().all(|it| it.foils.iter().all(|foil| !it.clashes.contains(foil))));
}

#[test]
fn a_short_list_borrows_wrong_choices_and_a_full_one_uses_its_own() {
    let short = deck_of("pen 钢笔|book 书|desk 书桌");
    assert!(short.is_sound() && short.words.iter().all(|it| it.foils.len() == 5));
    assert!(short.spares.len() >= 3 && farm().spares.is_empty());
}

#[test]
fn a_meaning_is_cut_to_its_first_senses_and_never_gives_its_word_away() {
    let deck = deck_of(
        "run 跑，奔跑，运转，经营，竞选|lift 电梯（英式，美式不同），举起|DVD DVD|Good night! phr.晚安",
    );
    let meanings = deck.words.iter().map(|it| it.meaning.as_deref());
    assert_eq!(
        Vec::from_iter(meanings),
        [Some("跑，奔跑"), Some("电梯（英式，美式不同）"), None, Some("晚安")]
    );
}

#[test]
fn a_word_with_no_meaning_is_left_out_unless_it_can_be_heard() {
    let mut all = cards("pen 钢笔|numbat -");
    all.push(Card { word: "bilby".into(), ..Card::default() });
    let all = Vec::from_iter(all.into_iter().map(|it| (it, 0)));
    let left_out = |hearing| deck(&all, &[], hearing, &mut Rng::new(1)).left_out.join(" ");
    let hearings = [Hearing::Nothing, Hearing::Recordings, Hearing::Everything];
    assert_eq!(hearings.map(left_out), ["numbat bilby", "bilby", ""]);
}

#[test]
fn a_deck_that_no_game_could_play_is_not_sound() {
    let faults: [fn(&mut Deck); 6] = [
        |it| it.words.truncate(2),
        |it| it.words[0].word.clear(),
        |it| it.words[0].meaning = Some("x".repeat(601)),
        |it| it.words[0].foils.push(200),
        |it| it.words[0].foils.push(0),
        |it| it.words[0].clashes.push(20),
    ];
    for (number, fault) in faults.into_iter().enumerate() {
        let mut deck = farm();
        assert!(deck.is_sound());
        fault(&mut deck);
        assert!(!deck.is_sound(), "fault {number}");
    }
}

#[test]
fn a_deck_that_is_cut_down_keeps_each_words_wrong_choices_and_clashes() {
    let whole = deck_of("pen 钢笔|big 大的|book 书|see 看见|large 大的|sea 海");
    let cut = whole.clone().only(|it| !["pen", "sea"].contains(&it.word.as_str()));
    assert!(cut.is_sound() && cut.words.len() == 4);
    assert_eq!(words(&cut, &cut.words[0].foils), words(&whole, &whole.words[1].foils));
    assert!(
        cut.words.iter().map(|it| words(&cut, &it.clashes).join(" ")).eq(["large", "", "", "big"])
    );
}
