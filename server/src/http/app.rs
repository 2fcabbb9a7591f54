//! The state that all handlers share.

use std::net::SocketAddr;
use std::num::NonZero;
use std::ops::Deref;
use std::sync::Arc;
use std::thread::available_parallelism;

use axum::extract::{FromRequestParts, State};
use jiff::civil::Date;
use jiff::tz::TimeZone;
use shared::message::Code;
use utoipa_axum::router::OpenApiRouter;

use super::health::Health;
use super::limiters::Limiters;
use super::metrics::Metrics;
use super::proxies::Proxies;
use super::public_url::PublicUrl;
use crate::auth::{SecretHash, Throttle};
use crate::calendar;
use crate::cluster::Cluster;
use crate::limits::Limits;
use crate::live::LiveService;
use crate::privacy::Viewer;
use crate::storage::Storage;
use crate::store::{Store, StoreError};
use crate::workers::{BusyAccounts, Workers};

/// Some routes of the API, with their documentation.
pub type Routes = OpenApiRouter<App>;

/// The settings that are fixed when the server starts.
pub struct Config {
    /// Where it listens.
    pub bound: SocketAddr,
    pub public_url: Option<PublicUrl>,
    pub proxies: Proxies,
    pub limits: Limits,
    pub storage: Storage,
    /// The time zone in which a day begins and ends.
    pub zone: TimeZone,
    /// The code in the first-admin link, if one was printed.
    pub setup: Option<SecretHash>,
}

/// What every handler may use, by taking it as an argument. Clones share it.
#[derive(Clone, FromRequestParts)]
#[from_request(via(State), state(App))]
pub struct App(Arc<Services>);

pub struct Services {
    pub(super) config: Config,
    pub(super) store: Store,
    pub(super) cluster: Cluster,
    pub(super) live: Arc<LiveService>,
    /// Password hashing, which takes 19 MiB a job.
    pub(super) hashers: Workers,
    /// Imports, which may take ten times the memory of a password hash.
    pub(super) importers: Workers,
    /// Exports, which are as large as imports. Anyone can ask for one, so they have their own
    /// queue.
    pub(super) exporters: Workers,
    /// Replaying runs. One at a time leaves the other cores free for battles.
    pub(super) referees: Workers,
    pub(super) uploaders: BusyAccounts,
    /// On SQLite. Nodes share their allowances through the database.
    pub(super) throttle: Throttle,
    pub(super) limiters: Arc<Limiters>,
    pub(super) health: Health,
    pub(super) metrics: Metrics,
}

impl Deref for App {
    type Target = Services;

    fn deref(&self) -> &Services {
        &self.0
    }
}

impl App {
    pub fn new(config: Config, store: Store, cluster: Cluster, live: Arc<LiveService>) -> Self {
        let hashers = Workers::new(available_parallelism().map_or(1, NonZero::get).min(4));
        let [importers, exporters, referees] = [1; 3].map(Workers::new);
        Self(Arc::new(Services {
            limiters: Limiters::start(&config.limits),
            config,
            store,
            cluster,
            live,
            hashers,
            importers,
            exporters,
            referees,
            uploaders: BusyAccounts::default(),
            throttle: Throttle::default(),
            health: Health::default(),
            metrics: Metrics::new(),
        }))
    }

    /// Refuses a guest, on a server where guests cannot play.
    pub(super) async fn check_may_play(&self, viewer: Viewer) -> Result<(), StoreError> {
        let may_play = viewer.actor.is_some() || self.store.settings().await?.guest_play;
        if may_play { Ok(()) } else { Err(Code::GuestPlayOff.into()) }
    }

    pub(super) fn today(&self) -> Date {
        calendar::today(&self.config.zone)
    }
}
