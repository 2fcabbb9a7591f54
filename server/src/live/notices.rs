//! Changes in the database that sockets, queues and rooms must follow, on every node.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use shared::accounts::Role;
use shared::live::Identity;
use tokio::sync::mpsc;

use super::matchmaker::Event;
use super::service::LiveService;
use crate::cluster::News;
use crate::store::StoreError;

/// Following one twice does no harm.
#[derive(Serialize, Deserialize)]
pub enum Notice {
    /// Some of this account's sign-ins may have ended.
    SignedOut(i64),
    /// These accounts have other names, roles or classes, or are banned or gone.
    AccountsChanged(Vec<i64>),
    /// These authors' words, lists and meanings may no longer be shown.
    Withdrawn(Vec<i64>),
    /// Whether guests may now host rooms.
    GuestHosts(bool),
    /// An admin has disconnected this account.
    Disconnected(i64),
}

impl LiveService {
    /// This node has followed it by the time this returns, and the others do within a heartbeat.
    pub async fn announce(self: &Arc<Self>, notice: Notice) {
        if !matches!(&notice, Notice::AccountsChanged(ids) | Notice::Withdrawn(ids) if ids.is_empty())
        {
            let (service, text) =
                (self.clone(), serde_json::to_string(&notice).expect("it is plain data"));
            // A task of its own, since the change has been made even if its caller has gone.
            let spread = async move {
                tokio::join!(service.apply(notice), service.cluster.tell_others(text))
            };
            let _ = tokio::spawn(spread).await;
        }
    }

    /// Follows the other nodes, for as long as there can be any.
    pub async fn follow(self: Arc<Self>, mut news: mpsc::UnboundedReceiver<News>) {
        while let Some(news) = news.recv().await {
            match news {
                News::Notice(text) => {
                    if let Ok(notice) = serde_json::from_str(&text) {
                        self.apply(notice).await;
                    }
                }
                News::GivenUp => {
                    self.send_event(Event::StandDown).await;
                    self.rooms.stop().await;
                }
            }
        }
    }

    async fn apply(&self, notice: Notice) {
        match notice {
            Notice::SignedOut(id) => self.recheck(id).await,
            Notice::AccountsChanged(ids) => {
                for id in ids {
                    self.update_account(id).await;
                }
            }
            Notice::Withdrawn(authors) => {
                self.send_event(Event::Withdraw(authors.clone())).await;
                self.rooms.tell_all(move |task| task.withdraw(&authors));
            }
            Notice::GuestHosts(is_allowed) => {
                self.rooms.tell_all(move |task| task.guests_may_host = is_allowed);
                self.rooms.close_hosted_by(|host| !is_allowed && host.account().is_none());
            }
            Notice::Disconnected(id) => {
                self.rooms.tell_all(move |task| task.disconnect_account(&Identity::Account(id)));
                self.request(|reply| Event::Remove(id, reply)).await;
            }
        }
    }

    /// Closes those of an account's sockets whose sign-in has ended.
    async fn recheck(&self, id: i64) {
        self.rooms.tell_all(move |task| task.recheck(&Identity::Account(id)));
        self.send_event(Event::Recheck(id)).await;
    }

    async fn update_account(&self, id: i64) {
        match self.store.account(id).await {
            Ok(account) if !account.banned => {
                let (viewer, person) = (account.actor().into(), account.person);
                self.send_event(Event::Renamed(person.clone())).await;
                self.rooms.tell_all(move |task| task.update_account(person, viewer));
                self.recheck(id).await;
                if account.role != Role::Player {
                    self.request(|reply| Event::Remove(id, reply)).await;
                }
            }
            Ok(_) | Err(StoreError::Refused(_)) => {
                self.rooms.close_hosted_by(|host| host.account() == Some(id));
                self.recheck(id).await;
            }
            // Its sockets may be showing what they no longer should.
            Err(_) => {
                self.rooms.tell_all(move |task| task.disconnect_account(&Identity::Account(id)))
            }
        }
    }
}
