//! Judging an answer, and everything that follows from it, in one transaction.

use shared::api::{Answer, RoomGame, Verdict, Way};
use shared::message::Code;
use shared::rng::Rng;
use shared::words::lesson::{MOST_MISSES, next_unit};
use shared::words::{Asked, MISS_XP, Stage, Word};

use super::attempts::{self, AttemptRow};
use super::db::{Db, Scope, Sql};
use super::error::Result;
use super::homework::Occasion;
use super::query::{json, parse};
use super::users;
use super::{Store, WordAnswer, credit, progress, reviews};
use crate::privacy::Viewer;
use serde::Deserialize;

#[derive(Deserialize)]
struct QuestionRow {
    word_id: i64,
    asked: String,
    typed: Option<String>,
    is_right: Option<bool>,
    xp: i32,
}

impl Store {
    pub async fn answer(&self, viewer: Viewer, id: &str, answer: Answer) -> Result<Verdict> {
        let transaction = self.begin(Scope::Play(viewer.id().as_slice())).await?;
        let db = &*transaction;
        let mut attempt = attempts::get_to_change(db, viewer.actor, id).await?;
        let row = Sql::new("SELECT * FROM attempt_words WHERE attempt_id = $1 AND position = $2");
        let row = row.bind(id).bind(answer.index).fetch_optional(db).await?;
        let row: QuestionRow = row.ok_or(Code::WrongIndex)?;
        let asked: Asked = parse(&row.asked)?;

        let (text, correct, xp) = match row.typed.zip(row.is_right) {
            Some((first, is_right)) => (first, is_right, row.xp),
            None => {
                let way = asked.question.way;
                let is_right = asked.judge(&answer.text)? || way == Way::Learn;
                let (key, typed) = (Word::search_key(&asked.card.word), answer.text.clone());
                let judged = WordAnswer {
                    word: row.word_id,
                    key,
                    typed,
                    list: attempt.list_id,
                    way,
                    is_right,
                };
                let xp = record(db, &mut attempt, &asked, &answer, &judged).await?;
                if let Some(user) = attempt.user_id {
                    let occasion = Occasion { round: id, game: RoomGame::Words, day: self.today() };
                    progress::note(db, user, &[judged], occasion).await?;
                }
                (answer.text, is_right, xp)
            }
        };
        let attempt = attempts::read_questions(db, attempt).await?;
        let user = match viewer.id() {
            Some(id) => Some(viewer.user(&users::find(db, id).await?)),
            None => None,
        };
        transaction.commit().await?;
        let ((answer, also_right), attempt) = (asked.into_answers(), attempt.view()?);
        Ok(Verdict { correct, text, answer, also_right, xp, attempt, user })
    }
}

/// Moves the attempt on. Returns the XP gained or lost.
async fn record(
    db: &Db,
    attempt: &mut AttemptRow,
    asked: &Asked,
    answer: &Answer,
    judged: &WordAnswer,
) -> Result<i32> {
    let &WordAnswer { word, is_right, .. } = judged;
    let comes_back =
        !is_right && attempt.repeats_misses && ask_again(db, attempt, asked, word).await?;
    let size = attempt.size + u32::from(comes_back);
    // A miss ends a stage, but practice goes on.
    let ends = answer.index + 1 == size || (!is_right && attempt.stage.is_some());
    let advance = Sql::new(
        "UPDATE attempts SET answered = answered + 1, correct = correct + $3, is_over = $4, size = $5
        WHERE id = $1 AND answered = $2 AND NOT is_over",
    );
    let advance =
        advance.bind(&attempt.id).bind(answer.index).bind(u8::from(is_right)).bind(ends).bind(size);
    if advance.execute(db).await? == 0 {
        return Err(Code::WrongIndex.into());
    }
    attempt.answered += 1;
    attempt.correct += u32::from(is_right);
    (attempt.is_over, attempt.size) = (ends, size);

    let xp = match attempt.user_id.zip(attempt.stage).filter(|_| attempt.ranked && ends) {
        Some((player, stage)) if is_right => {
            let xp = Stage::after(stage - 1).xp_a_word().saturating_mul(attempt.size);
            credit::pass_stage(db, player, stage, xp).await?
        }
        Some((player, _)) => credit::add_xp(db, player, -(MISS_XP as i32)).await?,
        None => 0,
    };
    let keep = Sql::new(
        "UPDATE attempt_words SET typed = $3, xp = $4, is_right = $5 WHERE attempt_id = $1 AND position = $2",
    );
    let keep = keep.bind(&attempt.id).bind(answer.index).bind(&answer.text).bind(xp).bind(is_right);
    keep.execute(db).await?;

    if ends {
        let next = attempt.unit.map(|unit| next_unit(unit, attempt.words_left));
        progress::move_place(db, attempt.user_id, attempt.list_id, next).await?;
    }
    reviews::tally(db, std::slice::from_ref(judged)).await?;
    Ok(xp)
}

/// Copies a missed question to the end of its round, unless the word has been missed too often. Returns whether it did.
async fn ask_again(db: &Db, attempt: &AttemptRow, asked: &Asked, word: i64) -> Result<bool> {
    let again = json(&asked.again(&mut Rng::new(fastrand::u32(..))));
    let copy = Sql::new(
        "INSERT INTO attempt_words (attempt_id, position, word_id, word, asked)
        SELECT $1, $3, $4, $6, $2
        WHERE (SELECT COUNT(*) FROM attempt_words WHERE attempt_id = $1 AND word_id = $4 AND NOT is_right) + 1 < $5",
    );
    let copy = copy.bind(&attempt.id).bind(again).bind(attempt.size).bind(word).bind(MOST_MISSES);
    Ok(copy.bind(&asked.card.word).execute(db).await? == 1)
}
