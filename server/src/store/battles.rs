//! The results of battles.

use serde::{Deserialize, Serialize};
use shared::DAY_MS;
use shared::api::{BattleLine, BattleRecord, BattleReport, Card, Outcome, Page, Performance};
use shared::live::{XP, XP_BATTLES_A_DAY};

use super::audience::Audience;
use super::cards::{self, STRUCK_OUT, Source};
use super::db::{Db, Sql};
use super::error::Result;
use super::new_match::{NewMatch, NewSeat};
use super::people::People;
use super::query::{Paging, json, parse};
use super::{Store, credit};
use crate::clock::now_ms;
use crate::privacy::{Person, Viewer};

/// One player's side of a battle that has been recorded.
pub struct RecordedBattle {
    pub player: i64,
    /// The opponent's names are filled in by [`Self::seen_by`].
    report: BattleReport,
    opponent: Option<Person>,
}

impl RecordedBattle {
    pub fn seen_by(self, viewer: Viewer) -> BattleReport {
        let names = self.opponent.map(|it| viewer.names(&it));
        let (opponent_username, opponent_nickname) =
            names.map(|it| (it.username, it.nickname)).unzip();
        BattleReport { opponent_username, opponent_nickname, ..self.report }
    }
}

#[derive(Serialize, Deserialize)]
struct Detail {
    words: Vec<Card>,
    /// The author of each word.
    #[serde(default)]
    sources: Vec<Option<Source>>,
    you: Performance,
    opponent: Performance,
}

#[derive(Deserialize)]
struct SideRow {
    battle: String,
    user_id: i64,
    opponent_id: Option<i64>,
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
}

async fn read(db: &Db, rows: Vec<SideRow>) -> Result<Vec<RecordedBattle>> {
    let people = People::load(db, Vec::from_iter(rows.iter().map(|it| it.opponent_id))).await?;
    let mut sides = Vec::new();
    for row in rows {
        let Detail { mut words, sources, mut you, mut opponent } = parse(&row.detail)?;
        let authors = Vec::from_iter(sources.iter().flatten().copied());
        let withdrawn = cards::withdrawn(db, Audience::Public, &authors).await?;
        for (index, _) in sources
            .iter()
            .enumerate()
            .filter(|(_, it)| it.is_some_and(|it| withdrawn.contains(&it)))
        {
            words[index] = cards::struck_out();
            let answers = [&mut you, &mut opponent].map(|side| side.typed.get_mut(index));
            answers.into_iter().flatten().for_each(|typed| *typed = STRUCK_OUT.into());
        }
        let outcome = row.outcome();
        let SideRow { battle: id, xp, for_xp, bot, ended_at, .. } = row;
        let (opponent_username, opponent_nickname) = (None, None);
        let report = BattleReport {
            id,
            outcome,
            xp,
            for_xp,
            bot,
            ended_at,
            opponent_username,
            opponent_nickname,
            words,
            you,
            opponent,
        };
        sides.push(RecordedBattle {
            player: row.user_id,
            report,
            opponent: people.get(row.opponent_id).cloned(),
        });
    }
    Ok(sides)
}

impl Store {
    /// A player's last battle, if its result has not reached them.
    pub async fn unseen_battle(&self, user: i64) -> Result<Option<RecordedBattle>> {
        let last = Sql::new(
            "SELECT * FROM battle_sides WHERE NOT seen AND id = (SELECT MAX(id) FROM battle_sides WHERE user_id = $1)",
        );
        let db = &*self.readers;
        let rows = last.bind(user).fetch_all(db).await?;
        Ok(read(db, rows).await?.pop())
    }

    /// Every battle of a player's, word by word.
    pub async fn battles_of(&self, user: i64) -> Result<Vec<RecordedBattle>> {
        let all = Sql::new("SELECT * FROM battle_sides WHERE user_id = $1 ORDER BY id");
        let db = &*self.readers;
        let rows = all.bind(user).fetch_all(db).await?;
        read(db, rows).await
    }

