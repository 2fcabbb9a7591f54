//! Finding accounts by name, and loading the names that a [`Viewer`] may be shown.

use std::collections::HashMap;

use shared::accounts::Role;
use shared::message::Code;
use shared::text;
use sqlx::sqlite::SqliteRow;
use sqlx::{FromRow, Row, SqliteConnection, SqliteExecutor};

use super::Store;
use super::error::Result;
use super::query::json;
use crate::actor::Classes;
use crate::auth::{PasswordHash, random_u32};
use crate::names::Alias;
use crate::privacy::{Account, Names, Person, Viewer};

/// How often a new account tries for an alias whose two words are unique, before it shares them.
const TRIES_FOR_A_UNIQUE_NAME: usize = 8;

impl FromRow<'_, SqliteRow> for Person {
    fn from_row(row: &SqliteRow) -> sqlx::Result<Self> {
        let (username, nickname) = (row.try_get("username")?, row.try_get("nickname")?);
        let alias = Alias(row.try_get("alias")?);
        Ok(Self::new(
            row.try_get("id")?,
            username,
            nickname,
            row.try_get("listed")?,
            alias,
            classes_in(row.try_get("classes")?),
        ))
    }
}

/// The accounts that some rows mention.
pub(super) struct People(HashMap<i64, Person>);

impl People {
    pub async fn load(
        executor: impl SqliteExecutor<'_>,
        ids: impl IntoIterator<Item = Option<i64>>,
    ) -> Result<Self> {
        let ids = Vec::from_iter(ids.into_iter().flatten());
        let find = sqlx::query_as::<_, Person>(
            "SELECT id, username, nickname, listed, alias, classes FROM users WHERE id IN (SELECT value FROM json_each($1))",
        );
        let found = if ids.is_empty() {
            Vec::new()
        } else {
            find.bind(json(&ids)).fetch_all(executor).await?
        };
        Ok(Self(found.into_iter().map(|it| (it.id, it)).collect()))
    }

    pub fn get(&self, id: Option<i64>) -> Option<&Person> {
        self.0.get(&id?)
    }

    /// The username and the nickname, if there is such an account.
    pub fn names(&self, viewer: Viewer, id: Option<i64>) -> (Option<String>, Option<String>) {
        let names = self.get(id).map(|it| viewer.names(it));
        names.map(|Names { username, nickname }| (username, nickname)).unzip()
    }
}

impl Store {
    /// The account that a viewer has this username for. To a stranger, an unlisted account has only its handle.
    pub async fn find_account(&self, viewer: Viewer, username: &str) -> Result<Option<Account>> {
        match Alias::from_handle(username) {
            Some(Alias(alias)) => {
                let find = sqlx::query_as("SELECT * FROM users WHERE alias = $1 AND NOT listed");
                Ok(find.bind(alias).fetch_optional(&self.readers).await?)
            }
            None => {
                Ok(self.account_to_sign_in(username).await?.filter(|it| viewer.knows(&it.person)))
            }
        }
    }

    pub async fn account_named(&self, viewer: Viewer, username: &str) -> Result<Account> {
        Ok(self.find_account(viewer, username).await?.ok_or(Code::UserNotFound.with(username))?)
    }

    /// Finds an account even if it is unlisted. Reveal nothing about it until its password has been
    /// checked.
    pub async fn account_to_sign_in(&self, username: &str) -> Result<Option<Account>> {
        let find = sqlx::query_as("SELECT * FROM users WHERE key = $1").bind(text::key(username));
        Ok(find.fetch_optional(&self.readers).await?)
    }

    /// For a filter by username: the account's id, or one that no account has.
    pub(super) async fn id_to_filter_by(
        &self,
        viewer: Viewer,
        username: Option<&str>,
    ) -> Result<Option<i64>> {
        let Some(username) = username else { return Ok(None) };
        Ok(Some(self.find_account(viewer, username).await?.map_or(0, |it| it.person.id)))
    }

    /// Every admin's nickname and public username, to be kept from other people.
    pub async fn admin_names(&self) -> Result<Vec<String>> {
        let find = sqlx::query_as(
            "SELECT IIF(listed, username, nickname), nickname FROM users WHERE role = 'admin' AND NOT banned",
        );
        let names: Vec<(String, String)> = find.fetch_all(&self.readers).await?;
        Ok(names.into_iter().flat_map(<[_; 2]>::from).collect())
    }
}

pub(super) async fn unused_alias(connection: &mut SqliteConnection) -> Result<Alias> {
    let mut tries = 0;
    loop {
        let shared = || Alias(i64::from(random_u32()));
        let alias = if tries < TRIES_FOR_A_UNIQUE_NAME { Alias::random() } else { shared() };
        let find = sqlx::query("SELECT 1 FROM users WHERE alias = $1").bind(alias.0);
        if find.fetch_optional(&mut *connection).await?.is_none() {
            return Ok(alias);
        }
        tries += 1;
    }
}

impl FromRow<'_, SqliteRow> for Account {
    fn from_row(row: &SqliteRow) -> sqlx::Result<Self> {
        Ok(Self {
            person: Person::from_row(row)?,
            role: role_named(row.try_get("role")?),
            level: row.try_get("level")?,
            xp: row.try_get("xp")?,
            stages: row.try_get("stages")?,
            guest_stages: row.try_get("guest_stages")?,
            words: row.try_get("words")?,
            password_hash: row.try_get::<Option<_>, _>("password_hash")?.map(PasswordHash),
            approved: row.try_get("approved")?,
            banned: row.try_get("banned")?,
            created_at: row.try_get("created_at")?,
        })
    }
}

pub(super) fn classes_in(column: &str) -> Classes {
    serde_json::from_str(column).unwrap_or_default()
}

pub(super) fn role_named(name: &str) -> Role {
    name.parse().expect("the table allows no other role")
}
