//! The server's time. It is the system's, except that a test can move a debug build's forward.
//!
//! Rules and timeouts read the time here. Measurements, such as how long a request took, do not.

#[cfg(debug_assertions)]
mod movable;
#[cfg(not(debug_assertions))]
mod system;

use std::time::{Duration, Instant};

use jiff::Timestamp;

#[cfg(debug_assertions)]
use movable as source;
#[cfg(debug_assertions)]
pub use movable::follow_test;
#[cfg(not(debug_assertions))]
use system as source;

pub fn now() -> Instant {
    // Tokio's, since the fuzzer runs with Tokio's clock paused.
    tokio::time::Instant::now().into_std() + source::skipped()
}

pub fn timestamp() -> Timestamp {
    Timestamp::now() + source::skipped()
}

/// Milliseconds since 1970, which is how the database stores a time.
pub fn now_ms() -> i64 {
    timestamp().as_millisecond()
}

/// How long to wait for other work. A test runs a slow build on a busy machine, so it gets longer.
pub fn patience(usual: Duration) -> Duration {
    usual * source::slowness()
}

/// The time counts from this call, not from the first poll.
pub fn sleep(duration: Duration) -> impl Future<Output = ()> {
    let deadline = now() + duration;
    source::wait(move || deadline.saturating_duration_since(now()))
}
