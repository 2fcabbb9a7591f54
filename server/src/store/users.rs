//! Accounts.

use shared::accounts::{BUILT_IN_ADMIN, Nickname, Role, Username};
use shared::api::{Standing, User};
use shared::message::Code;
use shared::text;
use sqlx::{FromRow, SqliteConnection};

use super::{Result, Store, if_taken, now, tokens, words};
use crate::auth::PasswordHash;

/// Whoever asks for a change.
#[derive(Clone, Copy)]
pub struct Actor {
    pub id: i64,
    pub role: Role,
}

impl Actor {
    /// The admin with no password, as whom the command line acts.
    pub const BUILT_IN: Self = Self { id: 1, role: Role::Admin };

    pub fn is_admin(self) -> bool {
        self.role == Role::Admin
    }

    pub(super) fn manages(self, owner: Option<i64>) -> bool {
        self.is_admin() || owner == Some(self.id)
    }
}

/// An account, with all that is private about it.
pub struct Account {
    pub id: i64,
    pub password_hash: Option<PasswordHash>,
    pub user: User,
}

#[derive(FromRow)]
pub(super) struct AccountRow {
    id: i64,
    username: String,
    nickname: String,
    role: String,
    level: u32,
    xp: u32,
    stages: u32,
    words: u32,
    password_hash: Option<String>,
    approved: bool,
    banned: bool,
    created_at: i64,
}

impl From<AccountRow> for Account {
    fn from(row: AccountRow) -> Self {
        let AccountRow {
            id,
            username,
            nickname,
            level,
            xp,
            stages,
            words,
            approved,
            banned,
            created_at,
            ..
        } = row;
        let standing =
            Some(Standing { approved, banned, built_in: id == Actor::BUILT_IN.id, created_at });
        let user = User {
            username,
            nickname,
            role: role_named(&row.role),
            level,
            xp,
            stages,
            words,
            standing,
        };
        Self { id, password_hash: row.password_hash.map(PasswordHash), user }
    }
}

pub(super) fn role_named(name: &str) -> Role {
    name.parse().expect("the table allows no other role")
}

pub struct NewUser {
    pub username: Username,
    pub nickname: Nickname,
    pub role: Role,
    pub password_hash: PasswordHash,
}

/// What to change. A new password or a ban ends every sign-in and token, but `sparing`.
#[derive(Default)]
pub struct UserEdit {
    pub username: Option<Username>,
    pub nickname: Option<Nickname>,
    pub password_hash: Option<PasswordHash>,
    pub approved: Option<bool>,
    pub banned: Option<bool>,
    pub sparing: Option<i64>,
}

impl Store {
    pub(super) async fn add_built_in_admin(&self) -> Result<()> {
        let insert = sqlx::query(
            "INSERT INTO users (id, key, username, nickname_key, nickname, role, approved, created_at)
            VALUES ($1, $2, $2, $2, $2, 'admin', TRUE, $3) ON CONFLICT DO NOTHING",
        );
        insert
            .bind(Actor::BUILT_IN.id)
            .bind(BUILT_IN_ADMIN)
            .bind(now())
            .execute(&self.writer)
            .await?;
        Ok(())
    }

    /// Makes an account for someone who asks.
    pub async fn sign_up(&self, user: &NewUser) -> Result<i64> {
        let mut transaction = self.begin().await?;
        let id = insert(&mut transaction, user, false).await?;
        transaction.commit().await?;
        Ok(id)
    }

    /// Makes an admin, unless there has ever been one who could sign in.
    pub async fn add_first_admin(&self, user: &NewUser, approval: bool) -> Result<i64> {
        let mut transaction = self.begin().await?;
        let claim =
            sqlx::query("UPDATE instance SET has_admin = TRUE, approval = $1 WHERE NOT has_admin");
        if claim.bind(approval).execute(&mut *transaction).await?.rows_affected() == 0 {
            return Err(Code::SetupExpired.into());
        }
        let id = insert(&mut transaction, user, true).await?;
        transaction.commit().await?;
        Ok(id)
    }

