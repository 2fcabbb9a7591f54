//! Browsers' sign-ins and API tokens, which are one table of hashes.

use std::time::Duration;

use shared::api::{Page, Token};
use shared::message::Code;
use shared::text;

use super::Store;
use super::db::{Db, Scope, Sql};
use super::error::Result;
use super::query::Paging;
use crate::actor::Actor;
use crate::actor::Classes;
use crate::auth::{PasswordHash, Secret, SecretHash};
use crate::clock::now_ms;
use serde::Deserialize;
use shared::accounts::Role;

/// How long a sign-in lasts if it is kept.
pub const SIGN_IN_LASTS: Duration = Duration::from_hours(90 * 24);
/// A sign-in that is not kept ends after this long unused. Its use is written at most every five
/// minutes.
const IDLE_MS: i64 = 2 * 60 * 60 * 1000;
const NOTE_USE_EVERY_MS: i64 = 5 * 60 * 1000;
/// Past this many, an account's oldest sign-in ends.
const MAX_SIGN_INS: u32 = 100;
const MAX_TOKENS: u32 = 100;
const MAX_NAME_CHARS: usize = 60;

/// Whoever has presented a token that works.
pub struct TokenOwner {
    pub actor: Actor,
    pub token: i64,
    pub by_card: bool,
    /// Whether [`Store::note_use`] would extend the sign-in.
    pub is_stale: bool,
}

#[derive(Deserialize)]
struct TokenRow {
    id: i64,
    name: String,
    owner: String,
    created_at: i64,
}

impl From<TokenRow> for Token {
    fn from(TokenRow { id, name, owner, created_at }: TokenRow) -> Self {
        Self { id, name, owner, created_at, token: None }
    }
}

impl Store {
    pub async fn token_owner(&self, hash: &SecretHash) -> Result<Option<TokenOwner>> {
        let find = Sql::lookup(
            "SELECT tokens.id, users.id, role, classes, by_card, ends_when_idle AND expires_at < $2 + $3
            FROM tokens JOIN users ON users.id = user_id
            WHERE hash = $1 AND NOT banned AND (expires_at IS NULL OR expires_at > $2)",
        );
        let find = find.bind(hash.as_str()).bind(now_ms()).bind(IDLE_MS - NOTE_USE_EVERY_MS);
        let row: Option<(i64, i64, Role, Classes, bool, bool)> =
            find.fetch_optional(&self.readers).await?;
        Ok(row.map(|(token, id, role, classes, by_card, is_stale)| TokenOwner {
            actor: Actor { id, role, classes },
            by_card,
            token,
            is_stale,
        }))
    }

    /// Gives a sign-in that is not kept its two hours again.
    pub async fn note_use(&self, token: i64) -> Result<()> {
        let update = Sql::new(
            "UPDATE tokens SET expires_at = $2 + $3 WHERE id = $1 AND expires_at < $2 + $4",
        );
        let update =
            update.bind(token).bind(now_ms()).bind(IDLE_MS).bind(IDLE_MS - NOTE_USE_EVERY_MS);
        let transaction = self.begin(Scope::Play(&[])).await?;
        update.execute(&transaction).await?;
        transaction.commit().await
    }

    /// Whether the token with this id still works.
    pub async fn is_signed_in(&self, token: i64) -> Result<bool> {
        let find = Sql::new(
            "SELECT 1 FROM tokens WHERE id = $1 AND (expires_at IS NULL OR expires_at > $2)",
        );
        find.bind(token).bind(now_ms()).has_rows(&self.readers).await
    }

    /// Signs a browser in, unless the password has changed since it was `checked`.
    pub async fn sign_in(
        &self,
        user: i64,
        checked: &PasswordHash,
        is_kept: bool,
    ) -> Result<Secret> {
        let transaction = self.begin(Scope::Play(&[user])).await?;
        let banned = Sql::new("SELECT banned FROM users WHERE id = $1 AND password_hash = $2");
        match banned.bind(user).bind(&checked.0).fetch_optional(&transaction).await? {
            None => return Err(Code::WrongCredentials.into()),
            Some(true) => return Err(Code::Banned.into()),
            Some(false) => {}
        }
        let use_slip = Sql::new(
            "UPDATE users SET slip_used = TRUE WHERE id = $1 AND slips IS NOT NULL AND NOT slip_used",
        );
        use_slip.bind(user).execute(&transaction).await?;
        let secret = add_sign_in(&transaction, user, is_kept, false).await?;
        transaction.commit().await?;
        Ok(secret)
    }

    /// Ends a browser's sign-in. An API token is left alone: only revoking ends one.
    pub async fn sign_out(&self, hash: &SecretHash) -> Result<()> {
        let delete = Sql::new("DELETE FROM tokens WHERE hash = $1 AND name IS NULL");
        delete.bind(hash.as_str()).execute(&self.writer).await?;
        Ok(())
    }

