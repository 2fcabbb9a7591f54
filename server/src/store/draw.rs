//! Words at random, at a cost that does not grow with the bank.
//!
//! Words of one length and school level form a pool, sorted by `lot`. A draw reads a few words of
//! each pool from a random starting point, wrapping round at the end, and chooses among them by
//! weight.

use std::ops::RangeInclusive;

use fastrand::Rng;
use shared::api::{BankWord, SchoolLevel};
use shared::message::Code;
use shared::words::{Difficulty, LONGEST_BAND};

use super::Store;
use super::audience::Audience;
use super::cards::{self, DealtCard};
use super::db::{Db, Scope, Sql};
use super::error::Result;
use super::pools::NO_LEVEL;
use super::query::json;
use crate::actor::Actor;
use crate::builtin::ADULT_WORDS;
use crate::privacy::Viewer;

/// The fewest words to read from a pool, which is enough to even out the gaps between lots.
const MIN_SAMPLE: usize = 16;
/// A run may meet a word again after this many others, so that an endless one never runs dry.
const RECENT_WORDS: u32 = 1000;
/// Reading a pool stops after this many rows even if all are skipped. Otherwise a large import that
/// awaits approval would slow every draw.
const MAX_ROWS_READ: u32 = 4000;

/// What to draw, and for whom.
pub struct Draw<'a> {
    pub difficulty: Difficulty,
    /// The lengths to draw from.
    pub bands: RangeInclusive<u8>,
    pub count: usize,
    /// Their own words are drawn even while they await approval.
    pub player: Option<Actor>,
    /// The run whose words to avoid.
    pub run: Option<&'a str>,
    pub rng: Rng,
}

struct Candidate {
    id: i64,
    weight: u32,
}

impl Store {
    pub async fn random_words(&self, viewer: Viewer, draw: Draw<'_>) -> Result<Vec<BankWord>> {
        let mut draw = Draw { player: viewer.actor, ..draw };
        let ids = draw.ids(&self.readers).await?;
        self.words_by_id(viewer, &ids).await
    }

    pub async fn random_cards(&self, draw: Draw<'_>) -> Result<Vec<DealtCard>> {
        draw.cards(&*self.begin(Scope::Reading).await?).await
    }

    /// Takes the adult words out of the draw, and out of stages that are waiting to be resumed. It is
    /// done at each start, since a release may know of more.
    pub(super) async fn set_adult_words_aside(&self) -> Result<()> {
        let transaction = self.begin(Scope::Everything).await?;
        let set_aside = Sql::new(
            "UPDATE words SET band = NULL WHERE key IN (SELECT atom FROM json_each($1)) AND +band IS NOT NULL RETURNING id",
        );
        let ids: Vec<i64> = set_aside.bind(json(&*ADULT_WORDS)).fetch_all(&transaction).await?;
        if !ids.is_empty() {
            let drop_stages = Sql::new(
                "DELETE FROM attempts WHERE stage IS NOT NULL AND NOT is_over AND EXISTS (
                    SELECT 1 FROM attempt_words WHERE attempt_id = id AND word_id IN (SELECT CAST(atom AS BIGINT) FROM json_each($1)))",
            );
            drop_stages.bind(json(&ids)).execute(&transaction).await?;
        }
        transaction.commit().await
    }
}

impl Draw<'_> {
    /// A draw with no player and no run.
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

    pub(super) async fn cards(mut self, db: &Db) -> Result<Vec<DealtCard>> {
        let picks = Vec::from_iter(self.ids(db).await?.into_iter().map(|id| (id, None)));
        cards::deal(db, Audience::playing(self.player), &picks).await
    }

    /// Distinct plain words: fewer than `count` only if the bank has no more.
    async fn ids(&mut self, db: &Db) -> Result<Vec<i64>> {
        let mut drawn = self.draw_nearest(db).await?;
        // A bank with too few new words for the run repeats some.
        if drawn.len() < self.count && self.run.take().is_some() {
            let old = self.draw_nearest(db).await?;
            let old: Vec<_> = old.into_iter().filter(|id| !drawn.contains(id)).collect();
            drawn.extend(old);
            drawn.truncate(self.count);
        }
        if drawn.is_empty() { Err(Code::BankEmpty.into()) } else { Ok(drawn) }
    }

    /// Draws from the wanted bands and, if they have too few words, from the nearest others. Words of
    /// other levels come last.
    async fn draw_nearest(&mut self, db: &Db) -> Result<Vec<i64>> {
        let (wanted, mut drawn) = (self.bands.clone(), Vec::new());
        let distance = |band: u8| band.abs_diff(band.clamp(*wanted.start(), *wanted.end()));
        for (is_suitable, reach) in
            [true, false].into_iter().flat_map(|it| (0..LONGEST_BAND).map(move |reach| (it, reach)))
        {
            let bands: Vec<_> =
                (1..=LONGEST_BAND).filter(|&band| distance(band) == reach).collect();
            if drawn.len() == self.count || bands.is_empty() {
                continue;
            }
            let mut candidates = self.sample_pools(db, &bands, is_suitable).await?;
            while drawn.len() < self.count && !candidates.is_empty() {
                drawn.push(self.take_one(&mut candidates));
            }
        }
        Ok(drawn)
    }

    /// Reads a sample of each pool of these bands: those of the levels that suit the draw, or else the others.
    async fn sample_pools(
        &mut self,
        db: &Db,
        bands: &[u8],
        is_suitable: bool,
    ) -> Result<Vec<Candidate>> {
        let mut sql = Sql::new(
            "WITH met AS MATERIALIZED (
                SELECT word_id FROM attempts JOIN attempt_words ON attempt_id = id
                WHERE typed IS NOT NULL AND run = ",
        );
        sql.push_bind(self.run).push(format!(" ORDER BY created_at DESC LIMIT {RECENT_WORDS}) "));
        let seen = Audience::playing(self.player).sees("author_id");
        let length = self.count.max(MIN_SAMPLE);
        let levels = SchoolLevel::ALL.map(Some).into_iter().chain([None]);
        let levels = levels.filter(|&level| (self.difficulty.weight(level) > 0) == is_suitable);
        let levels = Vec::from_iter(levels);
        let pools = bands.iter().flat_map(|band| levels.iter().map(move |&level| (band, level)));
        for (index, (band, level)) in pools.enumerate() {
            let (weight, start) = (self.difficulty.weight(level), self.rng.i32(..));
            sql.push(if index == 0 { "" } else { " UNION ALL " });
            sql.push("SELECT id, ").push_bind(weight).push(" FROM (");
            // The second part wraps round to the start of the pool, and is read only if the first
            // is too short.
            for (side, then) in [(">=", " UNION ALL "), ("<", "")] {
                sql.push("SELECT id FROM (SELECT id, author_id FROM words WHERE band = ")
                    .push_bind(band);
                sql.push(format!(
                    " AND school_level = {} AND lot {side} ",
                    level.map_or(NO_LEVEL, |it| it as i8)
                ));
                sql.push_bind(start).push(format!(" ORDER BY lot LIMIT {MAX_ROWS_READ}) AS part"));
                sql.push(format!(" WHERE id NOT IN (SELECT word_id FROM met) AND {seen}{then}"));
            }
            sql.push(format!(" LIMIT {length}) AS arc"));
        }
        let rows = sql.fetch_all(db).await?;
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
