//! The clock of a release build, which nothing can move.

use std::time::Duration;

pub fn skipped() -> Duration {
    Duration::ZERO
}

pub fn slowness() -> u32 {
    1
}

pub fn wait(time_left: impl Fn() -> Duration) -> impl Future<Output = ()> {
    tokio::time::sleep(time_left())
}
