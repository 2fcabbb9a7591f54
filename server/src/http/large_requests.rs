//! Bounding the memory that connections hold. One that has carried a large request keeps a large buffer until it closes.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio_util::sync::CancellationToken;

/// A browser's usual request is a fifth of this.
const LARGE_BYTES: usize = 4000;
const MOST_LARGE: usize = 1000;

/// Past [`MOST_LARGE`] of them, the one whose large request began longest ago is closed. So a flood of stalled requests
/// shuts out only its own.
#[derive(Clone, Default)]
pub struct LargeConnections(Arc<Mutex<BTreeMap<u64, CancellationToken>>>);

/// Counts what one connection reads.
pub struct Meter {
    all: LargeConnections,
    /// Since its last reply.
    bytes: usize,
    place: Option<u64>,
    evicted: CancellationToken,
}

impl LargeConnections {
    /// The token is cancelled if the connection has to close.
    pub fn meter(&self) -> (Meter, CancellationToken) {
        let evicted = CancellationToken::new();
        (Meter { all: self.clone(), bytes: 0, place: None, evicted: evicted.clone() }, evicted)
    }

    fn lock(&self) -> MutexGuard<'_, BTreeMap<u64, CancellationToken>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Meter {
    pub fn count(&mut self, bytes: usize) {
        let was_small = self.bytes <= LARGE_BYTES;
        self.bytes += bytes;
        if was_small && self.bytes > LARGE_BYTES {
            let mut all = self.all.lock();
            let place = all.last_key_value().map_or(0, |(last, _)| last + 1);
            self.place.replace(place).and_then(|earlier| all.remove(&earlier));
            all.insert(place, self.evicted.clone());
            if all.len() > MOST_LARGE
                && let Some((_, oldest)) = all.pop_first()
            {
                oldest.cancel();
            }
        }
    }

    pub fn note_reply(&mut self) {
        self.bytes = 0;
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        // An evicted one has lost its place, which another may have by now.
        self.place
            .filter(|_| !self.evicted.is_cancelled())
            .and_then(|it| self.all.lock().remove(&it));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_oldest_large_connection_makes_way_and_small_requests_never_count() {
        let all = LargeConnections::default();
        let connect = |requests: &[usize]| {
            let (mut meter, evicted) = all.meter();
            for &bytes in requests {
                meter.note_reply();
                meter.count(bytes);
            }
            (meter, evicted)
        };
        let small = connect(&[LARGE_BYTES; 9]);
        let mut large = Vec::from_iter((0..=MOST_LARGE).map(|_| connect(&[LARGE_BYTES + 1; 2])));
        assert_eq!(large.iter().rposition(|it| it.1.is_cancelled()), Some(0));
        large.pop();
        let _newcomer = connect(&[LARGE_BYTES + 1]);
        assert!(!large[1].1.is_cancelled() && !small.1.is_cancelled());
    }
}
