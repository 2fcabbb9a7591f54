//! This server as one node of several. On SQLite it is the only one, and nothing here does anything.
//!
//! Every node answers every request, but a room lives on one. The oldest node leads: it has the queues, and does the
//! housekeeping. `docs/developers/architecture.md` has the whole design.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::{mpsc, watch};
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;
use tracing::{error, info, warn};

use crate::auth::Secret;
use crate::store::{Directory, LEASE, NewNode, Node, StoreError};

const HEARTBEAT: Duration = Duration::from_millis(250);

/// What the other nodes have said or done.
pub enum News {
    Notice(String),
    /// They gave up on this node, and may have its rooms and its queues by now.
    GivenUp,
}

/// Clones share it.
#[derive(Clone, Default)]
pub struct Cluster(Option<Arc<Membership>>);

pub struct Membership {
    pub directory: Directory,
    own: NewNode,
    view: watch::Sender<View>,
    leaving: CancellationToken,
}

/// The nodes as they were at the last heartbeat.
struct View {
    own_id: i64,
    /// The oldest first.
    nodes: Vec<Node>,
}

impl View {
    fn other_leader(&self) -> Option<&Node> {
        self.nodes.first().filter(|it| it.id != self.own_id)
    }
}

impl Cluster {
    /// `predecessor` is the secret of the node that last used the same data folder.
    pub async fn join(
        directory: Directory,
        own: NewNode,
        predecessor: &str,
        news: mpsc::UnboundedSender<News>,
    ) -> Result<Self, StoreError> {
        directory.replace_node(&own.address, predecessor).await?;
        let view =
            View { own_id: directory.add_node(&own).await?, nodes: directory.nodes().await? };
        info!(address = own.address, nodes = view.nodes.len(), "joined");
        let (view, leaving) = (watch::Sender::new(view), CancellationToken::new());
        let membership = Arc::new(Membership { directory, own, view, leaving });
        let beating = membership.clone();
        tokio::spawn(async move {
            beating.leaving.run_until_cancelled(beating.keep_in_touch(news)).await
        });
        Ok(Self(Some(membership)))
    }

    /// `None` on SQLite.
    pub fn membership(&self) -> Option<&Membership> {
        self.0.as_deref()
    }

    /// The leader, unless that is this node.
    pub fn other_leader(&self) -> Option<Node> {
        self.membership()?.view.borrow().other_leader().cloned()
    }

    pub async fn wait_to_lead(&self) {
        if let Some(membership) = self.membership() {
            let _ = membership.view.subscribe().wait_for(|it| it.other_leader().is_none()).await;
        }
    }

    pub fn has_other_node_at(&self, ip: IpAddr) -> bool {
        let is_there = |node: &Node| node.address.parse().is_ok_and(|it: SocketAddr| it.ip() == ip);
        self.membership().is_some_and(|it| {
            let view = it.view.borrow();
            view.nodes.iter().any(|node| node.id != view.own_id && is_there(node))
        })
    }

    /// Hashes are compared, so that the time it takes tells nothing.
    pub fn is_own_secret(&self, shown: &str) -> bool {
        self.membership()
            .is_some_and(|it| Secret::from(shown).hash() == Secret::from(&*it.own.secret).hash())
    }

    /// Returns once the others have given up on this node, or it has left.
    pub async fn wait_until_gone(&self, node: i64) {
        let Some(membership) = self.membership() else { return std::future::pending().await };
        let mut view = membership.view.subscribe();
        // One that has just joined may be missing from this view, and from the one that is being read.
        let _ = (view.changed().await, view.changed().await);
        let _ = view.wait_for(|it| it.nodes.iter().all(|it| it.id != node)).await;
    }

    /// Each of the other nodes gets it as [`News`], at its next heartbeat or once the database is back.
    pub async fn tell_others(&self, notice: String) {
        let Some(membership) = self.0.clone() else { return };
        if membership.directory.post(membership.id(), &notice).await.is_err() {
            tokio::spawn(async move {
                while membership.directory.post(membership.id(), &notice).await.is_err() {
                    sleep(LEASE / 5).await;
                }
            });
        }
    }

    /// Lets the others take over at once.
    pub async fn leave(&self) {
        if let Some(Membership { directory, own, leaving, .. }) = self.membership() {
            leaving.cancel();
            // If it fails, they do so when the lease runs out.
            let _ = directory.replace_node("", &own.secret).await;
        }
    }
}

impl Membership {
    /// It changes if the node is given up on and joins again.
    pub fn id(&self) -> i64 {
        self.view.borrow().own_id
    }

    async fn keep_in_touch(&self, news: mpsc::UnboundedSender<News>) {
        let (mut in_touch_since, mut last_beat, mut has_failed) =
            (Instant::now(), Instant::now(), false);
        loop {
            sleep(HEARTBEAT).await;
            // After the database has been away, every lease has run out. The others get time to renew theirs.
            let judges_others =
                || in_touch_since.elapsed() > LEASE && last_beat.elapsed() < LEASE / 2;
            let outcome = self.beat(judges_others, &news).await;
            if outcome.is_err() || last_beat.elapsed() >= LEASE / 2 {
                in_touch_since = Instant::now();
            }
            match &outcome {
                Err(cause) if !has_failed => error!(%cause, "out of touch with the database"),
                Ok(()) if has_failed => warn!("back in touch with the database"),
                _ => {}
            }
            (last_beat, has_failed) = (Instant::now(), outcome.is_err());
        }
    }

    async fn beat(
        &self,
        judges_others: impl Fn() -> bool,
        news: &mpsc::UnboundedSender<News>,
    ) -> Result<(), StoreError> {
        let mut own_id = self.id();
        if !self.directory.renew(own_id).await? {
            let _ = news.send(News::GivenUp);
            own_id = self.directory.add_node(&self.own).await?;
            warn!("the other nodes had given up on this one, which has joined them again");
        }
        if judges_others() {
            for address in self.directory.remove_silent_nodes().await? {
                warn!(address, "gave up on a silent node");
            }
        }
        self.view.send_replace(View { own_id, nodes: self.directory.nodes().await? });
        self.directory.collect(own_id, |it| _ = news.send(News::Notice(it))).await
    }
}
