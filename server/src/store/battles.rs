//! The results of battles.

use serde::{Deserialize, Serialize};
use shared::api::{BattleLine, BattleRecord, BattleReport, Card, Outcome, Page, Performance};
use shared::live::{XP, XP_BATTLES_A_DAY};
use sqlx::{FromRow, SqliteConnection};

use super::query::{Paging, Sql};
use super::{Result, Store, StoreError, credit, now};

const DAY_MS: i64 = 24 * 60 * 60 * 1000;
const WITH_OPPONENT: &str = "FROM battle_sides LEFT JOIN users ON users.id = opponent_id";
const COLUMNS: &str = "battle_sides.*, username, nickname";

/// A battle that has been played out.
pub struct Finished {
    pub id: String,
    /// The second is `None` for the bot.
    pub players: [Option<i64>; 2],
    pub words: Vec<Card>,
    pub performances: [Performance; 2],
}

#[derive(Serialize, Deserialize)]
struct Detail {
    words: Vec<Card>,
    you: Performance,
    opponent: Performance,
}

#[derive(FromRow)]
struct SideRow {
    battle: String,
    user_id: i64,
    username: Option<String>,
    nickname: Option<String>,
    bot: bool,
    outcome: String,
    correct: u32,
    opponent_correct: u32,
    for_xp: bool,
    xp: i32,
    detail: String,
    ended_at: i64,
}

impl SideRow {
    fn outcome(&self) -> Outcome {
        match self.outcome.as_str() {
            "win" => Outcome::Win,
            "lose" => Outcome::Lose,
            _ => Outcome::Draw,
        }
    }

    fn report(self) -> Result<(i64, BattleReport)> {
        let Detail { words, you, opponent } =
            serde_json::from_str(&self.detail).map_err(|it| StoreError::Failed(it.to_string()))?;
        let (outcome, Self { battle: id, xp, for_xp, bot, ended_at, .. }) = (self.outcome(), &self);
        let report = BattleReport {
            id: id.clone(),
            outcome,
            xp: *xp,
            for_xp: *for_xp,
            bot: *bot,
            ended_at: *ended_at,
            opponent_username: self.username,
            opponent_nickname: self.nickname,
            words,
            you,
            opponent,
        };
        Ok((self.user_id, report))
    }
}

impl From<SideRow> for BattleLine {
    fn from(row: SideRow) -> Self {
        let (outcome, SideRow { username, nickname, correct, opponent_correct, ended_at, .. }) =
            (row.outcome(), row);
        Self {
            outcome,
            opponent_username: username,
            opponent_nickname: nickname,
            correct,
            opponent_correct,
            ended_at,
        }
    }
}

impl Store {
    /// Records battles with their XP, and notes which results have been seen, all in one commit.
    /// A battle that is recorded already changes nothing. Returns each player's report.
    pub async fn record_battles(
        &self,
        battles: &[Finished],
        seen: &[(i64, String)],
    ) -> Result<Vec<(i64, BattleReport)>> {
        let (mut transaction, mut reports) = (self.begin().await?, Vec::new());
        for battle in battles {
            record(&mut transaction, battle).await?;
            let mut sql = Sql::new(format!("SELECT {COLUMNS} {WITH_OPPONENT} WHERE battle = "));
            for row in
                sql.push_bind(&battle.id).build_query_as().fetch_all(&mut *transaction).await?
            {
                reports.push(SideRow::report(row)?);
            }
        }
        for (user, battle) in seen {
            let note = sqlx::query(
                "UPDATE battle_sides SET seen = TRUE WHERE battle = $1 AND user_id = $2",
            );
            note.bind(battle).bind(user).execute(&mut *transaction).await?;
        }
        transaction.commit().await?;
        Ok(reports)
    }

    /// A player's last battle, if its result has not reached them.
    pub async fn unseen_battle(&self, user: i64) -> Result<Option<BattleReport>> {
        let mut sql = Sql::new(format!(
            "SELECT {COLUMNS} {WITH_OPPONENT} WHERE NOT seen AND battle_sides.id = (SELECT MAX(id) FROM battle_sides WHERE user_id = "
        ));
        let row =
            sql.push_bind(user).push(")").build_query_as().fetch_optional(&self.readers).await?;
        Ok(row.map(SideRow::report).transpose()?.map(|(_, report)| report))
    }

