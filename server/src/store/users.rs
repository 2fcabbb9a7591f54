//! Accounts.

use shared::accounts::{BUILT_IN_ADMIN, Nickname, Role, Username};
use shared::api::SettingsChange;
use shared::message::Code;
use shared::text;
use sqlx::SqliteConnection;

use super::error::{Result, if_taken};
use super::trust::{self, TrustBefore};
use super::{Store, membership, people, settings, tokens};
use crate::actor::Actor;
use crate::auth::PasswordHash;
use crate::clock::now_ms;
use crate::privacy::Account;

pub struct NewUser {
    pub username: Username,
    pub nickname: Nickname,
    pub role: Role,
    pub listed: bool,
    pub password_hash: PasswordHash,
}

/// What to change. A new password or a ban ends every sign-in and token except `sparing`.
#[derive(Default)]
pub struct UserEdit {
    pub username: Option<Username>,
    pub nickname: Option<Nickname>,
    pub password_hash: Option<PasswordHash>,
    pub listed: Option<bool>,
    pub role: Option<Role>,
    pub approved: Option<bool>,
    pub banned: Option<bool>,
    pub sparing: Option<i64>,
}

impl Store {
    pub(super) async fn add_built_in_admin(&self) -> Result<()> {
        let insert = sqlx::query(
            "INSERT INTO users (id, key, username, nickname_key, nickname, role, approved, listed, created_at)
            VALUES ($1, $2, $2, $2, $2, 'admin', TRUE, TRUE, $3) ON CONFLICT DO NOTHING",
        );
        insert
            .bind(Actor::BUILT_IN.id)
            .bind(BUILT_IN_ADMIN)
            .bind(now_ms())
            .execute(&self.writer)
            .await?;
        Ok(())
    }

    /// Makes an account for someone who asks, and who has passed this many stages already.
    pub async fn sign_up(&self, user: &NewUser, guest_stages: u32) -> Result<i64> {
        let mut transaction = self.begin().await?;
        let id = insert(&mut transaction, user, false).await?;
        let carry = sqlx::query("UPDATE users SET guest_stages = $2 WHERE id = $1");
        carry.bind(id).bind(guest_stages).execute(&mut *transaction).await?;
        transaction.commit().await?;
        Ok(id)
    }

    /// Makes an admin, unless there has ever been one who could sign in.
    pub async fn add_first_admin(&self, user: &NewUser, rules: &SettingsChange) -> Result<i64> {
        let mut transaction = self.begin().await?;
        let claim = sqlx::query("UPDATE instance SET has_admin = TRUE WHERE NOT has_admin");
        if claim.execute(&mut *transaction).await?.rows_affected() == 0 {
            return Err(Code::SetupExpired.into());
        }
        settings::apply(&mut transaction, rules).await?;
        let id = insert(&mut transaction, user, true).await?;
        transaction.commit().await?;
        Ok(id)
    }

    /// Makes a roster's accounts, all or none. Returns the batch of their slips.
    pub async fn add_roster(&self, users: &[NewUser]) -> Result<i64> {
        let (mut transaction, batch) = (self.begin().await?, now_ms());
        for user in users {
            let id = insert(&mut transaction, user, true).await?;
            let note = sqlx::query("UPDATE users SET slips = $2 WHERE id = $1");
            note.bind(id).bind(batch).execute(&mut *transaction).await?;
        }
        transaction.commit().await?;
        Ok(batch)
    }

