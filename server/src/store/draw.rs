//! Words at random, at a cost that grows only with the words that await approval.
//!
//! Each pool of one length and commonness is a ring, in the order of its words' lots. A draw reads
//! a short arc of each pool that it may use, and chooses among those words by weight.

use std::ops::RangeInclusive;

use fastrand::Rng;
use sha2::{Digest, Sha256};
use shared::api::BankWord;
use shared::message::Code;
use shared::words::{Commonness, Difficulty, LONGEST_BAND};
use sqlx::SqliteConnection;

use super::query::Sql;
use super::{Result, Store};

/// Long enough to even out the gaps between lots.
const SHORTEST_ARC: usize = 16;
/// A run may meet a word again after this many others, so that an endless one never runs dry.
const REMEMBERED: u32 = 1000;

/// A word's place in its pool: scattered, and the same on every server.
pub(super) fn lot(key: &str) -> i32 {
    let [a, b, c, d, ..]: [u8; 32] = Sha256::digest(key).into();
    i32::from_le_bytes([a, b, c, d])
}

/// What to draw, and for whom.
pub struct Draw<'a> {
    pub difficulty: Difficulty,
    /// The lengths to draw from.
    pub bands: RangeInclusive<u8>,
    pub count: usize,
    /// Their own words are drawn even while they await approval.
    pub player: Option<i64>,
    /// The run whose words to avoid.
    pub run: Option<&'a str>,
    pub rng: Rng,
}

struct Candidate {
    id: i64,
    weight: u32,
}

impl Store {
    pub async fn random_words(&self, mut draw: Draw<'_>) -> Result<Vec<BankWord>> {
        let ids = draw.ids(&mut *self.readers.acquire().await?).await?;
        self.words_by_id(&ids).await
    }
}

impl Draw<'_> {
    /// For nobody in particular.
    pub fn new(difficulty: Difficulty, count: usize) -> Self {
        Self {
            difficulty,
            bands: difficulty.bands(),
            count,
            player: None,
            run: None,
            rng: Rng::new(),
        }
    }

    /// Distinct plain words: fewer than `count` only if the bank has no more.
    pub(super) async fn ids(&mut self, connection: &mut SqliteConnection) -> Result<Vec<i64>> {
        let mut drawn = self.outwards(connection).await?;
        // A bank with too few new words for the run repeats some.
        if drawn.len() < self.count && self.run.take().is_some() {
            let old = self.outwards(connection).await?;
            let old: Vec<_> = old.into_iter().filter(|id| !drawn.contains(id)).collect();
            drawn.extend(old);
            drawn.truncate(self.count);
        }
        if drawn.is_empty() { Err(Code::BankEmpty.into()) } else { Ok(drawn) }
    }

    /// A thin band borrows from its neighbours, the nearest first.
    async fn outwards(&mut self, connection: &mut SqliteConnection) -> Result<Vec<i64>> {
        let (wanted, mut drawn) = (self.bands.clone(), Vec::new());
        let distance = |band: u8| band.abs_diff(band.clamp(*wanted.start(), *wanted.end()));
        for reach in 0..LONGEST_BAND {
            let bands: Vec<_> =
                (1..=LONGEST_BAND).filter(|&band| distance(band) == reach).collect();
            if drawn.len() == self.count || bands.is_empty() {
                break;
            }
            let mut candidates = self.arcs(connection, &bands).await?;
            while drawn.len() < self.count && !candidates.is_empty() {
                drawn.push(self.take_one(&mut candidates));
            }
        }
        Ok(drawn)
    }

    /// An arc of each pool of these bands.
    async fn arcs(
        &mut self,
        connection: &mut SqliteConnection,
        bands: &[u8],
    ) -> Result<Vec<Candidate>> {
        let mut sql = Sql::new(
            "WITH met AS MATERIALIZED (
                SELECT word_id FROM attempts JOIN attempt_words ON attempt_id = id
                WHERE typed IS NOT NULL AND run = ",
        );
        sql.push_bind(self.run).push(format!(" ORDER BY created_at DESC LIMIT {REMEMBERED}),"));
        sql.push(
            " free AS NOT MATERIALIZED (
                SELECT id, band, commonness, lot FROM words WHERE id NOT IN (SELECT word_id FROM met)
                    AND NOT EXISTS (SELECT 1 FROM pending_users WHERE pending_users.id = author_id
                        AND author_id IS DISTINCT FROM ",
        );
        sql.push_bind(self.player).push(")) ");
        let length = self.count.max(SHORTEST_ARC);
        let pools = bands.iter().flat_map(|band| Commonness::ALL.map(|it| (band, it)));
        for (index, (band, commonness)) in pools.enumerate() {
            let (weight, start) = (self.difficulty.weight(commonness), self.rng.i32(..));
            sql.push(if index == 0 { "" } else { " UNION ALL " });
            sql.push("SELECT id, ").push_bind(weight).push(" FROM (");
            // The second part goes round the end of the ring, and is read only if the first is short.
            for (side, then) in [(">=", " UNION ALL "), ("<", "")] {
                sql.push("SELECT id FROM (SELECT id FROM free WHERE band = ").push_bind(band);
                sql.push(format!(" AND commonness = {} AND lot {side} ", commonness as u8));
                sql.push_bind(start).push(format!(" ORDER BY lot LIMIT {length}) AS part{then}"));
            }
            sql.push(format!(" LIMIT {length}) AS arc"));
        }
        let rows = sql.build_query_as().fetch_all(connection).await?;
        Ok(rows.into_iter().map(|(id, weight)| Candidate { id, weight }).collect())
    }

    fn take_one(&mut self, candidates: &mut Vec<Candidate>) -> i64 {
        let total: u32 = candidates.iter().map(|it| it.weight).sum();
        let (point, mut passed) = (self.rng.u32(..total.max(1)), 0);
        let index = candidates.iter().position(|it| {
            passed += it.weight;
            passed > point
        });
        let index = index.unwrap_or_else(|| self.rng.u32(..candidates.len() as u32) as usize);
        candidates.swap_remove(index).id
    }
}
