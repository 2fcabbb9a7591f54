//! What teachers and pupils read of assignments.

use shared::api::{MyClass, Report, ReportRow, WorkDetail};
use sqlx::SqliteConnection;

use super::assigned::{self, Assigned};
use super::error::Result;
use super::pupils::PupilRow;
use super::sheet::Sheet;
use super::{Store, classes, effort, membership, pupils};
use crate::actor::Actor;

const LEADERS: usize = 10;

impl Store {
    pub async fn report(&self, actor: Actor, id: u32) -> Result<Report> {
        self.unseal_tests().await?;
        let (connection, today) = (&mut *self.readers.begin().await?, self.today());
        let assigned = Assigned::taught(connection, actor, id).await?;
        let (assignment, sheets, blank) =
            (assigned.view(today), assigned.sheets(connection).await?, Sheet::default());
        let is_withdrawn = assigned.is_withdrawn(connection).await?;
        let row = |PupilRow { id, username, name, number, .. }| {
            let sheet = sheets.iter().find(|it| it.0 == id).map_or(&blank, |it| &it.1);
            let mut marks = sheet.marks(&assignment);
            marks.iter_mut().filter(|_| is_withdrawn).for_each(|it| it.typed.clear());
            ReportRow {
                username,
                name,
                number,
                outcome: sheet.outcome(&assignment, assigned.due, today),
                marks,
            }
        };
        let mut class = pupils::of(connection, assigned.class_id).await?;
        class.extend(pupils::moved_away(connection, assigned.class_id, id).await?);
        let items = Vec::from_iter(class.into_iter().filter(|it| it.approved).map(row));
        let words = assigned.words(connection).await?.into_iter().map(|it| it.card).collect();
        Ok(Report { total: items.len() as u32, items, assignment, words })
    }

    pub async fn work(&self, actor: Actor, id: u32) -> Result<WorkDetail> {
        let (connection, today) = (&mut *self.readers.begin().await?, self.today());
        let (assigned, teaches) = Assigned::seen(connection, actor, id).await?;
        let sheet = assigned.sheet(connection, actor.id).await?;
        let work = assigned.work(&sheet, today, teaches);
        if assigned.is_secret(today) && !teaches {
            return Ok(WorkDetail { work, words: Vec::new(), marks: Vec::new() });
        }
        let words = assigned.words(connection).await?.into_iter().map(|it| it.card).collect();
        Ok(WorkDetail { marks: sheet.marks(&work.assignment), work, words })
    }

    /// The classes that an account is a pupil of, or has asked to join.
    pub async fn my_classes(&self, actor: Actor) -> Result<Vec<MyClass>> {
        self.unseal_tests().await?;
        let (connection, today, mut all) =
            (&mut *self.readers.begin().await?, self.today(), Vec::new());
        for class in classes::attended(connection, actor.id).await? {
            let approved = actor.classes.ids().any(|it| it == class.id);
            let mut mine = MyClass {
                name: class.name,
                approved,
                teachers: Vec::new(),
                classmates: Vec::new(),
                leaderboard: None,
                work: Vec::new(),
            };
            if approved {
                let mut pupils = pupils::of(connection, class.id).await?;
                pupils.retain(|it| it.approved);
                mine.teachers = membership::teachers(connection, class.id)
                    .await?
                    .into_iter()
                    .map(|it| it.nickname)
                    .collect();
                mine.work =
                    assigned::latest_work(connection, class.id, actor.id, today, false).await?;
                if class.leaderboard {
                    mine.leaderboard = Some(leaders(connection, &pupils, today).await?);
                }
                mine.classmates = pupils.into_iter().map(|it| it.name).collect();
            }
            all.push(mine);
        }
        Ok(all)
    }
}

async fn leaders(
    connection: &mut SqliteConnection,
    pupils: &[PupilRow],
    today: u32,
) -> Result<Vec<(String, u32)>> {
    let weeks = effort::days(connection, pupils, today - 6..=today).await?;
    let totals = pupils
        .iter()
        .zip(weeks)
        .map(|(pupil, days)| (pupil.name.clone(), days.iter().map(|it| it.played).sum()));
    let mut leaders = Vec::from_iter(totals.filter(|it| it.1 > 0));
    leaders.sort_by_key(|it| std::cmp::Reverse(it.1));
    leaders.truncate(LEADERS);
    Ok(leaders)
}
