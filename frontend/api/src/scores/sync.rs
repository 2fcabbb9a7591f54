//! Keeping this device in step with the server: its account, its seeds and its runs.

use std::cell::{Cell, RefCell};

use gloo::timers::callback::{Interval, Timeout};
use gloo::utils::window;
use platform::refresh::refresh;
use platform::{dom, json, keep_for_page, site};
use shared::api::{Begun, GameStats, SeedRequest, Seeds};

use super::outbox::{self, Outbox};
use super::seeds;
use super::single_flight::SingleFlight;
use crate::{Api, decode, to_text};

const RETRY_MS: u32 = 20_000;
/// A run whose start cannot be reported within this long is being played offline.
const REPORT_WITHIN_MS: f64 = 35_000.0;
const REPORT_AGAIN_MS: u32 = 2500;

/// What syncing needs from the games, which this crate does not know.
pub struct DeviceGames {
    /// The ids of the player's saved runs.
    pub saved_ids: fn() -> Vec<String>,
    /// Raises this device's records in a game to what the server has.
    pub adopt: fn(&GameStats),
}

pub struct Scores {
    pub outbox: Outbox,
    api: &'static Api,
    saved_ids: fn() -> Vec<String>,
    syncing: SingleFlight,
    /// The runs whose start the server has yet to hear of, and when each began.
    begun: RefCell<Vec<(Begun, f64)>>,
    has_failed: Cell<bool>,
}

impl Scores {
    /// Syncs now, and whenever there is reason to try again.
    pub fn start(
        api: &'static Api,
        DeviceGames { saved_ids, adopt }: DeviceGames,
    ) -> &'static Self {
        let scores = keep_for_page(Self {
            outbox: Outbox::new(api, adopt),
            api,
            saved_ids,
            syncing: SingleFlight::default(),
            begun: RefCell::default(),
            has_failed: Cell::new(false),
        });
        scores.sync();
        dom::on(&window(), "online", |_| scores.sync()).forget();
        // Someone else may have signed in since the page was left.
        dom::on_page_restored(|| scores.sync());
        let retry = || {
            if scores.has_failed.get() && seeds::owner().is_some() || outbox::has_runs_to_send() {
                scores.sync();
            }
        };
        Interval::new(RETRY_MS, retry).forget();
        scores
    }

    /// For a page that has no games, but shows what their answers count for.
    pub fn start_if_runs_wait(api: &'static Api) {
        if outbox::has_runs_to_send() {
            Self::start(api, DeviceGames { saved_ids: Vec::new, adopt: |_| () });
        }
    }

    /// Tells the server that a ticket's run has begun, in place of the save with this name.
    pub fn report_begun(&'static self, id: &str, save: String) {
        self.begun.borrow_mut().push((Begun { id: id.into(), save }, dom::now()));
        self.sync();
    }

    /// Learns who is signed in, tops their seeds up, and then sends their runs.
    pub fn sync(&'static self) {
        if !site::has_server() {
            return;
        }
        self.syncing.run(async move || {
            let mut begun = self.begun.take();
            begun.retain(|it| dom::now() - it.1 < REPORT_WITHIN_MS);
            let mut keep = Vec::from_iter(seeds::held().items.into_iter().map(|it| it.id));
            if !begun.is_empty() {
                keep.extend(outbox::waiting_ids());
                keep.extend((self.saved_ids)());
            }
            let request =
                SeedRequest { keep, begun: begun.iter().map(|it| it.0.clone()).collect() };
            let body = to_text(&json::from_rust(&request));
            let reply =
                self.api.send_promptly("POST", "seeds", body).await.and_then(decode::<Seeds>);
            self.has_failed.set(reply.is_err());
            let Ok(mut issued) = reply else {
                (!begun.is_empty()).then(|| Timeout::new(REPORT_AGAIN_MS, || self.sync()).forget());
                return self.begun.borrow_mut().extend(begun);
            };
            self.api.note_signed_in(issued.owner.is_some());
            // A seed may have been used meanwhile, in this tab or another.
            let before = seeds::held();
            issued.items.retain(|it| !request.keep.contains(&it.id) || before.items.contains(it));
            if issued != before {
                seeds::hold(&issued);
            }
            if issued.owner != before.owner {
                refresh();
            }
            // Uploads would compete with the game that is starting.
            if begun.is_empty() {
                self.outbox.flush();
            }
        });
    }
}
