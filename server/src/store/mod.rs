//! All SQL, written once for SQLite and PostgreSQL. Each method is a whole transaction.

mod allowance;
mod answers;
mod assigned;
mod assignments;
mod attempts;
mod audience;
mod batch;
mod battles;
mod boards;
mod built_in;
mod cards;
mod class_tests;
mod classes;
mod clips;
mod cluster;
mod corrections;
mod credit;
mod dailies;
mod db;
mod decks;
mod draw;
mod effort;
mod enrolment;
mod error;
mod file;
mod glosses;
mod homework;
mod import;
mod invitations;
mod list_words;
mod lists;
mod matches;
mod membership;
mod new_match;
mod open;
mod paper;
mod passes;
mod people;
mod picking;
mod pools;
mod practice;
mod progress;
mod pupil_changes;
mod pupils;
mod query;
mod questions;
mod quota;
mod rankings;
mod ratings;
mod recording;
mod reports;
mod reviews;
mod rounds;
mod runs;
mod saved_runs;
mod schema;
mod search;
mod settings;
mod sheet;
mod slips;
mod stats;
mod tickets;
mod tokens;
mod transfer;
mod trust;
mod typos;
mod upkeep;
mod users;
mod words;

use std::fs::File;
use std::sync::Arc;

use jiff::tz::TimeZone;

use crate::limits::Limits;
pub use battles::RecordedBattle;
pub use boards::{Boards, Period};
pub use cards::{DealtCard, WordAnswer};
pub use clips::Clip;
pub use cluster::{Directory, LEASE, NewNode, Node};
use db::{Db, Scope, Transaction};
pub use db::{Lane, PostgresUrl};
pub use draw::Draw;
pub use enrolment::Newcomer;
use error::Result;
pub use error::StoreError;
pub use file::{copy, empty_log, inspect};
pub use import::ImportOptions;
pub use lists::ListFilter;
pub use matches::{Depth, StoredMatch};
pub use new_match::{NewMatch, NewSeat};
#[cfg(test)]
pub use open::create_without_words;
pub use open::inspect_postgres;
pub use passes::Pass;
pub use progress::WordProgress;
pub use query::Paging;
pub use rankings::{Ranking, UserFilter};
pub use recording::Recorded;
pub use rounds::RoomWords;
pub use runs::{JudgedRun, PackedRun, RunSummary};
pub use schema::SchemaState;
pub use search::WordFilter;
pub use tokens::{SIGN_IN_LASTS, TokenOwner};
pub use transfer::{check_not_served, export, import};
pub use users::{NewUser, UserEdit};

/// The database. Clones share its connections.
#[derive(Clone)]
pub struct Store {
    writer: Arc<Db>,
    readers: Arc<Db>,
    limits: Limits,
    /// Where a day of practice begins and ends.
    zone: TimeZone,
    /// The data folder's lock, which prevents a restore while any clone exists.
    _lock: Option<Arc<File>>,
}

impl Store {
    pub fn holding(self, lock: File) -> Self {
        Self { _lock: Some(lock.into()), ..self }
    }

    pub fn limited_by(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    pub fn in_zone(self, zone: TimeZone) -> Self {
        Self { zone, ..self }
    }

    async fn begin(&self, scope: Scope<'_>) -> Result<Transaction> {
        let pool = if matches!(scope, Scope::Reading) { &self.readers } else { &self.writer };
        pool.begin(scope).await
    }

    /// Closes the writer last, which folds the write-ahead log into the database file.
    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }
}
