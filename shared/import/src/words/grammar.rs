//! The grammar of one entry, such as `3. sit (sat, sat) [sɪt] v. 坐`: a marker, the word, a
//! phonetic and a meaning. All but the word are optional, and a Chinese meaning may come first.

use regex::Match;
use shared::message::{Code, Message};
use shared::words::Word;
use shared::words::spelling::is_han;

use super::brackets::{self, Bracket};
use super::gloss::{IPA, MEANING, PHONETIC, PLAIN_POS, POS, is_part_of_speech, starts_gloss};
use crate::pattern;

const COMMAS: [char; 2] = [',', '，'];
/// How far past the end of a word [`BREAK`] needs to look.
const LOOKAHEAD_BYTES: usize = 24;

pattern! {
    /// Numbering and bullets.
    MARKER = r"^(?:[(（\[]?\d+(?:[.．、)）:：\]]|\s)|(?:[a-z][.)]|\([a-z]\)) |[①-⑳]|[-–—*＊•·●○■□▪◆◇△▲☆★√✓☐>]|\[[ x]\])\s*"
}
pattern! {
    /// A line of a dialogue, after its speaker's letter.
    SPOKEN = r"^[A-D][:：] ?(\p{Lu}[^.?!]*[.?!？！])"
}
pattern!(CHINESE_FIRST = format!(r"^(?:{POS}\.[/& ]*)*\p{{Han}}"));
pattern! {
    /// Where a word must end, though what follows is made of a word's characters.
    BREAK = format!(
        r"--|……\p{{Han}}| (?:[-–]+ |[a-z']*{IPA}|(?:…+|\.{{3,}})\p{{Han}}|{POS}\.(?:[^a-z]|[a-z]{{2}}|$)|{PLAIN_POS}(?: ?\p{{Han}}|$))"
    )
}
pattern!(HAS_IPA = IPA);
pattern! {
    /// A stress mark, typed for the apostrophe of `doesn't`.
    FALSE_STRESS = r"((?:^| )[a-zA-Z]+)ˈ((?:t|s|m|d|ll|re|ve|clock)(?:[ .,?!，\p{Han}]|$))"
}
pattern! {
    /// What may stand between a Chinese meaning and its word.
    BEFORE_WORD = format!(r"^[^a-zA-Z(]*(?:{POS}\. )?")
}
pattern! {
    /// A reply or a greeting, which is a sentence however short it is.
    REPLY = concat!(
        r"^(?:Yes|No|Oh|Well|OK|Okay|Hi|Hello|Sorry|Thanks|Sure|Look|Please|Goodbye|Bye|Fine|Me)[,，]",
        r"(?:[ Ia-z][^,，]*[.!?！？]$| ?(?:I|it|he|she|we|they|you|there|this|that)[ '’])",
        r"|^(?:Thank you|Excuse me|Good (?:morning|afternoon|evening|night)), \p{Lu}|^\p{Lu}[^,，]*, please$",
    )
}
pattern! {
    /// A capital, a first clause, a comma with its space, and a stop at the end.
    SENTENCE = r"^\p{Lu}[^,，?!]*[^,，.?!](?:, |，).*[.…?!？！]$"
}
pattern!(
    DEFINITION_AFTER_COMMA = r"^[^,，]*[,，] ?(?:[Aa]n?|[Tt]o|some(?:one|body|thing)|[a-z]+ing) "
);

/// A word and what stood beside it.
pub struct Parts {
    pub word: Word,
    pub phonetic: String,
    pub meaning: String,
}

impl Parts {
    pub fn bare(word: Word) -> Self {
        Self { word, phonetic: String::new(), meaning: String::new() }
    }

    pub fn is_bare(&self) -> bool {
        self.phonetic.is_empty() && self.meaning.is_empty()
    }

    pub fn word_count(&self) -> usize {
        self.word.as_str().split(' ').count()
    }
}

pub fn has_chinese(text: &str) -> bool {
    text.contains(is_han)
}

