//! Takes apart one piece of text, such as `3. apple [ˈæpl] n. 苹果`.

use std::sync::LazyLock;

use regex::{Match, Regex};
use shared::message::{Code, Message};
use shared::words::Word;
use shared::words::spelling::is_han;

const PARTS_OF_SPEECH: &str = "n|v|a|ad|art|int|(?i:(?:modal|linking) v|vt|vi|adj|adv|aux|abbr|conj|interj|num|phr|pl|prep|pron)";

const IPA: &str = r"[\u{250}-\u{2d0}æðθŋ]";

/// A regular expression in which `POS` is any part of speech and `IPA` any phonetic letter.
pub fn pattern(source: &str) -> Regex {
    let source = source.replace("POS", PARTS_OF_SPEECH).replace("IPA", IPA);
    Regex::new(&source).expect("the pattern is valid")
}

/// Numbering and bullets.
static MARKER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?:[(（\[]?\d+(?:[.．、)）:：\]]|\s)|[a-z][.)] |[①-⑳]|[-–—*＊•·●○■□▪◆◇△▲☆★√✓☐>]|\[[ x]\])\s*",
    )
});
static CHINESE_FIRST: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:(?:POS)\.[/& ]*)*\p{Han}"));
/// Where a word must end, though what follows is made of a word's characters.
static BREAK: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"--| (?:[-–]+ |[a-z']*IPA",
        r"|(?:POS)\.(?:[^a-z]|[a-z]{2}|$)",
        r"|(?:n|v|vt|vi|adj|adv|conj|prep|pron) ?\p{Han})",
    ))
});
static PHONETIC: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"^(?:[英美]? ?(?:\[[^\]\p{Han}]+\]|［[^］\p{Han}]+］|【[^】\p{Han}]+】|/[^/\p{Han}]+/)",
        r"|[a-z']*IPA[^ \p{Han}]*)",
    ))
});
static HAS_IPA: LazyLock<Regex> = LazyLock::new(|| pattern("IPA"));
/// What may stand between a Chinese meaning and its word.
static BEFORE_WORD: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[^a-zA-Z]*(?:(?:POS)\. )?"));
static PART_OF_SPEECH: LazyLock<Regex> = LazyLock::new(|| {
    let spelt_out =
        "noun|verb|adjective|adverb|pronoun|preposition|conjunction|determiner|idiom|phrase";
    pattern(&format!(
        r"(?i)^(?:[(（]?(?:POS|{spelt_out}|[名动副代介连数冠]词|形容词)[.)）/&, ]*)+$"
    ))
});
/// How a meaning may start, if it is not with Chinese.
static MEANING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?:[-–—:：=→]|[(（]?(?:POS)\.|[(（](?:n|v|adj|adv)[)）]|[(（\[【〈<…]+[^)）]*\p{Han}|(?:POS|[,，;；])? ?\p{Han})",
    )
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

pub fn has_chinese(text: &str) -> bool {
    text.contains(is_han)
}

pub fn is_phonetic(text: &str) -> bool {
    PHONETIC.find(text).is_some_and(|found| found.len() == text.len())
        || (HAS_IPA.is_match(text) && !has_chinese(text))
}

pub fn is_part_of_speech(text: &str) -> bool {
    PART_OF_SPEECH.is_match(text)
}

pub fn starts_with_meaning(text: &str) -> bool {
    CHINESE_FIRST.is_match(text.trim_start_matches(|it: char| !it.is_alphabetic()))
}

pub fn split(text: &str) -> Result<Parts<'_>, Message> {
    let mut text = text;
    while let Some(marker) = MARKER.find(text).filter(|_| !CHINESE_FIRST.is_match(text)) {
        text = &text[marker.end()..];
    }
    let text = unquoted(text.trim_end_matches([',', '，', ';', '；', '、', '。', '*', ' ']));
    if CHINESE_FIRST.is_match(text) {
        return chinese_first(text);
    }

    let end = word_end(text, Word::allows);
    // In `T-shirt T恤衫` the second T belongs to the meaning.
    let echo = text[..end].rsplit_once(' ').filter(|(word, last)| {
        last.chars().all(char::is_uppercase)
            && word.starts_with(last)
            && text[end..].starts_with(is_han)
    });
    if let Some((word, _)) = echo.filter(|(_, last)| !last.is_empty()) {
        return Ok(Parts { word: word.parse()?, phonetic: "", meaning: &text[word.len()..] });
    }
    let (head, mut rest) = (&text[..end], text[end..].trim_start());
    let word = head.trim_end_matches([' ', '-', '–']);
    let refusal = || text.parse::<Word>().err().unwrap_or(Code::WordPunctuation.into());

    // `colour/color` gives the first spelling, but `kite/kait/` has a phonetic.
    let ends_a_phonetic =
        |found: Match| !rest[found.end()..].starts_with(|it: char| it.is_ascii_alphabetic());
    if rest.starts_with('/') && !PHONETIC.find(rest).is_some_and(ends_a_phonetic) {
        let (others, after) = rest.split_at(word_end(rest, |it| it == '/' || Word::allows(it)));
        // In `turn on/off the light`, the first spelling does not end at the slash.
        let other = others.trim_matches(['/', ' ']);
        if other.contains(' ') && other.get(..1) != word.get(..1) {
            return Err(refusal());
        }
        rest = after.trim_start();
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
    let meaning = meaning
        .trim_start_matches(['-', '–', '—', ':', '：', '=', '>', '→', ',', '，', ';', '；', ' ']);
    Ok(Parts { word: word.parse()?, phonetic: found.trim_start_matches(['英', '美']), meaning })
}

fn word_end(text: &str, allows: impl Fn(char) -> bool) -> usize {
    let end = text.find(|it| !allows(it)).unwrap_or(text.len());
    BREAK.find(text).map_or(end, |found| found.start().min(end))
}

/// `苹果 apple`, perhaps with a part of speech or a phonetic beside the word.
fn chinese_first(text: &str) -> Result<Parts<'_>, Message> {
    let after_chinese = text.len() - text.rsplit(is_han).next().unwrap_or_default().len();
    let start = after_chinese + BEFORE_WORD.find(&text[after_chinese..]).map_or(0, |it| it.end());
    let meaning = text[..start].trim_end_matches([':', '：', '=', '—', '–', '-', ' ']);
    match split(&text[start..]) {
        _ if start == text.len() => Err(Code::WordEmpty.into()),
        Ok(parts) if parts.meaning.is_empty() || is_part_of_speech(parts.meaning) => {
            Ok(Parts { meaning, ..parts })
        }
        _ => Err(text[start..].parse::<Word>().err().unwrap_or(Code::WordPunctuation.into())),
    }
}

fn unquoted(text: &str) -> &str {
    let within = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    [('"', '"'), ('“', '”'), ('\'', '\''), ('‘', '’')].into_iter().find_map(within).unwrap_or(text)
}
