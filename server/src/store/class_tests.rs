//! Taking a test. Nothing that shows its answers, not even a review list, changes until it has closed.

use shared::api::{AssignmentKind, TestAnswers, TestPaper};
use shared::message::Code;
use shared::words::Asked;
use shared::words::spelling::MAX_ANSWER_CHARS;

use super::assigned::Assigned;
use super::db::{Db, Scope, Sql};
use super::error::{Result, StoreError};
use super::query::parse;
use super::sheet::{Sheet, Tries};
use super::{Store, paper};
use crate::actor::Actor;

impl Store {
    pub async fn test_paper(&self, actor: Actor, id: u32) -> Result<TestPaper> {
        let db = &*self.begin(Scope::Reading).await?;
        let (_, questions, Sheet { mut answers, .. }) =
            open_test(db, actor, id, self.today()).await?;
        answers.resize(questions.len(), String::new());
        Ok(TestPaper { questions: questions.into_iter().map(|it| it.question).collect(), answers })
    }

    pub async fn answer_test(
        &self,
        actor: Actor,
        id: u32,
        TestAnswers { answers, hand_in }: TestAnswers,
    ) -> Result<()> {
        let (transaction, today) = (self.begin(Scope::Play(&[actor.id])).await?, self.today());
        let (assigned, questions, _) = match open_test(&transaction, actor, id, today).await {
            // "Handed in already" must be true on disk.
            Err(refusal @ StoreError::Refused(_)) => {
                return transaction.commit().await.and(Err(refusal));
            }
            open => open?,
        };
        if answers.len() != questions.len()
            || answers.iter().any(|it| it.chars().count() > MAX_ANSWER_CHARS)
        {
            let rule =
                format!("give {} answers, of up to {MAX_ANSWER_CHARS} characters", questions.len());
            return Err(Code::Invalid.with(rule).into());
        }
        let judge = |(asked, answer): (&Asked, &String)| {
            let mut tries = Tries::default();
            match asked.judge(answer) {
                Ok(true) => tries.add_right("test", true),
                _ => tries.add_miss(answer),
            }
            tries
        };
        let words = questions.iter().zip(&answers).map(judge).collect();
        let sheet = Sheet { words, answers, done_on: hand_in.then_some(today), ..Sheet::default() };
        assigned.keep(&transaction, actor.id, &sheet).await?;
        transaction.commit().await
    }

    /// Lets the answers of each test that has closed reach the review lists. Each is a transaction of its own, so that
    /// play goes on between them.
    pub async fn unseal_tests(&self) -> Result<()> {
        let next = Sql::new("SELECT id FROM assignments WHERE is_sealed AND closes <= $1 LIMIT 1")
            .bind(self.today());
        while let Some(id) = next.fetch_optional(&self.readers).await? {
            let transaction = self.begin(Scope::Everything).await?;
            unseal_if_closed(&transaction, id, self.today()).await?;
            transaction.commit().await?;
        }
        Ok(())
    }
}

/// A test that a pupil can still write in.
async fn open_test(
    db: &Db,
    actor: Actor,
    id: u32,
    today: u32,
) -> Result<(Assigned, Vec<Asked>, Sheet)> {
    let (assigned, teaches) = Assigned::seen(db, actor, id).await?;
    let sheet = assigned.sheet(db, actor.id).await?;
    if teaches || assigned.kind() != AssignmentKind::Test {
        return Err(Code::AssignmentNotFound.into());
    } else if sheet.is_done() {
        return Err(Code::TestHandedIn.into());
    } else if !assigned.is_secret(today) {
        return Err(Code::AssignmentClosed.into());
    }
    let read =
        Sql::new("SELECT asked FROM assignment_words WHERE assignment_id = $1 ORDER BY position");
    let rows: Vec<String> = read.bind(id).fetch_all(db).await?;
    Ok((assigned, rows.iter().map(|it| parse(it)).collect::<Result<_>>()?, sheet))
}

/// A paper that was begun counts as handed in.
pub(super) async fn unseal_if_closed(db: &Db, id: u32, today: u32) -> Result<()> {
    let find = Sql::new("SELECT * FROM assignments WHERE id = $1 AND is_sealed AND closes <= $2");
    if let Some(assigned) = find.bind(id).bind(today).fetch_optional::<Assigned>(db).await? {
        let words = assigned.words(db).await?;
        for (user, mut sheet) in assigned.sheets(db).await? {
            if !sheet.words.is_empty() {
                sheet.done_on.get_or_insert(assigned.due.min(today));
            }
            paper::note_marks(db, user, &words, &mut sheet, today).await?;
            assigned.keep(db, user, &sheet).await?;
        }
        let update = Sql::new("UPDATE assignments SET is_sealed = FALSE WHERE id = $1");
        update.bind(assigned.id).execute(db).await?;
    }
    Ok(())
}
