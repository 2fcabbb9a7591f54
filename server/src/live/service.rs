//! What the rest of the server asks of the matchmaker and the rooms.

use std::sync::Arc;

use shared::api::LiveOverview;
use tokio::sync::{mpsc, oneshot, watch};

use super::matchmaker::{self, Event, MatchmakerTask};
use super::recorder::Recorder;
use super::registry::Registry;
use crate::cluster::Cluster;
use crate::limits::Limits;
use crate::privacy::Viewer;
use crate::store::{Store, StoreError};
use shared::message::Code;

/// How many events may wait for the matchmaker, after which their senders wait.
const MAX_BACKLOG: usize = 4096;

pub struct LiveService {
    pub rooms: Registry,
    events: mpsc::Sender<Event>,
    pub(super) store: Store,
    pub(super) cluster: Cluster,
    pub(super) recorder: Recorder,
    /// Each socket holds a receiver, so that a shutdown can wait until all of them have closed.
    pub(super) sockets: watch::Sender<()>,
}

impl LiveService {
    pub fn start(store: Store, cluster: Cluster, limits: Limits) -> Arc<Self> {
        let ((events, inbox), recorder) =
            (mpsc::channel(MAX_BACKLOG), Recorder::start(store.clone()));
        let rooms = Registry::new(recorder.clone(), store.clone(), cluster.clone(), limits);
        tokio::spawn(
            MatchmakerTask::new(store.clone(), recorder.clone(), rooms.clone(), events.clone())
                .run(inbox),
        );
        Arc::new(Self {
            rooms,
            events,
            store,
            cluster,
            recorder,
            sockets: watch::Sender::default(),
        })
    }

    pub async fn pause(&self, is_paused: bool) {
        self.send_event(Event::Pause(is_paused)).await;
    }

    /// This node's queues and battles. It has no rooms.
    pub async fn overview(&self, admin: Viewer) -> Result<LiveOverview, StoreError> {
        let battles =
            self.request(|reply| Event::Overview(admin, reply)).await.ok_or(Code::Stopping)?;
        Ok(matchmaker::overview(battles).await)
    }

    /// Stores the matches that have finished, voids the rest, and closes every socket.
    pub async fn stop(&self) {
        self.send_event(Event::Stop).await;
        self.rooms.stop().await;
        self.events.closed().await;
        self.cluster.leave().await;
        self.sockets.closed().await;
    }

    pub(super) async fn send_event(&self, event: Event) {
        // It fails only once the matchmaker has stopped.
        let _ = self.events.send(event).await;
    }

    pub(super) async fn request<T>(
        &self,
        make_event: impl FnOnce(oneshot::Sender<T>) -> Event,
    ) -> Option<T> {
        let (reply, answer) = oneshot::channel();
        self.send_event(make_event(reply)).await;
        answer.await.ok()
    }
}
