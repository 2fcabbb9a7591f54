//! Missed words: each account's own, and each list's.

use std::collections::BTreeMap;

use shared::api::{Misses, Page, Review, Way};
use shared::message::Code;
use shared::words::Word;

use super::audience::Audience;
use super::cards::{CardRow, Pick, WordAnswer};
use super::db::{Db, Sql};
use super::error::Result;
use super::query::Paging;
use super::{Store, lists};
use crate::actor::Actor;
use crate::clock::now_ms;
use serde::Deserialize;

#[derive(Deserialize)]
struct ReviewRow {
    card: CardRow,
    due_at: i64,
    misses: u32,
    strength: u8,
}

impl From<ReviewRow> for Review {
    fn from(ReviewRow { card, due_at, misses, strength }: ReviewRow) -> Self {
        Self { card: card.into(), due_at, misses, strength }
    }
}

impl Store {
    /// The words that an account has missed, the soonest due first.
    pub async fn reviews(
        &self,
        actor: Actor,
        only_due: bool,
        paging: Paging,
    ) -> Result<Page<Review>> {
        let columns =
            format!("{}, due_at, misses, strength", Audience::playing(Some(actor)).entry_columns());
        let from = |sql: &mut Sql| {
            let choice = if only_due { Choice::MissedAndDue } else { Choice::Missed };
            choice.push_test(push_from(sql, actor));
        };
        self.page::<ReviewRow, _>(&columns, from, |sql| _ = sql.push("due_at, words.id"), paging)
            .await
    }

    /// Forgets that a word was missed, and keeps how well it is known.
    pub async fn drop_review(&self, user: i64, word: &str) -> Result<()> {
        let update = Sql::new(
            "UPDATE reviews SET misses = 0 WHERE user_id = $1 AND misses > 0 AND word_id IN (SELECT id FROM words WHERE key = $2)",
        );
        match update.bind(user).bind(Word::search_key(word)).execute(&self.writer).await? {
            0 => Err(Code::WordNotInList.with(word).into()),
            _ => Ok(()),
        }
    }

    /// The words of a list that have been missed in practice, the most missed first.
    pub async fn misses(&self, actor: Actor, list: &str, paging: Paging) -> Result<Page<Misses>> {
        let list = lists::managed(&self.readers, actor, list).await?;
        let from = |sql: &mut Sql| {
            sql.push(
                "FROM list_answers JOIN list_words USING (list_id, word_id) JOIN words ON words.id = word_id
                WHERE misses > 0 AND list_id = ",
            );
            sql.push_bind(list.id);
        };
        let order = |sql: &mut Sql| _ = sql.push("misses DESC, answers, key");
        self.page::<Misses, _>(
            "COALESCE(spelling, word) AS word, misses, answers",
            from,
            order,
            paging,
        )
        .await
    }
}

/// Writes `FROM` and `WHERE`. A hidden word is passed over, unless it was met in a list that is not.
pub(super) fn push_from(sql: &mut Sql, actor: Actor) -> &mut Sql {
    let audience = Audience::playing(Some(actor));
    sql.push(format!(
        "FROM reviews CROSS JOIN words ON words.id = reviews.word_id
        LEFT JOIN list_words AS filed ON filed.word_id = words.id
            AND filed.list_id = (SELECT id FROM lists WHERE id = reviews.list_id AND {})
        WHERE (filed.list_id IS NOT NULL OR {}) AND user_id = ",
        audience.sees("owner_id"),
        audience.sees("author_id")
    ));
    sql.push_bind(actor.id)
}

/// Which of an account's words to practise.
#[derive(Clone, Copy)]
pub(super) enum Choice {
    /// Those that are due, the longest overdue first.
    Due,
    /// Those that have been missed, the weakest first.
    Missed,
    /// Those that are both, the longest overdue first.
    MissedAndDue,
    /// All that have been met, the soonest due first.
    Met,
}

impl Choice {
    fn push_test(self, sql: &mut Sql) {
        match self {
            Self::Due => sql.push(" AND due_at <= ").push_bind(now_ms()),
            Self::Met => sql,
            Self::Missed => sql.push(" AND misses > 0"),
            Self::MissedAndDue => sql.push(" AND misses > 0 AND due_at <= ").push_bind(now_ms()),
        };
    }
}

/// Up to `count` of an account's words, and how many more there are.
pub(super) async fn pick(
    db: &Db,
    actor: Actor,
    choice: Choice,
    count: u32,
) -> Result<(Vec<Pick>, u32)> {
    let mut sql = Sql::new("SELECT words.id, filed.list_id, COUNT(*) OVER () ");
    choice.push_test(push_from(&mut sql, actor));
    sql.push(match choice {
        Choice::Due | Choice::MissedAndDue | Choice::Met => " ORDER BY due_at, words.id",
        Choice::Missed => " ORDER BY strength, RANDOM()",
    });
    sql.push(" LIMIT ").push_bind(count);
    let due: Vec<(i64, Option<i64>, u32)> = sql.fetch_all(db).await?;
    let &(.., total) = due.first().ok_or(Code::NothingDue)?;
    let left = total - due.len() as u32;
    Ok((due.into_iter().map(|(word, list, _)| (word, list)).collect(), left))
}

/// Counts answers for their lists' owners to see. Copying a new word is no answer.
pub(super) async fn tally(db: &Db, answers: &[WordAnswer]) -> Result<()> {
    // Everyone locks these rows in the same order.
    let mut counts: BTreeMap<(i64, i64), [u32; 2]> = BTreeMap::new();
    for answer in answers.iter().filter(|it| it.way != Way::Learn) {
        if let Some(list) = answer.list {
            let [answers, misses] = counts.entry((list, answer.word)).or_default();
            *answers += 1;
            *misses += u32::from(!answer.is_right);
        }
    }
    for ((list, word), [answers, misses]) in counts {
        let count = Sql::new(
            "INSERT INTO list_answers (list_id, word_id, answers, misses) SELECT $1, id, $3, $4 FROM words WHERE id = $2
            ON CONFLICT (list_id, word_id) DO UPDATE SET answers = list_answers.answers + $3, misses = list_answers.misses + $4",
        );
        count.bind(list).bind(word).bind(answers).bind(misses).execute(db).await?;
    }
    Ok(())
}
