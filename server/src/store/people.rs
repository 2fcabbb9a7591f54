//! Finding accounts by name, and loading the names that a [`Viewer`] may be shown.

use std::collections::HashMap;

use shared::message::Code;
use shared::text;

use super::Store;
use super::db::{Db, Sql};
use super::error::Result;
use super::query::json;
use crate::auth::random_u32;
use crate::names::Alias;
use crate::privacy::{Account, Names, Person, Viewer};

/// How often a new account tries for an alias whose two words are unique, before it shares them.
const TRIES_FOR_A_UNIQUE_NAME: usize = 8;

/// The accounts that some rows mention.
pub(super) struct People(HashMap<i64, Person>);

impl People {
    pub async fn load(db: &Db, ids: impl IntoIterator<Item = Option<i64>>) -> Result<Self> {
        let ids = Vec::from_iter(ids.into_iter().flatten());
        let find = Sql::new(
            "SELECT id, username, nickname, listed, alias, classes FROM users WHERE id IN (SELECT CAST(atom AS BIGINT) FROM json_each($1))",
        );
        let found: Vec<Person> =
            if ids.is_empty() { Vec::new() } else { find.bind(json(&ids)).fetch_all(db).await? };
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
                let find = Sql::new("SELECT * FROM users WHERE alias = $1 AND NOT listed");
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
        let find = Sql::new("SELECT * FROM users WHERE key = $1").bind(text::key(username));
        find.fetch_optional(&self.readers).await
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

    /// Those of these accounts that are still there, and not banned.
    pub async fn people_in_good_standing(&self, ids: &[i64]) -> Result<Vec<Person>> {
        let find = Sql::new(
            "SELECT * FROM users WHERE id IN (SELECT CAST(atom AS BIGINT) FROM json_each($1)) AND NOT banned",
        );
        find.bind(json(ids)).fetch_all(&self.readers).await
    }

    /// Every admin's nickname and public username, to be kept from other people.
    pub async fn admin_names(&self) -> Result<Vec<String>> {
        let find = Sql::new(
            "SELECT IIF(listed, username, nickname), nickname FROM users WHERE role = 'admin' AND NOT banned",
        );
        let names: Vec<(String, String)> = find.fetch_all(&self.readers).await?;
        Ok(names.into_iter().flat_map(<[_; 2]>::from).collect())
    }
}

pub(super) async fn unused_alias(db: &Db) -> Result<Alias> {
    let mut tries = 0;
    loop {
        let shared = || Alias(i64::from(random_u32()));
        let alias = if tries < TRIES_FOR_A_UNIQUE_NAME { Alias::random() } else { shared() };
        let find = Sql::new("SELECT 1 FROM users WHERE alias = $1").bind(alias.0);
        if !find.has_rows(db).await? {
            return Ok(alias);
        }
        tries += 1;
    }
}
