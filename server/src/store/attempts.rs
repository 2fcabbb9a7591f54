//! Starting a stage or a round of practice.

use fastrand::Rng;
use shared::accounts::Role;
use shared::api::{Attempt, NewAttempt};
use shared::message::Code;
use shared::words::{Asked, Stage, lesson};
use sqlx::{FromRow, SqliteConnection};

use super::audience::Audience;
use super::cards::{self, Source};
use super::error::{Result, StoreError};
use super::practice::{self, Round};
use super::query::json;
use super::{Draw, Store, progress};
use crate::actor::Actor;
use crate::auth::random_id;
use crate::clock::now_ms;

#[derive(FromRow)]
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
        let plan = plan(&mut *self.readers.begin().await?, actor, new, &id, self.today()).await?;
        let mut transaction = self.begin().await?;
        let connection = &mut *transaction;
        if let Some((player, stage)) = user.zip(plan.stage).filter(|_| plan.ranked) {
            next_stage(connection, player, Some(stage.number())).await?;
            if let Some(open) = open_stage(connection, player).await? {
                if !is_withdrawn(connection, actor, &open).await? {
                    return view(connection, open).await;
                }
                let delete = sqlx::query("DELETE FROM attempts WHERE id = $1").bind(open.id);
                delete.execute(&mut *connection).await?;
            }
        }
        let row = insert(connection, &id, user, plan, new.way.is_some()).await?;
        progress::move_place(connection, user, row.list_id, row.unit).await?;
        let attempt = view(connection, row).await?;
        transaction.commit().await?;
        Ok(attempt)
    }

    pub async fn attempt(&self, actor: Option<Actor>, id: &str) -> Result<Attempt> {
        let mut transaction = self.readers.begin().await?;
        let row = get(&mut transaction, actor, id).await?;
        view(&mut transaction, row).await
    }
}

async fn plan(
    connection: &mut SqliteConnection,
    actor: Option<Actor>,
    new: &NewAttempt,
    id: &str,
    today: u32,
) -> Result<Plan> {
    let previous = match &new.previous {
        Some(id) => find(connection, id).await?.filter(|it| it.user_id == actor.map(|it| it.id)),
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
                Some(id) => practice::plan_homework(connection, actor, new, id, run, today).await?,
                None => practice::plan(connection, actor, new, run).await?,
            },
        }),
        (.., Some(player)) => {
            let stage = next_stage(connection, player.id, new.stage).await?;
            let plan =
                plan_stage(connection, stage, actor, format!("stages of {}", player.id), new);
            Ok(Plan { ranked: true, ..plan.await? })
        }
        (.., None) => {
            let passed = new.stage.unwrap_or(1).checked_sub(1);
            let stage = Stage::after(passed.ok_or(Code::Invalid.with("stages start at 1"))?);
            plan_stage(connection, stage, actor, run, new).await
        }
    }
}

async fn next_stage(
    connection: &mut SqliteConnection,
    player: i64,
    asked: Option<u32>,
) -> Result<Stage> {
    let passed =
        sqlx::query_scalar("SELECT stages + guest_stages FROM users WHERE id = $1").bind(player);
    let stage = Stage::after(passed.fetch_optional(connection).await?.ok_or(Code::SignInNeeded)?);
    match asked {
        Some(asked) if asked != stage.number() => Err(Code::WrongStage.with(stage.number()).into()),
        _ => Ok(stage),
    }
}

async fn open_stage(connection: &mut SqliteConnection, player: i64) -> Result<Option<AttemptRow>> {
    let open =
        sqlx::query_as("SELECT * FROM attempts WHERE user_id = $1 AND ranked AND NOT is_over");
    Ok(open.bind(player).fetch_optional(connection).await?)
}

async fn plan_stage(
    connection: &mut SqliteConnection,
    stage: Stage,
    player: Option<Actor>,
    run: String,
    &NewAttempt { seed, school_level, .. }: &NewAttempt,
) -> Result<Plan> {
    let seeded = |seed| Rng::with_seed(u64::from(seed) << 32 | u64::from(stage.number()));
    let (rng, count) = (seed.map_or_else(Rng::new, seeded), stage.words() as usize);
    let draw =
        Draw { player, run: Some(&run), rng, ..Draw::new(stage.difficulty(school_level), count) };
    let cards = draw.cards(connection).await?;
    Ok(Plan { stage: Some(stage), ranked: false, round: Round::flashed(run, cards) })
}

