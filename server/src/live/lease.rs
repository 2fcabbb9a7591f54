//! A node's hold on a room's code, and the copy of the room that it keeps in the database.

use std::time::Duration;

use tokio::sync::Mutex;
use tokio::time::sleep;

use super::room::RoomHandle;
use crate::cluster::Membership;
use crate::store::{Directory, StoreError};

/// A join is saved within this long. What a host does is saved before the reply.
const SAVE_EVERY: Duration = Duration::from_millis(500);

pub struct Lease {
    directory: Directory,
    node: i64,
    code: String,
    state: Mutex<State>,
}

#[derive(PartialEq)]
enum State {
    Unsaved,
    Saved(Option<String>),
    /// The code is free, or is left for another node.
    Over,
}

impl Lease {
    /// For a code that this node has claimed.
    pub fn new(membership: &Membership, node: i64, code: &str) -> Self {
        let directory = membership.directory.clone();
        Self { directory, node, code: code.into(), state: State::Unsaved.into() }
    }

    /// Saves each change, and returns once the room has closed and its code is dealt with.
    pub async fn keep(&self, room: &RoomHandle) {
        while self.save(room).await.is_err() || *self.state.lock().await != State::Over {
            sleep(SAVE_EVERY).await;
        }
    }

    /// Saves the room if it has changed, or frees its code if it has closed.
    pub async fn save(&self, room: &RoomHandle) -> Result<(), StoreError> {
        let mut state = self.state.lock().await;
        if *state == State::Over {
            return Ok(());
        }
        let Some((saved, host)) =
            room.ask(|task| (task.saved(), task.room().host().cloned())).await
        else {
            self.directory.release_room(&self.code, self.node).await?;
            *state = State::Over;
            return Ok(());
        };
        if !matches!(&*state, State::Saved(before) if *before == saved) {
            self.directory
                .save_room(&self.code, self.node, host.as_ref(), saved.as_deref())
                .await?;
            *state = State::Saved(saved);
        }
        Ok(())
    }

    /// Call it before stopping a room that is to open again elsewhere.
    pub async fn hand_over(&self, room: &RoomHandle) {
        // If it fails, the copy is at most half a second old.
        let _ = self.save(room).await;
        *self.state.lock().await = State::Over;
    }
}
