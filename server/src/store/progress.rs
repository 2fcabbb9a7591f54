//! How well each account knows each word. Every answer, from any part of the game, is noted here.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use shared::api::{MetWord, MyWords, Place, Way};
use shared::words::{KNOWN, Progress, Word, lesson};

use super::audience::Audience;
use super::cards::{DealtCard, WordAnswer};
use super::db::{Db, Scope, Sql};
use super::error::Result;
use super::homework::{self, Occasion};
use super::query::json;
use super::{Store, lists, reviews};
use crate::actor::Actor;
use crate::calendar;
use crate::clock::now_ms;
use serde::Deserialize;

/// How many of an account's latest lists it is told of.
const PLACES_SHOWN: u32 = 50;

/// A word's progress, as an account's export has it.
#[derive(Deserialize, Serialize)]
pub struct WordProgress {
    word: String,
    strength: u8,
    misses: u32,
    due_at: i64,
}

#[derive(Deserialize)]
struct ProgressRow {
    word_id: i64,
    strength: u8,
    misses: u32,
    stability: f32,
    difficulty: f32,
    reviewed_at: i64,
    due_at: i64,
}

impl Store {
    /// In days since 1970.
    pub(super) fn today(&self) -> u32 {
        calendar::ordinal(calendar::today(&self.zone)) as u32
    }

