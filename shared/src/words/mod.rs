//! The word bank's values, each checked once by parsing it.

mod entry;
mod word;

pub use entry::{Entry, GlossTooLong, ListName, ListNameError, MAX_GLOSS_CHARS};
pub use word::{Word, WordError};

use alloc::string::String;

/// Drops invisible characters, trims, and makes each run of white space one space.
pub fn tidy(text: &str) -> String {
    let mut tidy = String::with_capacity(text.len());
    for part in text.split(|it: char| it.is_whitespace() || it.is_control()) {
        let is_invisible =
            |it: &char| matches!(it, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
        let mut visible = part.chars().filter(|it| !is_invisible(it)).peekable();
        if visible.peek().is_some() && !tidy.is_empty() {
            tidy.push(' ');
        }
        tidy.extend(visible);
    }
    tidy
}
