//! A teacher's marks from paper.

use shared::api::{PaperMark, Way, check_range};
use shared::message::Code;

use super::assigned::Assigned;
use super::cards::DealtCard;
use super::db::{Db, Scope};
use super::error::Result;
use super::sheet::{Paper, Sheet};
use super::{Store, progress, pupils};
use crate::actor::Actor;

impl Store {
    pub async fn mark_paper(
        &self,
        actor: Actor,
        by: &str,
        id: u32,
        marks: &[PaperMark],
    ) -> Result<()> {
        let transaction = self.begin(Scope::Everything).await?;
        let db = &*transaction;
        let assigned = Assigned::taught(db, actor, id).await?;
        let (words, mut class) =
            (assigned.words(db).await?, pupils::of(db, assigned.class_id).await?);
        class.extend(pupils::moved_away(db, assigned.class_id, id).await?);
        for mark in marks {
            let user = class.iter().find(|it| it.approved && it.is_called(&mark.username));
            let user = user.ok_or(Code::UserNotFound.with(&mark.username))?.id;
            let mut sheet = assigned.sheet(db, user).await?;
            sheet.paper = (!mark.absent).then(|| paper(mark, by, assigned.size)).transpose()?;
            if sheet.paper.is_some() && !assigned.is_secret(self.today()) {
                note_marks(db, user, &words, &mut sheet, self.today()).await?;
            }
            assigned.keep(db, user, &sheet).await?;
        }
        transaction.commit().await
    }
}

/// Puts the marks of paper, or else of a test, into the review list. Only those that are new or have changed go in,
/// so saving again counts nothing twice.
pub(super) async fn note_marks(
    db: &Db,
    user: i64,
    words: &[DealtCard],
    sheet: &mut Sheet,
    today: u32,
) -> Result<()> {
    let missed = match &sheet.paper {
        Some(paper) => paper.missed.clone(),
        None => sheet.is_started().then(|| {
            (0..).zip(&sheet.words).filter(|it| it.1.rounds == 0).map(|it| it.0).collect()
        }),
    };
    let Some(missed) = missed else { return Ok(()) };
    let before = sheet.noted.replace(missed.clone());
    let is_news = |(place, _): &(u32, _)| {
        before.as_ref().is_none_or(|it| it.contains(place) != missed.contains(place))
    };
    let answer = |(place, word): (u32, &DealtCard)| {
        word.answered(Way::Meaning, "", !missed.contains(&place))
    };
    progress::note_marks(
        db,
        user,
        &Vec::from_iter((0..).zip(words).filter(is_news).map(answer)),
        today,
    )
    .await
}

fn paper(mark: &PaperMark, by: &str, size: u32) -> Result<Paper> {
    mark.missed.iter().try_for_each(|&place| check_range("missed", place, 0..=size - 1))?;
    let missed = Vec::from_iter((0..size).filter(|it| mark.missed.contains(it)));
    let right = mark.score.unwrap_or(size - missed.len() as u32);
    check_range("score", right, 0..=size)?;
    if mark.score.is_some() && !missed.is_empty() {
        return Err(Code::Invalid.with("give either missed or score").into());
    }
    Ok(Paper {
        by: by.into(),
        right,
        missed: (mark.score.is_none() || right == size).then_some(missed),
    })
}
