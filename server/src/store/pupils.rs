//! The pupils of a class. A method that changes who is in one returns those accounts.

use shared::accounts::Nickname;
use shared::api::{Member, MemberChange, PICTURES, check_range};
use shared::message::Code;
use shared::text;
use sqlx::{FromRow, SqliteConnection};

use super::error::{Result, if_taken};
use super::{Store, classes, membership};
use crate::actor::Actor;

pub(super) const MAX_PUPILS: u32 = 200;
const MAX_NUMBER_CHARS: usize = 20;

#[derive(FromRow)]
pub(super) struct PupilRow {
    pub id: i64,
    pub username: String,
    pub name: String,
    pub number: String,
    pub picture: u32,
    pub approved: bool,
    pub managed: bool,
    pub card: Option<String>,
    pub joined_on: u32,
}

impl PupilRow {
    pub fn is_called(&self, username: &str) -> bool {
        text::key(&self.username) == text::key(username)
    }
}

impl From<PupilRow> for Member {
    fn from(
        PupilRow { username, name, number, picture, approved, managed, card, .. }: PupilRow,
    ) -> Self {
        Self { username, name, number, picture, approved, managed, has_card: card.is_some() }
    }
}

/// By their numbers, 9 before 10. Those with none follow, in the order of the roster.
pub(super) async fn of(connection: &mut SqliteConnection, class: u32) -> Result<Vec<PupilRow>> {
    let read = sqlx::query_as(
        "SELECT id, username, name, number, picture, class_pupils.approved, managed, card, joined_on
        FROM class_pupils CROSS JOIN users ON id = user_id WHERE class_id = $1
        ORDER BY number = '', LENGTH(LTRIM(number, '0')), LTRIM(number, '0'), id",
    );
    Ok(read.bind(class).fetch_all(connection).await?)
}

/// Those who did an assignment, and have since been moved to another class.
pub(super) async fn moved_away(
    connection: &mut SqliteConnection,
    class: u32,
    assignment: u32,
) -> Result<Vec<PupilRow>> {
    let read = sqlx::query_as(
        "SELECT id, username, nickname AS name, '' AS number, 0 AS picture, TRUE AS approved, managed, NULL AS card, 0 AS joined_on
        FROM work CROSS JOIN users ON id = user_id WHERE assignment_id = $2 AND started
            AND NOT EXISTS (SELECT 1 FROM class_pupils WHERE class_id = $1 AND class_pupils.user_id = id)",
    );
    Ok(read.bind(class).bind(assignment).fetch_all(connection).await?)
}

pub(super) async fn find(
    connection: &mut SqliteConnection,
    class: u32,
    username: &str,
) -> Result<PupilRow> {
    let found = of(connection, class).await?.into_iter().find(|it| it.is_called(username));
    Ok(found.ok_or(Code::UserNotFound.with(username))?)
}

pub(super) async fn refuse_if_overfull(
    connection: &mut SqliteConnection,
    class: u32,
) -> Result<()> {
    let count = sqlx::query_scalar(
        "SELECT COALESCE(MAX(SUM(approved), SUM(NOT approved)), 0) > $2 FROM class_pupils WHERE class_id = $1",
    );
    match count.bind(class).bind(MAX_PUPILS).fetch_one(connection).await? {
        true => Err(Code::ClassFull.with(MAX_PUPILS).into()),
        false => Ok(()),
    }
}

impl Store {
    pub async fn change_pupil(
        &self,
        actor: Actor,
        class: u32,
        username: &str,
        change: &MemberChange,
    ) -> Result<Vec<i64>> {
        let mut transaction = self.begin().await?;
        let connection = &mut *transaction;
        classes::taught(connection, actor, class).await?;
        let pupil = find(connection, class, username).await?;
        let to = match change.class {
            Some(other) => classes::taught_and_open(connection, actor, other).await?.id,
            None => class,
        };
        let name: Nickname = change.name.as_ref().unwrap_or(&pupil.name).parse()?;
        let (number, picture) = (
            text::tidy(change.number.as_ref().unwrap_or(&pupil.number)),
            change.picture.unwrap_or(pupil.picture),
        );
        check_range("picture", picture, 0..=PICTURES - 1)?;
        if number.chars().count() > MAX_NUMBER_CHARS {
            return Err(Code::Invalid
                .with(format!("a number has at most {MAX_NUMBER_CHARS} characters"))
                .into());
        }
        let update = sqlx::query(
            "UPDATE class_pupils SET class_id = $3, name = $4, number = $5, picture = $6, approved = approved OR $7,
                joined_on = IIF($3 = $1, joined_on, $8)
            WHERE class_id = $1 AND user_id = $2",
        );
        let update = update
            .bind(class)
            .bind(pupil.id)
            .bind(to)
            .bind(name.as_str())
            .bind(number)
            .bind(picture);
        update
            .bind(change.approved)
            .bind(self.today())
            .execute(&mut *connection)
            .await
            .map_err(if_taken(Code::AlreadyInClass.into()))?;
        let rename = sqlx::query(
            "UPDATE users SET nickname = $2, nickname_key = $3 WHERE id = $1 AND managed AND NOT listed AND $4",
        );
        let rename = rename.bind(pupil.id).bind(name.as_str()).bind(text::key(name.as_str()));
        rename.bind(name.as_str() != pupil.name).execute(&mut *connection).await?;
        refuse_if_overfull(connection, to).await?;
        // A teacher who is left behind knows their card.
        let now = membership::teachers(connection, to).await?;
        if pupil.approved
            && membership::teachers(connection, class).await?.iter().any(|it| !now.contains(it))
        {
            membership::revoke_cards(connection, &[pupil.id]).await?;
        }
        membership::refresh(connection, &[pupil.id]).await?;
        transaction.commit().await?;
        Ok(vec![pupil.id])
    }

    /// Their marks in the class go too.
    pub async fn remove_pupil(&self, actor: Actor, class: u32, username: &str) -> Result<Vec<i64>> {
        let mut transaction = self.begin().await?;
        classes::taught(&mut transaction, actor, class).await?;
        let PupilRow { id, approved, .. } = find(&mut transaction, class, username).await?;
        for statement in [
            "DELETE FROM class_pupils WHERE class_id = $1 AND user_id = $2",
            "DELETE FROM work WHERE user_id = $2 AND assignment_id IN (SELECT id FROM assignments WHERE class_id = $1)",
        ] {
            sqlx::query(statement).bind(class).bind(id).execute(&mut *transaction).await?;
        }
        // Its teachers know the card of one whom they had let in.
        membership::revoke_cards(&mut transaction, &Vec::from_iter(approved.then_some(id))).await?;
        membership::after_leaving(&mut transaction, &[id]).await?;
        transaction.commit().await?;
        Ok(vec![id])
    }
}
