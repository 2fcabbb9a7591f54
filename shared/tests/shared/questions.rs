//! Making questions of cards, and judging their answers.

use proptest::prelude::*;
use shared::api::{Card, Hearing, Input, Way};
use shared::message::Code;
use shared::rng::Rng;
use shared::words::{Asked, Asker, lesson};

fn card(word: &str, meaning: &str) -> Card {
    let meaning_zh = Some(meaning.to_owned()).filter(|it| !it.is_empty());
    Card { word: word.into(), meaning_zh, ..Card::default() }
}

/// A card that can be asked in every way.
fn whole(word: &str, meaning: &str) -> Card {
    Card {
        example: Some(format!("I can see a {word} over there.")),
        example_zh: Some("我看得见那边的它。".into()),
        audio: Some(format!("/{}.mp3", word.len())),
        picture: Some(format!("/{meaning}.svg")),
        ..card(word, meaning)
    }
}

fn animals() -> Vec<Card> {
    let pairs = [
        ("otter", "水獭"),
        ("heron", "苍鹭"),
        ("camel", "骆驼"),
        ("tiger", "老虎"),
        ("koala", "考拉"),
    ];
    pairs.map(|(word, meaning)| whole(word, meaning)).into()
}

fn asker(peers: &[Card], seed: u32) -> Asker<'_> {
    Asker { peers, unquoted: &[], spares: &[], hearing: Hearing::Everything, rng: Rng::new(seed) }
}

fn ask(card: &Card, way: Way) -> Asked {
    asker(&animals(), 1).ask(card, way, 0)
}

fn accepted<'a>(asked: &Asked, answers: &[&'a str]) -> Vec<&'a str> {
    answers.iter().copied().filter(|it| asked.judge(it).unwrap()).collect()
}

#[test]
fn the_other_spelling_is_right_unless_the_word_was_shown() {
    let colour = whole("colour", "颜色");
    for way in [Way::Meaning, Way::Ear, Way::Gap] {
        assert_eq!(
            accepted(&ask(&colour, way), &["color", "colour", "colur"]),
            ["color", "colour"]
        );
    }
    assert_eq!(accepted(&ask(&colour, Way::Flash), &["color", "colour"]), ["colour"]);
    assert_eq!(accepted(&ask(&card("center", "中心"), Way::Meaning), &["centre"]), ["centre"]);
    assert!(accepted(&ask(&card("four", "四"), Way::Meaning), &["for"]).is_empty());
}

#[test]
fn any_word_of_the_list_that_the_clue_fits_equally_is_right() {
    let list =
        [card("big", "adj. 大的"), card("large", "adj. 巨大的，大的"), card("small", "adj. 小的")];
    let asked = asker(&list, 1).ask(&list[0], Way::Meaning, 0);
    assert_eq!(accepted(&asked, &["big", "large", "small", "huge"]), ["big", "large"]);
}

#[test]
fn a_homophone_by_ear_comes_with_its_meaning_or_else_either_is_right() {
    let asked = ask(&card("flour", "面粉"), Way::Ear);
    assert_eq!(asked.question.prompt.meaning_zh.as_deref(), Some("面粉"));
    assert_eq!(accepted(&asked, &["flour", "flower"]), ["flour"]);
    assert_eq!(
        accepted(&ask(&card("flour", ""), Way::Ear), &["flour", "flower"]),
        ["flour", "flower"]
    );
    assert_eq!(ask(&card("otter", "水獭"), Way::Ear).question.prompt.meaning_zh, None);
}

#[test]
fn placeholders_and_brackets_need_not_be_typed() {
    let asked = ask(&card("help sb. (to) do sth.", "帮某人做某事"), Way::Meaning);
    let right = ["help do", "help sb to do sth", "help somebody do something", "help to do"];
    assert_eq!(accepted(&asked, &right), right);
    assert!(accepted(&asked, &["help", "do help", "help sth do sb"]).is_empty());
}

#[test]
fn chinese_is_no_miss_where_english_is_typed_and_is_an_answer_where_it_is_chosen() {
    let otter = whole("otter", "水獭");
    assert_eq!(ask(&otter, Way::Meaning).judge("水獭"), Err(Code::SwitchKeyboard.into()));
    assert_eq!(accepted(&ask(&otter, Way::ChooseMeaning), &["水獭", "苍鹭", ""]), ["水獭"]);
}

#[test]
fn a_word_that_lacks_what_a_way_needs_is_asked_in_the_nearest_other() {
    let way = |card: &Card, way, hearing| {
        Asker { hearing, ..asker(&animals(), 1) }.ask(card, way, 0).question.way
    };
    let (plain, bare) = (card("quokka", "短尾矮袋鼠"), card("quokka", ""));
    assert_eq!(way(&plain, Way::ChoosePicture, Hearing::Nothing), Way::ChooseMeaning);
    assert_eq!(way(&plain, Way::Gap, Hearing::Nothing), Way::Meaning);
    assert_eq!(way(&plain, Way::Order, Hearing::Nothing), Way::Tiles);
    assert_eq!(way(&plain, Way::Ear, Hearing::Recordings), Way::Meaning);
    assert_eq!(way(&plain, Way::Ear, Hearing::Everything), Way::Ear);
    assert_eq!(way(&bare, Way::Meaning, Hearing::Nothing), Way::Flash);
}

