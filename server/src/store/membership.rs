//! Who is in which class. Every change of that ends here, which keeps `users.classes` and cards true.

use shared::accounts::Role;
use shared::api::{MAX_CLASSES, Pupil};
use shared::message::Code;

use super::db::{Db, Sql};
use super::error::Result;
use super::query::json;
use crate::actor::Actor;

/// An admin can do all that a class's teachers can.
pub(super) async fn teaches(db: &Db, actor: Actor, class: u32) -> Result<bool> {
    let find = Sql::new("SELECT 1 FROM class_teachers WHERE class_id = $1 AND user_id = $2");
    Ok(actor.is_admin() || find.bind(class).bind(actor.id).has_rows(db).await?)
}

pub(super) async fn teachers(db: &Db, class: u32) -> Result<Vec<Pupil>> {
    let read = Sql::new(
        "SELECT username, nickname FROM class_teachers CROSS JOIN users ON id = user_id WHERE class_id = $1 ORDER BY user_id",
    );
    let rows: Vec<(String, String)> = read.bind(class).fetch_all(db).await?;
    Ok(rows
        .into_iter()
        .map(|(username, nickname)| Pupil { username, nickname, password: None, batch: None })
        .collect())
}

/// The ids of a class's teachers and pupils.
pub(super) async fn everyone(db: &Db, class: u32) -> Result<Vec<i64>> {
    let read = Sql::new(
        "SELECT user_id FROM class_teachers WHERE class_id = $1 UNION ALL SELECT user_id FROM class_pupils WHERE class_id = $1",
    );
    read.bind(class).fetch_all(db).await
}

/// Call it for each account that has joined or left a class, or whose class has been archived or brought back.
pub(super) async fn refresh(db: &Db, users: &[i64]) -> Result<()> {
    let update = Sql::new(
        "UPDATE users SET classes = (SELECT '[' || COALESCE(STRING_AGG(CAST(id AS TEXT), ',' ORDER BY id), '') || ']' FROM classes
            WHERE NOT archived AND id IN (
            SELECT class_id FROM class_teachers WHERE user_id = users.id
            UNION ALL SELECT class_id FROM class_pupils WHERE user_id = users.id AND class_pupils.approved))
        WHERE id IN (SELECT CAST(atom AS BIGINT) FROM json_each($1)) RETURNING classes, role = 'admin'",
    );
    let joined: Vec<(Vec<u32>, bool)> = update.bind(json(users)).fetch_all(db).await?;
    if joined.iter().any(|(classes, is_admin)| classes.len() > MAX_CLASSES && !is_admin) {
        return Err(Code::TooManyClasses.with(MAX_CLASSES).into());
    }
    let sign_out = Sql::new(
        "DELETE FROM tokens WHERE by_card AND user_id IN (SELECT CAST(atom AS BIGINT) FROM json_each($1)) AND NOT EXISTS (
            SELECT 1 FROM class_pupils CROSS JOIN classes ON classes.id = class_id WHERE class_pupils.user_id = tokens.user_id AND NOT archived)",
    );
    sign_out.bind(json(users)).execute(db).await?;
    Ok(())
}

/// Ends these accounts' cards, and every sign-in that was made without their password.
pub(super) async fn revoke_cards(db: &Db, users: &[i64]) -> Result<()> {
    for statement in [
        "UPDATE users SET card = NULL WHERE id IN (SELECT CAST(atom AS BIGINT) FROM json_each($1))",
        "DELETE FROM tokens WHERE by_card AND user_id IN (SELECT CAST(atom AS BIGINT) FROM json_each($1))",
    ] {
        Sql::new(statement).bind(json(users)).execute(db).await?;
    }
    Ok(())
}

/// For a class that loses a teacher, who knows its cards. Returns the pupils whose cards have ended.
pub(super) async fn revoke_cards_of_class(db: &Db, class: u32) -> Result<Vec<i64>> {
    let read = Sql::new("SELECT user_id FROM class_pupils WHERE class_id = $1 AND approved");
    let pupils = read.bind(class).fetch_all(db).await?;
    revoke_cards(db, &pupils).await.map(|()| pupils)
}

/// Takes an account out of all the classes that it teaches.
pub(super) async fn stop_teaching(db: &Db, user: i64) -> Result<()> {
    let leave = Sql::new("DELETE FROM class_teachers WHERE user_id = $1 RETURNING class_id");
    for class in leave.bind(user).fetch_all(db).await? {
        revoke_cards_of_class(db, class).await?;
    }
    Ok(())
}

/// For those who have left a class. An account that a class made goes with its last class.
pub(super) async fn after_leaving(db: &Db, users: &[i64]) -> Result<()> {
    for user in users {
        let delete = Sql::new(
            "DELETE FROM users WHERE id = $1 AND managed AND NOT EXISTS (SELECT 1 FROM class_pupils WHERE user_id = $1)",
        );
        delete.bind(user).execute(db).await?;
    }
    refresh(db, users).await
}

/// Only a player is a pupil, and only a teacher or an admin teaches.
pub(super) async fn follow_role(db: &Db, user: i64, role: Role) -> Result<()> {
    if role < Role::Teacher {
        stop_teaching(db, user).await?;
    }
    for statement in [
        "DELETE FROM class_pupils WHERE user_id = $1",
        "UPDATE users SET managed = FALSE WHERE id = $1",
    ] {
        Sql::new(statement).bind(user).execute(db).await?;
    }
    revoke_cards(db, &[user]).await?;
    refresh(db, &[user]).await
}
