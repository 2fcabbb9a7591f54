//! What counts as a word, and as the same word.

use shared::message::Code;
use shared::words::{Difficulty, Entry, ListName, Word};

fn key(text: &str) -> String {
    text.parse::<Word>().unwrap().key()
}

#[test]
fn words_may_have_accents_spaces_hyphens_apostrophes_and_stops() {
    let longest = "a".repeat(120);
    for text in
        ["I", "café", "ice cream", "T-shirt", "teachers' day", "'tis", "Mr. Li", "a.m.", &longest]
    {
        assert_eq!(text.parse::<Word>().unwrap().as_str(), text);
    }
}

#[test]
fn case_width_quotes_and_spacing_make_no_new_word_but_accents_do() {
    for text in ["Don't Go", "ＤＯＮ＇Ｔ　ＧＯ", "don’t\u{a0}go", " don't  go\u{200b}\n"]
    {
        assert_eq!(key(text), "don't go");
    }
    assert_eq!(key("cafe\u{301}"), key("CAFÉ"));
    assert_ne!(key("résumé"), key("resume"));
}

#[test]
fn each_kind_of_non_word_has_its_reason() {
    for (text, reason) in [
        (" ", Code::WordEmpty.into()),
        ("...", Code::WordEmpty.into()),
        (&"a".repeat(121), Code::WordTooLong.with(120)),
        ("app的le", Code::WordCharacter.with('的')),
        ("mp3", Code::WordCharacter.with('3')),
        ("\u{430}pple", Code::WordCharacter.with('\u{430}')),
        ("a--b", Code::WordPunctuation.into()),
        ("a - b", Code::WordPunctuation.into()),
        ("-ing", Code::WordPunctuation.into()),
    ] {
        assert_eq!(text.parse::<Word>(), Err(reason), "{text}");
    }
}

#[test]
fn an_entry_drops_blanks_and_brackets_and_refuses_an_essay() {
    let entry = |phonetic, zh: &str| Entry::new("cat".parse().unwrap(), phonetic, zh, " ");
    let tidied = entry(" [kæt] ", "猫\n 猫科").unwrap();
    assert_eq!(
        (tidied.phonetic.unwrap(), tidied.meaning_zh.unwrap()),
        ("kæt".into(), "猫 猫科".into())
    );
    assert_eq!(tidied.meaning_en, None);
    assert_eq!(entry("[a] [b]", "").unwrap().phonetic.unwrap(), "[a] [b]");
    assert_eq!(entry("", &"猫".repeat(1001)), Err(Code::GlossTooLong.with(1000)));
}

#[test]
fn a_list_name_ignores_case_and_width() {
    let key = |text: &str| text.parse::<ListName>().map(|name| name.key());
    assert_eq!(key(" ＣＥＴ-4 "), key("cet-4"));
    assert!(["", "..", &"长".repeat(61)].iter().all(|text| key(text).is_err()));
}

#[test]
fn difficulty_runs_from_three_letters_to_ten_and_more() {
    let bands = |text: &str| text.parse::<Difficulty>().map(Difficulty::bands);
    assert_eq!([bands("1"), bands("Easy")], [Ok(3..=4), Ok(3..=4)]);
    assert_eq!([bands("30"), bands("999")], [Ok(10..=12), Ok(10..=12)]);
    assert!(bands("0").is_err() && bands("tricky").is_err());
}
