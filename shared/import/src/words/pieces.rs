//! Finds the several entries that a word processor or a chat puts on one line.

use super::gloss::is_part_of_speech;
use super::{brackets, grammar};
use crate::pattern;

/// What people type between entries.
const MARKS: [char; 6] = [',', '，', '、', ';', '；', '\t'];
/// An entry longer than this has its meaning already.
const LONGEST_HEAD_BYTES: usize = 300;

// Each ends where the next entry could start.
pattern!(AFTER_MEANING = r"\p{Han}[）)。；;？！]*\s+");
pattern!(AFTER_WORD = r"[a-zA-Z\]/][.?!]?\s+");
pattern!(GAP = r"\s{3,}|[\u{3000}\t]+|\s+\d+[.、)）]");
pattern! {
    /// How a dictionary starts a meaning.
    DEFINITION = r"^(?:(?:[Aa]n?|[Tt]o|[Ss]ome(?:one|body|thing)|very|having|being|used|not|able) \S|[Tt]he [a-z]+ \S)"
}
pattern! {
    /// Phrases that only start like a meaning.
    SET_PHRASE = r"^(?:a (?:few|little|lot|bit)|very much|not at all|used to|able to|.* (?:of|sb|sth)\.?|.*(?:…|\.\.\.).*)$"
}

/// The entries of a line that has no separator.
pub fn side_by_side(text: &str) -> Vec<String> {
    let soft_lines = text.split(['\u{b}', '\u{c}', '\u{2028}']);
    soft_lines
        .flat_map(|text| if grammar::has_chinese(text) { with_meanings(text) } else { bare(text) })
        .collect()
}

/// The entries of a typed line, in which a comma or the like may come before another entry, before
/// a meaning, or inside either.
pub fn typed(line: &str) -> Vec<String> {
    if grammar::has_own_comma(line) {
        return side_by_side(line);
    }
    let pieces = at_marks(line);
    let text =
        |index: usize| pieces.get(index).map_or("", |it| it.trim_start_matches(MARKS).trim());
    if is_ambiguous(&Vec::from_iter((0..pieces.len()).map(text))) && !line.contains('\t') {
        // Left in one piece, the line is refused with a message that asks which was meant.
        return vec![line.into()];
    }
    let (mut entries, mut is_in_meaning) = (Vec::<String>::new(), false);
    for (index, piece) in pieces.iter().enumerate() {
        let (this, next) = (text(index), text(index + 1));
        let Some(entry) = entries.last_mut() else {
            entries.push(this.into());
            continue;
        };
        let is_short = entry.len() < LONGEST_HEAD_BYTES;
        let goes_on = this.starts_with(['[', '/'])
            || (!this.starts_with(|it: char| it.is_ascii_digit())
                && grammar::starts_with_chinese(this))
            || !text(index - 1).contains(char::is_alphabetic)
            || (is_in_meaning && this.contains(' ') && !defines(this, next))
            || (grammar::has_chinese(text(index - 1))
                && !grammar::has_chinese(this)
                && is_definition(this))
            || (is_short && grammar::has_own_comma(&format!("{entry}{piece}")));
        // Where a line has only two pieces, a tab or a long second piece shows a meaning too.
        let words = this.split(' ').count();
        let is_pair = pieces.len() == 2
            && grammar::is_bare_word(entry)
            && ((piece.starts_with('\t') && words > 1)
                || (words > 3 && !entry.contains(' ') && !this.contains(entry.as_str())));
        if goes_on {
            entry.push_str(piece);
        } else if is_short && !grammar::has_chinese(this) && (is_pair || defines(entry, this)) {
            entry.extend([": ", this]);
            is_in_meaning = true;
        } else {
            entries.push(this.into());
            is_in_meaning = false;
        }
    }
    entries.iter().flat_map(|entry| side_by_side(entry)).collect()
}

