//! Lines that look like entries, until they are seen among the rest.

use shared::message::Code;

use super::candidate::Candidate;
use crate::pattern;

/// A sentence of this many words, in a list of single words, is a note to the reader.
const NOTE_WORDS: usize = 5;

pattern! {
    /// Titles that would otherwise pass for phrases.
    TITLE = concat!(
        r"^(?:(?:Unit|Lesson|Week|Chapter|Module|Part|Section) ",
        r"(?:[A-Z]\w*|one|two|three|four|five|six|seven|eight|nine|ten)",
        r"|[A-Z].* (?i:words|word list|vocabulary|spellings?|expressions|phrases)",
        r"|(?:Word|Vocabulary|Spelling) [Ll]ist.*)$",
    )
}
pattern!(LEADING_NUMBER = r"^\d+ +[a-z]");

/// Refuses `7 days a week` where the other lines have no numbers, since its 7 is no numbering.
pub fn reject_leading_numbers(candidates: &mut [Candidate]) {
    let numbered = candidates
        .iter()
        .filter(|it| it.source.starts_with(|it: char| it.is_ascii_digit()))
        .count();
    if numbered * 2 < candidates.len() {
        for candidate in candidates.iter_mut().filter(|it| LEADING_NUMBER.is_match(it.source)) {
            candidate.entry =
                Err(Code::WordCharacter.with(candidate.source.chars().next().unwrap_or_default()));
        }
    }
}

/// Refuses the titles and letter headings that look like words.
pub fn reject_headings(candidates: &mut [Candidate]) {
    let entries = || candidates.iter().filter_map(|it| it.entry.as_ref().ok());
    let has_meanings = entries().filter(|entry| !entry.is_bare()).count() * 2 >= entries().count();
    let first_full =
        candidates.iter().position(|it| it.entry.as_ref().is_ok_and(|it| !it.is_bare()));
    let bare = |index: usize| {
        Some(candidates[index].entry.as_ref().ok().filter(|it| it.is_bare())?.word.as_str())
    };
    let heads_its_letter = |index: usize| {
        let next = candidates.get(index + 1).and_then(|it| it.entry.as_ref().ok());
        let is_capital = |word: &&str| word.len() == 1 && word.starts_with(char::is_uppercase);
        bare(index).filter(is_capital).filter(|letter| {
            next.is_some_and(|it| it.word.key().starts_with(&letter.to_lowercase()))
        })
    };
    // `A` and `I` are words, unless the file has other letters as headings or gives words meanings.
    let has_letters = has_meanings
        || (0..candidates.len()).filter_map(heads_its_letter).any(|it| !["A", "I"].contains(&it));

    let words = |text: &str| text.split(' ').count();
    let has_phrases =
        entries().filter(|it| words(it.word.as_str()) > 2).count() * 2 > entries().count();
    let is_note = |index: usize, text: &str| {
        !has_phrases
            && (has_meanings || index == 0)
            && words(text) >= NOTE_WORDS
            && text.starts_with(char::is_uppercase)
    };

    let is_heading = |&index: &usize| {
        // One capitalised word on top is a title, but several are names that lack a meaning.
        let is_on_top = has_meanings && Some(index) < first_full;
        (has_letters && heads_its_letter(index).is_some())
            || bare(index).is_some_and(|text| {
                is_on_top
                    && text.starts_with(char::is_uppercase)
                    && !text.ends_with(['?', '!'])
                    && (text.contains(' ') || first_full == Some(1))
            })
            || bare(index).is_some_and(|text| is_note(index, text))
            || candidates[index].entry.as_ref().is_ok_and(|it| TITLE.is_match(it.word.as_str()))
    };
    for index in (0..candidates.len()).filter(is_heading).collect::<Vec<_>>() {
        candidates[index].entry = Err(Code::Heading.into());
    }
}
