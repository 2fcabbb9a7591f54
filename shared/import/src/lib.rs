//! Reads what teachers bring: word lists and class rosters. The server and the browser both use it.
//!
//! [`table`] turns bytes into rows of cells, and knows nothing of what they mean. [`words`] finds
//! entries in those rows, and [`roster`] finds names.

pub mod export;
#[cfg(test)]
mod fixtures;
pub mod roster;
mod table;
pub mod words;

pub use table::too_large;

/// A regular expression that is compiled when it is first used.
macro_rules! pattern {
    ($(#[$doc:meta])* $visibility:vis $name:ident = $source:expr) => {
        $(#[$doc])*
        $visibility static $name: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
            regex::Regex::new(&$source).expect("the pattern is valid")
        });
    };
}
use pattern;
