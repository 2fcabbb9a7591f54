//! Reading the pupils of a class.

use shared::api::{Member, PICTURES};
use shared::message::Code;
use shared::text;

use super::db::{Db, Sql};
use super::error::Result;
use serde::Deserialize;

pub(super) const MAX_PUPILS: u32 = 200;

#[derive(Deserialize)]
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
pub(super) async fn of(db: &Db, class: u32) -> Result<Vec<PupilRow>> {
    let read = Sql::new(
        "SELECT id, username, name, number, picture, class_pupils.approved, managed, card, joined_on
        FROM class_pupils CROSS JOIN users ON id = user_id WHERE class_id = $1
        ORDER BY number = '', LENGTH(LTRIM(number, '0')), LTRIM(number, '0'), id",
    );
    read.bind(class).fetch_all(db).await
}

/// Those who did an assignment, and have since been moved to another class.
pub(super) async fn moved_away(db: &Db, class: u32, assignment: u32) -> Result<Vec<PupilRow>> {
    let read = Sql::new(
        "SELECT id, username, nickname AS name, '' AS number, 0 AS picture, TRUE AS approved, managed, NULL AS card, 0 AS joined_on
        FROM work CROSS JOIN users ON id = user_id WHERE assignment_id = $2 AND started
            AND NOT EXISTS (SELECT 1 FROM class_pupils WHERE class_id = $1 AND class_pupils.user_id = id)",
    );
    read.bind(class).bind(assignment).fetch_all(db).await
}

pub(super) async fn find(db: &Db, class: u32, username: &str) -> Result<PupilRow> {
    let found = of(db, class).await?.into_iter().find(|it| it.is_called(username));
    Ok(found.ok_or(Code::UserNotFound.with(username))?)
}

/// `wanted`, or the next picture that nobody in the class has. Once all are in use, they are shared.
pub(super) async fn free_picture(db: &Db, class: u32, wanted: u32) -> Result<u32> {
    let read = Sql::new("SELECT picture FROM class_pupils WHERE class_id = $1");
    let used: Vec<u32> = read.bind(class).fetch_all(db).await?;
    let mut pictures = (0..PICTURES).map(|step| (wanted + step) % PICTURES);
    Ok(pictures.find(|it| !used.contains(it)).unwrap_or(wanted))
}

pub(super) async fn refuse_if_overfull(db: &Db, class: u32) -> Result<()> {
    let count = Sql::new(
        "SELECT COUNT(*) FILTER (WHERE approved) > $2 OR COUNT(*) FILTER (WHERE NOT approved) > $2
        FROM class_pupils WHERE class_id = $1",
    );
    match count.bind(class).bind(MAX_PUPILS).fetch_one(db).await? {
        true => Err(Code::ClassFull.with(MAX_PUPILS).into()),
        false => Ok(()),
    }
}