    /// Creates an API token. This is the only time that its secret is returned.
    pub async fn add_token(&self, owner: Actor, name: &str) -> Result<Token> {
        let name = text::within(name, MAX_NAME_CHARS)
            .ok_or(Code::TokenNameInvalid.with(MAX_NAME_CHARS))?;
        let transaction = self.begin(Scope::Play(&[owner.id])).await?;
        let about = Sql::new(
            "SELECT username, (SELECT COUNT(name) FROM tokens WHERE user_id = $1)
            FROM users WHERE id = $1 AND NOT banned",
        );
        let about = about.bind(owner.id).fetch_optional(&transaction).await?;
        let (username, count): (String, u32) = about.ok_or(Code::SignInNeeded)?;
        if count >= MAX_TOKENS {
            return Err(Code::TooManyTokens.with(MAX_TOKENS).into());
        }
        let (id, secret) = insert(&transaction, owner.id, Kind::ApiToken(&name)).await?;
        transaction.commit().await?;
        Ok(Token {
            id,
            name,
            owner: username,
            created_at: now_ms(),
            token: Some(secret.reveal().into()),
        })
    }

    /// One account's API tokens, or everyone's, newest first.
    pub async fn tokens(&self, owner: Option<i64>, paging: Paging) -> Result<Page<Token>> {
        let from = |sql: &mut Sql| {
            sql.push("FROM tokens JOIN users ON users.id = user_id WHERE name IS NOT NULL");
            if let Some(owner) = owner {
                sql.push(" AND user_id = ").push_bind(owner);
            }
        };
        let columns = "tokens.id, name, username AS owner, tokens.created_at";
        self.page::<TokenRow, _>(columns, from, |sql| _ = sql.push("tokens.id DESC"), paging).await
    }

    /// Returns the id of the token's owner.
    pub async fn revoke_token(&self, actor: Actor, id: i64) -> Result<i64> {
        let delete = Sql::new(
            "DELETE FROM tokens WHERE id = $1 AND name IS NOT NULL AND (user_id = $2 OR $3) RETURNING user_id",
        );
        let delete = delete.bind(id).bind(actor.id).bind(actor.is_admin());
        Ok(delete.fetch_all(&self.writer).await?.pop().ok_or(Code::TokenNotFound)?)
    }
}

/// Signs a browser in, once it has shown who it is.
pub(super) async fn add_sign_in(
    db: &Db,
    user: i64,
    is_kept: bool,
    by_card: bool,
) -> Result<Secret> {
    let (_, secret) = insert(db, user, Kind::SignIn { is_kept, by_card }).await?;
    let prune = Sql::new(
        "DELETE FROM tokens WHERE user_id = $1 AND name IS NULL AND id NOT IN (
            SELECT id FROM tokens WHERE user_id = $1 AND expires_at > $2 ORDER BY id DESC LIMIT $3)",
    );
    prune.bind(user).bind(now_ms()).bind(MAX_SIGN_INS).execute(db).await?;
    Ok(secret)
}

enum Kind<'a> {
    SignIn {
        is_kept: bool,
        by_card: bool,
    },
    /// With its name.
    ApiToken(&'a str),
}

async fn insert(db: &Db, user: i64, kind: Kind<'_>) -> Result<(i64, Secret)> {
    let (secret, now) = (Secret::generate(), now_ms());
    let by_card = matches!(kind, Kind::SignIn { by_card: true, .. });
    let (name, expires_at, ends_when_idle) = match kind {
        Kind::SignIn { is_kept: true, .. } => {
            (None, Some(now + SIGN_IN_LASTS.as_millis() as i64), false)
        }
        Kind::SignIn { is_kept: false, .. } => (None, Some(now + IDLE_MS), true),
        Kind::ApiToken(name) => (Some(name), None, false),
    };
    let insert = Sql::new(
        "INSERT INTO tokens (hash, user_id, name, created_at, expires_at, ends_when_idle, by_card)
        VALUES ($1, $2, $3, $4, $5, $6, $7) RETURNING id",
    );
    let insert = insert.bind(secret.hash().as_str().to_owned()).bind(user).bind(name).bind(now);
    Ok((insert.bind(expires_at).bind(ends_when_idle).bind(by_card).fetch_one(db).await?, secret))
}

/// Makes an account's sign-ins end when idle. A new admin should not stay signed in for months
/// because they chose to as a player.
pub(super) async fn stop_keeping(db: &Db, user: i64) -> Result<()> {
    let update = Sql::new(
        "UPDATE tokens SET ends_when_idle = TRUE, expires_at = IIF($2 < expires_at, $2, expires_at)
         WHERE user_id = $1 AND name IS NULL",
    );
    update.bind(user).bind(now_ms() + IDLE_MS).execute(db).await?;
    Ok(())
}

pub(super) async fn end_all(db: &Db, user: i64, sparing: Option<i64>) -> Result<()> {
    let delete = Sql::new("DELETE FROM tokens WHERE user_id = $1 AND id IS DISTINCT FROM $2");
    delete.bind(user).bind(sparing).execute(db).await?;
    Ok(())
}
