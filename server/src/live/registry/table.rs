//! This node's rooms that have a code. The lock guards only the table: each room is a task of its own.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use shared::api::{RoomGame, RoomRules, RoomSummary};
use shared::live::{Identity, SEATS};
use shared::message::{Code, Message};
use tokio::sync::watch;
use tokio::task::JoinSet;

use crate::auth::random_u32;
use crate::cluster::Cluster;
use crate::limits::{Limit, Limits};
use crate::live::lease::Lease;
use crate::live::recorder::Recorder;
use crate::live::room::{RoomHandle, RoomKind, RoomTask, Visitor};
use crate::network::client_network;
use crate::privacy::Viewer;
use crate::store::{Store, StoreError};

const ROOMS_PER_ACCOUNT: usize = 5;
const ROOMS_PER_GUEST: usize = 2;
const SEATS_IN_A_GUESTS_ROOM: usize = 16;
/// Far fewer than there are codes, so that a free one is soon drawn.
const MOST_ROOMS: usize = 100_000;

struct Entry {
    handle: RoomHandle,
    host: watch::Receiver<Option<Identity>>,
    /// Where it was opened from, if a guest opened it.
    guest_address: Option<IpAddr>,
    /// `None` on SQLite.
    lease: Option<Arc<Lease>>,
}

/// Clones share the rooms.
#[derive(Clone)]
pub struct Registry {
    rooms: Arc<Mutex<HashMap<String, Entry>>>,
    /// Held while a room is opened or taken over, so that the table and the database agree.
    pub(super) opening: Arc<tokio::sync::Mutex<()>>,
    recorder: Recorder,
    pub(super) store: Store,
    pub(super) cluster: Cluster,
    limits: Limits,
}

impl Registry {
    pub fn new(recorder: Recorder, store: Store, cluster: Cluster, limits: Limits) -> Self {
        Self { rooms: Arc::default(), opening: Arc::default(), recorder, store, cluster, limits }
    }

    /// Returns the code of a room that has no list yet.
    pub async fn open(&self, host: Visitor, address: IpAddr) -> Result<String, StoreError> {
        let (is_guest, guests_may_host) =
            (host.person.is_none(), self.store.settings().await?.guest_hosts);
        let (own_limit, capacity) = match is_guest {
            true => (ROOMS_PER_GUEST, SEATS_IN_A_GUESTS_ROOM),
            false => (ROOMS_PER_ACCOUNT, SEATS),
        };
        let _opening = self.opening.lock().await;
        let own = self.hosted_by(|it| *it == host.identity).len();
        if is_guest && !guests_may_host {
            return Err(Code::GuestHostsOff.into());
        } else if own >= own_limit {
            return Err(Code::TooManyRooms.with(own_limit).into());
        }
        let guest_address = is_guest.then(|| client_network(address));
        self.check_space(guest_address)?;
        let (code, lease) = self.claim_code(Some((&host.identity, own_limit))).await?;
        let mut task = RoomTask::new(
            RoomKind::Hosted,
            code.clone(),
            RoomRules::default(),
            Some(host),
            capacity,
        );
        task.guests_may_host = guests_may_host;
        self.insert(&code, task, lease, guest_address);
        Ok(code)
    }

    /// Guests can take only half of the rooms, so that they never keep a class out, and one address only half of those.
    fn check_space(&self, guest_address: Option<IpAddr>) -> Result<(), Message> {
        let (all, guests) = (self.count(), self.hosted_by(|it| it.account().is_none()).len());
        let from_there = self
            .lock()
            .values()
            .filter(|it| it.handle.is_open() && it.guest_address == guest_address)
            .count();
        let limit = self.limits.get(Limit::Rooms) as usize;
        let is_too_many_guests = guests >= limit / 2 || from_there >= limit.div_ceil(4);
        match all >= limit || guest_address.is_some() && is_too_many_guests {
            true => Err(Code::NoRoomLeft.with(all)),
            false => Ok(()),
        }
    }

    /// Returns the code of a room that only these players can join.
    pub async fn open_quick(
        &self,
        game: RoomGame,
        players: [Visitor; 2],
    ) -> Result<String, StoreError> {
        let _opening = self.opening.lock().await;
        let (code, lease) = self.claim_code(None).await?;
        let rules = RoomRules { game, locked: true, ..RoomRules::default() };
        let mut task = RoomTask::new(RoomKind::Quick, code.clone(), rules, None, players.len());
        players.into_iter().for_each(|it| task.reserve(it));
        self.insert(&code, task, lease, None);
        Ok(code)
    }

    /// How many rooms have a host.
    pub fn count(&self) -> usize {
        self.hosted_by(|_| true).len()
    }

    pub fn find(&self, code: &str) -> Result<RoomHandle, Message> {
        Ok(self.lock().get(code).ok_or(Code::RoomNotFound.with(code))?.handle.clone())
    }

