//! What counts as a word, and as the same word.

use shared::words::{Entry, GlossTooLong, ListName, Word, WordError};

fn key(text: &str) -> String {
    text.parse::<Word>().unwrap().key()
}

#[test]
fn words_may_have_accents_spaces_hyphens_apostrophes_and_stops() {
    let longest = "a".repeat(40);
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
        (" ", WordError::Empty),
        ("...", WordError::Empty),
        (&"a".repeat(41), WordError::TooLong),
        ("app的le", WordError::Character('的')),
        ("mp3", WordError::Character('3')),
        ("\u{430}pple", WordError::Character('\u{430}')),
        ("a--b", WordError::Punctuation),
        ("a - b", WordError::Punctuation),
        ("-ing", WordError::Punctuation),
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
    assert_eq!(entry("", &"猫".repeat(1001)), Err(GlossTooLong));
}

#[test]
fn a_list_name_ignores_case_and_width() {
    let key = |text: &str| text.parse::<ListName>().map(|name| name.key());
    assert_eq!(key(" ＣＥＴ-4 "), key("cet-4"));
    assert!(["", "..", &"长".repeat(61)].iter().all(|text| key(text).is_err()));
}
