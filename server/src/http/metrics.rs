//! Counts of requests, in the OpenMetrics text that Prometheus reads.

use std::time::Duration;

use prometheus_client::encoding::{EncodeLabelSet, text};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct RequestLabels {
    method: &'static str,
    route: String,
    status: u16,
}

/// What has been counted since the server started.
pub struct Metrics {
    requests: Family<RequestLabels, Histogram>,
    refusals: Family<[(&'static str, &'static str); 1], Counter>,
}

impl Metrics {
    pub fn new() -> Self {
        let histogram = || Histogram::new(exponential_buckets(0.001, 4.0, 8));
        Self { requests: Family::new_with_constructor(histogram), refusals: Family::default() }
    }

    pub fn count_request(&self, method: &'static str, route: &str, status: u16, took: Duration) {
        let labels = RequestLabels { method, route: route.into(), status };
        self.requests.get_or_create(&labels).observe(took.as_secs_f64());
    }

    pub fn count_refusal(&self, code: &'static str) {
        self.refusals.get_or_create(&[("code", code)]).inc();
    }

    /// The counts, and these gauges, each given as its name, its description and its value.
    pub fn encode(&self, gauges: &[(&str, &str, u64)]) -> String {
        let mut registry = Registry::with_prefix("recess");
        registry.register("request_seconds", "Time taken to answer", self.requests.clone());
        registry.register("refusals", "Refusals, by their code", self.refusals.clone());
        for &(name, help, value) in gauges {
            registry.register(name, help, ConstGauge::new(value as i64));
        }
        let mut body = String::new();
        text::encode(&mut body, &registry).expect("a string takes any text");
        body
    }
}
