//! A teacher's marks from paper.

use shared::api::{PaperMark, Way, check_range};
use shared::message::Code;

use super::assigned::Assigned;
use super::error::Result;
use super::sheet::Paper;
use super::{Store, progress, pupils};
use crate::actor::Actor;

impl Store {
    /// Only a word whose mark is new, or has changed, reaches the review list, so saving again counts nothing twice.
    pub async fn mark_paper(
        &self,
        actor: Actor,
        by: &str,
        id: u32,
        marks: &[PaperMark],
    ) -> Result<()> {
        let mut transaction = self.begin().await?;
        let connection = &mut *transaction;
        let assigned = Assigned::taught(connection, actor, id).await?;
        let (words, class) =
            (assigned.words(connection).await?, pupils::of(connection, assigned.class_id).await?);
        for mark in marks {
            let user = class.iter().find(|it| it.approved && it.is_called(&mark.username));
            let user = user.ok_or(Code::UserNotFound.with(&mark.username))?.id;
            let mut sheet = assigned.sheet(connection, user).await?;
            let before = sheet.paper.take().and_then(|it| it.missed);
            sheet.paper = (!mark.absent).then(|| paper(mark, by, assigned.size)).transpose()?;
            if let Some(missed) = sheet.paper.as_ref().and_then(|it| it.missed.as_ref()) {
                let is_news = |place: &u32| {
                    before.as_ref().is_none_or(|it| it.contains(place) != missed.contains(place))
                };
                let answer = |place: u32| {
                    words[place as usize].answered(Way::Ear, "", !missed.contains(&place))
                };
                let answers = Vec::from_iter((0..assigned.size).filter(is_news).map(answer));
                progress::note_for_review(connection, user, &answers, self.today()).await?;
            }
            assigned.keep(connection, user, &sheet).await?;
        }
        Ok(transaction.commit().await?)
    }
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
