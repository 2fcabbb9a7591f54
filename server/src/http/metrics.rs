//! `/metrics`, in the OpenMetrics text that Prometheus reads.

use std::time::{Duration, UNIX_EPOCH};

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use prometheus_client::encoding::{EncodeLabelSet, text};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;
use shared::message::Code;

use super::App;
use super::caller::Admin;
use super::problem::Reply;

const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Answered {
    method: &'static str,
    route: String,
    status: u16,
}

/// What has been counted since the server started.
pub struct Metrics {
    requests: Family<Answered, Histogram>,
    refusals: Family<[(&'static str, &'static str); 1], Counter>,
}

impl Metrics {
    pub fn new() -> Self {
        let histogram = || Histogram::new(exponential_buckets(0.001, 4.0, 8));
        Self { requests: Family::new_with_constructor(histogram), refusals: Family::default() }
    }

    pub fn count_request(&self, method: &'static str, route: &str, status: u16, took: Duration) {
        let answered = Answered { method, route: route.into(), status };
        self.requests.get_or_create(&answered).observe(took.as_secs_f64());
    }

    pub fn count_refusal(&self, code: &'static str) {
        self.refusals.get_or_create(&[("code", code)]).inc();
    }
}

pub async fn report(State(app): State<App>, _: Admin) -> Reply<impl IntoResponse> {
    let (live, folder) = (app.live.overview().await.ok_or(Code::Stopping)?, &app.config.folder);
    let backed_up = folder.backups().first().and_then(|it| it.made.duration_since(UNIX_EPOCH).ok());
    let gauges = [
        (
            "connections",
            "Open connections, sockets included",
            app.admission.connections.count().into(),
        ),
        ("sockets", "Open WebSockets", app.admission.sockets.count().into()),
        ("players_waiting", "Players in the queue for a battle", live.waiting.into()),
        ("battles", "Battles under way", live.battles.into()),
        ("rooms", "Open rooms", live.rooms.len() as u64),
        (
            "database_bytes",
            "The database's size",
            folder.database().metadata().map_or(0, |it| it.len()),
        ),
        (
            "backup_timestamp_seconds",
            "When the newest backup was made",
            backed_up.unwrap_or_default().as_secs(),
        ),
    ];
    let mut registry = Registry::with_prefix("recess");
    registry.register("request_seconds", "Time taken to answer", app.metrics.requests.clone());
    registry.register("refusals", "Refusals, by their code", app.metrics.refusals.clone());
    for (name, help, value) in gauges {
        registry.register(name, help, ConstGauge::new(value as i64));
    }
    let mut body = String::new();
    text::encode(&mut body, &registry).expect("a string takes any text");
    Ok(([(header::CONTENT_TYPE, CONTENT_TYPE)], body))
}
