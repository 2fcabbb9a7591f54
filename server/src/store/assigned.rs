//! Reading an assignment, its words and its pupils' sheets, for those who may.

use shared::api::{Assignment, AssignmentKind, Work};
use shared::message::Code;

use super::audience::Audience;
use super::cards::{self, DealtCard, Source};
use super::db::{Db, Sql};
use super::error::Result;
use super::membership;
use super::query::json;
use super::query::parse;
use super::sheet::Sheet;
use crate::actor::Actor;
use crate::calendar;
use serde::Deserialize;

/// How many of a class's assignments a pupil's page has.
const LATEST: u32 = 40;

/// A row of `assignments`.
#[derive(Deserialize)]
pub(super) struct Assigned {
    pub id: u32,
    pub class_id: u32,
    pub title: String,
    kind: String,
    game: Option<String>,
    rounds: u32,
    typed: bool,
    pub due: u32,
    pub closes: u32,
    pub size: u32,
    sources: String,
}

impl Assigned {
    pub async fn find(db: &Db, id: u32) -> Result<Self> {
        let find = Sql::new("SELECT * FROM assignments WHERE id = $1").bind(id);
        Ok(find.fetch_optional(db).await?.ok_or(Code::AssignmentNotFound)?)
    }

    /// For one of its class's teachers.
    pub async fn taught(db: &Db, actor: Actor, id: u32) -> Result<Self> {
        let found = Self::find(db, id).await?;
        let teaches = membership::teaches(db, actor, found.class_id).await?;
        if teaches { Ok(found) } else { Err(Code::AssignmentNotFound.into()) }
    }

    /// For one of its class's teachers or pupils. Also says whether it is a teacher.
    pub async fn seen(db: &Db, actor: Actor, id: u32) -> Result<(Self, bool)> {
        let found = Self::find(db, id).await?;
        let teaches = membership::teaches(db, actor, found.class_id).await?;
        let is_pupil = actor.classes.ids().any(|it| it == found.class_id);
        match teaches || (is_pupil && !found.is_withdrawn(db).await?) {
            true => Ok((found, teaches)),
            false => Err(Code::AssignmentNotFound.into()),
        }
    }

    pub fn kind(&self) -> AssignmentKind {
        self.kind.parse().unwrap_or_default()
    }

    pub fn view(&self, today: u32) -> Assignment {
        let &Self { id, class_id: class, rounds, typed, due, size, .. } = self;
        Assignment {
            id,
            class,
            title: self.title.clone(),
            kind: self.kind(),
            game: self.game.as_ref().and_then(|it| it.parse().ok()),
            rounds,
            typed,
            due: calendar::from_ordinal(due).to_string(),
            days_left: due as i32 - today as i32,
            closed: today >= self.closes,
            size,
        }
    }

    /// Whether its pupils may not yet see its words and their marks.
    pub fn is_secret(&self, today: u32) -> bool {
        self.kind() == AssignmentKind::Test && today < self.closes
    }

    /// A pupil's work, as they see it, or as their teacher does.
    pub fn work(&self, sheet: &Sheet, today: u32, is_for_teacher: bool) -> Work {
        let assignment = self.view(today);
        let mut outcome = sheet.outcome(&assignment, self.due, today);
        outcome.right.take_if(|_| self.is_secret(today) && !is_for_teacher);
        Work { assignment, outcome }
    }

    async fn stopped_authors(&self, db: &Db) -> Result<Vec<Source>> {
        cards::withdrawn(db, Audience::Public, &parse::<Vec<_>>(&self.sources)?).await
    }

    /// Whether it has words by an author who has been stopped. Its pupils then no longer have it.
    pub async fn is_withdrawn(&self, db: &Db) -> Result<bool> {
        Ok(!self.stopped_authors(db).await?.is_empty())
    }

    /// In order, with those of a stopped author struck out.
    pub async fn words(&self, db: &Db) -> Result<Vec<DealtCard>> {
        let stopped = self.stopped_authors(db).await?;
        let read = Sql::new(
            "SELECT dealt FROM assignment_words WHERE assignment_id = $1 ORDER BY position",
        );
        let rows: Vec<String> = read.bind(self.id).fetch_all(db).await?;
        let word = |row: &String| {
            let mut dealt: DealtCard = parse(row)?;
            if [dealt.word_source, dealt.list_source]
                .iter()
                .flatten()
                .any(|it| stopped.contains(it))
            {
                dealt.card = cards::struck_out();
            }
            Ok(dealt)
        };
        rows.iter().map(word).collect()
    }

    pub async fn sheet(&self, db: &Db, user: i64) -> Result<Sheet> {
        let read = Sql::new("SELECT sheet FROM work WHERE assignment_id = $1 AND user_id = $2");
        let stored: Option<String> = read.bind(self.id).bind(user).fetch_optional(db).await?;
        stored.as_deref().map_or(Ok(Sheet::default()), parse)
    }

    /// Each with its pupil's id.
    pub async fn sheets(&self, db: &Db) -> Result<Vec<(i64, Sheet)>> {
        let read = Sql::new("SELECT user_id, sheet FROM work WHERE assignment_id = $1");
        let rows: Vec<(i64, String)> = read.bind(self.id).fetch_all(db).await?;
        rows.into_iter().map(|(user, sheet)| Ok((user, parse(&sheet)?))).collect()
    }

    pub async fn keep(&self, db: &Db, user: i64, sheet: &Sheet) -> Result<()> {
        let keep = Sql::new(
            "INSERT INTO work VALUES ($1, $2, $3, $4, $5)
            ON CONFLICT (assignment_id, user_id) DO UPDATE SET sheet = excluded.sheet, started = excluded.started, done = excluded.done",
        );
        let keep = keep.bind(self.id).bind(user).bind(json(sheet));
        keep.bind(sheet.is_started()).bind(sheet.is_done()).execute(db).await?;
        Ok(())
    }
}

/// A pupil's latest work in a class, the last due first. It leaves out what closed before they joined.
pub(super) async fn latest_work(
    db: &Db,
    class: u32,
    user: i64,
    today: u32,
    is_for_teacher: bool,
) -> Result<Vec<Work>> {
    let read = Sql::new(
        "SELECT assignments.* FROM class_pupils CROSS JOIN assignments USING (class_id)
        WHERE class_id = $1 AND user_id = $2 AND closes >= joined_on ORDER BY due DESC, id DESC LIMIT $3",
    );
    let all: Vec<Assigned> = read.bind(class).bind(user).bind(LATEST).fetch_all(db).await?;
    let mut work = Vec::new();
    for assigned in all {
        if !assigned.is_withdrawn(db).await? {
            work.push(assigned.work(&assigned.sheet(db, user).await?, today, is_for_teacher));
        }
    }
    Ok(work)
}