    /// How an account is getting on with all its words, or with one list's.
    pub async fn my_words(&self, actor: Actor, list: Option<&str>) -> Result<MyWords> {
        let db = &*self.begin(Scope::Reading).await?;
        let list = match list {
            Some(name) => Some(lists::linked(db, Audience::reading(actor), name).await?.id),
            None => None,
        };
        let mut sql = Sql::new(format!(
            "SELECT COUNT(*) FILTER (WHERE strength < {KNOWN}), COUNT(*) FILTER (WHERE strength >= {KNOWN}),
                COUNT(*) FILTER (WHERE misses > 0), COUNT(*) FILTER (WHERE due_at <= "
        ));
        reviews::push_from(sql.push_bind(now_ms()).push(") "), actor);
        if let Some(list) = list {
            sql.push(" AND EXISTS (SELECT 1 FROM list_words AS own WHERE own.word_id = words.id AND own.list_id = ");
            sql.push_bind(list).push(")");
        }
        let (learning, known, mistakes, due) = sql.fetch_one(db).await?;

        let sql = Sql::new(format!(
            "SELECT list_id, name, (SELECT COUNT(*) FROM list_words WHERE list_id = lists.id), unit
            FROM places CROSS JOIN lists ON lists.id = list_id WHERE user_id = $1 AND {} AND ($2 IS NULL OR list_id = $2)
            ORDER BY moved_at DESC LIMIT {PLACES_SHOWN}",
            Audience::playing(Some(actor)).sees("owner_id")
        ));
        let places: Vec<(i64, String, u32, u32)> =
            sql.bind(actor.id).bind(list).fetch_all(db).await?;
        let unmet = Sql::new(
            "SELECT COUNT(DISTINCT word_id) FROM list_words WHERE list_id IN (SELECT CAST(atom AS BIGINT) FROM json_each($2))
                AND NOT EXISTS (SELECT 1 FROM reviews WHERE user_id = $1 AND reviews.word_id = list_words.word_id)",
        );
        let begun = Vec::from_iter(places.iter().map(|it| it.0).chain(list));
        let new = unmet.bind(actor.id).bind(json(&begun)).fetch_one(db).await?;
        // A list may have lost words since its place was kept.
        let place = |(_, list, words, unit): (_, _, _, u32)| Place {
            list,
            words,
            unit: unit.min(lesson::units(words)),
        };

        let days = Sql::new("SELECT day FROM practice_days WHERE user_id = $1 ORDER BY day DESC");
        let days = days.bind(actor.id).fetch_all(db).await?;
        let places = places.into_iter().map(place).collect();
        Ok(MyWords { new, learning, known, due, mistakes, today: self.today(), days, places })
    }

    /// Each word that an account has met.
    pub async fn word_progress(&self, actor: Actor) -> Result<Vec<WordProgress>> {
        let mut sql = Sql::new("SELECT word, strength, misses, due_at ");
        reviews::push_from(&mut sql, actor).fetch_all(&self.readers).await
    }
}

/// How well each card is known, if it has been met: by an account, or else as a guest has said in `met`.
pub(super) async fn strengths(
    db: &Db,
    actor: Option<Actor>,
    dealt: &[DealtCard],
    met: &[MetWord],
) -> Result<Vec<Option<u8>>> {
    let read = Sql::new(
        "SELECT word_id, strength FROM reviews WHERE user_id = $1 AND word_id IN (SELECT CAST(atom AS BIGINT) FROM json_each($2))",
    );
    let ids = json(&Vec::from_iter(dealt.iter().map(|it| it.word_id)));
    let stored: Vec<(i64, u8)> = read.bind(actor.map(|it| it.id)).bind(ids).fetch_all(db).await?;
    let strength = |dealt: &DealtCard| match actor {
        Some(_) => stored.iter().find(|it| it.0 == dealt.word_id).map(|it| it.1),
        None => {
            let key = Word::search_key(&dealt.card.word);
            met.iter().find(|it| Word::search_key(&it.word) == key).map(|it| it.strength)
        }
    };
    Ok(dealt.iter().map(strength).collect())
}

/// Updates an account's progress and homework after these answers, in their order.
pub(super) async fn note(
    db: &Db,
    user: i64,
    answers: &[WordAnswer],
    occasion: Occasion<'_>,
) -> Result<()> {
    note_for_review(db, user, answers, occasion.day, true).await?;
    homework::credit(db, user, answers, occasion).await
}

/// For the marks of a test or of paper, which count for no other assignment and on no leaderboard.
pub(super) async fn note_marks(db: &Db, user: i64, answers: &[WordAnswer], day: u32) -> Result<()> {
    note_for_review(db, user, answers, day, false).await
}

async fn note_for_review(
    db: &Db,
    user: i64,
    answers: &[WordAnswer],
    today: u32,
    is_play: bool,
) -> Result<()> {
    let read = Sql::new(
        "SELECT reviews.* FROM json_each($2) AS answer CROSS JOIN reviews ON user_id = $1 AND word_id = CAST(atom AS BIGINT)",
    );
    let words = json(&BTreeSet::from_iter(answers.iter().map(|it| it.word)));
    let met: Vec<ProgressRow> = read.bind(user).bind(words).fetch_all(db).await?;
    let stored = |word: i64| {
        let &ProgressRow { strength, misses, stability, difficulty, reviewed_at, due_at, .. } =
            met.iter().find(|it| it.word_id == word)?;
        Some(Progress { strength, misses, stability, difficulty, reviewed_at, due_at })
    };
    let mut changed: BTreeMap<i64, (Option<i64>, Progress)> = BTreeMap::new();
    for &WordAnswer { word, list, way, is_right, .. } in answers {
        let earlier = changed.get(&word).copied();
        let before = earlier.map(|it| it.1).or_else(|| stored(word));
        // A word keeps the meanings of the list in which it was first met, or last missed.
        let list = list.filter(|_| before.is_none() || !is_right).or(earlier.and_then(|it| it.0));
        changed
            .extend(Progress::after(before, way, is_right, now_ms()).map(|it| (word, (list, it))));
    }
    let rows = Vec::from_iter(changed.into_iter().map(|(word, (list, it))| {
        (word, list, it.strength, it.misses, it.stability, it.difficulty, it.reviewed_at, it.due_at)
    }));
    if !rows.is_empty() {
        // The account, the word or the list may have been deleted since the question was asked.
        let sql = Sql::new(
            "INSERT INTO reviews (user_id, word_id, list_id, strength, misses, stability, difficulty, reviewed_at, due_at)
            SELECT users.id, words.id, (SELECT id FROM lists WHERE id = CAST(value ->> 1 AS BIGINT)),
                CAST(value ->> 2 AS BIGINT), CAST(value ->> 3 AS BIGINT), CAST(value ->> 4 AS DOUBLE PRECISION),
                CAST(value ->> 5 AS DOUBLE PRECISION), CAST(value ->> 6 AS BIGINT), CAST(value ->> 7 AS BIGINT)
            FROM json_each($2) AS answer CROSS JOIN words ON words.id = CAST(value ->> 0 AS BIGINT) CROSS JOIN users ON users.id = $1 WHERE TRUE
            ON CONFLICT (user_id, word_id) DO UPDATE SET list_id = COALESCE(excluded.list_id, reviews.list_id),
                strength = excluded.strength, misses = excluded.misses, stability = excluded.stability,
                difficulty = excluded.difficulty, reviewed_at = excluded.reviewed_at, due_at = excluded.due_at",
        );
        sql.bind(user).bind(json(&rows)).execute(db).await?;
    }
    if !answers.is_empty() {
        let mark = Sql::new(
            "INSERT INTO practice_days SELECT id, $2, $3, $4, $5 FROM users WHERE id = $1
            ON CONFLICT (user_id, day) DO UPDATE SET answers = practice_days.answers + $3, correct = practice_days.correct + $4,
                played = practice_days.played + $5",
        );
        let asked = answers.iter().filter(|it| it.way != Way::Learn);
        let (count, correct) =
            (asked.clone().count() as u32, asked.filter(|it| it.is_right).count() as u32);
        mark.bind(user)
            .bind(today)
            .bind(count)
            .bind(correct)
            .bind(if is_play { correct } else { 0 })
            .execute(db)
            .await?;
    }
    Ok(())
}

/// Keeps the unit of a list that an account is to practise next, if there are all three.
pub(super) async fn move_place(
    db: &Db,
    user: Option<i64>,
    list: Option<i64>,
    unit: Option<u32>,
) -> Result<()> {
    if let (Some(user), Some(list), Some(unit)) = (user, list, unit) {
        let keep = Sql::new(
            "INSERT INTO places VALUES ($1, $2, $3, $4)
            ON CONFLICT (user_id, list_id) DO UPDATE SET unit = excluded.unit, moved_at = excluded.moved_at",
        );
        keep.bind(user).bind(list).bind(unit).bind(now_ms()).execute(db).await?;
    }
    Ok(())
}

/// Makes a list an account's latest, at the unit where it was.
pub(super) async fn touch_place(db: &Db, user: i64, list: Option<i64>) -> Result<()> {
    let touch = Sql::new(
        "INSERT INTO places SELECT $1, $2, 1, $3 WHERE $2 IS NOT NULL ON CONFLICT (user_id, list_id) DO UPDATE SET moved_at = excluded.moved_at",
    );
    touch.bind(user).bind(list).bind(now_ms()).execute(db).await?;
    Ok(())
}
