//! Storing finished matches, with all that follows from them: review lists, ratings and a battle's XP.

use shared::DAY_MS;
use shared::api::{RatingChange, RoomPlayer};
use shared::live::Identity;

use super::battles::{self, RecordedBattle};
use super::db::{Db, Scope, Sql};
use super::error::Result;
use super::homework::Occasion;
use super::new_match::{NewMatch, columns};
use super::query::json;
use super::query::parse;
use super::{Store, progress, ratings};
use crate::clock::now_ms;
use shared::api::SeatPlay;
use shared::run::Log;

/// A match is kept for about a school term, or only briefly if no account hosted or played it.
const DAYS_KEPT: i64 = 180;
const DAYS_KEPT_FOR_GUESTS: i64 = 2;
/// Past this, the oldest matches lose their replays. They keep their results and answers.
const MOST_REPLAY_BYTES: i64 = 500_000_000;

/// What storing a match came to.
pub struct Recorded {
    pub id: String,
    /// By seat.
    pub ratings: Vec<(u32, RatingChange)>,
    /// If it was a battle, each player's report.
    pub battles: Vec<RecordedBattle>,
}

impl Store {
    /// Stores matches, and notes which battles' results have been seen, all in one commit.
    pub async fn record_matches(
        &self,
        matches: &[NewMatch],
        seen: &[(i64, String)],
    ) -> Result<Vec<Recorded>> {
        let seated = matches.iter().flat_map(|it| &it.seats).filter_map(|it| it.identity.account());
        let players = Vec::from_iter(seated.chain(seen.iter().map(|it| it.0)));
        let (transaction, mut recorded) = (self.begin(Scope::Players(&players)).await?, Vec::new());
        for finished in matches {
            recorded.push(record(&transaction, finished, self.today()).await?);
        }
        battles::note_seen(&transaction, seen).await?;
        transaction.commit().await?;
        Ok(recorded)
    }

    /// Gives a room's past rounds to the account that its guest host has signed in to.
    pub async fn adopt_rounds(
        &self,
        room: &str,
        guest: &Identity,
        account: &Identity,
    ) -> Result<()> {
        let adopt = Sql::new(
            "UPDATE matches SET host_id = $3, host_guest = NULL, expires_at = ended_at + $4 WHERE room = $1 AND host_guest = $2",
        );
        let adopt = adopt.bind(room).bind(columns(Some(guest)).1).bind(account.account());
        adopt.bind(DAYS_KEPT * DAY_MS).execute(&self.writer).await?;
        Ok(())
    }

    /// Drops the replays that do not fit in [`MOST_REPLAY_BYTES`].
    pub(super) async fn trim_replays(&self) -> Result<()> {
        let find = Sql::new(
            "SELECT id FROM (SELECT id, SUM(replay_bytes) OVER (ORDER BY id DESC) AS total FROM matches WHERE replay_bytes > 0) AS kept WHERE total > $1",
        );
        let oldest: Vec<i64> = find.bind(MOST_REPLAY_BYTES).fetch_all(&self.readers).await?;
        for id in oldest {
            let transaction = self.begin(Scope::Editing).await?;
            let read = Sql::new(
                "SELECT position, play FROM match_seats WHERE match_id = $1 AND play IS NOT NULL",
            );
            for (position, play) in read.bind(id).fetch_all::<(u32, String)>(&transaction).await? {
                let play = SeatPlay { inputs: Log::default(), ..parse(&play)? };
                let keep = Sql::new(
                    "UPDATE match_seats SET play = $3 WHERE match_id = $1 AND position = $2",
                );
                keep.bind(id)
                    .bind(position)
                    .bind((!play.answers.is_empty()).then(|| json(&play)))
                    .execute(&transaction)
                    .await?;
            }
            Sql::new("UPDATE matches SET replay_bytes = 0 WHERE id = $1")
                .bind(id)
                .execute(&transaction)
                .await?;
            transaction.commit().await?;
        }
        Ok(())
    }
}

async fn record(db: &Db, finished: &NewMatch, day: u32) -> Result<Recorded> {
    // A commit may have succeeded although its reply was lost.
    if Sql::new("SELECT 1 FROM matches WHERE key = $1").bind(&finished.id).has_rows(db).await? {
        let battles = battles::sides(db, &finished.id).await?;
        return Ok(Recorded { id: finished.id.clone(), ratings: Vec::new(), battles });
    }
    let ratings =
        if finished.is_rated { ratings::update(db, finished, day).await? } else { Vec::new() };
    let battles =
        if finished.is_battle { battles::record(db, finished).await? } else { Vec::new() };

    let (now, (host_id, host_guest)) = (now_ms(), columns(finished.host.as_ref()));
    let has_account =
        host_id.is_some() || finished.seats.iter().any(|it| it.identity.account().is_some());
    let expires_at = now + DAY_MS * if has_account { DAYS_KEPT } else { DAYS_KEPT_FOR_GUESTS };
    let runs = finished.seats.iter().filter(|_| finished.setup.is_some());
    let replay_bytes: i64 = runs.map(|it| json(&it.play).len() as i64).sum();
    // An account that was deleted meanwhile leaves no match that it hosted, and no seat.
    let insert = Sql::new(
        "INSERT INTO matches (key, room, round, game, host_id, host_guest, detail, ended_at, expires_at, replay_bytes)
         SELECT $1, $2, $3, $4, $5, $6, $7, $8, $9, $10 WHERE $5 IS NULL OR EXISTS (SELECT 1 FROM users WHERE id = $5)
         RETURNING id",
    );
    let insert = insert
        .bind(&finished.id)
        .bind(&finished.room)
        .bind(finished.round)
        .bind(finished.game.name());
    let insert = insert
        .bind(host_id)
        .bind(host_guest)
        .bind(json(&finished.detail()))
        .bind(now)
        .bind(expires_at)
        .bind(replay_bytes);
    let row: Option<i64> = insert.fetch_optional(db).await?;

    let occasion = Occasion { round: &finished.id, game: finished.game, day };
    for (position, seat) in (0_u32..).zip(&finished.seats).filter(|_| row.is_some()) {
        let (user, guest) = columns(Some(&seat.identity));
        let rating = ratings.iter().find(|it| it.0 == seat.player.seat).map(|it| it.1);
        // What only a room that is open knows is left out.
        let player = RoomPlayer {
            rating,
            online: false,
            left: false,
            claimed: false,
            points: 0,
            wins: 0,
            ..seat.player.clone()
        };
        let insert = Sql::new(
            "INSERT INTO match_seats (match_id, position, user_id, guest, has_own_name, player, play)
             SELECT $1, $2, $3, $4, $5, $6, $7 WHERE $3 IS NULL OR EXISTS (SELECT 1 FROM users WHERE id = $3)",
        );
        let insert = insert.bind(row).bind(position).bind(user).bind(guest).bind(seat.has_own_name);
        let is_stored = insert.bind(json(&player)).bind(json(&seat.play)).execute(db).await? == 1;
        let answers = seat
            .play
            .answers
            .iter()
            .map(|it| finished.words[it.word as usize].answered(it.way, &it.typed, it.correct));
        if let Some(user) = user.filter(|_| is_stored) {
            progress::note(db, user, &Vec::from_iter(answers), occasion).await?;
        }
    }
    Ok(Recorded { id: finished.id.clone(), ratings, battles })
}
