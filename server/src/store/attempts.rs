//! Starting a stage or a round of practice.

use fastrand::Rng;
use shared::accounts::Role;
use shared::api::{Attempt, NewAttempt};
use shared::message::Code;
use shared::words::{Asked, Stage, lesson};

use super::audience::Audience;
use super::cards::{self, Source};
use super::db::{Db, Scope, Sql};
use super::error::Result;
use super::practice::{self, Round};
use super::query::{json, parse};
use super::{Draw, Store, progress};
use crate::actor::Actor;
use crate::auth::random_id;
use crate::clock::now_ms;
use serde::Deserialize;

#[derive(Deserialize)]
pub(super) struct AttemptRow {
    pub id: String,
    pub user_id: Option<i64>,
    pub stage: Option<u32>,
    pub ranked: bool,
    pub list_id: Option<i64>,
    pub size: u32,
    pub answered: u32,
    pub correct: u32,
    pub is_over: bool,
    pub unit: Option<u32>,
    pub repeats_misses: bool,
    pub words_left: u32,
    run: String,
    sources: String,
}

struct Plan {
    stage: Option<Stage>,
    ranked: bool,
    round: Round,
}

impl Store {
    /// A player who has a stage under way gets that one back, as it stands.
    pub async fn start_attempt(&self, actor: Option<Actor>, new: &NewAttempt) -> Result<Attempt> {
        let (user, id) = (actor.map(|it| it.id), random_id());
        // Choosing words may take a while, and so is done before the write lock is taken.
        let plan = plan(&*self.begin(Scope::Reading).await?, actor, new, &id, self.today()).await?;
        let transaction = self.begin(Scope::Play(user.as_slice())).await?;
        let db = &*transaction;
        if let Some((player, stage)) = user.zip(plan.stage).filter(|_| plan.ranked) {
            next_stage(db, player, Some(stage.number())).await?;
            if let Some(open) = open_stage(db, player).await? {
                if !is_withdrawn(db, actor, &open).await? {
                    let attempt = read_questions(db, open).await?;
                    transaction.commit().await?;
                    return attempt.view();
                }
                let delete = Sql::new("DELETE FROM attempts WHERE id = $1").bind(open.id);
                delete.execute(db).await?;
            }
        }
        let row = insert(db, &id, user, plan, new.way.is_some()).await?;
        progress::move_place(db, user, row.list_id, row.unit).await?;
        let attempt = read_questions(db, row).await?;
        transaction.commit().await?;
        attempt.view()
    }

    pub async fn attempt(&self, actor: Option<Actor>, id: &str) -> Result<Attempt> {
        let transaction = self.begin(Scope::Reading).await?;
        let row = allowed(&transaction, actor, find(&transaction, id).await?).await?;
        read_questions(&transaction, row).await?.view()
    }
}

async fn plan(
    db: &Db,
    actor: Option<Actor>,
    new: &NewAttempt,
    id: &str,
    today: u32,
) -> Result<Plan> {
    let previous = match &new.previous {
        Some(id) => find(db, id).await?.filter(|it| it.user_id == actor.map(|it| it.id)),
        None => None,
    };
    let run = previous.map_or_else(|| id.into(), |it| it.run);
    let player = actor.filter(|it| it.role == Role::Player && new.seed.is_none());
    let practices = [new.list.is_some(), new.review, new.mistakes, new.homework.is_some()]
        .into_iter()
        .filter(|&it| it)
        .count();
    let refusal = match practices {
        2.. => Some("give only one of list, review, mistakes and homework"),
        0 if new.way.is_some() => Some("a stage has no way"),
        _ => (new.unit.is_some() && new.list.is_none()).then_some("a unit needs a list"),
    };
    match (refusal, practices, player) {
        (Some(reason), ..) => Err(Code::Invalid.with(reason).into()),
        (_, 1, _) => Ok(Plan {
            stage: None,
            ranked: false,
            round: match new.homework {
                Some(id) => practice::plan_homework(db, actor, new, id, run, today).await?,
                None => practice::plan(db, actor, new, run).await?,
            },
        }),
        (.., Some(player)) => {
            let stage = next_stage(db, player.id, new.stage).await?;
            let plan = plan_stage(db, stage, actor, format!("stages of {}", player.id), new);
            Ok(Plan { ranked: true, ..plan.await? })
        }
        (.., None) => {
            let passed = new.stage.unwrap_or(1).checked_sub(1);
            let stage = Stage::after(passed.ok_or(Code::Invalid.with("stages start at 1"))?);
            plan_stage(db, stage, actor, run, new).await
        }
    }
}

async fn next_stage(db: &Db, player: i64, asked: Option<u32>) -> Result<Stage> {
    let passed = Sql::new("SELECT stages + guest_stages FROM users WHERE id = $1").bind(player);
    let stage = Stage::after(passed.fetch_optional(db).await?.ok_or(Code::SignInNeeded)?);
    match asked {
        Some(asked) if asked != stage.number() => Err(Code::WrongStage.with(stage.number()).into()),
        _ => Ok(stage),
    }
}

async fn open_stage(db: &Db, player: i64) -> Result<Option<AttemptRow>> {
    let open = Sql::new("SELECT * FROM attempts WHERE user_id = $1 AND ranked AND NOT is_over");
    open.bind(player).fetch_optional(db).await
}