#[test]
fn a_sentence_or_a_pattern_has_a_tile_for_each_word_even_with_no_meaning() {
    for (entry, meaning, way) in
        [("help sb. do sth.", "帮忙", Way::Tiles), ("I can draw it.", "", Way::Mixed)]
    {
        let asked =
            Asker { hearing: Hearing::Nothing, ..asker(&[], 1) }.ask(&card(entry, meaning), way, 0);
        assert!(
            matches!(asked.question.input, Input::Arrange { tiles, .. } if tiles.len() == 4),
            "{entry}"
        );
    }
}

#[test]
fn a_question_that_comes_back_has_every_choice_in_a_new_place() {
    let asked = ask(&whole("otter", "水獭"), Way::ChooseWord);
    for seed in 0..10 {
        let inputs =
            [&asked, &asked.again(&mut Rng::new(seed))].map(|it| it.question.input.clone());
        let [Input::Choose { choices: old }, Input::Choose { choices: new }] = inputs else {
            panic!()
        };
        assert!(old.iter().zip(&new).all(|(was, now)| was != now && old.contains(now)));
    }
}

#[test]
fn mixed_ways_rise_from_recognising_to_spelling() {
    let (list, mut inputs) = (animals(), Vec::new());
    for strength in 0..4 {
        inputs.push(match asker(&list, 1).ask(&list[0], Way::Mixed, strength).question.input {
            Input::Choose { .. } => "choose",
            Input::Arrange { .. } => "arrange",
            Input::Type { .. } => "type",
        });
    }
    assert_eq!(inputs, ["choose", "choose", "arrange", "type"]);
}

#[test]
fn the_units_of_a_list_have_each_word_once() {
    for words in 1..60 {
        let units =
            Vec::from_iter((1..=lesson::units(words)).map(|unit| lesson::unit_range(unit, words)));
        assert!(
            units.iter().all(|it| (words.min(6)..=15).contains(&(it.len() as u32))),
            "{units:?}"
        );
        assert!(units.into_iter().flatten().eq(0..words));
    }
}

proptest! {
    #![proptest_config(crate::seeded(18))]

    #[test]
    fn no_wrong_choice_is_also_right(seed: u32, way in prop::sample::select(vec![Way::ChooseWord, Way::ChooseMeaning])) {
        let mut list = vec![card("happy", "adj. 高兴的"), card("glad", "adj. 乐意的"), card("merry", "adj. 欢快的，高兴的")];
        list.extend([card("tall", "adj. 个子长的"), card("wet", "adj. 湿的"), card("cold", "adj. 冷的"), card("desk", "n. 书桌")]);
        let Input::Choose { choices } = asker(&list, seed).ask(&list[0], way, 0).question.input else { panic!() };
        let mut texts = Vec::from_iter(choices.into_iter().map(|it| it.text));
        texts.sort();
        let due = if way == Way::ChooseWord { ["cold", "happy", "tall", "wet"] } else { ["个子长的", "冷的", "湿的", "高兴的"] };
        prop_assert_eq!(texts, due);
    }

    #[test]
    fn a_question_does_not_give_its_answer_away(
        seed: u32,
        way in prop::sample::select(vec![Way::Meaning, Way::Ear, Way::Gap, Way::Tiles]),
    ) {
        let otter = Card { meaning_en: Some("Otters swim well".into()), ..whole("otter", "水獭 (otter)") };
        let otter = Card { picture: None, ..otter };
        let question = asker(&[], seed).ask(&otter, way, 0).question;
        prop_assert_eq!(question.way, way);
        prop_assert!(!serde_json::to_string(&question).unwrap().to_lowercase().contains("otter"));
    }

    #[test]
    fn tiles_make_the_answer_but_never_as_they_are_dealt(seed: u32, way in prop::sample::select(vec![Way::Tiles, Way::Order])) {
        let asked = asker(&[], seed).ask(&whole("ox", "公牛"), way, 0);
        let Input::Arrange { mut tiles, .. } = asked.question.input.clone() else { panic!() };
        prop_assert_eq!(asked.judge(&tiles.join(" ")), Ok(false));
        let words = Vec::from_iter(asked.answers[0].split(' '));
        tiles.sort_by_key(|tile| words.iter().position(|it| it == tile).or(asked.answers[0].find(tile)));
        prop_assert_eq!(asked.judge(&tiles.join(" ")), Ok(true));
    }

    #[test]
    fn a_new_word_is_learnt_before_it_is_asked_and_never_asked_twice_running(seed: u32, count in 2..=5_usize) {
        let list = animals();
        let cards = Vec::from_iter(list.iter().take(count).map(|it| (it.clone(), None)));
        let round = lesson::questions(&cards, Way::Mixed, &mut asker(&list, seed));
        prop_assert!(round.windows(2).all(|pair| pair[0].card != pair[1].card));
        for (card, _) in &cards {
            let is_learnt = round.iter().filter(|it| it.card == *card).map(|it| it.question.way == Way::Learn);
            prop_assert_eq!(Vec::from_iter(is_learnt), [true, false]);
        }
    }
}
