//! Which words the page's address asks for.

use platform::nav;
use platform::route::{game_address, homework_address, words_address};
use platform::url::with_query;

const REVIEW: &str = "review";

#[derive(Clone, PartialEq)]
pub enum Wanted {
    /// The player's own words.
    Review,
    /// A list, from one of its units or else from where the player has got to.
    List(String, Option<u32>),
    /// An assignment, by its id.
    Homework(u32),
}

impl Wanted {
    /// `None` if the words have yet to be chosen.
    pub fn by_address() -> Option<Self> {
        if let Some(id) = nav::query("homework").and_then(|it| it.parse().ok()) {
            return Some(Self::Homework(id));
        }
        match nav::query("list").filter(|it| !it.trim().is_empty()) {
            Some(list) => Some(Self::List(list, nav::query("unit").and_then(|it| it.parse().ok()))),
            None => nav::query("words").filter(|it| it == REVIEW).map(|_| Self::Review),
        }
    }

    /// The list's name, which is blank for the player's own words.
    pub fn list(&self) -> &str {
        if let Self::List(name, _) = self { name } else { "" }
    }

    pub fn address(&self, game: &str) -> String {
        match self {
            Self::Review => with_query(game, &[("words", REVIEW)]),
            Self::Homework(id) => homework_address(game, *id),
            Self::List(name, unit) => game_address(game, name, *unit),
        }
    }
}

/// Goes to other words, or with `None` to the choice of them. Back then leaves the game, as from any start screen.
pub fn show(game: &str, wanted: Option<&Wanted>) {
    let address = wanted.map_or_else(|| words_address(game), |it| it.address(game));
    let [seed, level] = ["seed", "level"].map(|name| nav::query(name).unwrap_or_default());
    nav::replace(&with_query(&address, &[("seed", &seed), ("level", &level)]));
}
