//! Setting, listing, changing and deleting assignments.

use jiff::civil::Date;
use shared::api::{
    Assignment, AssignmentChange, AssignmentKind, AssignmentSummary, Deck, Hearing, MAX_ASSIGNED,
    NewAssignment, Page, RoomGame, Way, check_range,
};
use shared::message::Code;
use shared::words::lesson;
use shared::words::{Asked, Word};

use super::assigned::Assigned;
use super::audience::Audience;
use super::cards::{self, DealtCard};
use super::db::{Db, Scope, Sql};
use super::error::Result;
use super::query::{Paging, json};
use super::questions::OtherWords;
use super::{Store, class_tests, classes, lists, picking};
use crate::actor::Actor;
use crate::calendar;
use serde::Deserialize;

const MAX_ASSIGNMENTS: u32 = 1000;
const USUAL_DAYS: u32 = 7;
/// Homework takes late answers for this many days.
const LATE_DAYS: u32 = 30;
const FURTHEST_DAYS: u32 = 366;

#[derive(Deserialize)]
struct SummaryRow {
    assigned: Assigned,
    finished: u32,
    started: u32,
}

impl Store {
    pub async fn add_assignment(
        &self,
        actor: Actor,
        class: u32,
        new: &NewAssignment,
    ) -> Result<Assignment> {
        let (transaction, today) = (self.begin(Scope::Editing).await?, self.today());
        let db = &*transaction;
        classes::taught_and_open(db, actor, class).await?;
        let count = Sql::new("SELECT COUNT(*) >= $2 FROM assignments WHERE class_id = $1");
        if count.bind(class).bind(MAX_ASSIGNMENTS).fetch_one(db).await? {
            return Err(Code::TooManyAssignments.with(MAX_ASSIGNMENTS).into());
        }
        let usual_due = if new.kind == AssignmentKind::Paper { today } else { today + USUAL_DAYS };
        let due = new.due.as_deref().map_or(Ok(usual_due), |it| day_of(it, today))?;
        let (game, rounds, typed) = goal(new)?;
        let (title, words) = choose_words(db, actor, new).await?;
        let title = new.title.as_deref().map_or(Ok(title), classes::checked_name)?;
        if game.is_some_and(|it| it != RoomGame::Words) && words.len() < Deck::FEWEST_WORDS {
            return Err(Code::TooFewWords
                .with(Deck::FEWEST_WORDS)
                .and(title)
                .and(words.len())
                .into());
        }
        let is_test = new.kind == AssignmentKind::Test;
        let questions = if is_test { test_questions(db, actor, &words).await? } else { Vec::new() };

        let insert = Sql::new(
            "INSERT INTO assignments (class_id, title, kind, game, rounds, typed, due, closes, is_sealed, size, sources)
            VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) RETURNING *",
        );
        let insert = insert
            .bind(class)
            .bind(title)
            .bind(<&str>::from(new.kind))
            .bind(game.map(RoomGame::name));
        let insert = insert
            .bind(rounds)
            .bind(typed)
            .bind(due)
            .bind(closing_day(new.kind, due))
            .bind(is_test);
        let insert = insert.bind(words.len() as u32).bind(json(&cards::sources(&words)));
        let assigned: Assigned = insert.fetch_one(db).await?;

        let row = |(place, it): (usize, &DealtCard)| {
            let is_bare = it.card.meaning_zh.is_none() && it.card.meaning_en.is_none();
            (Word::search_key(&it.card.word), is_bare, json(it), questions.get(place).map(json))
        };
        let copy = Sql::new(
            "INSERT INTO assignment_words SELECT $1, key, value ->> 0, CAST(value ->> 1 AS BOOLEAN), value ->> 2, value ->> 3 FROM json_each($2)",
        );
        let rows = json(&Vec::from_iter(words.iter().enumerate().map(row)));
        copy.bind(assigned.id).bind(rows).execute(db).await?;
        transaction.commit().await?;
        Ok(assigned.view(today))
    }

    /// The last due first.
    pub async fn assignments(
        &self,
        actor: Actor,
        class: u32,
        paging: Paging,
    ) -> Result<Page<AssignmentSummary>> {
        classes::taught(&self.readers, actor, class).await?;
        let count = |test| {
            format!("(SELECT COUNT(*) FROM work CROSS JOIN class_pupils AS pupil ON pupil.class_id = assignments.class_id
                AND pupil.user_id = work.user_id WHERE assignment_id = assignments.id AND {test})")
        };
        let columns = format!(
            "*, {} AS finished, {} AS started",
            count("done"),
            count("work.started AND NOT done")
        );
        let from =
            |sql: &mut Sql| _ = sql.push("FROM assignments WHERE class_id = ").push_bind(class);
        let order = |sql: &mut Sql| _ = sql.push("due DESC, id DESC");
        let Page { items, total } =
            self.page::<SummaryRow, SummaryRow>(&columns, from, order, paging).await?;
        let summary = |SummaryRow { assigned, finished, started }| AssignmentSummary {
            assignment: assigned.view(self.today()),
            finished,
            started,
        };
        Ok(Page { items: items.into_iter().map(summary).collect(), total })
    }

    pub async fn change_assignment(
        &self,
        actor: Actor,
        id: u32,
        change: &AssignmentChange,
    ) -> Result<Assignment> {
        let (transaction, today) = (self.begin(Scope::Everything).await?, self.today());
        let mut assigned = Assigned::taught(&transaction, actor, id).await?;
        if let Some(due) = &change.due {
            // Its pupils have seen the answers.
            if assigned.kind() == AssignmentKind::Test && !assigned.is_secret(today) {
                return Err(Code::AssignmentClosed.into());
            }
            assigned.due = day_of(due, today)?;
            assigned.closes = closing_day(assigned.kind(), assigned.due);
        }
        if change.closed {
            assigned.closes = assigned.closes.min(today);
        }
        let update = Sql::new("UPDATE assignments SET due = $2, closes = $3 WHERE id = $1");
        update.bind(id).bind(assigned.due).bind(assigned.closes).execute(&transaction).await?;
        class_tests::unseal_if_closed(&transaction, id, today).await?;
        transaction.commit().await?;
        Ok(assigned.view(today))
    }

    pub async fn delete_assignment(&self, actor: Actor, id: u32) -> Result<()> {
        let transaction = self.begin(Scope::Everything).await?;
        Assigned::taught(&transaction, actor, id).await?;
        Sql::new("DELETE FROM assignments WHERE id = $1").bind(id).execute(&transaction).await?;
        transaction.commit().await
    }
}

