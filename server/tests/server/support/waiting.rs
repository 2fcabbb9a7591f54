//! Waiting, in tests that are not async.

use std::time::{Duration, Instant};

pub fn block_on<T>(future: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(future)
}

/// Polls until something that the server does in the background has happened.
#[track_caller]
pub fn eventually(mut is_so: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_so() {
        assert!(began.elapsed() < Duration::from_mins(2), "it never happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}
