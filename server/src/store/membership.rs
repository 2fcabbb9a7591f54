//! Who is in which class. Every change of that ends here, which keeps `users.classes` and cards true.

use shared::accounts::Role;
use shared::api::{MAX_CLASSES, Pupil};
use shared::message::Code;
use sqlx::SqliteConnection;

use super::error::Result;
use super::query::json;
use crate::actor::Actor;

/// An admin can do all that a class's teachers can.
pub(super) async fn teaches(
    connection: &mut SqliteConnection,
    actor: Actor,
    class: u32,
) -> Result<bool> {
    let find = sqlx::query("SELECT 1 FROM class_teachers WHERE class_id = $1 AND user_id = $2");
    Ok(actor.is_admin()
        || find.bind(class).bind(actor.id).fetch_optional(connection).await?.is_some())
}

pub(super) async fn teachers(connection: &mut SqliteConnection, class: u32) -> Result<Vec<Pupil>> {
    let read = sqlx::query_as(
        "SELECT username, nickname FROM class_teachers CROSS JOIN users ON id = user_id WHERE class_id = $1 ORDER BY user_id",
    );
    let rows: Vec<(String, String)> = read.bind(class).fetch_all(connection).await?;
    Ok(rows
        .into_iter()
        .map(|(username, nickname)| Pupil { username, nickname, password: None, batch: None })
        .collect())
}

/// The ids of a class's teachers and pupils.
pub(super) async fn everyone(connection: &mut SqliteConnection, class: u32) -> Result<Vec<i64>> {
    let read = sqlx::query_scalar(
        "SELECT user_id FROM class_teachers WHERE class_id = $1 UNION ALL SELECT user_id FROM class_pupils WHERE class_id = $1",
    );
    Ok(read.bind(class).fetch_all(connection).await?)
}

/// Call it for each account that has joined or left a class, or whose class has been archived or brought back.
pub(super) async fn refresh(connection: &mut SqliteConnection, users: &[i64]) -> Result<()> {
    let update = sqlx::query_scalar(
        "UPDATE users SET classes = (SELECT json_group_array(id) FROM classes WHERE NOT archived AND id IN (
            SELECT class_id FROM class_teachers WHERE user_id = users.id
            UNION ALL SELECT class_id FROM class_pupils WHERE user_id = users.id AND class_pupils.approved))
        WHERE id IN (SELECT value FROM json_each($1)) RETURNING json_array_length(classes) * (role <> 'admin')",
    );
    let counts: Vec<u32> = update.bind(json(users)).fetch_all(&mut *connection).await?;
    if counts.into_iter().any(|it| it as usize > MAX_CLASSES) {
        return Err(Code::TooManyClasses.with(MAX_CLASSES).into());
    }
    let sign_out = sqlx::query(
        "DELETE FROM tokens WHERE by_card AND user_id IN (SELECT value FROM json_each($1)) AND NOT EXISTS (
            SELECT 1 FROM class_pupils CROSS JOIN classes ON classes.id = class_id WHERE class_pupils.user_id = tokens.user_id AND NOT archived)",
    );
    sign_out.bind(json(users)).execute(connection).await?;
    Ok(())
}

/// Ends these accounts' cards, and every sign-in that was made without their password.
pub(super) async fn revoke_cards(connection: &mut SqliteConnection, users: &[i64]) -> Result<()> {
    for statement in [
        "UPDATE users SET card = NULL WHERE id IN (SELECT value FROM json_each($1))",
        "DELETE FROM tokens WHERE by_card AND user_id IN (SELECT value FROM json_each($1))",
    ] {
        sqlx::query(statement).bind(json(users)).execute(&mut *connection).await?;
    }
    Ok(())
}

/// For those who have left a class. An account that a class made goes with its last class.
pub(super) async fn after_leaving(connection: &mut SqliteConnection, users: &[i64]) -> Result<()> {
    for user in users {
        let delete = sqlx::query(
            "DELETE FROM users WHERE id = $1 AND managed AND NOT EXISTS (SELECT 1 FROM class_pupils WHERE user_id = $1)",
        );
        delete.bind(user).execute(&mut *connection).await?;
    }
    refresh(connection, users).await
}

/// Only a player is a pupil, and only a teacher or an admin teaches.
pub(super) async fn follow_role(
    connection: &mut SqliteConnection,
    user: i64,
    role: Role,
) -> Result<()> {
    if role < Role::Teacher {
        sqlx::query("DELETE FROM class_teachers WHERE user_id = $1")
            .bind(user)
            .execute(&mut *connection)
            .await?;
    }
    for statement in [
        "DELETE FROM class_pupils WHERE user_id = $1",
        "UPDATE users SET managed = FALSE WHERE id = $1",
    ] {
        sqlx::query(statement).bind(user).execute(&mut *connection).await?;
    }
    revoke_cards(connection, &[user]).await?;
    refresh(connection, &[user]).await
}
