//! Accounts.

use shared::accounts::{BUILT_IN_ADMIN, Nickname, Role, Username};
use shared::api::SettingsChange;
use shared::message::Code;
use shared::text;

use super::db::{Db, Scope, Sql};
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
        let insert = Sql::new(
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
        let transaction = self.begin(Scope::Editing).await?;
        let id = insert(&transaction, user, false).await?;
        let carry = Sql::new("UPDATE users SET guest_stages = $2 WHERE id = $1");
        carry.bind(id).bind(guest_stages).execute(&transaction).await?;
        transaction.commit().await?;
        Ok(id)
    }

    /// Makes an admin, unless there has ever been one who could sign in.
    pub async fn add_first_admin(&self, user: &NewUser, rules: &SettingsChange) -> Result<i64> {
        let transaction = self.begin(Scope::Everything).await?;
        let claim = Sql::new("UPDATE instance SET has_admin = TRUE WHERE NOT has_admin");
        if claim.execute(&transaction).await? == 0 {
            return Err(Code::SetupExpired.into());
        }
        settings::apply(&transaction, rules).await?;
        let id = insert(&transaction, user, true).await?;
        transaction.commit().await?;
        Ok(id)
    }

    /// Makes a roster's accounts, all or none. Returns the batch of their slips.
    pub async fn add_roster(&self, users: &[NewUser]) -> Result<i64> {
        let (transaction, batch) = (self.begin(Scope::Editing).await?, now_ms());
        for user in users {
            let id = insert(&transaction, user, true).await?;
            let note = Sql::new("UPDATE users SET slips = $2 WHERE id = $1");
            note.bind(id).bind(batch).execute(&transaction).await?;
        }
        transaction.commit().await?;
        Ok(batch)
    }

    /// Makes an account that is already approved.
    pub async fn add_user(&self, user: &NewUser) -> Result<()> {
        let transaction = self.begin(Scope::Editing).await?;
        insert(&transaction, user, true).await?;
        if user.role == Role::Admin {
            Sql::new("UPDATE instance SET has_admin = TRUE").execute(&transaction).await?;
        }
        transaction.commit().await
    }

    pub async fn account(&self, id: i64) -> Result<Account> {
        find(&self.readers, id).await
    }

    /// Returns the account's id if its words are hidden as a result.
    pub async fn edit_user(&self, id: i64, edit: &UserEdit) -> Result<Vec<i64>> {
        let transaction = self.begin(Scope::Everything).await?;
        refuse_built_in(id)?;
        if edit.banned == Some(true) || edit.role.is_some_and(|role| role != Role::Admin) {
            refuse_last_admin(&transaction, id).await?;
        }
        let trust = TrustBefore::note(&transaction, Some(id)).await?;
        if let Some(role) = edit.role {
            set_role(&transaction, id, role).await?;
        }
        let username = edit.username.as_ref().map(Username::as_str);
        let nickname = edit.nickname.as_ref().map(Nickname::as_str);
        let update = Sql::new(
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
            .execute(&transaction)
            .await
            .map_err(if_taken(Code::UsernameTaken.with(username.unwrap_or_default())))?;
        if edit.password_hash.is_some() || edit.banned == Some(true) {
            tokens::end_all(&transaction, id, edit.sparing).await?;
        }
        let stopped = trust.apply_changes(&transaction).await?;
        transaction.commit().await?;
        Ok(stopped)
    }

    /// Its words and lists go with it, or else pass to the built-in admin.
    pub async fn delete_user(&self, id: i64, keeps_words: bool) -> Result<()> {
        let transaction = self.begin(Scope::Everything).await?;
        refuse_built_in(id)?;
        refuse_last_admin(&transaction, id).await?;
        match keeps_words {
            true => trust::adopt_all_by(&transaction, id).await?,
            false => _ = trust::remove_all_by(&transaction, id).await?,
        }
        membership::stop_teaching(&transaction, id).await?;
        Sql::new("DELETE FROM users WHERE id = $1").bind(id).execute(&transaction).await?;
        transaction.commit().await
    }
}

pub(super) async fn find(db: &Db, id: i64) -> Result<Account> {
    let find = Sql::new("SELECT * FROM users WHERE id = $1").bind(id);
    Ok(find.fetch_optional(db).await?.ok_or(Code::SignInNeeded)?)
}

/// Changing a role also approves the account, since an admin chose it.
pub(super) async fn set_role(db: &Db, id: i64, role: Role) -> Result<()> {
    let update =
        Sql::new("UPDATE users SET role = $2, approved = TRUE WHERE id = $1 AND role <> $2");
    let has_changed = update.bind(id).bind(role.name()).execute(db).await? > 0;
    if has_changed && role == Role::Admin {
        Sql::new("UPDATE instance SET has_admin = TRUE").execute(db).await?;
    }
    if has_changed && role >= Role::Teacher {
        tokens::stop_keeping(db, id).await?;
    }
    if has_changed {
        membership::follow_role(db, id, role).await?;
    }
    Ok(())
}

pub(super) async fn insert(db: &Db, user: &NewUser, approved: bool) -> Result<i64> {
    let alias = people::unused_alias(db).await?;
    let insert = Sql::new(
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
        .fetch_one(db)
        .await
        .map_err(if_taken(Code::UsernameTaken.with(user.username.as_str())))
}

fn refuse_built_in(id: i64) -> Result<()> {
    if id == Actor::BUILT_IN.id { Err(Code::BuiltInAccount.into()) } else { Ok(()) }
}

async fn refuse_last_admin(db: &Db, id: i64) -> Result<()> {
    let admins = Sql::new(
        "SELECT id FROM users WHERE role = 'admin' AND password_hash IS NOT NULL AND NOT banned",
    );
    let admins: Vec<i64> = admins.fetch_all(db).await?;
    if admins == [id] { Err(Code::LastAdmin.into()) } else { Ok(()) }
}