async fn plan_stage(
    db: &Db,
    stage: Stage,
    player: Option<Actor>,
    run: String,
    &NewAttempt { seed, school_level, .. }: &NewAttempt,
) -> Result<Plan> {
    let seeded = |seed| Rng::with_seed(u64::from(seed) << 32 | u64::from(stage.number()));
    let (rng, count) = (seed.map_or_else(Rng::new, seeded), stage.words() as usize);
    let draw =
        Draw { player, run: Some(&run), rng, ..Draw::new(stage.difficulty(school_level), count) };
    let cards = draw.cards(db).await?;
    Ok(Plan { stage: Some(stage), ranked: false, round: Round::flashed(run, cards) })
}

async fn insert(
    db: &Db,
    id: &str,
    user: Option<i64>,
    Plan { stage, ranked, round }: Plan,
    repeats_misses: bool,
) -> Result<AttemptRow> {
    let Round { run, list, unit, cards, questions, left } = round;
    let sources = cards::sources(&cards);
    // The list may have been deleted since its words were chosen.
    let insert = Sql::new(
        "INSERT INTO attempts (id, run, user_id, stage, ranked, list_id, size, words_left, sources, created_at, unit, repeats_misses, word_ids)
        VALUES ($1, $2, $3, $4, $5, (SELECT id FROM lists WHERE id = $6), $7, $8, $9, $10, $11, $12, $13) RETURNING *",
    );
    let insert = insert.bind(id).bind(run).bind(user).bind(stage.map(Stage::number)).bind(ranked);
    let insert = insert
        .bind(list)
        .bind(questions.len() as u32)
        .bind(left)
        .bind(json(&sources))
        .bind(now_ms());
    let word_ids = json(&Vec::from_iter(questions.iter().map(|it| it.0)));
    let row = insert.bind(unit).bind(repeats_misses).bind(word_ids).fetch_one(db).await?;

    let copy = Sql::new(
        "INSERT INTO attempt_words (attempt_id, position, word_id, word, asked)
        SELECT $1, key, CAST(value ->> 0 AS BIGINT), value ->> 1, value ->> 2 FROM json_each($2)",
    );
    let rows = questions.iter().map(|(word, asked)| (word, &asked.card.word, json(asked)));
    copy.bind(id).bind(json(&Vec::from_iter(rows))).execute(db).await?;
    Ok(row)
}

async fn find(db: &Db, id: &str) -> Result<Option<AttemptRow>> {
    Sql::lookup("SELECT * FROM attempts WHERE id = $1").bind(id).fetch_optional(db).await
}

/// Its row is locked, since a guest has no account to lock.
pub(super) async fn get_to_change(db: &Db, actor: Option<Actor>, id: &str) -> Result<AttemptRow> {
    let find = Sql::new(format!("SELECT * FROM attempts WHERE id = $1{}", db.row_lock()));
    allowed(db, actor, find.bind(id).fetch_optional(db).await?).await
}

/// A guest's attempt is open to whoever has its id; an account's, only to that account.
async fn allowed(db: &Db, actor: Option<Actor>, row: Option<AttemptRow>) -> Result<AttemptRow> {
    let row = row.ok_or(Code::AttemptNotFound)?;
    let is_theirs = row.user_id.is_none() || row.user_id == actor.map(|it| it.id);
    match actor {
        None if !is_theirs => Err(Code::SignInNeeded.into()),
        _ if !is_theirs || is_withdrawn(db, actor, &row).await? => {
            Err(Code::AttemptNotFound.into())
        }
        _ => Ok(row),
    }
}

/// Whether it has words still to show, and some of its words are by an author who has been stopped.
async fn is_withdrawn(db: &Db, actor: Option<Actor>, row: &AttemptRow) -> Result<bool> {
    let sources: Vec<Source> = parse(&row.sources)?;
    Ok(!row.is_over && !cards::withdrawn(db, Audience::playing(actor), &sources).await?.is_empty())
}

/// An attempt as it is stored. Making its view needs no transaction, and so holds up no other writer.
pub(super) struct StoredAttempt {
    row: AttemptRow,
    /// Each question's word, its mark if it has one, and its JSON if it is among the next few.
    questions: Vec<(String, Option<bool>, Option<String>)>,
}

pub(super) async fn read_questions(db: &Db, row: AttemptRow) -> Result<StoredAttempt> {
    let read = Sql::new(
        "SELECT word, is_right, CASE WHEN position >= $2 AND position < $2 + $3 THEN asked END
        FROM attempt_words WHERE attempt_id = $1 ORDER BY position",
    );
    let ahead = if row.is_over { 0 } else { Asked::AHEAD as u32 };
    let questions = read.bind(&row.id).bind(row.answered).bind(ahead).fetch_all(db).await?;
    Ok(StoredAttempt { row, questions })
}

impl StoredAttempt {
    pub fn view(self) -> Result<Attempt> {
        let AttemptRow {
            id, stage, ranked, size, answered, correct, words_left: left, unit, ..
        } = self.row;
        let (mut marks, mut words, mut missed, mut coming) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (word, is_right, asked) in self.questions {
            marks.extend(is_right);
            coming.extend(asked.as_deref().map(parse::<Asked>).transpose()?);
            if is_right == Some(false) && !missed.contains(&word) {
                missed.push(word.clone());
            }
            if stage.is_none() && !words.contains(&word) {
                words.push(word);
            }
        }
        let media = coming.iter().flat_map(Asked::media).collect();
        let (card, question) = coming.into_iter().next().map(|it| (it.card, it.question)).unzip();
        let look_ms = lesson::look_ms(stage, card.as_ref());
        Ok(Attempt {
            id,
            stage,
            ranked,
            size,
            answered,
            correct,
            look_ms,
            left,
            card,
            question,
            marks,
            words,
            missed,
            unit,
            media,
        })
    }
}