/// A date, in days since 1970.
fn day_of(date: &str, today: u32) -> Result<u32> {
    let day = date
        .trim()
        .parse::<Date>()
        .ok()
        .filter(|it| it.year() > 1970)
        .map(|it| calendar::ordinal(it) as u32);
    Ok(day.filter(|it| it.abs_diff(today) <= FURTHEST_DAYS).ok_or(Code::DueInvalid)?)
}

fn closing_day(kind: AssignmentKind, due: u32) -> u32 {
    due + 1 + if kind == AssignmentKind::Homework { LATE_DAYS } else { 0 }
}

/// The game, the rounds, and whether words must be typed.
fn goal(new: &NewAssignment) -> Result<(Option<RoomGame>, u32, bool)> {
    let has_typing = new.game.is_none_or(|it| it == RoomGame::Words);
    let (rounds, typed) = (new.rounds.unwrap_or(2), new.typed.unwrap_or(has_typing));
    check_range("rounds", rounds, 1..=Assignment::MOST_ROUNDS)?;
    match new.kind {
        AssignmentKind::Homework if typed && !has_typing => {
            Err(Code::Invalid.with("nothing is typed in that game").into())
        }
        AssignmentKind::Homework => Ok((new.game, rounds, typed)),
        AssignmentKind::Test | AssignmentKind::Paper => Ok((None, 1, false)),
    }
}

/// The words, and a title for them.
async fn choose_words(
    db: &Db,
    actor: Actor,
    new: &NewAssignment,
) -> Result<(String, Vec<DealtCard>)> {
    let audience = Audience::playing(Some(actor));
    let name = match (&new.list, new.missed_in) {
        (Some(name), None) => name,
        (None, Some(id)) => return missed_words(db, actor, id).await,
        _ => return Err(Code::Invalid.with("give either list or missed_in").into()),
    };
    let list = lists::playable(db, actor.into(), audience, name).await?;
    let size = lists::size(db, list.id).await?;
    let (mut range, mut title) = (0..size, list.name.clone());
    if let Some(first) = new.unit.or((size > MAX_ASSIGNED).then_some(1)) {
        range = lesson::checked_units(&title, size, first, new.units.unwrap_or(1))?;
        title = lesson::part_title(&title, range.clone(), size);
    }
    match range.len() as u32 {
        0 => return Err(Code::ListEmpty.with(&list.name).into()),
        1..=MAX_ASSIGNED => {}
        _ => return Err(Code::TooManyAssigned.with(MAX_ASSIGNED).into()),
    }
    let words = picking::in_range(db, &list, range).await?;
    let picks = Vec::from_iter(words.into_iter().map(|word| (word, Some(list.id))));
    Ok((title, cards::deal(db, audience, &picks).await?))
}

async fn missed_words(db: &Db, actor: Actor, id: u32) -> Result<(String, Vec<DealtCard>)> {
    let earlier = Assigned::taught(db, actor, id).await?;
    let (goal, sheets) = (earlier.view(0), earlier.sheets(db).await?);
    let marks = Vec::from_iter(sheets.iter().map(|it| it.1.marks(&goal)));
    let words = earlier.words(db).await?.into_iter().enumerate();
    let missed = Vec::from_iter(
        words.filter(|(place, _)| marks.iter().any(|it| it[*place].misses > 0)).map(|it| it.1),
    );
    if missed.is_empty() { Err(Code::NothingMissed.into()) } else { Ok((earlier.title, missed)) }
}

/// Each word is typed from its meaning, or else from its sound.
async fn test_questions(db: &Db, actor: Actor, words: &[DealtCard]) -> Result<Vec<Asked>> {
    let others = OtherWords::of(db, Audience::playing(Some(actor)), words, Way::Meaning).await?;
    let mut asker = others.asker(Hearing::Recordings);
    let mut ask = |it: &DealtCard| {
        [Way::Meaning, Way::Ear]
            .into_iter()
            .map(|way| asker.ask(&it.card, way, 0))
            .find(|it| it.question.way != Way::Flash)
    };
    let questions = Vec::from_iter(words.iter().map(&mut ask));
    let unasked = words.iter().zip(&questions).filter(|it| it.1.is_none());
    let unasked = Vec::from_iter(unasked.map(|it| it.0.card.word.as_str())).join(", ");
    questions.into_iter().collect::<Option<_>>().ok_or(Code::TestNeedsMeanings.with(unasked).into())
}
