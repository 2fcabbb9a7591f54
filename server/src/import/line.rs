//! Takes apart one piece of text, such as `3. apple [ˈæpl] n. 苹果`.

use std::sync::LazyLock;

use regex::{Match, Regex};
use shared::words::{Word, WordError};

const PARTS_OF_SPEECH: &str =
    "n|v|vt|vi|a|ad|adj|adv|art|aux|abbr|conj|int|interj|num|phr|pl|prep|pron";

fn pattern(source: &str) -> Regex {
    Regex::new(&source.replace("POS", PARTS_OF_SPEECH)).expect("the pattern is valid")
}

/// Numbering and bullets.
static MARKER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?:[(（\[]?\d+(?:[.．、)）:：\]]|\s)|[a-z][.)] |[①-⑳]|[-–—*＊•·●○■□▪◆◇△▲☆★√✓☐>]|\[[ x]\])\s*",
    )
});
static CHINESE_FIRST: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:(?:POS)\.[/& ]*)*\p{Han}"));
/// Where a word must end, though what follows is made of a word's characters.
static BREAK: LazyLock<Regex> =
    LazyLock::new(|| pattern(r" (?:[-–]+ |(?:POS)\.(?:[^a-z]|[a-z]{2}|$))|--"));
static PHONETIC: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^[英美]? ?(?:\[[^\]\p{Han}]+\]|［[^］\p{Han}]+］|【[^】\p{Han}]+】|/[^/\p{Han}]+/)")
});
static PART_OF_SPEECH: LazyLock<Regex> = LazyLock::new(|| {
    let spelt_out =
        "noun|verb|adjective|adverb|pronoun|preposition|conjunction|determiner|idiom|phrase";
    pattern(&format!(
        r"(?i)^(?:[(（]?(?:POS|{spelt_out}|[名动副代介连数冠]词|形容词)[.)）/&, ]*)+$"
    ))
});
/// How a meaning may start, if it is not with Chinese.
static MEANING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^(?:[-–—:：=→]|[(（]?(?:POS)[.)）]|[(（\[【〈<…]+[^)）]*\p{Han}|\p{Han})")
});

/// A word and what stood beside it.
pub struct Parts<'a> {
    pub word: Word,
    pub phonetic: &'a str,
    pub meaning: &'a str,
}

impl Parts<'_> {
    pub fn is_bare(&self) -> bool {
        self.phonetic.is_empty() && self.meaning.is_empty()
    }
}

fn is_han(character: char) -> bool {
    matches!(character, '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{323af}')
}

pub fn has_chinese(text: &str) -> bool {
    text.contains(is_han)
}

pub fn is_phonetic(text: &str) -> bool {
    let has_ipa = text.contains(|it| matches!(it, '\u{250}'..='\u{2d0}' | 'æ' | 'ð' | 'θ' | 'ŋ'));
    PHONETIC.find(text).is_some_and(|found| found.len() == text.len())
        || (has_ipa && !has_chinese(text))
}

pub fn is_part_of_speech(text: &str) -> bool {
    PART_OF_SPEECH.is_match(text)
}

pub fn split(text: &str) -> Result<Parts<'_>, WordError> {
    let mut text = text;
    while let Some(marker) = MARKER.find(text).filter(|_| !CHINESE_FIRST.is_match(text)) {
        text = &text[marker.end()..];
    }
    let text = unquoted(text.trim_end_matches([',', '，', ';', '；', '、', '。', '*', ' ']));
    if CHINESE_FIRST.is_match(text) {
        return chinese_first(text);
    }

    let end = word_end(text, Word::allows);
    let (head, mut rest) = (&text[..end], text[end..].trim_start());
    let word = head.trim_end_matches([' ', '-', '–']);
    let refusal = || text.parse::<Word>().err().unwrap_or(WordError::Punctuation);

    // `colour/color` gives the first spelling, but `kite/kait/` has a phonetic.
    let ends_a_phonetic =
        |found: Match| !rest[found.end()..].starts_with(|it: char| it.is_ascii_alphabetic());
    if rest.starts_with('/') && !PHONETIC.find(rest).is_some_and(ends_a_phonetic) {
        rest = rest[word_end(rest, |it| it == '/' || Word::allows(it))..].trim_start();
    }

    let found = PHONETIC.find(rest).map_or("", |found| found.as_str());
    let meaning = rest[found.len()..].trim_start();
    // `T恤` and `app的le` are no word with a meaning, but Chinese where it does not belong.
    let is_joined =
        head.len() == word.len() && rest.starts_with(is_han) && text[end..].len() == rest.len();
    let is_stray =
        is_joined && (word.len() == 1 || rest.ends_with(|it: char| it.is_ascii_alphabetic()));
    if word.is_empty()
        || is_stray
        || (found.is_empty() && !meaning.is_empty() && !MEANING.is_match(meaning))
    {
        return Err(refusal());
    }
    let meaning = meaning.trim_start_matches(['-', '–', '—', ':', '：', '=', '>', '→', ' ']);
    Ok(Parts { word: word.parse()?, phonetic: found.trim_start_matches(['英', '美']), meaning })
}

fn word_end(text: &str, allows: impl Fn(char) -> bool) -> usize {
    let end = text.find(|it| !allows(it)).unwrap_or(text.len());
    BREAK.find(text).map_or(end, |found| found.start().min(end))
}

/// `苹果 apple`
fn chinese_first(text: &str) -> Result<Parts<'_>, WordError> {
    let meaning = text.trim_end_matches(Word::allows);
    let word = text[meaning.len()..].trim_start_matches([' ', '-', '–']);
    if word.is_empty() {
        return Err(WordError::Empty);
    }
    let meaning = meaning.trim_end_matches([':', '：', '=', '—', ' ']);
    Ok(Parts { word: word.parse()?, phonetic: "", meaning })
}

fn unquoted(text: &str) -> &str {
    let within = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    [('"', '"'), ('“', '”'), ('\'', '\''), ('‘', '’')].into_iter().find_map(within).unwrap_or(text)
}
