//! What someone may know of another person. Every name in a reply or a socket's message comes from here.

use serde::Deserialize;
use shared::accounts::Role;
use shared::api::{RatingChange, Standing, User};
use shared::text;

use crate::actor::{Actor, Classes};
use crate::auth::PasswordHash;
use crate::names::{Alias, Language};

/// An account's names. Only a [`Viewer`] can read them.
#[derive(Clone, Deserialize)]
pub struct Person {
    pub id: i64,
    username: String,
    nickname: String,
    listed: bool,
    alias: Alias,
    classes: Classes,
}

/// A person's names, as one viewer sees them.
pub struct Names {
    pub username: String,
    pub nickname: String,
}

impl Person {
    pub fn is_listed(&self) -> bool {
        self.listed
    }

    /// Whether a name that they have typed has their username or their nickname in it.
    pub fn is_named_in(&self, typed: &str) -> bool {
        let bare = |name: &str| text::key(name).replace(' ', "");
        [&self.username, &self.nickname].into_iter().any(|it| bare(typed).contains(&bare(it)))
    }

    /// What a room stores for the seat of one who typed no name. Each viewer sees it as their nickname or alias.
    pub fn usual_seat_name(&self) -> String {
        self.alias.handle()
    }

    /// The name that a room stores for their seat. A room reveals which names are taken, so a
    /// private name is replaced by the alias's handle.
    pub fn seat_name(&self, typed: &str) -> String {
        if !self.listed && self.is_named_in(typed) { self.alias.handle() } else { typed.into() }
    }
}

/// An account, with all that is private about it.
#[derive(Deserialize)]
pub struct Account {
    pub person: Person,
    pub role: Role,
    pub level: u32,
    pub xp: u32,
    pub stages: u32,
    pub guest_stages: u32,
    pub words: u32,
    pub password_hash: Option<PasswordHash>,
    pub approved: bool,
    pub banned: bool,
    pub created_at: i64,
}

impl Account {
    pub fn actor(&self) -> Actor {
        Actor { id: self.person.id, role: self.role, classes: self.person.classes }
    }
}

/// Whoever a reply is for.
#[derive(Clone, Copy, Default)]
pub struct Viewer {
    /// `None` for a guest.
    pub actor: Option<Actor>,
    pub language: Language,
}

impl From<Actor> for Viewer {
    fn from(actor: Actor) -> Self {
        Self { actor: Some(actor), ..Self::default() }
    }
}

impl Viewer {
    pub fn id(self) -> Option<i64> {
        self.actor.map(|it| it.id)
    }

    pub fn is_admin(self) -> bool {
        self.actor.is_some_and(Actor::is_admin)
    }

    /// Whether they may see all that is private about an account.
    pub fn is_self_or_admin(self, account: i64) -> bool {
        self.is_admin() || self.id() == Some(account)
    }

    /// Whether they may see, and search by, a person's real names. The people of a class know each other.
    pub fn knows(self, person: &Person) -> bool {
        person.listed
            || self.is_self_or_admin(person.id)
            || self.actor.is_some_and(|it| it.classes.overlap(&person.classes))
    }

    /// [`Self::knows`], as an SQL test of a row of `users`.
    pub fn knows_sql(self) -> String {
        match self.actor {
            Some(actor) if actor.is_admin() => "TRUE".into(),
            Some(Actor { id, classes, .. }) if classes.is_empty() => {
                format!("(listed OR id = {id})")
            }
            Some(Actor { id, classes, .. }) => {
                let ids = Vec::from_iter(classes.ids().map(|it| it.to_string())).join(", ");
                format!(
                    "(listed OR id = {id} OR EXISTS (SELECT 1 FROM json_each(classes) WHERE CAST(atom AS BIGINT) IN ({ids})))"
                )
            }
            None => "listed".into(),
        }
    }

    pub fn names(self, person: &Person) -> Names {
        match self.knows(person) {
            true => Names { username: person.username.clone(), nickname: person.nickname.clone() },
            false => Names {
                username: person.alias.handle(),
                nickname: person.alias.name(self.language),
            },
        }
    }

    /// The name that this viewer sees on a person's seat. A made-up name is shown to everyone.
    pub fn seat_name(self, person: &Person, kept: &str) -> String {
        let is_private = !self.knows(person) && person.is_named_in(kept);
        match is_private || kept == person.alias.handle() {
            true => self.names(person).nickname,
            false => kept.into(),
        }
    }

    /// The rating that this viewer sees beside a seat. The board of ratings has the same number beside an alias.
    pub fn seat_rating(
        self,
        person: &Person,
        rating: Option<RatingChange>,
    ) -> Option<RatingChange> {
        rating.filter(|_| self.knows(person))
    }

    pub fn user(self, account: &Account) -> User {
        let &Account { ref person, role, level, xp, stages, words, approved, banned, .. } = account;
        let Names { username, nickname } = self.names(person);
        let standing = self.is_self_or_admin(person.id).then(|| Standing {
            approved,
            banned,
            built_in: person.id == Actor::BUILT_IN.id,
            created_at: account.created_at,
            guest_stages: account.guest_stages,
            alias: person.alias.name(self.language),
        });
        User { username, nickname, listed: person.listed, role, level, xp, stages, words, standing }
    }
}
