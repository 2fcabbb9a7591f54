//! What the rest of the server asks of the matchmaker and the rooms.

use std::sync::Arc;

use shared::accounts::Role;
use shared::api::LiveOverview;
use shared::live::Identity;
use tokio::sync::{mpsc, oneshot, watch};

use super::matchmaker::{self, Event, MatchmakerTask};
use super::recorder::Recorder;
use super::registry::Registry;
use crate::limits::Limits;
use crate::privacy::{Account, Viewer};
use crate::store::Store;

/// How many events may wait for the matchmaker, after which their senders wait.
const MAX_BACKLOG: usize = 4096;

/// Clones share everything.
#[derive(Clone)]
pub struct LiveService {
    pub rooms: Registry,
    events: mpsc::Sender<Event>,
    pub(super) store: Store,
    pub(super) recorder: Recorder,
    /// Each socket holds a receiver, so that a shutdown can wait until all of them have closed.
    pub(super) sockets: Arc<watch::Sender<()>>,
}

impl LiveService {
    pub fn start(store: Store, limits: Limits) -> Self {
        let ((events, inbox), recorder) =
            (mpsc::channel(MAX_BACKLOG), Recorder::start(store.clone()));
        let rooms = Registry::new(recorder.clone(), limits);
        tokio::spawn(
            MatchmakerTask::new(store.clone(), recorder.clone(), rooms.clone(), events.clone())
                .run(inbox),
        );
        Self { rooms, events, store, recorder, sockets: Arc::default() }
    }

    /// Closes those of an account's sockets whose sign-in has ended.
    pub async fn recheck(&self, player: i64) {
        self.rooms.tell_all(move |task| task.recheck(&Identity::Account(player)));
        self.send_event(Event::Recheck(player)).await;
    }

    /// Updates an account's sockets and seats after the account has changed.
    pub async fn update_account(&self, account: &Account) {
        let (id, person, viewer) =
            (account.person.id, account.person.clone(), account.actor().into());
        if account.banned {
            return self.close_account(id).await;
        }
        self.send_event(Event::Renamed(person.clone())).await;
        self.rooms.tell_all(move |task| task.update_account(person, viewer));
        self.recheck(id).await;
        if account.role != Role::Player {
            self.request(|reply| Event::Remove(id, reply)).await;
        }
    }

    /// Takes these authors' words, lists and meanings out of every battle and room.
    pub async fn withdraw(&self, authors: Vec<i64>) {
        if !authors.is_empty() {
            self.send_event(Event::Withdraw(authors.clone())).await;
            self.rooms.tell_all(move |task| task.withdraw(&authors));
        }
    }

    /// Follows the setting. Switching it off closes the rooms that guests host.
    pub fn allow_guest_hosts(&self, is_allowed: bool) {
        self.rooms.tell_all(move |task| task.guests_may_host = is_allowed);
        self.rooms.close_hosted_by(|host| !is_allowed && host.account().is_none());
    }

    /// Closes the rooms and the sockets of an account that is gone or banned.
    pub async fn close_account(&self, player: i64) {
        self.rooms.close_hosted_by(|host| host.account() == Some(player));
        self.recheck(player).await;
    }

    /// Closes an account's sockets. Returns whether it had any outside rooms.
    pub async fn remove(&self, player: i64) -> bool {
        self.rooms.tell_all(move |task| task.disconnect_account(&Identity::Account(player)));
        self.request(|reply| Event::Remove(player, reply)).await.unwrap_or_default()
    }

    pub async fn pause(&self, is_paused: bool) {
        self.send_event(Event::Pause(is_paused)).await;
    }

    pub async fn overview(&self, admin: Viewer) -> Option<LiveOverview> {
        let battles =
            matchmaker::overview(self.request(|reply| Event::Overview(admin, reply)).await?).await;
        Some(LiveOverview { rooms: self.rooms.list(admin, None).await, ..battles })
    }

    /// Stores the matches that have finished, voids the rest, and closes every socket.
    pub async fn stop(&self) {
        self.send_event(Event::Stop).await;
        self.rooms.stop().await;
        self.events.closed().await;
        self.sockets.closed().await;
    }

    pub(super) async fn send_event(&self, event: Event) {
        // It fails only once the matchmaker has stopped.
        let _ = self.events.send(event).await;
    }

    async fn request<T>(&self, make_event: impl FnOnce(oneshot::Sender<T>) -> Event) -> Option<T> {
        let (reply, answer) = oneshot::channel();
        self.send_event(make_event(reply)).await;
        answer.await.ok()
    }
}
