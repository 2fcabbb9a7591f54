//! Generated names, such as Brave Otter or 勇敢的水獭.

use std::sync::LazyLock;

use shared::accounts::HANDLE_SIGN;
use shared::text;

/// People know each other by these names, so no row may ever move, and none may be added.
static ROWS: LazyLock<Vec<Vec<&str>>> = LazyLock::new(|| {
    let rows = include_str!("../../data/aliases.tsv").lines().skip(1);
    rows.map(|row| row.split('\t').collect()).collect()
});

const CHOICES: i64 = 100;

/// The language in which someone reads generated names.
#[derive(Clone, Copy, Default)]
pub enum Language {
    #[default]
    English,
    Chinese,
}

impl Language {
    /// That of a language tag, or of the first in an `Accept-Language` header.
    pub fn of(tags: &str) -> Self {
        if tags.trim().to_lowercase().starts_with("zh") { Self::Chinese } else { Self::English }
    }
}

/// The number of a generated name. Those that differ by [`Alias::PAIRS`] have the same two words.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub struct Alias(pub i64);

impl Alias {
    pub const PAIRS: i64 = CHOICES * CHOICES;

    pub fn random() -> Self {
        Self(fastrand::i64(0..Self::PAIRS))
    }

    pub fn name(self, language: Language) -> String {
        let [adjective, animal] =
            [self.0, self.0 / CHOICES].map(|row| &ROWS[row.rem_euclid(CHOICES) as usize]);
        match language {
            Language::English => format!("{} {}", adjective[0], animal[2]),
            Language::Chinese => format!("{}的{}", adjective[1], animal[3]),
        }
    }

    /// What stands in for a username, in replies and in addresses.
    pub fn handle(self) -> String {
        format!("{HANDLE_SIGN}{}", self.0)
    }

    pub fn from_handle(handle: &str) -> Option<Self> {
        handle.strip_prefix(HANDLE_SIGN)?.parse().ok().map(Self)
    }

    /// The numbers below [`Self::PAIRS`] whose name in either language contains `query`.
    pub fn matching(query: &str) -> Vec<i64> {
        static KEYS: LazyLock<Vec<[String; 2]>> = LazyLock::new(|| {
            let keys = |number| {
                [Language::English, Language::Chinese]
                    .map(|it| Alias(number).name(it).to_lowercase())
            };
            (0..Alias::PAIRS).map(keys).collect()
        });
        let query = text::key(query);
        let found = (0..).zip(&*KEYS).filter(|(_, keys)| keys.iter().any(|it| it.contains(&query)));
        found.map(|(number, _)| number).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use shared::accounts::Nickname;

    use super::*;
    use crate::names::abuse::is_abusive;

    #[test]
    fn every_alias_is_distinct_and_would_pass_as_a_nickname() {
        for language in [Language::English, Language::Chinese] {
            let names =
                HashSet::<_>::from_iter((0..Alias::PAIRS).map(|it| Alias(it).name(language)));
            assert_eq!(names.len() as i64, Alias::PAIRS);
            let is_unfit = |name: &&String| is_abusive(name) || name.parse::<Nickname>().is_err();
            assert_eq!(names.iter().find(is_unfit), None);
        }
    }

    #[test]
    fn a_number_keeps_its_name() {
        let names = |number| ["en-GB", "ZH-cn,en"].map(|it| Alias(number).name(Language::of(it)));
        assert_eq!(names(0), ["Brave Otter", "勇敢的水獭"]);
        assert_eq!(names(19_999), ["Focused Phoenix", "专注的凤凰"]);
        assert_eq!(Alias::matching("ＢRAVE  ott"), [0]);
        assert_eq!(Alias::matching("水獭").len(), 100);
    }
}
