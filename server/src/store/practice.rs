//! Choosing the words of a round of practice, and making its questions.

use std::collections::HashSet;

use shared::api::{MetWord, NewAttempt, Way};
use shared::message::Code;
use shared::words::lesson::{self, LONGEST_UNIT, UNIT};
use shared::words::{Asked, Word};

use super::audience::Audience;
use super::cards::{self, DealtCard, Pick};
use super::db::{Db, Sql};
use super::error::Result;
use super::lists::{self, StoredList};
use super::query::{json, parse};
use super::questions::OtherWords;
use super::reviews::{self, Choice};
use super::{homework, picking, progress};
use crate::actor::Actor;
use crate::privacy::Viewer;

/// What an attempt will be.
#[derive(Default)]
pub(super) struct Round {
    pub run: String,
    pub list: Option<i64>,
    pub unit: Option<u32>,
    pub cards: Vec<DealtCard>,
    /// Each with the id of its word.
    pub questions: Vec<(i64, Asked)>,
    /// How many more words there are to come.
    pub left: u32,
}

impl Round {
    /// Each card is flashed once.
    pub fn flashed(run: String, cards: Vec<DealtCard>) -> Self {
        let questions =
            cards.iter().map(|it| (it.word_id, Asked::flash(it.card.clone()))).collect();
        Self { run, cards, questions, ..Self::default() }
    }
}

/// A round of a list, of review or of mistakes.
pub(super) async fn plan(
    db: &Db,
    actor: Option<Actor>,
    new: &NewAttempt,
    mut run: String,
) -> Result<Round> {
    if new.met.len() > LONGEST_UNIT as usize {
        return Err(Code::Invalid.with(format!("met has at most {LONGEST_UNIT} words")).into());
    }
    let (audience, mut list_id) = (Audience::playing(actor), None);
    let (picks, left) = match (&new.list, actor) {
        (Some(name), _) => {
            let list =
                lists::playable(db, Viewer { actor, ..Viewer::default() }, audience, name).await?;
            (list_id, run) =
                (Some(list.id), actor.map_or(run, |it| format!("list {} of {}", list.id, it.id)));
            let (words, left) = match new.unit {
                Some(unit) => unit_words(db, &list, unit).await?,
                None => unpractised_words(db, &list, &run).await?,
            };
            (Vec::from_iter(words.into_iter().map(|word| (word, list_id))), left)
        }
        (None, Some(actor)) => {
            let choice = match (new.review, new.way) {
                (true, Some(_)) => Choice::Due,
                (true, None) => Choice::MissedAndDue,
                (false, _) => Choice::Missed,
            };
            reviews::pick(db, actor, choice, UNIT).await?
        }
        (None, None) if new.met.is_empty() => return Err(Code::SignInNeeded.into()),
        (None, None) => (guests_words(db, &new.met).await?, 0),
    };
    let cards = cards::deal(db, audience, &picks).await?;
    let mut round = Round { list: list_id, unit: new.unit, left, ..Round::flashed(run, cards) };
    if let Some(way) = new.way {
        let strengths = progress::strengths(db, actor, &round.cards, &new.met).await?;
        round.questions = questions(db, actor, new, way, &round.cards, strengths).await?;
    }
    Ok(round)
}

/// A round of the words that are furthest from an assignment's goal.
pub(super) async fn plan_homework(
    db: &Db,
    actor: Option<Actor>,
    new: &NewAttempt,
    id: u32,
    run: String,
    today: u32,
) -> Result<Round> {
    let (_, mut words) =
        homework::words_to_play(db, actor.ok_or(Code::SignInNeeded)?, id, today).await?;
    let unmet = words.iter().filter(|it| !it.is_met).count() as u32;
    words.truncate(if (1..=LONGEST_UNIT).contains(&unmet) { unmet } else { UNIT } as usize);
    let (cards, strengths): (Vec<_>, _) =
        words.into_iter().map(|it| (it.dealt, it.strength)).unzip();
    let questions =
        questions(db, actor, new, new.way.unwrap_or(Way::Mixed), &cards, strengths).await?;
    Ok(Round { run, cards, questions, ..Round::default() })
}

async fn questions(
    db: &Db,
    actor: Option<Actor>,
    new: &NewAttempt,
    way: Way,
    dealt: &[DealtCard],
    strengths: Vec<Option<u8>>,
) -> Result<Vec<(i64, Asked)>> {
    let cards = Vec::from_iter(dealt.iter().map(|it| it.card.clone()).zip(strengths));
    let others = OtherWords::of(db, Audience::playing(actor), dealt, way).await?;
    let with_id =
        |asked: Asked| Some((dealt.iter().find(|it| it.card == asked.card)?.word_id, asked));
    Ok(lesson::questions(&cards, way, &mut others.asker(new.hearing))
        .into_iter()
        .filter_map(with_id)
        .collect())
}

/// A unit's words in the list's order, and how many come after them.
async fn unit_words(db: &Db, list: &StoredList, unit: u32) -> Result<(Vec<i64>, u32)> {
    let size = lists::size(db, list.id).await?;
    let (range, left) = lesson::checked_unit(&list.name, size, unit)?;
    Ok((picking::in_range(db, list, range).await?, left))
}

/// The list's words that this run has not asked yet, at random, and then those asked longest ago.
async fn unpractised_words(db: &Db, list: &StoredList, run: &str) -> Result<(Vec<i64>, u32)> {
    let met = met_words(db, run).await?;
    let (mut words, unmet) = picking::unmet_first(db, list, &met, LONGEST_UNIT + 1).await?;
    if words.len() as u32 > LONGEST_UNIT {
        words.truncate(UNIT as usize);
    }
    let left = unmet.saturating_sub(words.len() as u32);
    Ok((words, left))
}

/// The words that a run has had answered, from the one whose last round was longest ago. A round's own are shuffled.
async fn met_words(db: &Db, run: &str) -> Result<Vec<i64>> {
    let rounds =
        Sql::new("SELECT word_ids, answered FROM attempts WHERE run = $1 ORDER BY created_at DESC");
    let (mut met, mut seen) = (Vec::new(), HashSet::new());
    for (word_ids, answered) in rounds.bind(run).fetch_all::<(String, u32)>(db).await? {
        let mut words: Vec<i64> = parse(&word_ids)?;
        words.truncate(answered as usize);
        fastrand::shuffle(&mut words);
        met.extend(words.into_iter().filter(|&it| seen.insert(it)));
    }
    met.reverse();
    Ok(met)
}

/// Those of a guest's words that are still there, each as its list has it if that is still there too.
pub(super) async fn guests_words(db: &Db, met: &[MetWord]) -> Result<Vec<Pick>> {
    let sql = Sql::new(format!(
        "SELECT MIN(found), MIN(list_id) FROM (
            SELECT met.key AS place, COALESCE(word_id, {}) AS found, list_id FROM json_each($1) AS met
            LEFT JOIN list_words ON list_id = {} AND word_id IN (SELECT id FROM words WHERE key = met.value ->> 0)) AS known
        WHERE found IS NOT NULL GROUP BY found ORDER BY MIN(place)",
        Audience::Public.word_id("met.value ->> 0"),
        Audience::Public.linked_list_id("met.value ->> 1")
    ));
    let keys = met
        .iter()
        .map(|it| (Word::search_key(&it.word), it.list.as_deref().map(shared::text::key)));
    let picks: Vec<Pick> = sql.bind(json(&Vec::from_iter(keys))).fetch_all(db).await?;
    if picks.is_empty() { Err(Code::NothingDue.into()) } else { Ok(picks) }
}
