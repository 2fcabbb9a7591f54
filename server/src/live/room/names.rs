//! The names of a room's people, as each viewer may see them.

use std::collections::HashMap;

use shared::live::protocol::{Rival, ToPlayer};
use shared::live::{Identity, Roster};
use shared::text;

use crate::names::{Alias, Language};
use crate::privacy::{Names, Person, Viewer};

/// The accounts that have been in a room.
#[derive(Default)]
pub struct Accounts {
    people: HashMap<i64, Person>,
    /// In a quick match, the made-up names of its guests.
    pub guests: HashMap<Identity, Alias>,
    /// In a battle, their levels.
    pub levels: HashMap<i64, u32>,
}

impl Accounts {
    pub fn add(&mut self, person: Person) {
        self.people.insert(person.id, person);
    }

    pub fn get(&self, identity: &Identity) -> Option<&Person> {
        self.people.get(&identity.account()?)
    }

    /// `None` for a guest.
    pub fn names(&self, viewer: Viewer, identity: &Identity) -> Option<Names> {
        self.get(identity).map(|it| viewer.names(it))
    }

    /// Whether this is how strangers see someone else who has been in the room, in either language.
    pub fn is_anothers_alias(&self, identity: &Identity, name: &str) -> bool {
        let others = self
            .people
            .values()
            .filter(|it| *identity != Identity::Account(it.id) && !it.is_listed());
        let stranger = |language| Viewer { actor: None, language };
        let mut aliases = others.flat_map(|it| {
            [Language::English, Language::Chinese]
                .map(|language| stranger(language).names(it).nickname)
        });
        aliases.any(|it| text::key(&it) == text::key(name))
    }

    /// Puts into a message the names that its recipient, in `seat`, may see.
    pub fn fill_in_names(
        &self,
        message: &mut ToPlayer,
        roster: &Roster,
        viewer: Viewer,
        seat: Option<u32>,
    ) {
        match message {
            ToPlayer::Standings { players, .. } => {
                for player in players {
                    let member = roster.member(player.seat);
                    if let Some(alias) = self.guests.get(&member.identity) {
                        player.name = alias.name(viewer.language);
                    }
                    let Some(person) = self.get(&member.identity) else { continue };
                    player.rating = viewer.seat_rating(person, player.rating);
                    // A name that turned into an alias would show whose alias it is.
                    if !member.was_guest {
                        player.name = viewer.seat_name(person, &player.name);
                    }
                }
            }
            ToPlayer::Battle { opponent, .. } => {
                let other = roster.seated().find(|&(other, _)| Some(other) != seat);
                *opponent = other.and_then(|(_, it)| self.get(&it.identity)).map(|person| {
                    let Names { username, nickname } = viewer.names(person);
                    Rival {
                        username,
                        nickname,
                        level: self.levels.get(&person.id).copied().unwrap_or_default(),
                    }
                });
            }
            _ => {}
        }
    }
}
