//! Sharing the connections that read, so that a burst of one kind of request leaves some for the others.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// How many connections read, and how many of them one lane may hold.
pub const READERS: usize = 16;
const WIDTH: usize = 3;

tokio::task_local!(static CURRENT: Lane);

/// The reading that is done for one kind of request. Clones are the same lane.
#[derive(Clone)]
pub struct Lane(Arc<Semaphore>);

/// A place in a lane, until it is dropped.
pub type Place = Option<OwnedSemaphorePermit>;

impl Default for Lane {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(WIDTH)))
    }
}

impl Lane {
    /// All that `work` reads waits its turn in this lane. It must not read outside a transaction that it has open.
    pub fn run<F: Future>(self, work: F) -> impl Future<Output = F::Output> {
        CURRENT.scope(self, work)
    }
}

/// Work that is in no lane does not wait.
pub async fn wait_for_place() -> Place {
    CURRENT.try_with(|it| it.0.clone()).ok()?.acquire_owned().await.ok()
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_full_lane_holds_up_only_its_own_kind() {
        let enter = async |lane: &Lane| {
            tokio::time::timeout(Duration::from_secs(1), lane.clone().run(wait_for_place())).await
        };
        let (searches, answers, mut held) = (Lane::default(), Lane::default(), Vec::new());
        while let Ok(place) = enter(&searches).await {
            held.push(place);
        }
        assert_eq!(held.len(), WIDTH);
        assert!(enter(&answers).await.is_ok());
        held.pop();
        assert!(enter(&searches).await.is_ok());
    }
}
