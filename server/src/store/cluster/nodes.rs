//! The nodes that are serving, and their notices to each other. Times are the database's, so clocks need not agree.

use std::time::Duration;

use serde::Deserialize;

use super::directory::Directory;
use crate::auth::SecretHash;
use crate::store::db::{Db, Sql};
use crate::store::error::{Result, StoreError};
use crate::store::query::json;

/// A node that has not been heard from for this long counts as gone.
pub const LEASE: Duration = Duration::from_secs(5);
const IS_ALIVE: &str = "seen_at > now() - $1 * INTERVAL '1 second'";

#[derive(Clone, Deserialize)]
pub struct Node {
    pub id: i64,
    pub address: String,
    pub secret: String,
}

pub struct NewNode {
    pub address: String,
    pub secret: String,
    pub setup: Option<SecretHash>,
    pub time_zone: String,
}

impl Directory {
    /// Removes the node that had this address or this secret, and is therefore known to have gone.
    pub async fn replace_node(&self, address: &str, secret: &str) -> Result<()> {
        let delete = Sql::new("DELETE FROM nodes WHERE address = $1 OR secret = $2");
        delete.bind(address).bind(secret).execute(&self.heartbeat).await.map(drop)
    }

    /// Returns its id. The node with the lowest is the oldest.
    pub async fn add_node(&self, new: &NewNode) -> Result<i64> {
        let find =
            Sql::new(format!("SELECT time_zone FROM nodes WHERE {IS_ALIVE} AND time_zone <> $2"));
        let find = find.bind(LEASE.as_secs_f64()).bind(&new.time_zone);
        if let Some(zone) = find.fetch_optional::<String>(&self.heartbeat).await? {
            let advice =
                format!("the other nodes' days turn in {zone}; give them all the same --time-zone");
            return Err(StoreError::Failed(advice));
        }
        // An earlier try may have succeeded although its reply was lost.
        let insert = Sql::new(
            "INSERT INTO nodes (address, secret, setup, time_zone) VALUES ($1, $2, $3, $4)
            ON CONFLICT (address) DO UPDATE SET seen_at = now() WHERE nodes.secret = $2 RETURNING id",
        );
        let insert = insert.bind(&new.address).bind(&new.secret);
        let insert = insert.bind(new.setup.as_ref().map(SecretHash::as_str)).bind(&new.time_zone);
        let taken = format!(
            "another node has the address {}; give each its own --node-address",
            new.address
        );
        insert.fetch_optional(&self.heartbeat).await?.ok_or(StoreError::Failed(taken))
    }

    /// Renews a node's lease. Returns false if the others have given up on it.
    pub async fn renew(&self, node: i64) -> Result<bool> {
        let renew = Sql::new("UPDATE nodes SET seen_at = now() WHERE id = $1").bind(node);
        Ok(renew.execute(&self.heartbeat).await? == 1)
    }

    /// Gives up on the nodes whose leases have run out, and returns their addresses.
    pub async fn remove_silent_nodes(&self) -> Result<Vec<String>> {
        let delete = Sql::new(format!("DELETE FROM nodes WHERE NOT {IS_ALIVE} RETURNING address"));
        delete.bind(LEASE.as_secs_f64()).fetch_all(&self.heartbeat).await
    }

    /// The oldest first.
    pub async fn nodes(&self) -> Result<Vec<Node>> {
        Sql::new("SELECT id, address, secret FROM nodes ORDER BY id")
            .fetch_all(&self.heartbeat)
            .await
    }

    /// Whether any node has printed this first-admin code.
    pub async fn has_setup_code(&self, code: &SecretHash) -> Result<bool> {
        Sql::new("SELECT 1 FROM nodes WHERE setup = $1")
            .bind(code.as_str())
            .has_rows(&self.db)
            .await
    }

    /// Leaves a notice for every other node.
    pub async fn post(&self, from: i64, notice: &str) -> Result<()> {
        let post = Sql::new(
            "INSERT INTO notices (node_id, body) SELECT id, $2 FROM nodes WHERE id <> $1 FOR KEY SHARE",
        );
        post.bind(from).bind(notice).execute(&self.db).await.map(drop)
    }

    /// Gives each of a node's notices to `deliver`, in order and at least once.
    pub async fn collect(&self, node: i64, deliver: impl Fn(String)) -> Result<()> {
        let read =
            Sql::new("SELECT id, body FROM notices WHERE node_id = $1 ORDER BY id").bind(node);
        let (ids, notices): (Vec<i64>, Vec<String>) =
            read.fetch_all::<(i64, String)>(&self.heartbeat).await?.into_iter().unzip();
        notices.into_iter().for_each(deliver);
        if !ids.is_empty() {
            let delete = Sql::new(
                "DELETE FROM notices WHERE id IN (SELECT CAST(atom AS BIGINT) FROM json_each($1))",
            );
            delete.bind(json(&ids)).execute(&self.heartbeat).await?;
        }
        Ok(())
    }
}

/// For what must not happen while any node is serving.
pub async fn refuse_if_served(db: &Db) -> Result<()> {
    let find =
        Sql::new(format!("SELECT address FROM nodes WHERE {IS_ALIVE}")).bind(LEASE.as_secs_f64());
    match find.fetch_all::<String>(db).await?.join(", ") {
        serving if serving.is_empty() => Ok(()),
        serving => Err(StoreError::Failed(format!(
            "Recess is still running at {serving}; close every node, and wait five seconds"
        ))),
    }
}