    /// Every battle of a player's, word by word.
    pub async fn battle_reports(&self, user: i64) -> Result<Vec<BattleReport>> {
        let mut sql = Sql::new(format!("SELECT {COLUMNS} {WITH_OPPONENT} WHERE user_id = "));
        let rows = sql
            .push_bind(user)
            .push(" ORDER BY battle_sides.id")
            .build_query_as()
            .fetch_all(&self.readers)
            .await?;
        rows.into_iter().map(|row| Ok(SideRow::report(row)?.1)).collect()
    }

    pub async fn battle_record(&self, user: i64, paging: Paging) -> Result<BattleRecord> {
        let from = |sql: &mut Sql| {
            _ = sql.push(WITH_OPPONENT).push(" WHERE NOT bot AND user_id = ").push_bind(user)
        };
        let order = |sql: &mut Sql| _ = sql.push("battle_sides.id DESC");
        let Page { items, total } = self.page::<SideRow, _>(COLUMNS, from, order, paging).await?;
        let counts = sqlx::query_as(
            "SELECT COUNT(*) FILTER (WHERE outcome = 'win'), COUNT(*) FILTER (WHERE outcome = 'lose'),
                COUNT(*) FILTER (WHERE outcome = 'draw')
            FROM battle_sides WHERE NOT bot AND user_id = $1",
        );
        let (wins, losses, draws) = counts.bind(user).fetch_one(&self.readers).await?;
        Ok(BattleRecord { wins, losses, draws, items, total })
    }
}

async fn record(connection: &mut SqliteConnection, battle: &Finished) -> Result<()> {
    let ([one, other], now) = (battle.players, now());
    let today = sqlx::query_scalar(
        "SELECT COUNT(*) FROM battle_sides WHERE opponent_id = $1 AND user_id = $2 AND ended_at > $3 AND for_xp",
    );
    let today: u32 =
        today.bind(other).bind(one).bind(now - DAY_MS).fetch_one(&mut *connection).await?;
    let for_xp = other.is_some() && today < XP_BATTLES_A_DAY;

    for (side, player) in battle.players.into_iter().enumerate() {
        let Some(player) = player else { continue };
        let [you, opponent] = [side, 1 - side].map(|it| battle.performances[it].clone());
        let (outcome, stake) = match you.against(&opponent) {
            Outcome::Win => ("win", XP),
            Outcome::Lose => ("lose", -XP),
            Outcome::Draw => ("draw", 0),
        };
        // An account that was deleted meanwhile gets no row, and is nobody's opponent.
        let insert = sqlx::query_scalar(
            "INSERT INTO battle_sides (battle, user_id, opponent_id, bot, outcome, correct, opponent_correct, for_xp, ended_at, detail)
            SELECT $1, id, (SELECT id FROM users WHERE id = $3), $3 IS NULL, $4, $5, $6, $7, $8, $9
            FROM users WHERE id = $2 ON CONFLICT DO NOTHING RETURNING id",
        );
        let insert =
            insert.bind(&battle.id).bind(player).bind(battle.players[1 - side]).bind(outcome);
        let insert = insert.bind(you.correct).bind(opponent.correct).bind(for_xp).bind(now);
        let detail = serde_json::to_string(&Detail { words: battle.words.clone(), you, opponent });
        let row: Option<i64> =
            insert.bind(detail.expect("it is plain data")).fetch_optional(&mut *connection).await?;
        if let Some(row) = row.filter(|_| for_xp && stake != 0) {
            let xp = credit::add_xp(connection, player, stake).await?;
            sqlx::query("UPDATE battle_sides SET xp = $2 WHERE id = $1")
                .bind(row)
                .bind(xp)
                .execute(&mut *connection)
                .await?;
        }
    }
    Ok(())
}