    /// Makes an account that is already approved.
    pub async fn add_user(&self, user: &NewUser) -> Result<()> {
        let mut transaction = self.begin().await?;
        insert(&mut transaction, user, true).await?;
        if user.role == Role::Admin {
            sqlx::query("UPDATE instance SET has_admin = TRUE").execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    pub async fn account(&self, id: i64) -> Result<Account> {
        let find = sqlx::query_as("SELECT * FROM users WHERE id = $1").bind(id);
        Ok(find.fetch_optional(&self.readers).await?.ok_or(Code::SignInNeeded)?)
    }

    /// Returns the account's id if its words are hidden as a result.
    pub async fn edit_user(&self, id: i64, edit: &UserEdit) -> Result<Vec<i64>> {
        let mut transaction = self.begin().await?;
        refuse_built_in(id)?;
        if edit.banned == Some(true) || edit.role.is_some_and(|role| role != Role::Admin) {
            refuse_last_admin(&mut transaction, id).await?;
        }
        let trust = TrustBefore::note(&mut transaction, Some(id)).await?;
        if let Some(role) = edit.role {
            set_role(&mut transaction, id, role).await?;
        }
        let username = edit.username.as_ref().map(Username::as_str);
        let nickname = edit.nickname.as_ref().map(Nickname::as_str);
        let update = sqlx::query(
            "UPDATE users SET key = COALESCE($2, key), username = COALESCE($3, username),
                nickname_key = COALESCE($4, nickname_key), nickname = COALESCE($5, nickname),
                password_hash = COALESCE($6, password_hash), slips = IIF($6 IS NULL, slips, NULL),
                approved = COALESCE($7, approved) OR role = 'admin', banned = COALESCE($8, banned),
                listed = COALESCE($9, listed)
            WHERE id = $1",
        );
        update
            .bind(id)
            .bind(username.map(text::key))
            .bind(username)
            .bind(nickname.map(text::key))
            .bind(nickname)
            .bind(edit.password_hash.as_ref().map(|hash| &hash.0))
            .bind(edit.approved)
            .bind(edit.banned)
            .bind(edit.listed)
            .execute(&mut *transaction)
            .await
            .map_err(if_taken(Code::UsernameTaken.with(username.unwrap_or_default())))?;
        if edit.password_hash.is_some() || edit.banned == Some(true) {
            tokens::end_all(&mut transaction, id, edit.sparing).await?;
        }
        let stopped = trust.apply_changes(&mut transaction).await?;
        transaction.commit().await?;
        Ok(stopped)
    }

    /// Its words and lists go with it, or else pass to the built-in admin.
    pub async fn delete_user(&self, id: i64, keeps_words: bool) -> Result<()> {
        let mut transaction = self.begin().await?;
        refuse_built_in(id)?;
        refuse_last_admin(&mut transaction, id).await?;
        match keeps_words {
            true => trust::adopt_all_by(&mut transaction, id).await?,
            false => _ = trust::remove_all_by(&mut transaction, id).await?,
        }
        sqlx::query("DELETE FROM users WHERE id = $1").bind(id).execute(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }
}

/// Changing a role also approves the account, since an admin chose it.
pub(super) async fn set_role(connection: &mut SqliteConnection, id: i64, role: Role) -> Result<()> {
    let update =
        sqlx::query("UPDATE users SET role = $2, approved = TRUE WHERE id = $1 AND role <> $2");
    let has_changed =
        update.bind(id).bind(role.name()).execute(&mut *connection).await?.rows_affected() > 0;
    if has_changed && role == Role::Admin {
        sqlx::query("UPDATE instance SET has_admin = TRUE").execute(&mut *connection).await?;
    }
    if has_changed && role >= Role::Teacher {
        tokens::stop_keeping(connection, id).await?;
    }
    if has_changed {
        membership::follow_role(connection, id, role).await?;
    }
    Ok(())
}

pub(super) async fn insert(
    connection: &mut SqliteConnection,
    user: &NewUser,
    approved: bool,
) -> Result<i64> {
    let alias = people::unused_alias(connection).await?;
    let insert = sqlx::query_scalar(
        "INSERT INTO users (key, username, nickname_key, nickname, role, password_hash, approved, listed, alias, created_at)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) RETURNING id",
    );
    insert
        .bind(user.username.key())
        .bind(user.username.as_str())
        .bind(text::key(user.nickname.as_str()))
        .bind(user.nickname.as_str())
        .bind(user.role.name())
        .bind(&user.password_hash.0)
        .bind(approved)
        .bind(user.listed)
        .bind(alias.0)
        .bind(now_ms())
        .fetch_one(connection)
        .await
        .map_err(if_taken(Code::UsernameTaken.with(user.username.as_str())))
}

fn refuse_built_in(id: i64) -> Result<()> {
    if id == Actor::BUILT_IN.id { Err(Code::BuiltInAccount.into()) } else { Ok(()) }
}

async fn refuse_last_admin(connection: &mut SqliteConnection, id: i64) -> Result<()> {
    let admins = sqlx::query_scalar(
        "SELECT id FROM users WHERE role = 'admin' AND password_hash IS NOT NULL AND NOT banned",
    );
    let admins: Vec<i64> = admins.fetch_all(connection).await?;
    if admins == [id] { Err(Code::LastAdmin.into()) } else { Ok(()) }
}
