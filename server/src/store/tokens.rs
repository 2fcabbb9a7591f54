//! Browsers' sign-ins and API tokens, which are one table of hashes.

use std::time::Duration;

use shared::api::{Page, Token};
use shared::message::Code;
use shared::text;
use sqlx::{FromRow, SqliteConnection};

use super::query::{Paging, Sql};
use super::users::{Actor, role_named};
use super::{Result, Store, now};
use crate::auth::{PasswordHash, Secret, SecretHash};

pub const SIGN_IN_LASTS: Duration = Duration::from_hours(90 * 24);
/// Past this many, an account's oldest sign-in ends.
const MAX_SIGN_INS: u32 = 100;
const MAX_TOKENS: u32 = 100;
const MAX_NAME_CHARS: usize = 60;

#[derive(FromRow)]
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
    /// The id of a live token, and who it acts as.
    pub async fn holder(&self, hash: &SecretHash) -> Result<Option<(i64, Actor)>> {
        let find = sqlx::query_as(
            "SELECT tokens.id, users.id, role FROM tokens JOIN users ON users.id = user_id
            WHERE hash = $1 AND NOT banned AND (expires_at IS NULL OR expires_at > $2)",
        );
        let row: Option<(i64, i64, String)> =
            find.bind(hash.as_str()).bind(now()).fetch_optional(&self.readers).await?;
        Ok(row.map(|(token, id, role)| (token, Actor { id, role: role_named(&role) })))
    }

    /// Whether the token with this id still works.
    pub async fn is_signed_in(&self, token: i64) -> Result<bool> {
        let find = sqlx::query(
            "SELECT 1 FROM tokens WHERE id = $1 AND (expires_at IS NULL OR expires_at > $2)",
        );
        Ok(find.bind(token).bind(now()).fetch_optional(&self.readers).await?.is_some())
    }

    /// Signs a browser in, unless the password has changed since it was `checked`.
    pub async fn sign_in(&self, user: i64, checked: &PasswordHash) -> Result<Secret> {
        let mut transaction = self.begin().await?;
        let banned =
            sqlx::query_scalar("SELECT banned FROM users WHERE id = $1 AND password_hash = $2");
        match banned.bind(user).bind(&checked.0).fetch_optional(&mut *transaction).await? {
            None => return Err(Code::WrongCredentials.into()),
            Some(true) => return Err(Code::Banned.into()),
            Some(false) => {}
        }
        let (_, secret) = insert(&mut transaction, user, None).await?;
        let prune = sqlx::query(
            "DELETE FROM tokens WHERE user_id = $1 AND name IS NULL AND id NOT IN (
                SELECT id FROM tokens WHERE user_id = $1 AND expires_at > $2 ORDER BY id DESC LIMIT $3)",
        );
        prune.bind(user).bind(now()).bind(MAX_SIGN_INS).execute(&mut *transaction).await?;
        transaction.commit().await?;
        Ok(secret)
    }

    /// Ends a browser's sign-in. An API token is left alone: only revoking ends one.
    pub async fn sign_out(&self, hash: &SecretHash) -> Result<()> {
        let delete = sqlx::query("DELETE FROM tokens WHERE hash = $1 AND name IS NULL");
        delete.bind(hash.as_str()).execute(&self.writer).await?;
        Ok(())
    }

    /// The only reply that has the token itself.
    pub async fn add_token(&self, owner: Actor, name: &str) -> Result<Token> {
        let name = text::within(name, MAX_NAME_CHARS)
            .ok_or(Code::TokenNameInvalid.with(MAX_NAME_CHARS))?;
        let mut transaction = self.begin().await?;
        let about = sqlx::query_as(
            "SELECT username, (SELECT COUNT(name) FROM tokens WHERE user_id = $1)
            FROM users WHERE id = $1 AND NOT banned",
        );
        let about = about.bind(owner.id).fetch_optional(&mut *transaction).await?;
        let (username, count): (String, u32) = about.ok_or(Code::SignInNeeded)?;
        if count >= MAX_TOKENS {
            return Err(Code::TooManyTokens.with(MAX_TOKENS).into());
        }
        let (id, secret) = insert(&mut transaction, owner.id, Some(&name)).await?;
        transaction.commit().await?;
        Ok(Token {
            id,
            name,
            owner: username,
            created_at: now(),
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

    /// Returns whose it was.
    pub async fn revoke_token(&self, actor: Actor, id: i64) -> Result<i64> {
        let delete = sqlx::query_scalar(
            "DELETE FROM tokens WHERE id = $1 AND name IS NOT NULL AND (user_id = $2 OR $3) RETURNING user_id",
        );
        let delete = delete.bind(id).bind(actor.id).bind(actor.is_admin());
        Ok(delete.fetch_all(&self.writer).await?.pop().ok_or(Code::TokenNotFound)?)
    }
}

async fn insert(
    connection: &mut SqliteConnection,
    user: i64,
    name: Option<&str>,
) -> Result<(i64, Secret)> {
    let (secret, now) = (Secret::generate(), now());
    let insert = sqlx::query_scalar(
        "INSERT INTO tokens (hash, user_id, name, created_at, expires_at)
        VALUES ($1, $2, $3, $4, $5) RETURNING id",
    );
    let insert = insert.bind(secret.hash().as_str().to_owned()).bind(user).bind(name).bind(now);
    let expires_at = name.is_none().then_some(now + SIGN_IN_LASTS.as_millis() as i64);
    Ok((insert.bind(expires_at).fetch_one(connection).await?, secret))
}

pub(super) async fn end_all(
    connection: &mut SqliteConnection,
    user: i64,
    sparing: Option<i64>,
) -> Result<()> {
    let delete = sqlx::query("DELETE FROM tokens WHERE user_id = $1 AND id IS DISTINCT FROM $2");
    delete.bind(user).bind(sparing).execute(connection).await?;
    Ok(())
}