    pub async fn summary(&self, viewer: Viewer, code: &str) -> Result<RoomSummary, Message> {
        self.find(code)?
            .ask(move |task| task.summary(viewer))
            .await
            .ok_or(Code::RoomNotFound.with(code))
    }

    /// The rooms, on every node, that have a host: everyone's, or one host's.
    pub async fn list(
        &self,
        viewer: Viewer,
        host: Option<&Identity>,
    ) -> Result<Vec<RoomSummary>, StoreError> {
        let rooms = self.hosted_by(|it| host.is_none_or(|host| host == it));
        let mut summaries = self.list_elsewhere(viewer, host).await?;
        for answer in
            Vec::from_iter(rooms.iter().map(|it| it.ask(move |task| task.summary(viewer))))
        {
            summaries.extend(answer.await);
        }
        summaries.sort_unstable_by(|one, other| one.code.cmp(&other.code));
        Ok(summaries)
    }

    /// Does something that only a room's host, or an admin, may. It returns once any round that this ends is stored.
    pub async fn manage<T: Send + 'static>(
        &self,
        code: &str,
        Visitor { identity, viewer, .. }: &Visitor,
        action: impl FnOnce(&mut RoomTask) -> Result<T, Message> + Send + 'static,
    ) -> Result<T, Message> {
        let (room, identity, is_admin) = (self.find(code)?, identity.clone(), viewer.is_admin());
        let answer = room.ask(move |task| match task.room().host() {
            Some(host) if is_admin || *host == identity => action(task),
            _ => Err(Code::NotYours.into()),
        });
        room.ask(|_| ()).await;
        let lease = self.lock().get(code).and_then(|it| it.lease.clone());
        if let Some(lease) = lease {
            // It is done whether or not it can be saved, and saving is tried again.
            let _ = lease.save(&room).await;
        }
        answer.await.ok_or(Code::RoomNotFound.with(code))?
    }

    /// Sends a job to every room.
    pub fn tell_all(&self, job: impl FnOnce(&mut RoomTask) + Clone + Send + 'static) {
        self.lock().values().for_each(|it| it.handle.tell(job.clone()));
    }

    /// Closes the rooms of some hosts.
    pub fn close_hosted_by(&self, is_meant: impl Fn(&Identity) -> bool) {
        self.hosted_by(is_meant).iter().for_each(|it| it.tell(RoomTask::close));
    }

    /// Voids every round under way, and returns once any that had finished is stored. Other nodes can have the rooms.
    pub async fn stop(&self) {
        let mut handovers = JoinSet::new();
        for Entry { handle, lease, .. } in self.lock().values() {
            if let Some((room, lease)) = Some(handle.clone()).zip(lease.clone()) {
                handovers.spawn(async move { lease.hand_over(&room).await });
            }
        }
        handovers.join_all().await;
        self.tell_all(RoomTask::stop);
        let rooms = Vec::from_iter(self.lock().values().map(|it| it.handle.ask(|_| ())));
        for room in rooms {
            room.await;
        }
    }

    fn hosted_by(&self, is_meant: impl Fn(&Identity) -> bool) -> Vec<RoomHandle> {
        let rooms = self.lock();
        let meant = rooms
            .values()
            .filter(|it| it.handle.is_open() && it.host.borrow().as_ref().is_some_and(&is_meant));
        meant.map(|it| it.handle.clone()).collect()
    }

    async fn claim_code(
        &self,
        host: Option<(&Identity, usize)>,
    ) -> Result<(String, Option<Lease>), StoreError> {
        while self.lock().len() < MOST_ROOMS {
            let code = (100_000 + random_u32() % 900_000).to_string();
            match self.cluster.membership().map(|it| (it, it.id())) {
                _ if self.find(&code).is_ok() => {}
                None => return Ok((code, None)),
                Some((membership, node)) => {
                    if membership.directory.claim_room(&code, node, host).await? {
                        return Ok((code.clone(), Some(Lease::new(membership, node, &code))));
                    }
                }
            }
        }
        Err(Code::NoRoomLeft.with(MOST_ROOMS).into())
    }

    pub(super) fn insert(
        &self,
        code: &str,
        task: RoomTask,
        lease: Option<Lease>,
        guest_address: Option<IpAddr>,
    ) {
        let (host, (handle, running)) =
            (task.watch_host(), RoomHandle::new(task, self.recorder.clone()));
        let (room, lease) = (handle.clone(), lease.map(Arc::new));
        self.lock()
            .insert(code.into(), Entry { handle, host, guest_address, lease: lease.clone() });
        // A task of its own, so that the entry goes even if the room panics.
        let (registry, code, running) = (self.clone(), code.to_owned(), tokio::spawn(running));
        tokio::spawn(async move {
            if let Some(lease) = lease {
                lease.keep(&room).await;
            }
            let _ = running.await;
            registry.lock().remove(&code);
        });
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<String, Entry>> {
        self.rooms.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
