//! Starting a stage or a round of practice.

use fastrand::Rng;
use shared::accounts::Role;
use shared::api::{Attempt, Card, NewAttempt};
use shared::message::Code;
use shared::words::Stage;
use sqlx::{FromRow, SqliteConnection};

use super::query::Sql;
use super::search::{EntryRow, entry_columns};
use super::{Actor, Draw, Result, Store, lists, now, reviews};
use crate::auth::random_id;

const ROUND: u32 = 10;
/// A list this short is one round, and not a round and a bit.
const LONGEST_ROUND: u32 = 15;
const PRACTICE_LOOK_MS: u32 = 3000;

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
    run: String,
    words_left: u32,
}

/// The words of a new attempt.
#[derive(Default)]
pub(super) struct Hand {
    /// Each word's id, and that of the list whose meanings it has.
    pub words: Vec<(i64, Option<i64>)>,
    /// How many more there are to come.
    pub left: u32,
}

#[derive(Default)]
struct Plan {
    run: String,
    stage: Option<Stage>,
    ranked: bool,
    list: Option<i64>,
    hand: Hand,
}

impl Store {
    /// A player who has a stage under way gets that one back, as it stands.
    pub async fn start_attempt(&self, actor: Option<Actor>, new: &NewAttempt) -> Result<Attempt> {
        let (user, id) = (actor.map(|it| it.id), random_id());
        let mut transaction = self.begin().await?;
        let connection = &mut *transaction;
        let previous = match &new.previous {
            Some(id) => find(connection, id).await?.filter(|it| it.user_id == user),
            None => None,
        };
        let run = previous.map_or_else(|| id.clone(), |it| it.run);
        let player = actor.filter(|it| it.role == Role::Player && new.seed.is_none());

        let plan = match (&new.list, new.review, player) {
            (Some(_), true, _) => {
                return Err(Code::Invalid.with("give list or review, not both").into());
            }
            (Some(list), false, _) => plan_practice(connection, actor, list, run).await?,
            (None, true, _) => {
                let hand = reviews::due(connection, user.ok_or(Code::SignInNeeded)?, ROUND).await?;
                Plan { run: id.clone(), hand, ..Plan::default() }
            }
            (None, false, Some(player)) => {
                let stage = next_stage(connection, player.id, new.stage).await?;
                if let Some(open) = open_stage(connection, player.id).await? {
                    return view(connection, open).await;
                }
                let plan =
                    plan_stage(connection, stage, user, format!("stages of {}", player.id), None);
                Plan { ranked: true, ..plan.await? }
            }
            (None, false, None) => {
                let passed = new.stage.unwrap_or(1).checked_sub(1);
                let stage = Stage::after(passed.ok_or(Code::Invalid.with("stages start at 1"))?);
                plan_stage(connection, stage, user, run, new.seed).await?
            }
        };
        let row = insert(connection, &id, user, plan).await?;
        let attempt = view(connection, row).await?;
        transaction.commit().await?;
        Ok(attempt)
    }

    pub async fn attempt(&self, user: Option<i64>, id: &str) -> Result<Attempt> {
        let mut transaction = self.readers.begin().await?;
        let row = get(&mut transaction, user, id).await?;
        view(&mut transaction, row).await
    }
}

async fn next_stage(
    connection: &mut SqliteConnection,
    player: i64,
    asked: Option<u32>,
) -> Result<Stage> {
    let passed = sqlx::query_scalar("SELECT stages FROM users WHERE id = $1").bind(player);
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
    player: Option<i64>,
    run: String,
    seed: Option<u32>,
) -> Result<Plan> {
    let seeded = |seed| Rng::with_seed(u64::from(seed) << 32 | u64::from(stage.number()));
    let (rng, count) = (seed.map_or_else(Rng::new, seeded), stage.words() as usize);
    let mut draw = Draw { player, run: Some(&run), rng, ..Draw::new(stage.difficulty(), count) };
    let words = draw.ids(connection).await?.into_iter().map(|id| (id, None)).collect();
    Ok(Plan { run, stage: Some(stage), hand: Hand { words, left: 0 }, ..Plan::default() })
}

