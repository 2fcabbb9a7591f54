//! Classes, their rules and their teachers. A method that changes who is in one returns those accounts.

use shared::api::{Class, ClassChange, ClassDetail, check_range};
use shared::message::Code;
use shared::text;

use super::db::{Db, Scope, Sql};
use super::error::Result;
use super::{Store, membership, pupils};
use crate::actor::Actor;
use crate::auth::code;
use crate::calendar;
use serde::Deserialize;

const MAX_NAME_CHARS: usize = 60;
const MAX_DAILY_MINUTES: u32 = 600;

#[derive(Deserialize)]
struct ClassRow {
    id: u32,
    name: String,
    size: u32,
    waiting: u32,
    join_code: Option<String>,
    archived: bool,
    leaderboard: bool,
    games: String,
    daily_minutes: u32,
}

impl From<ClassRow> for Class {
    fn from(
        ClassRow {
            id,
            name,
            size,
            waiting,
            join_code,
            archived,
            leaderboard,
            games,
            daily_minutes,
        }: ClassRow,
    ) -> Self {
        Self {
            id,
            name,
            size,
            waiting,
            join_code,
            archived,
            leaderboard,
            games: games.parse().unwrap_or_default(),
            daily_minutes,
        }
    }
}

/// The classes that pass a test, in which `$1` is `value`. Archived ones come last.
async fn select(db: &Db, test: &str, value: i64) -> Result<Vec<Class>> {
    let sql = Sql::new(format!(
        "SELECT *, (SELECT COUNT(*) FROM class_pupils WHERE class_id = id AND approved) AS size,
            (SELECT COUNT(*) FROM class_pupils WHERE class_id = id AND NOT approved) AS waiting
        FROM classes WHERE {test} ORDER BY archived, id"
    ));
    let rows: Vec<ClassRow> = sql.bind(value).fetch_all(db).await?;
    Ok(rows.into_iter().map(Into::into).collect())
}

/// To anyone but its teachers, a class is not there.
pub(super) async fn taught(db: &Db, actor: Actor, id: u32) -> Result<Class> {
    let teaches = membership::teaches(db, actor, id).await?;
    Ok(select(db, "id = $1", id.into())
        .await?
        .pop()
        .filter(|_| teaches)
        .ok_or(Code::ClassNotFound)?)
}

/// Like [`taught`], for a change that an archived class does not take.
pub(super) async fn taught_and_open(db: &Db, actor: Actor, id: u32) -> Result<Class> {
    let class = taught(db, actor, id).await?;
    if class.archived { Err(Code::ClassArchived.into()) } else { Ok(class) }
}

/// Those, not archived, that an account is a pupil of or has asked to join.
pub(super) async fn attended(db: &Db, user: i64) -> Result<Vec<Class>> {
    select(
        db,
        "NOT archived AND id IN (SELECT class_id FROM class_pupils WHERE user_id = $1)",
        user,
    )
    .await
}

/// A class's name, or an assignment's title.
pub(super) fn checked_name(name: &str) -> Result<String> {
    Ok(text::within(name, MAX_NAME_CHARS).ok_or(Code::ClassNameInvalid.with(MAX_NAME_CHARS))?)
}

pub(super) async fn create(db: &Db, teacher: i64, name: &str) -> Result<u32> {
    let insert = Sql::new("INSERT INTO classes (name) VALUES ($1) RETURNING id");
    let id = insert.bind(checked_name(name)?).fetch_one(db).await?;
    add_teacher(db, id, teacher).await?;
    Ok(id)
}

pub(super) async fn add_teacher(db: &Db, class: u32, user: i64) -> Result<()> {
    let insert = Sql::new("INSERT INTO class_teachers VALUES ($1, $2) ON CONFLICT DO NOTHING");
    insert.bind(class).bind(user).execute(db).await?;
    membership::refresh(db, &[user]).await
}

async fn find_teacher(db: &Db, username: &str) -> Result<i64> {
    let find = Sql::new("SELECT id FROM users WHERE key = $1 AND role IN ('teacher', 'admin')");
    Ok(find
        .bind(text::key(username))
        .fetch_optional(db)
        .await?
        .ok_or(Code::NotATeacher.with(username))?)
}

