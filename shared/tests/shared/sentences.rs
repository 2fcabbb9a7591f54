//! Phrases and sentences as entries.

use shared::message::Code;
use shared::words::Word;
use shared::words::spelling::{check_typing, decompose, in_place, spells, without_word};

#[test]
fn a_textbooks_punctuation_is_kept_as_it_is_printed() {
    for text in [
        "How are you?",
        "Yes, I do.",
        "What about...?",
        "not only…but also…",
        "be good at (doing) sth.",
        "(be) on time",
        "...years old",
    ] {
        assert_eq!(text.parse::<Word>().unwrap().as_str(), text);
    }
    for text in ["colo(u)r", "sit (sat", "sat) sit", "a ((b))", "na?ve", "?why", "so,", "a,, b"] {
        assert_eq!(text.parse::<Word>(), Err(Code::WordPunctuation.into()), "{text}");
    }
}

#[test]
fn every_ellipsis_gives_the_same_key() {
    for text in ["either...or...", "Either…or…", "either …… or ……", "either... or ......"]
    {
        assert_eq!(text.parse::<Word>().unwrap().key(), "either...or...");
        assert_eq!(Word::search_key(text), "either...or...");
    }
}

#[test]
fn every_pair_of_marks_that_a_stored_word_can_have_keeps_its_key() {
    for marks in [" ", "-", "'", ".", ". ", ".-", "' ", "'-", " '", "-'", ".'", "'.", ".'.'"] {
        for text in [format!("A{marks}b"), format!("'A{marks}b."), format!("A{marks}b'")] {
            assert_eq!(text.parse::<Word>().map(|it| it.key()), Ok(text.to_lowercase()));
        }
    }
}

#[test]
fn an_answer_is_judged_by_its_words_alone() {
    for (typed, word) in [
        ("how are you", "How are you?"),
        ("yes,i do！", "Yes, I do."),
        ("not only but also", "not only…but also…"),
        ("not only... but also", "not only…but also…"),
        ("be good at doing sth", "be good at (doing) sth."),
        ("on time", "(be) on time"),
        ("mr li", "Mr. Li"),
    ] {
        assert!(spells(typed, word, false, decompose), "{typed}");
    }
    for (typed, word) in [("yes i did", "Yes, I do."), ("doesnt", "doesn't"), ("?", "(be)")] {
        assert!(!spells(typed, word, false, decompose), "{typed}");
    }
    assert_eq!(in_place("Hi, Al!", "hi el"), [true, true, true, true, false, true, true]);
    assert_eq!(without_word("say how are you to greet", "How are you?"), "say ___ to greet");
}

#[test]
fn the_longest_entry_can_be_answered_and_is_never_drawn_for_a_stage() {
    let longest: Word = "a".repeat(120).parse().unwrap();
    assert!(
        check_typing(longest.as_str()).is_ok()
            && spells(longest.as_str(), longest.as_str(), false, decompose)
    );
    assert_eq!(longest.band(), None);
}
