//! Taking a test. Nothing that shows its answers, not even a review list, changes until it has closed.

use shared::api::{AssignmentKind, TestAnswers, TestPaper};
use shared::message::Code;
use shared::words::Asked;
use shared::words::spelling::MAX_ANSWER_CHARS;
use sqlx::SqliteConnection;

use super::assigned::{Assigned, parse};
use super::error::Result;
use super::sheet::{Sheet, Tries};
use super::{Store, paper};
use crate::actor::Actor;

impl Store {
    pub async fn test_paper(&self, actor: Actor, id: u32) -> Result<TestPaper> {
        let connection = &mut *self.readers.begin().await?;
        let (_, questions, Sheet { mut answers, .. }) =
            open_test(connection, actor, id, self.today()).await?;
        answers.resize(questions.len(), String::new());
        Ok(TestPaper { questions: questions.into_iter().map(|it| it.question).collect(), answers })
    }

    pub async fn answer_test(
        &self,
        actor: Actor,
        id: u32,
        TestAnswers { answers, hand_in }: TestAnswers,
    ) -> Result<()> {
        let (mut transaction, today) = (self.begin().await?, self.today());
        let (assigned, questions, _) = open_test(&mut transaction, actor, id, today).await?;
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
        assigned.keep(&mut transaction, actor.id, &sheet).await?;
        Ok(transaction.commit().await?)
    }

    /// Lets the answers of each test that has closed reach the review lists.
    pub async fn unseal_tests(&self) -> Result<()> {
        if !closed_tests(&mut *self.readers.acquire().await?, self.today()).await?.is_empty() {
            let mut transaction = self.begin().await?;
            unseal_closed(&mut transaction, self.today()).await?;
            transaction.commit().await?;
        }
        Ok(())
    }
}

/// A test that a pupil can still write in.
async fn open_test(
    connection: &mut SqliteConnection,
    actor: Actor,
    id: u32,
    today: u32,
) -> Result<(Assigned, Vec<Asked>, Sheet)> {
    let (assigned, teaches) = Assigned::seen(connection, actor, id).await?;
    let sheet = assigned.sheet(connection, actor.id).await?;
    if teaches || assigned.kind() != AssignmentKind::Test {
        return Err(Code::AssignmentNotFound.into());
    } else if sheet.is_done() {
        return Err(Code::TestHandedIn.into());
    } else if !assigned.is_secret(today) {
        return Err(Code::AssignmentClosed.into());
    }
    let read = sqlx::query_scalar(
        "SELECT asked FROM assignment_words WHERE assignment_id = $1 ORDER BY position",
    );
    let rows: Vec<String> = read.bind(id).fetch_all(connection).await?;
    Ok((assigned, rows.iter().map(|it| parse(it)).collect::<Result<_>>()?, sheet))
}

async fn closed_tests(connection: &mut SqliteConnection, today: u32) -> Result<Vec<Assigned>> {
    let find = sqlx::query_as("SELECT * FROM assignments WHERE is_sealed AND closes <= $1");
    Ok(find.bind(today).fetch_all(connection).await?)
}

/// A paper that was begun counts as handed in.
pub(super) async fn unseal_closed(connection: &mut SqliteConnection, today: u32) -> Result<()> {
    for assigned in closed_tests(connection, today).await? {
        let words = assigned.words(connection).await?;
        for (user, mut sheet) in assigned.sheets(connection).await? {
            if !sheet.words.is_empty() {
                sheet.done_on.get_or_insert(assigned.due.min(today));
            }
            paper::note_marks(connection, user, &words, &mut sheet, today).await?;
            assigned.keep(connection, user, &sheet).await?;
        }
        let update = sqlx::query("UPDATE assignments SET is_sealed = FALSE WHERE id = $1");
        update.bind(assigned.id).execute(&mut *connection).await?;
    }
    Ok(())
}