pub fn is_phonetic(text: &str) -> bool {
    PHONETIC.find(text).is_some_and(|found| found.len() == text.len())
        || (HAS_IPA.is_match(text) && !has_chinese(text) && !FALSE_STRESS.is_match(text))
}

/// Anki writes a deck inside another as `English::Animals`.
pub fn is_deck(text: &str) -> bool {
    text.contains("::")
}

pub fn is_bare_word(text: &str) -> bool {
    split(text.trim()).is_ok_and(|parts| parts.is_bare())
}

/// Whether an entry's word has a comma of its own, as in `Yes, I do. 是的`.
pub fn has_own_comma(text: &str) -> bool {
    text.contains(COMMAS) && split(text.trim()).is_ok_and(|it| it.word.as_str().contains(','))
}

pub fn starts_with_chinese(text: &str) -> bool {
    CHINESE_FIRST.is_match(text.trim_start_matches(|it: char| !it.is_alphabetic()))
}

pub fn split(text: &str) -> Result<Parts, Message> {
    // Most cells are one plain word.
    if text.bytes().all(|it| it.is_ascii_alphabetic()) {
        return text.parse().map(Parts::bare);
    }
    let mended = FALSE_STRESS.replace_all(text, "$1'$2");
    let mut text = &*mended;
    while let Some(marker) = MARKER.find(text) {
        text = &text[marker.end()..];
    }
    text = SPOKEN.captures(text).and_then(|it| it.get(1)).map_or(text, |it| &text[it.start()..]);
    let text = unquoted(text.trim_end_matches([',', '，', ';', '；', '、', '。', '*', ' ']));
    match CHINESE_FIRST.is_match(text.trim_start_matches('…')) {
        true => chinese_first(text),
        false => word_first(text),
    }
}

/// Why text that does not fit the grammar is no word.
fn refusal(text: &str) -> Message {
    match text.contains(|it: char| it.is_ascii_alphabetic() || it == char::REPLACEMENT_CHARACTER) {
        true => text.parse::<Word>().err().unwrap_or(Code::WordPunctuation.into()),
        false => Code::WordEmpty.into(),
    }
}

fn word_first(text: &str) -> Result<Parts, Message> {
    let (head, rest) = head(text);
    let word = head.trim_end_matches([' ', '-', '–', ',', '，']);
    if word.contains(COMMAS) && !is_sentence(word) {
        return Err(Code::MeaningOrList.into());
    }
    if word.len() == head.len() && rest.starts_with(is_han) {
        // In `T-shirt T恤衫` the second T belongs to the meaning.
        if let Some((word, echo)) = word.rsplit_once(' ')
            && echo.chars().all(char::is_uppercase)
            && word.starts_with(echo)
        {
            return Ok(Parts { meaning: format!("{echo}{rest}"), ..Parts::bare(word.parse()?) });
        }
        // `T恤` and `app的le` are no word with a meaning, but Chinese where it does not belong.
        if word.len() == 1 || rest.ends_with(|it: char| it.is_ascii_alphabetic()) {
            return Err(refusal(text));
        }
    }

    let rest = after_other_spellings(word, rest.trim_start()).ok_or_else(|| refusal(text))?;
    let phonetic = PHONETIC.find(rest).map_or("", |found| found.as_str());
    let rest = rest[phonetic.len()..].trim_start();
    let meaning = match brackets::enclosed(rest) {
        Some((inside, "")) if !is_part_of_speech(inside) => inside,
        _ if rest.is_empty() || !phonetic.is_empty() || MEANING.is_match(rest) => rest,
        _ => return Err(refusal(text)),
    };
    let joints = ['-', '–', '—', ':', '：', '=', '>', '→', ',', '，', ';', '；', ' '];
    Ok(Parts {
        word: if word.is_empty() { Err(refusal(text)) } else { word.parse() }?,
        phonetic: phonetic.trim_start_matches(['英', '美']).into(),
        meaning: meaning.trim_start_matches(joints).into(),
    })
}