/// Whether a line's pieces read as well as a word with its meaning as they do as a list of phrases.
fn is_ambiguous(pieces: &[&str]) -> bool {
    let could_be_phrase = |text: &str| text.split(' ').count() <= 3;
    let is_plain =
        || pieces.iter().all(|it| it.starts_with(char::is_lowercase) && grammar::is_bare_word(it));
    match *pieces {
        [word, next] if !is_definition(next) && !SET_PHRASE.is_match(next) => {
            let is_long = next.split(' ').count() > 2 || next.contains("ing ");
            is_long && (could_be_phrase(next) || word.contains(' ')) && is_plain()
        }
        [word, next, after, ..] => {
            defines(word, next)
                && could_be_phrase(next)
                && after.contains(' ')
                && could_be_phrase(after)
                && !defines(after, pieces.get(3).unwrap_or(&""))
                && is_plain()
        }
        _ => false,
    }
}

/// Cuts a line before each mark, except inside brackets or after a colon, where a meaning starts.
fn at_marks(line: &str) -> Vec<&str> {
    let (mut pieces, mut start, mut last, mut is_in_brackets) = (Vec::new(), 0, 0, false);
    for (at, _) in line[..line.find(':').unwrap_or(line.len())].match_indices(MARKS) {
        let since = &line[std::mem::replace(&mut last, at)..at];
        is_in_brackets =
            brackets::are_open(since) || (is_in_brackets && !since.contains([')', '）']));
        if !is_in_brackets {
            pieces.push(&line[std::mem::replace(&mut start, at)..at]);
        }
    }
    pieces.push(&line[start..]);
    pieces.retain(|piece| !piece.trim_start_matches(MARKS).trim().is_empty());
    pieces
}

/// Whether `text` reads as the English meaning of `entry`, and not as the next in a list of phrases.
fn defines(entry: &str, text: &str) -> bool {
    let lacks_it = |parts: grammar::Parts| {
        parts.meaning.is_empty() && !text.split(' ').any(|word| word == parts.word.as_str())
    };
    is_definition(text) && !DEFINITION.is_match(entry) && grammar::split(entry).is_ok_and(lacks_it)
}

fn is_definition(text: &str) -> bool {
    DEFINITION.is_match(text) && !SET_PHRASE.is_match(text)
}

/// `apple 苹果 banana 香蕉`, or `苹果 apple 香蕉 banana`.
fn with_meanings(text: &str) -> Vec<String> {
    let is_reversed = grammar::starts_with_chinese(text);
    let is_entry = |piece: &str| {
        let is_whole = |parts: grammar::Parts| {
            parts.word.as_str().len() > 2 && grammar::has_chinese(&parts.meaning)
        };
        grammar::starts_with_chinese(piece) == is_reversed
            && grammar::split(piece.trim()).is_ok_and(is_whole)
    };
    let ends =
        if is_reversed { &AFTER_WORD } else { &AFTER_MEANING }.find_iter(text).map(|it| it.end());
    let (mut pieces, mut start) = (Vec::<String>::new(), 0);
    for end in ends.chain([text.len()]) {
        let piece = &text[std::mem::replace(&mut start, end)..end];
        match pieces.last_mut() {
            Some(last) if !is_entry(piece) => last.push_str(piece),
            _ => pieces.push(piece.into()),
        }
    }
    pieces
}

/// `apple    banana    pear`
fn bare(text: &str) -> Vec<String> {
    let cells: Vec<_> = GAP.split(text).filter(|cell| cell.contains(char::is_alphabetic)).collect();
    match cells[..] {
        [word, meaning]
            if grammar::is_bare_word(word) && meaning.split_whitespace().count() > 2 =>
        {
            vec![format!("{word}: {meaning}")]
        }
        [_, _, ..]
            if cells.iter().all(|it| grammar::is_bare_word(it) && !is_part_of_speech(it)) =>
        {
            cells.into_iter().map(String::from).collect()
        }
        _ => vec![text.into()],
    }
}
