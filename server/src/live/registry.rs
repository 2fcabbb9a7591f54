//! The rooms that have a code. The lock guards only the table: each room is a task of its own.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use shared::api::{RoomGame, RoomRules, RoomSummary};
use shared::live::{Identity, SEATS};
use shared::message::{Code, Message};
use tokio::sync::watch;

use super::recorder::Recorder;
use super::room::{RoomHandle, RoomKind, RoomTask, Visitor};
use crate::auth::random_u32;
use crate::limits::{Limit, Limits};
use crate::privacy::Viewer;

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
}

/// Clones share the rooms.
#[derive(Clone)]
pub struct Registry {
    rooms: Arc<Mutex<HashMap<String, Entry>>>,
    recorder: Recorder,
    limits: Limits,
}

impl Registry {
    pub fn new(recorder: Recorder, limits: Limits) -> Self {
        Self { rooms: Arc::default(), recorder, limits }
    }

    /// Returns the code of a room that has no list yet.
    pub fn open(
        &self,
        host: Visitor,
        address: IpAddr,
        guests_may_host: bool,
    ) -> Result<String, Message> {
        let (mut rooms, is_guest) = (self.lock(), host.person.is_none());
        let hosts = Vec::from_iter(
            rooms
                .values()
                .filter(|it| it.handle.is_open())
                .filter_map(|it| it.host.borrow().clone()),
        );
        let guests = hosts.iter().filter(|it| it.account().is_none()).count();
        let (own_limit, capacity) = if is_guest {
            (ROOMS_PER_GUEST, SEATS_IN_A_GUESTS_ROOM)
        } else {
            (ROOMS_PER_ACCOUNT, SEATS)
        };
        let from_there = rooms.values().filter(|it| it.guest_address == Some(address)).count();
        let limit = self.limits.get(Limit::Rooms) as usize;
        if is_guest && !guests_may_host {
            return Err(Code::GuestHostsOff.into());
        } else if hosts.iter().filter(|&it| *it == host.identity).count() >= own_limit {
            return Err(Code::TooManyRooms.with(own_limit));
        // Guests can take only half of the rooms, so that they never keep a class out, and one address only half of those.
        } else if hosts.len() >= limit
            || is_guest && (guests >= limit / 2 || from_there >= limit.div_ceil(4))
        {
            return Err(Code::NoRoomLeft.with(hosts.len()));
        }
        self.insert(&mut rooms, is_guest.then_some(address), |code| {
            let mut task =
                RoomTask::new(RoomKind::Hosted, code, RoomRules::default(), Some(host), capacity);
            task.guests_may_host = guests_may_host;
            task
        })
    }

    /// Returns the code of a room that only these players can join.
    pub fn open_quick(&self, game: RoomGame, players: [Visitor; 2]) -> Result<String, Message> {
        self.insert(&mut self.lock(), None, |code| {
            let rules = RoomRules { game, locked: true, ..RoomRules::default() };
            let mut task = RoomTask::new(RoomKind::Quick, code, rules, None, players.len());
            players.into_iter().for_each(|it| task.reserve(it));
            task
        })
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

    /// The rooms that have a host: everyone's, or one host's.
    pub async fn list(&self, viewer: Viewer, host: Option<&Identity>) -> Vec<RoomSummary> {
        let rooms = self.hosted_by(|it| host.is_none_or(|host| host == it));
        let mut summaries = Vec::new();
        for answer in
            Vec::from_iter(rooms.iter().map(|it| it.ask(move |task| task.summary(viewer))))
        {
            summaries.extend(answer.await);
        }
        summaries.sort_unstable_by(|one, other| one.code.cmp(&other.code));
        summaries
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

    /// Voids every round under way, and returns once any that had finished is stored.
    pub async fn stop(&self) {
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

    fn insert(
        &self,
        rooms: &mut HashMap<String, Entry>,
        guest_address: Option<IpAddr>,
        make: impl FnOnce(String) -> RoomTask,
    ) -> Result<String, Message> {
        let draw = || (100_000 + random_u32() % 900_000).to_string();
        let code = std::iter::repeat_with(draw).find(|code| !rooms.contains_key(code));
        let code =
            code.filter(|_| rooms.len() < MOST_ROOMS).ok_or(Code::NoRoomLeft.with(MOST_ROOMS))?;
        let task = make(code.clone());
        let (host, (handle, running)) =
            (task.watch_host(), RoomHandle::new(task, self.recorder.clone()));
        rooms.insert(code.clone(), Entry { handle, host, guest_address });
        let (registry, key) = (self.clone(), code.clone());
        tokio::spawn(async move {
            // A task of its own, so that the entry goes even if the room panics.
            let _ = tokio::spawn(running).await;
            registry.lock().remove(&key);
        });
        Ok(code)
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<String, Entry>> {
        self.rooms.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