async fn insert(
    connection: &mut SqliteConnection,
    id: &str,
    user: Option<i64>,
    Plan { stage, ranked, round }: Plan,
    repeats_misses: bool,
) -> Result<AttemptRow> {
    let Round { run, list, unit, cards, questions, left } = round;
    let sources = cards::sources(&cards);
    // The list may have been deleted since its words were chosen.
    let insert = sqlx::query_as(
        "INSERT INTO attempts (id, run, user_id, stage, ranked, list_id, size, words_left, sources, created_at, unit, repeats_misses)
        VALUES ($1, $2, $3, $4, $5, (SELECT id FROM lists WHERE id = $6), $7, $8, $9, $10, $11, $12) RETURNING *",
    );
    let insert = insert.bind(id).bind(run).bind(user).bind(stage.map(Stage::number)).bind(ranked);
    let insert = insert
        .bind(list)
        .bind(questions.len() as u32)
        .bind(left)
        .bind(json(&sources))
        .bind(now_ms());
    let row = insert.bind(unit).bind(repeats_misses).fetch_one(&mut *connection).await?;

    let copy = sqlx::query(
        "INSERT INTO attempt_words (attempt_id, position, word_id, word, asked)
        SELECT $1, key, value ->> 0, value ->> '$[1].card.word', value ->> 1 FROM json_each($2)",
    );
    copy.bind(id).bind(json(&questions)).execute(connection).await?;
    Ok(row)
}

async fn find(connection: &mut SqliteConnection, id: &str) -> Result<Option<AttemptRow>> {
    Ok(sqlx::query_as("SELECT * FROM attempts WHERE id = $1")
        .bind(id)
        .fetch_optional(connection)
        .await?)
}

/// A guest's attempt is open to whoever has its id; an account's, only to that account.
pub(super) async fn get(
    connection: &mut SqliteConnection,
    actor: Option<Actor>,
    id: &str,
) -> Result<AttemptRow> {
    let row = find(connection, id).await?.ok_or(Code::AttemptNotFound)?;
    let is_theirs = row.user_id.is_none() || row.user_id == actor.map(|it| it.id);
    match actor {
        None if !is_theirs => Err(Code::SignInNeeded.into()),
        _ if !is_theirs || is_withdrawn(connection, actor, &row).await? => {
            Err(Code::AttemptNotFound.into())
        }
        _ => Ok(row),
    }
}

/// Whether it has words still to show, and some of its words are by an author who has been stopped.
async fn is_withdrawn(
    connection: &mut SqliteConnection,
    actor: Option<Actor>,
    row: &AttemptRow,
) -> Result<bool> {
    let sources: Vec<Source> = serde_json::from_str(&row.sources).map_err(StoreError::damaged)?;
    Ok(!row.is_over
        && !cards::withdrawn(connection, Audience::playing(actor), &sources).await?.is_empty())
}

pub(super) async fn view(connection: &mut SqliteConnection, row: AttemptRow) -> Result<Attempt> {
    let AttemptRow { id, stage, ranked, size, answered, correct, words_left: left, unit, .. } = row;
    let read = sqlx::query_as(
        "SELECT word, is_right, CASE WHEN position >= $2 AND position < $2 + $3 THEN asked END
        FROM attempt_words WHERE attempt_id = $1 ORDER BY position",
    );
    let ahead = if row.is_over { 0 } else { Asked::AHEAD as u32 };
    let rows: Vec<(String, Option<bool>, Option<String>)> =
        read.bind(&id).bind(answered).bind(ahead).fetch_all(connection).await?;
    let (mut marks, mut words, mut missed, mut coming) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (word, is_right, asked) in rows {
        marks.extend(is_right);
        coming.extend(asked.as_deref().map(read_asked).transpose()?);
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

pub(super) fn read_asked(stored: &str) -> Result<Asked> {
    serde_json::from_str(stored).map_err(StoreError::damaged)
}
