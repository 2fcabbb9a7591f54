//! The clock of a debug build, which the test that started the server can move forward.

use std::io::{self, Write};
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, thread};

use tokio::sync::watch;
use tokio::time::timeout;

static SKIPPED: LazyLock<watch::Sender<Duration>> = LazyLock::new(watch::Sender::default);

/// How far the clock is ahead of the system's.
pub fn skipped() -> Duration {
    *SKIPPED.borrow()
}

fn is_in_test() -> bool {
    env::var_os("RECESS_TEST_CLOCK").is_some()
}

pub fn slowness() -> u32 {
    if is_in_test() { 10 } else { 1 }
}

/// Waits until no time is left, and asks again whenever the clock is moved.
pub async fn wait(time_left: impl Fn() -> Duration) {
    let mut moves = SKIPPED.subscribe();
    while timeout(time_left(), moves.changed()).await.is_ok() {}
}

/// If `RECESS_TEST_CLOCK` is set, each line of standard input is a number of milliseconds to skip.
/// The server prints `skipped` once it has. A pipe, unlike a route, still works while the server stops.
pub fn follow_test() {
    if is_in_test() {
        thread::spawn(|| {
            for ms in io::stdin().lines().map_while(|line| line.ok()?.parse().ok()) {
                SKIPPED.send_modify(|skipped| *skipped += Duration::from_millis(ms));
                let _ = writeln!(io::stdout(), "skipped");
            }
        });
    }
}