/// Tells a sentence with a comma from a list of words, and from a word with its meaning.
fn is_sentence(text: &str) -> bool {
    let clauses = Vec::from_iter(text.split(COMMAS).map(|it| it.split_whitespace().count()));
    let is_wordy = match clauses[..] {
        [first, second] => first + second > 2,
        _ => clauses.iter().any(|&words| words > 2),
    };
    REPLY.is_match(text)
        || (SENTENCE.is_match(text)
            && (text.ends_with(['?', '!', '？', '！'])
                || (is_wordy && !DEFINITION_AFTER_COMMA.is_match(text))))
}

/// The word that the text starts with, without any notes in brackets, and the text after it.
fn head(text: &str) -> (String, &str) {
    let (mut word, mut rest) = (String::new(), text);
    loop {
        let (part, after) = rest.split_at(word_end(rest, &[]));
        (word, rest) = (word + part, after);
        let Some((inside, after)) = brackets::enclosed(rest.trim_start()) else { break };
        match brackets::role(&word, inside, after) {
            Bracket::Meaning => break,
            Bracket::Aside => {}
            Bracket::Phrase => {
                word.truncate(word.trim_end().len());
                word.extend([" (", inside, ")"]);
                word.extend(after.starts_with(char::is_alphabetic).then_some(' '));
            }
        }
        rest = after;
        if starts_gloss(rest.trim_start()) {
            word.push(' ');
            break;
        }
    }
    // Dictionaries number a word's senses.
    (word, rest.trim_start_matches(['¹', '²', '³', '⁴']))
}

fn word_end(text: &str, also_allowed: &[char]) -> usize {
    let is_allowed = |it: char| {
        it.is_ascii_alphabetic()
            || also_allowed.contains(&it)
            || (Word::allows(it) && !matches!(it, '(' | ')' | '（' | '）'))
    };
    let end = text.find(|it| !is_allowed(it)).unwrap_or(text.len());
    // `I like art.` ends with a word, and not with a part of speech.
    let ends_a_sentence = |found: &Match| {
        (found.as_str().starts_with(" art.") || found.as_str().starts_with(" ad."))
            && text.starts_with(char::is_uppercase)
            && text[..found.start()].contains(' ')
    };
    let mut breaks = BREAK.find_iter(&text[..text.floor_char_boundary(end + LOOKAHEAD_BYTES)]);
    breaks.find(|it| !ends_a_sentence(it)).map_or(end, |found| found.start().min(end))
}

/// `colour/color` gives the first spelling, but `kite/kait/` has a phonetic. In `turn on/off the
/// light` the first spelling does not end at the slash, so there is nothing to give.
fn after_other_spellings<'a>(word: &str, rest: &'a str) -> Option<&'a str> {
    let is_whole =
        |found: Match| !rest[found.end()..].starts_with(|it: char| it.is_ascii_alphabetic());
    if !rest.starts_with('/') || PHONETIC.find(rest).is_some_and(is_whole) {
        return Some(rest);
    }
    let (others, after) = rest.split_at(word_end(rest, &['/']));
    let other = others.trim_matches(['/', ' ']);
    let is_spelling = !other.contains(' ') || other.get(..1) == word.get(..1);
    (is_spelling && !others.contains("//")).then(|| after.trim_start())
}

/// `苹果 apple`, perhaps with a part of speech or a phonetic beside the word.
fn chinese_first(text: &str) -> Result<Parts, Message> {
    let after_chinese = text.len() - text.rsplit(is_han).next().unwrap_or_default().len();
    let start = after_chinese + BEFORE_WORD.find(&text[after_chinese..]).map_or(0, |it| it.end());
    let meaning = text[..start].trim_end_matches([':', '：', '=', '—', '–', '-', ' ']);
    match word_first(&text[start..])? {
        parts if parts.meaning.is_empty() || is_part_of_speech(&parts.meaning) => {
            Ok(Parts { meaning: meaning.into(), ..parts })
        }
        _ => Err(refusal(&text[start..])),
    }
}

fn unquoted(text: &str) -> &str {
    let within = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    [('"', '"'), ('“', '”'), ('\'', '\''), ('‘', '’')].into_iter().find_map(within).unwrap_or(text)
}
