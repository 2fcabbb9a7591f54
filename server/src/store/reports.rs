//! What teachers and pupils read of assignments.

use shared::api::{MyClass, Report, ReportRow, WorkDetail};

use super::assigned::{self, Assigned};
use super::db::{Db, Scope, Sql};
use super::error::Result;
use super::pupils::PupilRow;
use super::sheet::Sheet;
use super::{Store, classes, effort, membership, pupils};
use crate::actor::Actor;

const LEADERS: usize = 10;

impl Store {
    pub async fn report(&self, actor: Actor, id: u32) -> Result<Report> {
        self.unseal_tests().await?;
        let (db, today) = (&*self.begin(Scope::Reading).await?, self.today());
        let assigned = Assigned::taught(db, actor, id).await?;
        let (assignment, sheets, blank) =
            (assigned.view(today), assigned.sheets(db).await?, Sheet::default());
        let is_withdrawn = assigned.is_withdrawn(db).await?;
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
        let mut class = pupils::of(db, assigned.class_id).await?;
        class.extend(pupils::moved_away(db, assigned.class_id, id).await?);
        let items = Vec::from_iter(class.into_iter().filter(|it| it.approved).map(row));
        let words = assigned.words(db).await?.into_iter().map(|it| it.card).collect();
        Ok(Report { total: items.len() as u32, items, assignment, words })
    }

    pub async fn work(&self, actor: Actor, id: u32) -> Result<WorkDetail> {
        let (db, today) = (&*self.begin(Scope::Reading).await?, self.today());
        let (assigned, teaches) = Assigned::seen(db, actor, id).await?;
        detail(db, &assigned, actor.id, today, teaches).await
    }

    /// Every assignment in which an account has marks, however old it is and whatever has become of its class.
    pub async fn all_work(&self, user: i64) -> Result<Vec<WorkDetail>> {
        let (db, today, mut all) = (&*self.begin(Scope::Reading).await?, self.today(), Vec::new());
        let read = Sql::new(
            "SELECT assignments.* FROM work CROSS JOIN assignments ON id = assignment_id WHERE user_id = $1 ORDER BY id",
        );
        for assigned in read.bind(user).fetch_all::<Assigned>(db).await? {
            all.push(detail(db, &assigned, user, today, false).await?);
        }
        Ok(all)
    }

    /// The classes that an account is a pupil of, or has asked to join.
    pub async fn my_classes(&self, actor: Actor) -> Result<Vec<MyClass>> {
        self.unseal_tests().await?;
        let (db, today, mut all) = (&*self.begin(Scope::Reading).await?, self.today(), Vec::new());
        for class in classes::attended(db, actor.id).await? {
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
                let mut pupils = pupils::of(db, class.id).await?;
                pupils.retain(|it| it.approved);
                mine.teachers = membership::teachers(db, class.id)
                    .await?
                    .into_iter()
                    .map(|it| it.nickname)
                    .collect();
                mine.work = assigned::latest_work(db, class.id, actor.id, today, false).await?;
                if class.leaderboard {
                    mine.leaderboard = Some(leaders(db, &pupils, today).await?);
                }
                mine.classmates = pupils.into_iter().map(|it| it.name).collect();
            }
            all.push(mine);
        }
        Ok(all)
    }
}

async fn detail(
    db: &Db,
    assigned: &Assigned,
    user: i64,
    today: u32,
    teaches: bool,
) -> Result<WorkDetail> {
    let sheet = assigned.sheet(db, user).await?;
    let work = assigned.work(&sheet, today, teaches);
    if assigned.is_secret(today) && !teaches {
        return Ok(WorkDetail { work, words: Vec::new(), marks: Vec::new() });
    }
    let words = assigned.words(db).await?.into_iter().map(|it| it.card).collect();
    Ok(WorkDetail { marks: sheet.marks(&work.assignment), work, words })
}

async fn leaders(db: &Db, pupils: &[PupilRow], today: u32) -> Result<Vec<(String, u32)>> {
    let weeks = effort::days(db, pupils, today - 6..=today).await?;
    let totals = pupils
        .iter()
        .zip(weeks)
        .map(|(pupil, days)| (pupil.name.clone(), days.iter().map(|it| it.played).sum()));
    let mut leaders = Vec::from_iter(totals.filter(|it| it.1 > 0));
    leaders.sort_by_key(|it| std::cmp::Reverse(it.1));
    leaders.truncate(LEADERS);
    Ok(leaders)
}
