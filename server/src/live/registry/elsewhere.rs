//! The rooms that are on other nodes, or whose node has gone.

use shared::api::RoomSummary;
use shared::live::Identity;

use super::table::Registry;
use crate::live::connection::CloseReason;
use crate::live::lease::Lease;
use crate::live::room::RoomTask;
use crate::privacy::Viewer;
use crate::store::{Node, StoreError};

impl Registry {
    /// The other node that has this room. If the room has no node, this one takes it over.
    pub async fn locate(&self, code: &str) -> Result<Option<Node>, StoreError> {
        let Some(membership) = self.cluster.membership().filter(|_| self.find(code).is_err())
        else {
            return Ok(None);
        };
        let (directory, own) = (&membership.directory, membership.id());
        if let Some(node) = directory.other_node_with_room(code, own).await? {
            return Ok(Some(node));
        }
        let _opening = self.opening.lock().await;
        if self.find(code).is_err()
            && let Some(saved) = directory.adopt_room(code, own).await?
        {
            match RoomTask::reopen(code, &saved, &self.store).await? {
                Some(task) => {
                    self.insert(code, task, Some(Lease::new(membership, own, code)), None)
                }
                None => directory.release_room(code, own).await?,
            }
        }
        // Another node may have been quicker.
        directory.other_node_with_room(code, own).await
    }

    /// Why a socket cannot enter a room that is not open here. One that is on its way to another node is worth waiting for.
    pub async fn why_not_here(&self, code: &str) -> CloseReason {
        match self.cluster.membership() {
            Some(it) if it.directory.has_saved_room(code).await.unwrap_or(true) => {
                CloseReason::Restarting
            }
            _ => CloseReason::NoRoom,
        }
    }

    pub(super) async fn list_elsewhere(
        &self,
        viewer: Viewer,
        host: Option<&Identity>,
    ) -> Result<Vec<RoomSummary>, StoreError> {
        let (Some(membership), mut summaries) = (self.cluster.membership(), Vec::new()) else {
            return Ok(Vec::new());
        };
        for (code, saved) in membership.directory.saved_rooms(host).await? {
            if self.find(&code).is_err() {
                summaries.extend(
                    RoomTask::reopen(&code, &saved, &self.store)
                        .await?
                        .map(|it| it.summary(viewer)),
                );
            }
        }
        Ok(summaries)
    }
}
