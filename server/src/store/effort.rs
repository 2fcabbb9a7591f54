//! How much pupils have answered and played, day by day.

use std::ops::RangeInclusive;

use shared::api::{Effort, PupilRecord, PupilWeek};

use super::db::{Db, Scope, Sql};
use super::error::Result;
use super::pupils::{self, PupilRow};
use super::query::json;
use super::{Store, assigned, classes};
use crate::actor::Actor;
use crate::calendar;

const WEEKS: u32 = 12;

impl Store {
    pub async fn class_week(&self, actor: Actor, class: u32) -> Result<Vec<PupilWeek>> {
        let (db, today) = (&*self.begin(Scope::Reading).await?, self.today());
        classes::taught(db, actor, class).await?;
        let mut pupils = pupils::of(db, class).await?;
        pupils.retain(|it| it.approved);
        let weeks = days(db, &pupils, today - 6..=today).await?;
        Ok(pupils
            .into_iter()
            .zip(weeks)
            .map(|(pupil, days)| PupilWeek { pupil: pupil.into(), days })
            .collect())
    }

    pub async fn pupil_record(
        &self,
        actor: Actor,
        class: u32,
        username: &str,
    ) -> Result<PupilRecord> {
        let (db, today) = (&*self.begin(Scope::Reading).await?, self.today());
        classes::taught(db, actor, class).await?;
        let pupil = pupils::find(db, class, username).await?;
        let first = calendar::ordinal(calendar::monday(calendar::from_ordinal(today))) as u32
            - 7 * (WEEKS - 1);
        let days = days(db, std::slice::from_ref(&pupil), first..=today).await?.concat();
        let week = |(monday, days): (u32, &[Effort])| {
            let sum = |figure: fn(&Effort) -> u32| days.iter().map(figure).sum();
            let effort = Effort {
                answers: sum(|it| it.answers),
                right: sum(|it| it.right),
                played: sum(|it| it.played),
                seconds: sum(|it| it.seconds),
            };
            (calendar::from_ordinal(monday).to_string(), effort)
        };
        let weeks = (first..).step_by(7).zip(days.chunks(7)).map(week).collect();
        let work = assigned::latest_work(db, class, pupil.id, today, true).await?;
        Ok(PupilRecord { pupil: pupil.into(), weeks, work })
    }
}

/// For each pupil, each of these days. Those before they were let into the class are empty.
pub(super) async fn days(
    db: &Db,
    pupils: &[PupilRow],
    days: RangeInclusive<u32>,
) -> Result<Vec<Vec<Effort>>> {
    let read = Sql::new(
        "SELECT pupil.key, day, answers, correct, played, 0 FROM json_each($1) AS pupil
            CROSS JOIN practice_days ON user_id = CAST(value ->> 0 AS BIGINT) AND day >= CAST(value ->> 1 AS BIGINT)
        UNION ALL SELECT pupil.key, day, 0, 0, 0, seconds FROM json_each($1) AS pupil
            CROSS JOIN play_days ON user_id = CAST(value ->> 0 AS BIGINT) AND day >= CAST(value ->> 1 AS BIGINT)",
    );
    let since = |it: &PupilRow| {
        (it.id, if it.approved { it.joined_on.max(*days.start()) } else { u32::MAX })
    };
    let rows: Vec<(u32, u32, u32, u32, u32, u32)> =
        read.bind(json(&Vec::from_iter(pupils.iter().map(since)))).fetch_all(db).await?;
    let mut all = vec![vec![Effort::default(); days.clone().count()]; pupils.len()];
    for (pupil, day, answers, right, played, seconds) in
        rows.into_iter().filter(|it| days.contains(&it.1))
    {
        let effort = &mut all[pupil as usize][(day - days.start()) as usize];
        *effort = Effort {
            answers: effort.answers + answers,
            right: effort.right + right,
            played: effort.played + played,
            seconds: effort.seconds + seconds,
        };
    }
    Ok(all)
}