impl Store {
    /// A teacher's own, or for an admin every one.
    pub async fn classes(&self, actor: Actor) -> Result<Vec<Class>> {
        let own = "id IN (SELECT class_id FROM class_teachers WHERE user_id = $1)";
        select(&self.readers, if actor.is_admin() { "TRUE" } else { own }, actor.id).await
    }

    pub async fn class(&self, actor: Actor, id: u32) -> Result<ClassDetail> {
        let db = &*self.begin(Scope::Reading).await?;
        let devices = Sql::new("SELECT COUNT(*) FROM devices WHERE class_id = $1").bind(id);
        Ok(ClassDetail {
            class: taught(db, actor, id).await?,
            teachers: membership::teachers(db, id).await?,
            pupils: pupils::of(db, id).await?.into_iter().map(Into::into).collect(),
            devices: devices.fetch_one(db).await?,
            today: calendar::today(&self.zone).to_string(),
        })
    }

    pub async fn change_class(
        &self,
        actor: Actor,
        id: u32,
        change: &ClassChange,
    ) -> Result<Vec<i64>> {
        let transaction = self.begin(Scope::Everything).await?;
        let db = &*transaction;
        let class = taught(db, actor, id).await?;
        let minutes = change.daily_minutes.unwrap_or(class.daily_minutes);
        check_range("daily_minutes", minutes, 0..=MAX_DAILY_MINUTES)?;
        let join_code = match change.joinable {
            Some(is_on) => {
                is_on.then(|| class.join_code.unwrap_or_else(|| code::generate(code::JOIN_LENGTH)))
            }
            None => class.join_code,
        };
        let update = Sql::new(
            "UPDATE classes SET name = $2, join_code = $3, archived = $4, leaderboard = $5, games = $6, daily_minutes = $7 WHERE id = $1",
        );
        let update = update
            .bind(id)
            .bind(checked_name(change.name.as_ref().unwrap_or(&class.name))?)
            .bind(join_code);
        let update = update
            .bind(change.archived.unwrap_or(class.archived))
            .bind(change.leaderboard.unwrap_or(class.leaderboard));
        update
            .bind(<&str>::from(change.games.unwrap_or(class.games)))
            .bind(minutes)
            .execute(db)
            .await?;
        let moved = if change.archived.is_some() {
            membership::everyone(db, id).await?
        } else {
            Vec::new()
        };
        membership::refresh(db, &moved).await?;
        transaction.commit().await?;
        Ok(moved)
    }

    /// Deletes a class with its marks, and the accounts that it made.
    pub async fn erase_class(&self, actor: Actor, id: u32) -> Result<Vec<i64>> {
        let transaction = self.begin(Scope::Everything).await?;
        taught(&transaction, actor, id).await?;
        let everyone = membership::everyone(&transaction, id).await?;
        membership::revoke_cards_of_class(&transaction, id).await?;
        Sql::new("DELETE FROM classes WHERE id = $1").bind(id).execute(&transaction).await?;
        membership::after_leaving(&transaction, &everyone).await?;
        transaction.commit().await?;
        Ok(everyone)
    }

    pub async fn add_teacher(&self, actor: Actor, class: u32, username: &str) -> Result<Vec<i64>> {
        let transaction = self.begin(Scope::Everything).await?;
        taught(&transaction, actor, class).await?;
        let user = find_teacher(&transaction, username).await?;
        add_teacher(&transaction, class, user).await?;
        transaction.commit().await?;
        Ok(vec![user])
    }

    pub async fn remove_teacher(
        &self,
        actor: Actor,
        class: u32,
        username: &str,
    ) -> Result<Vec<i64>> {
        let transaction = self.begin(Scope::Everything).await?;
        taught(&transaction, actor, class).await?;
        let user = find_teacher(&transaction, username).await?;
        let delete = Sql::new("DELETE FROM class_teachers WHERE class_id = $1 AND user_id = $2");
        let mut changed = vec![user];
        if delete.bind(class).bind(user).execute(&transaction).await? > 0 {
            changed.extend(membership::revoke_cards_of_class(&transaction, class).await?);
        }
        if membership::teachers(&transaction, class).await?.is_empty() {
            return Err(Code::LastTeacher.into());
        }
        membership::refresh(&transaction, &[user]).await?;
        transaction.commit().await?;
        Ok(changed)
    }
}