    /// Makes accounts that an admin vouches for, all or none.
    pub async fn add_users(&self, users: &[NewUser]) -> Result<()> {
        let mut transaction = self.begin().await?;
        for user in users {
            insert(&mut transaction, user, true).await?;
        }
        if users.iter().any(|user| user.role == Role::Admin) {
            sqlx::query("UPDATE instance SET has_admin = TRUE").execute(&mut *transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    pub async fn account(&self, id: i64) -> Result<Account> {
        let find = sqlx::query_as("SELECT * FROM users WHERE id = $1").bind(id);
        let row = find.fetch_optional(&self.readers).await?;
        Ok(row.map(AccountRow::into).ok_or(Code::SignInNeeded)?)
    }

    pub async fn find_account(&self, username: &str) -> Result<Option<Account>> {
        let find = sqlx::query_as("SELECT * FROM users WHERE key = $1").bind(text::key(username));
        Ok(find.fetch_optional(&self.readers).await?.map(AccountRow::into))
    }

    pub async fn account_named(&self, username: &str) -> Result<Account> {
        Ok(self.find_account(username).await?.ok_or(Code::UserNotFound.with(username))?)
    }

    pub async fn edit_user(&self, id: i64, edit: &UserEdit) -> Result<Account> {
        let mut transaction = self.begin().await?;
        refuse_built_in(id)?;
        if edit.banned == Some(true) {
            refuse_last_admin(&mut transaction, id).await?;
        }
        let username = edit.username.as_ref().map(Username::as_str);
        let nickname = edit.nickname.as_ref().map(Nickname::as_str);
        let update = sqlx::query(
            "UPDATE users SET key = COALESCE($2, key), username = COALESCE($3, username),
                nickname_key = COALESCE($4, nickname_key), nickname = COALESCE($5, nickname),
                password_hash = COALESCE($6, password_hash),
                approved = COALESCE($7, approved) OR role = 'admin', banned = COALESCE($8, banned)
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
            .execute(&mut *transaction)
            .await
            .map_err(if_taken(Code::UsernameTaken.with(username.unwrap_or_default())))?;
        if edit.password_hash.is_some() || edit.banned == Some(true) {
            tokens::end_all(&mut transaction, id, edit.sparing).await?;
        }
        transaction.commit().await?;
        self.account(id).await
    }

    /// Its words and lists stay, with no name on them, unless they were still awaiting approval.
    pub async fn delete_user(&self, id: i64) -> Result<()> {
        let mut transaction = self.begin().await?;
        refuse_built_in(id)?;
        refuse_last_admin(&mut transaction, id).await?;
        let is_pending = sqlx::query_scalar("SELECT $1 IN (SELECT id FROM pending_users)");
        if is_pending.bind(id).fetch_one(&mut *transaction).await? {
            let lists = sqlx::query("DELETE FROM lists WHERE owner_id = $1");
            lists.bind(id).execute(&mut *transaction).await?;
            words::remove_all_by(&mut transaction, id).await?;
        }
        sqlx::query("DELETE FROM users WHERE id = $1").bind(id).execute(&mut *transaction).await?;
        Ok(transaction.commit().await?)
    }
}

async fn insert(connection: &mut SqliteConnection, user: &NewUser, approved: bool) -> Result<i64> {
    let insert = sqlx::query_scalar(
        "INSERT INTO users (key, username, nickname_key, nickname, role, password_hash, approved, created_at)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8) RETURNING id",
    );
    insert
        .bind(user.username.key())
        .bind(user.username.as_str())
        .bind(text::key(user.nickname.as_str()))
        .bind(user.nickname.as_str())
        .bind(user.role.name())
        .bind(&user.password_hash.0)
        .bind(approved)
        .bind(now())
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
