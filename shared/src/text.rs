//! Text as people type and paste it.

use alloc::string::String;

use unicode_normalization::UnicodeNormalization;

/// Drops invisible characters, trims, and makes each run of white space one space.
pub fn tidy(text: &str) -> String {
    let mut tidy = String::with_capacity(text.len());
    for part in text.split(|it: char| it.is_whitespace() || it.is_control()) {
        let mut visible = part.chars().filter(|&it| !is_invisible(it)).peekable();
        if visible.peek().is_some() && !tidy.is_empty() {
            tidy.push(' ');
        }
        tidy.extend(visible);
    }
    tidy
}

/// At most this many characters of a text, and an ellipsis if it has more.
pub fn cut_short(text: &str, most: usize) -> String {
    let mut short = String::from_iter(text.chars().take(most));
    short.extend((short.len() < text.len()).then_some('…'));
    short
}

/// Soft hyphens, joiners, marks of direction, and the fillers that make a name look blank.
fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{ad}' | '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{feff}' | '\u{ffa0}'
            | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}'
    )
}

/// What two spellings of a name have in common, whatever their case, width and spacing.
pub fn key(name: &str) -> String {
    // Going by way of capitals also joins ß with ss, and the two small sigmas.
    tidy(name).nfkc().flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect()
}

/// The tidy text, if it has 1 to `max` characters.
pub fn within(text: &str, max: usize) -> Option<String> {
    Some(tidy(text)).filter(|text| (1..=max).contains(&text.chars().count()))
}
