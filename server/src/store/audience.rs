//! Whose words, lists and meanings someone is shown. Every query that reads them takes its test from here.
//!
//! The rule itself is the view `trusted_authors`. Since nothing is copied or flagged when it changes,
//! stopping a setter takes effect at once, and can be undone.

use shared::accounts::Role;

use super::glosses;
use crate::actor::Actor;
use crate::privacy::Viewer;

/// Who is to be shown some words.
#[derive(Clone, Copy)]
pub(super) enum Audience {
    /// Only trusted authors' words.
    Public,
    /// Trusted authors' words, and this account's own.
    Author(i64),
    /// Everyone's words, so that an admin can review them. Games never use this audience.
    Admin,
}

/// An SQL test of whether the account whose id is `author` is trusted. A null author, as built-in
/// words have, is trusted.
pub(super) fn is_trusted(author: &str) -> String {
    format!(
        "({author} IS NULL OR EXISTS (SELECT 1 FROM trusted_authors WHERE trusted_authors.id = {author}))"
    )
}

impl Audience {
    /// For playing with words, or adding to them.
    pub fn playing(actor: Option<Actor>) -> Self {
        match actor {
            Some(Actor { id, role: Role::Setter | Role::Teacher, .. }) => Self::Author(id),
            _ => Self::Public,
        }
    }

    /// For looking words up, or changing them.
    pub fn reading(viewer: impl Into<Viewer>) -> Self {
        let viewer = viewer.into();
        if viewer.is_admin() { Self::Admin } else { Self::playing(viewer.actor) }
    }

    /// An SQL test of whether they are shown what was written by the account whose id is `author`.
    pub fn sees(self, author: &str) -> String {
        match self {
            Self::Public => is_trusted(author),
            Self::Author(own) => format!("({author} = {own} OR {})", is_trusted(author)),
            Self::Admin => "TRUE".into(),
        }
    }

    /// SQL for the id of the word that this audience finds under `key`. A public word wins over a
    /// hidden one.
    pub fn word_id(self, key: &str) -> String {
        let [trusted, seen] = [Self::Public, self].map(|it| it.sees("twin.author_id"));
        first_match_sql("words", key, &[trusted, seen])
    }

    /// SQL for the id of the list that this audience finds under `key`. An author's own list wins.
    pub fn list_id(self, key: &str) -> String {
        let [trusted, seen] = [Self::Public, self].map(|it| it.sees("twin.owner_id"));
        match self {
            Self::Author(own) => {
                first_match_sql("lists", key, &[format!("twin.owner_id = {own}"), trusted])
            }
            _ => first_match_sql("lists", key, &[trusted, seen]),
        }
    }

    /// Like [`Self::list_id`], but a name that no list has now means the list that had it last.
    pub fn linked_list_id(self, key: &str) -> String {
        format!(
            "COALESCE({}, (SELECT list_id FROM former_list_names AS former CROSS JOIN lists AS renamed ON renamed.id = list_id
                WHERE former.key = {key} AND {} ORDER BY former.id DESC LIMIT 1))",
            self.list_id(key),
            self.sees("renamed.owner_id")
        )
    }

    /// An SQL test of whether a row of `words` is in their bank, which has each key once.
    pub fn has_word(self) -> String {
        match self {
            Self::Public => is_trusted("words.author_id"),
            _ => format!(
                "({} OR words.id = {})",
                is_trusted("words.author_id"),
                self.word_id("words.key")
            ),
        }
    }

    /// An SQL test of whether a row of `lists` is the one that this audience finds under its name.
    pub fn has_list(self) -> String {
        format!("lists.id = {}", self.list_id("lists.key"))
    }

    /// SQL for one gloss of a row of `words`, as the list in `list_words AS filed` has it.
    pub fn gloss(self, column: &str) -> String {
        glosses::inherited(column, &self.sees("words.author_id"))
    }

    /// The word as the list spells it, each [`Self::gloss`], and the name of the list's recording, as columns.
    pub fn entry_columns(self) -> String {
        format!(
            "COALESCE(filed.spelling, words.word) AS word, {},
            (SELECT name FROM clips WHERE clips.list_id = filed.list_id AND clips.word_id = words.id) AS clip",
            glosses::each(|column| format!("{} AS {column}", self.gloss(column)))
        )
    }
}

/// SQL for the id of the row of `table AS twin` that has `key` and passes the first test, or else
/// the second.
fn first_match_sql(table: &str, key: &str, [first, second]: &[String; 2]) -> String {
    let find = |test| {
        format!("(SELECT twin.id FROM {table} AS twin WHERE twin.key = {key} AND {test} LIMIT 1)")
    };
    if first == second {
        find(first)
    } else {
        format!("COALESCE({}, {})", find(first), find(second))
    }
}
