//! Words at random, at a cost that does not grow with the bank.
//!
//! Each pool of one length and commonness is a ring, in the order of its words' random lots. A draw
//! reads a short arc of each pool that it may use, and chooses among those words by weight.

use shared::api::BankWord;
use shared::message::Code;
use shared::words::{Commonness, Difficulty, LONGEST_BAND};
use sqlx::SqliteConnection;

use super::query::Sql;
use super::{Result, Store};

/// Long enough to even out the gaps between lots.
const SHORTEST_ARC: usize = 16;

struct Candidate {
    id: i64,
    weight: u32,
}

impl Store {
    /// Distinct plain words that `player` may meet: fewer than `count` only if there are no more.
    pub async fn draw(
        &self,
        difficulty: Difficulty,
        count: usize,
        player: Option<i64>,
    ) -> Result<Vec<BankWord>> {
        let (bands, mut drawn) = (difficulty.bands(), Vec::new());
        let distance = |band: u8| band.abs_diff(band.clamp(*bands.start(), *bands.end()));
        let mut connection = self.readers.acquire().await?;
        // A thin band borrows from its neighbours, the nearest first.
        for reach in 0..LONGEST_BAND {
            let mut candidates = Vec::new();
            for band in (1..=LONGEST_BAND).filter(|&band| distance(band) == reach) {
                let length = count.max(SHORTEST_ARC);
                candidates.extend(arcs(&mut connection, band, length, difficulty, player).await?);
            }
            while drawn.len() < count && !candidates.is_empty() {
                drawn.push(take_one(&mut candidates));
            }
            if drawn.len() == count {
                break;
            }
        }
        drop(connection);
        if drawn.is_empty() { Err(Code::BankEmpty.into()) } else { self.words_by_id(&drawn).await }
    }
}

/// An arc of each of a band's pools.
async fn arcs(
    connection: &mut SqliteConnection,
    band: u8,
    length: usize,
    difficulty: Difficulty,
    player: Option<i64>,
) -> Result<Vec<Candidate>> {
    let mut candidates = Vec::new();
    for commonness in Commonness::ALL {
        let (start, mut ids) = (fastrand::i32(..), Vec::new());
        // The second part goes round the end of the ring.
        for part in [">=", "<"] {
            if ids.len() < length {
                let mut sql = Sql::new("SELECT id FROM words WHERE band = ");
                sql.push_bind(band).push(" AND commonness = ").push_bind(commonness as u8);
                sql.push(format!(" AND lot {part} ")).push_bind(start);
                sql.push(" AND NOT EXISTS (SELECT 1 FROM pending_users WHERE pending_users.id = author_id");
                sql.push(" AND author_id IS DISTINCT FROM ").push_bind(player);
                sql.push(") ORDER BY lot LIMIT ").push_bind((length - ids.len()) as u32);
                ids.extend(sql.build_query_scalar::<i64>().fetch_all(&mut *connection).await?);
            }
        }
        let weight = difficulty.weight(commonness);
        candidates.extend(ids.into_iter().map(|id| Candidate { id, weight }));
    }
    Ok(candidates)
}

fn take_one(candidates: &mut Vec<Candidate>) -> i64 {
    let total: u32 = candidates.iter().map(|it| it.weight).sum();
    let (point, mut passed) = (fastrand::u32(..total.max(1)), 0);
    let index = candidates.iter().position(|it| {
        passed += it.weight;
        passed > point
    });
    candidates.swap_remove(index.unwrap_or_else(|| fastrand::usize(..candidates.len()))).id
}