/// The list's words that the run has not had, at random, and then those that it had longest ago.
async fn plan_practice(
    connection: &mut SqliteConnection,
    actor: Option<Actor>,
    name: &str,
    run: String,
) -> Result<Plan> {
    let list = lists::get(connection, name).await?.playable_by(connection, actor).await?;
    let run = actor.map_or(run, |it| format!("list {} of {}", list.id, it.id));
    let words = sqlx::query_as(
        "WITH met AS (
            SELECT word_id, MAX(created_at) AS at FROM attempts JOIN attempt_words ON attempt_id = id
            WHERE run = $2 AND typed IS NOT NULL GROUP BY word_id)
        SELECT word_id, COUNT(*) OVER () - COUNT(at) OVER () FROM list_words LEFT JOIN met USING (word_id)
        WHERE list_id = $1 ORDER BY at NULLS FIRST, RANDOM() LIMIT $3",
    );
    let mut words: Vec<(i64, u32)> =
        words.bind(list.id).bind(&run).bind(LONGEST_ROUND + 1).fetch_all(connection).await?;
    let &(_, unmet) = words.first().ok_or(Code::ListEmpty.with(name))?;
    if words.len() as u32 > LONGEST_ROUND {
        words.truncate(ROUND as usize);
    }
    let left = unmet.saturating_sub(words.len() as u32);
    let words = words.into_iter().map(|(word, _)| (word, Some(list.id))).collect();
    Ok(Plan { run, list: Some(list.id), hand: Hand { words, left }, ..Plan::default() })
}

async fn insert(
    connection: &mut SqliteConnection,
    id: &str,
    user: Option<i64>,
    plan: Plan,
) -> Result<AttemptRow> {
    let Plan { run, stage, ranked, list, hand } = plan;
    let insert = sqlx::query_as(
        "INSERT INTO attempts (id, run, user_id, stage, ranked, list_id, size, words_left, created_at)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) RETURNING *",
    );
    let insert = insert.bind(id).bind(run).bind(user).bind(stage.map(Stage::number)).bind(ranked);
    let insert = insert.bind(list).bind(hand.words.len() as u32).bind(hand.left).bind(now());
    let row = insert.fetch_one(&mut *connection).await?;

    let mut sql = Sql::new("WITH hand (place, chosen, list) AS (");
    sql.push_values((0..).zip(hand.words), |mut row, (position, (word, list))| {
        row.push_bind(position).push_bind(word).push_bind(list);
    });
    sql.push(
        ") INSERT INTO attempt_words (attempt_id, position, word_id, word, phonetic, meaning_zh, meaning_en) SELECT ",
    );
    sql.push_bind(id).push(format!(
        ", place, words.id, {} FROM hand JOIN words ON words.id = hand.chosen
        LEFT JOIN list_words AS filed ON filed.word_id = words.id AND filed.list_id = hand.list",
        entry_columns(&user.map_or("NULL".into(), |id| id.to_string()))
    ));
    sql.build().execute(connection).await?;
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
    user: Option<i64>,
    id: &str,
) -> Result<AttemptRow> {
    match find(connection, id).await? {
        Some(row) if row.user_id.is_none() || row.user_id == user => Ok(row),
        Some(_) if user.is_none() => Err(Code::SignInNeeded.into()),
        _ => Err(Code::AttemptNotFound.into()),
    }
}

pub(super) async fn view(connection: &mut SqliteConnection, row: AttemptRow) -> Result<Attempt> {
    let AttemptRow { id, stage, ranked, size, answered, correct, words_left: left, .. } = row;
    let card = sqlx::query_as::<_, EntryRow>(
        "SELECT * FROM attempt_words WHERE attempt_id = $1 AND position = $2 AND NOT $3",
    );
    let card = card.bind(&id).bind(answered).bind(row.is_over).fetch_optional(connection).await?;
    let look_ms = stage.map_or(PRACTICE_LOOK_MS, |it| Stage::after(it - 1).look_ms());
    Ok(Attempt {
        id,
        stage,
        ranked,
        size,
        answered,
        correct,
        look_ms,
        left,
        card: card.map(Card::from),
    })
}
