//! The context that the arcade's pages and a game's page hand down.

use api::Api;
use api::scores::{DeviceGames, Scores, seeds};
use engine::driver::Scorekeeper;
use engine::input::Devices;
use engine::records::{Records, TICKS};
use engine::{audio, saves};
use platform::{appearance, crash, keep_for_page, settings, site};
use shared::api::{GameStats, Ticket};
use shared::run::TICKS_PER_SECOND;
use wasm_bindgen::JsValue;

pub struct Context {
    pub api: &'static Api,
    pub scores: &'static Scores,
    pub devices: Devices,
}

platform::equal_only_to_itself!(Context);

impl Context {
    /// Starts syncing scores.
    pub fn start(api: &'static Api) -> &'static Self {
        let scores = Scores::start(api, DeviceGames { saved_ids, adopt });
        crash::on_crash(audio::shut_down);
        keep_for_page(Self { api, scores, devices: Devices::default() })
    }
}

/// Keeps the document and the sound in line with the settings, and calls `changed` after each change.
pub fn follow_settings(changed: impl Fn() + 'static) {
    settings::watch(move || {
        appearance::apply();
        audio::configure();
        changed();
    });
}

fn saved_ids() -> Vec<String> {
    let mut ids = Vec::new();
    for info in games::ALL {
        ids.extend(info.modes.iter().filter_map(|mode| saves::saved_id(info, mode)));
    }
    ids
}

fn adopt(stats: &GameStats) {
    let Some(info) = games::named(&stats.game) else { return };
    Records::update(info.name, |records| {
        records.raise(TICKS, stats.seconds.saturating_mul(TICKS_PER_SECOND));
        (info.scoring.adopt)(records, stats);
    });
}

impl Scorekeeper for &'static Context {
    fn may_begin(&self, has_words: bool) -> bool {
        self.api.allowance().bar_to(has_words).is_none()
    }

    fn ticket(&self) -> Option<Ticket> {
        seeds::take()
    }

    fn new_id(&self) -> String {
        seeds::new_id()
    }

    fn begun(&self, id: &str, save: String) {
        self.scores.report_begun(id, save);
    }

    fn saved(&self, run: JsValue) {
        self.scores.outbox.add_save(&run);
    }

    fn finished(&self, run: Option<JsValue>) {
        self.scores.outbox.add(run.filter(|_| site::has_server()));
    }
}