    pub async fn battle_record(
        &self,
        viewer: Viewer,
        user: i64,
        paging: Paging,
    ) -> Result<BattleRecord> {
        let from = |sql: &mut Sql| {
            _ = sql.push("FROM battle_sides WHERE NOT bot AND user_id = ").push_bind(user)
        };
        let Page { items, total } =
            self.page::<SideRow, SideRow>("*", from, |sql| _ = sql.push("id DESC"), paging).await?;
        let people =
            People::load(&self.readers, Vec::from_iter(items.iter().map(|it| it.opponent_id)))
                .await?;
        let line = |row: SideRow| {
            let (opponent_username, opponent_nickname) = people.names(viewer, row.opponent_id);
            let SideRow { correct, opponent_correct, ended_at, .. } = row;
            let outcome = row.outcome();
            BattleLine {
                outcome,
                opponent_username,
                opponent_nickname,
                correct,
                opponent_correct,
                ended_at,
            }
        };
        let items = items.into_iter().map(line).collect();
        let counts = Sql::new(
            "SELECT COUNT(*) FILTER (WHERE outcome = 'win'), COUNT(*) FILTER (WHERE outcome = 'lose'),
                COUNT(*) FILTER (WHERE outcome = 'draw')
            FROM battle_sides WHERE NOT bot AND user_id = $1",
        );
        let (wins, losses, draws) = counts.bind(user).fetch_one(&self.readers).await?;
        Ok(BattleRecord { wins, losses, draws, items, total })
    }
}

/// Notes that these results have reached these players.
pub(super) async fn note_seen(db: &Db, seen: &[(i64, String)]) -> Result<()> {
    for (user, battle) in seen {
        let note =
            Sql::new("UPDATE battle_sides SET seen = TRUE WHERE battle = $1 AND user_id = $2");
        note.bind(battle).bind(user).execute(db).await?;
    }
    Ok(())
}

fn performance(NewSeat { player, play, .. }: &NewSeat) -> Performance {
    let (typed, marks) = play.answers.iter().map(|it| (it.typed.clone(), it.correct)).unzip();
    Performance { correct: player.correct, time_ms: player.time_ms, typed, marks }
}

/// Adds a battle to its players' records, which never expire, and moves their XP. Returns each one's report.
pub(super) async fn record(db: &Db, battle: &NewMatch) -> Result<Vec<RecordedBattle>> {
    let (players, now) = ([0, 1].map(|side| battle.seats[side].identity.account()), now_ms());
    let today = Sql::new(
        "SELECT COUNT(*) FROM battle_sides WHERE opponent_id = $1 AND user_id = $2 AND ended_at > $3 AND for_xp",
    );
    let today: u32 =
        today.bind(players[1]).bind(players[0]).bind(now - DAY_MS).fetch_one(db).await?;
    let for_xp = players.iter().all(Option::is_some) && today < XP_BATTLES_A_DAY;

    for (side, player) in players.into_iter().enumerate() {
        let Some(player) = player else { continue };
        let [you, opponent] = [side, 1 - side].map(|it| performance(&battle.seats[it]));
        let (outcome, stake) = match you.against(&opponent) {
            Outcome::Win => ("win", XP),
            Outcome::Lose => ("lose", -XP),
            Outcome::Draw => ("draw", 0),
        };
        // An account that was deleted meanwhile gets no row, and is nobody's opponent.
        let insert = Sql::new(
            "INSERT INTO battle_sides (battle, user_id, opponent_id, bot, outcome, correct, opponent_correct, for_xp, ended_at, detail)
             SELECT $1, id, (SELECT id FROM users WHERE id = $3), $3 IS NULL, $4, $5, $6, $7, $8, $9
             FROM users WHERE id = $2 RETURNING id",
        );
        let insert = insert.bind(&battle.id).bind(player).bind(players[1 - side]).bind(outcome);
        let insert = insert.bind(you.correct).bind(opponent.correct).bind(for_xp).bind(now);
        let (words, sources) =
            battle.words.iter().map(|it| (it.card.clone(), it.word_source)).unzip();
        let detail = json(&Detail { words, sources, you, opponent });
        let row: Option<i64> = insert.bind(detail).fetch_optional(db).await?;
        if let Some(row) = row.filter(|_| for_xp && stake != 0) {
            let xp = credit::add_xp(db, player, stake).await?;
            let note = Sql::new("UPDATE battle_sides SET xp = $2 WHERE id = $1");
            note.bind(row).bind(xp).execute(db).await?;
        }
    }
    sides(db, &battle.id).await
}

pub(super) async fn sides(db: &Db, battle: &str) -> Result<Vec<RecordedBattle>> {
    let sides = Sql::new("SELECT * FROM battle_sides WHERE battle = $1").bind(battle);
    let rows = sides.fetch_all(db).await?;
    read(db, rows).await
}
