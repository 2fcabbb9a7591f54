//! Accounts.

use serde::Deserialize;
use shared::accounts::{Nickname, Role, Username};
use shared::api::{Page, Standing, User};
use shared::message::Code;
use shared::text;
use sqlx::{FromRow, SqliteConnection};
use utoipa::{IntoParams, ToSchema};

use super::query::{Order, Paging, Sql, push_contains};
use super::{Result, Store, if_taken, now, tokens, words};
use crate::auth::PasswordHash;

const BUILT_IN_NAME: &str = "recess";
const COLUMNS: &str = "id, username, nickname, role, password_hash, approved, banned, created_at,
    (SELECT COUNT(*) FROM words WHERE author_id = users.id) AS words";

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
struct AccountRow {
    id: i64,
    username: String,
    nickname: String,
    role: String,
    password_hash: Option<String>,
    approved: bool,
    banned: bool,
    created_at: i64,
    words: u32,
}

impl From<AccountRow> for Account {
    fn from(row: AccountRow) -> Self {
        let AccountRow { id, username, nickname, approved, banned, created_at, words, .. } = row;
        let built_in = id == Actor::BUILT_IN.id;
        let standing = Some(Standing { approved, banned, built_in, created_at });
        let user = User { username, nickname, role: role_named(&row.role), words, standing };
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

/// Which accounts to list.
#[derive(Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct UserFilter {
    /// Part of a username or a nickname.
    q: Option<String>,
    /// Only accounts with this role.
    role: Option<Role>,
    /// Only approved accounts, or only the others. It counts only for admins.
    approved: Option<bool>,
    /// What to sort by.
    #[param(inline)]
    sort: Option<UserSort>,
    /// By default names run upwards, and everything else downwards.
    #[param(inline)]
    order: Option<Order>,
}

#[derive(Clone, Copy, Default, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum UserSort {
    #[default]
    Username,
    Nickname,
    Words,
    Joined,
}

impl Store {
    pub(super) async fn add_built_in_admin(&self) -> Result<()> {
        let insert = sqlx::query(
            "INSERT INTO users (id, key, username, nickname_key, nickname, role, approved, created_at)
            VALUES ($1, $2, $2, $2, $2, 'admin', TRUE, $3) ON CONFLICT DO NOTHING",
        );
        insert
            .bind(Actor::BUILT_IN.id)
            .bind(BUILT_IN_NAME)
            .bind(now())
            .execute(&self.writer)
            .await?;
        Ok(())
    }

    /// Makes an account for someone who asks, if sign-up is open.
    pub async fn sign_up(&self, user: &NewUser) -> Result<i64> {
        let mut transaction = self.begin().await?;
        let is_open = sqlx::query_scalar::<_, bool>("SELECT sign_up_open FROM instance");
        if !is_open.fetch_one(&mut *transaction).await? {
            return Err(Code::SignUpClosed.into());
        }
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
        let mut sql = Sql::new(format!("SELECT {COLUMNS} FROM users WHERE id = "));
        let row = sql.push_bind(id).build_query_as().fetch_optional(&self.readers).await?;
        Ok(row.map(AccountRow::into).ok_or(Code::SignInNeeded)?)
    }

    pub async fn find_account(&self, username: &str) -> Result<Option<Account>> {
        let mut sql = Sql::new(format!("SELECT {COLUMNS} FROM users WHERE key = "));
        sql.push_bind(text::key(&text::tidy(username)));
        Ok(sql.build_query_as().fetch_optional(&self.readers).await?.map(AccountRow::into))
    }

    pub async fn account_named(&self, username: &str) -> Result<Account> {
        Ok(self.find_account(username).await?.ok_or(Code::UserNotFound.with(username))?)
    }

    /// Admins and banned accounts are listed only `for_admin`.
    pub async fn accounts(
        &self,
        filter: &UserFilter,
        for_admin: bool,
        paging: Paging,
    ) -> Result<Page<Account>> {
        let from = |sql: &mut Sql| {
            sql.push("FROM users WHERE ");
            sql.push(if for_admin { "TRUE" } else { "role <> 'admin' AND NOT banned" });
            if let Some(role) = filter.role {
                sql.push(" AND role = ").push_bind(role.name());
            }
            if let Some(approved) = filter.approved.filter(|_| for_admin) {
                sql.push(" AND approved = ").push_bind(approved);
            }
            if let Some(q) = &filter.q {
                let q = text::key(&text::tidy(q));
                push_contains(sql.push(" AND "), &["key", "nickname_key"], &q);
            }
        };
        let (column, usual) = match filter.sort.unwrap_or_default() {
            UserSort::Username => ("key", Order::Asc),
            UserSort::Nickname => ("nickname_key", Order::Asc),
            UserSort::Words => ("words", Order::Desc),
            UserSort::Joined => ("id", Order::Desc),
        };
        let order = format!("{column} {}, id", filter.order.unwrap_or(usual).sql());
        self.page::<AccountRow, _>(COLUMNS, from, |sql| _ = sql.push(order), paging).await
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
