//! Saving a room, so that another node can open it if this one goes.

use serde::{Deserialize, Serialize};
use shared::api::RoomRules;
use shared::live::{Identity, Room, SavedRoom};

use super::task::{RoomKind, RoomTask};
use crate::names::Alias;
use crate::privacy::Viewer;
use crate::store::{Store, StoreError};

#[derive(Serialize, Deserialize)]
struct Saved {
    id: String,
    room: SavedRoom,
    was_playing: bool,
    host_tab: Option<String>,
    list_owner: Option<i64>,
    guest_names: Vec<(Identity, Alias)>,
}

impl RoomTask {
    /// As JSON. A quick match that is over is not worth opening again.
    pub fn saved(&self) -> Option<String> {
        let was_playing = self.room.is_playing();
        let saved = Saved {
            id: self.id.clone(),
            room: self.room.saved(),
            was_playing,
            host_tab: self.host_tab.clone(),
            list_owner: self.list_owner,
            guest_names: self
                .accounts
                .guests
                .iter()
                .map(|(who, &name)| (who.clone(), name))
                .collect(),
        };
        let is_over = self.kind == RoomKind::Quick && self.room.round().is_some() && !was_playing;
        (!is_over).then(|| serde_json::to_string(&saved).expect("it is plain data"))
    }

    /// Catches up on what the room was not told while it had no node. `None` if its host may no longer have it.
    pub async fn reopen(
        code: &str,
        saved: &str,
        store: &Store,
    ) -> Result<Option<Self>, StoreError> {
        let Ok(saved) = serde_json::from_str::<Saved>(saved) else { return Ok(None) };
        let room = Room::from(saved.room);
        let kind = if room.host().is_some() { RoomKind::Hosted } else { RoomKind::Quick };
        let mut task = Self::new(kind, code.into(), RoomRules::default(), None, 0);
        let ids = room.roster().identities().chain(room.host()).filter_map(Identity::account);
        for person in store.people_in_good_standing(&Vec::from_iter(ids)).await? {
            task.accounts.add(person);
        }
        task.accounts.guests.extend(saved.guest_names);
        task.host.send_replace(room.host().cloned());
        (task.id, task.room, task.has_lost_round) = (saved.id, room, saved.was_playing);
        (task.host_tab, task.list_owner) = (saved.host_tab, saved.list_owner);
        // Without its account, a seat's name could not be kept private.
        let is_gone = |it: &Identity| it.account().is_some() && task.accounts.get(it).is_none();
        let seats = task.room.roster().seated().filter(|(_, it)| is_gone(&it.identity));
        Vec::from_iter(seats.map(|it| it.0)).into_iter().for_each(|seat| task.room.leave(seat));
        task.guests_may_host = store.settings().await?.guest_hosts;
        if let Some(owner) = task.list_owner {
            let (viewer, rules) = (Viewer::default(), task.room.rules());
            let found = match rules.homework {
                Some(_) => store.round_words(viewer, rules, &[]).await.map(drop),
                None => store.list(viewer, &rules.list).await.map(drop),
            };
            match found {
                Err(StoreError::Refused(_)) => task.withdraw(&[owner]),
                found => found?,
            }
        }
        let may_host = |host: &Identity| match host.account() {
            Some(_) => task.accounts.get(host).is_some(),
            None => task.guests_may_host,
        };
        Ok(task.room.host().is_none_or(may_host).then_some(task))
    }
}
