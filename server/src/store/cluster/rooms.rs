//! Which node has each room, and what it would take for another to open it again.

use shared::live::Identity;
use shared::message::Code;

use super::directory::Directory;
use super::nodes::Node;
use crate::store::db::{Scope, Sql};
use crate::store::error::Result;
use crate::store::query::json;

impl Directory {
    /// Returns whether the code was free. A host, if there is one, may have only so many rooms on all the nodes.
    pub async fn claim_room(
        &self,
        code: &str,
        node: i64,
        host: Option<(&Identity, usize)>,
    ) -> Result<bool> {
        let (transaction, (host, most)) =
            (self.db.begin(Scope::Apart).await?, host.map(|(who, most)| (json(who), most)).unzip());
        if let Some(most) = most {
            Sql::new("SELECT 1 FROM pg_advisory_xact_lock(7003, hashtext($1))")
                .bind(&host)
                .execute(&transaction)
                .await?;
            // A claim that was never followed by a room soon stops counting.
            let count = Sql::new(
                "SELECT COUNT(*) FROM rooms WHERE host = $1 AND node_id IS NOT NULL
                AND (saved IS NOT NULL OR touched_at > now() - INTERVAL '1 minute')",
            );
            if count.bind(&host).fetch_one::<usize>(&transaction).await? >= most {
                return Err(Code::TooManyRooms.with(most).into());
            }
        }
        let claim = Sql::new(
            "INSERT INTO rooms (code, node_id, host) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
        );
        let was_free = claim.bind(code).bind(node).bind(host).execute(&transaction).await? == 1;
        transaction.commit().await.map(|()| was_free)
    }

    /// Does nothing if the room has passed to another node.
    pub async fn save_room(
        &self,
        code: &str,
        node: i64,
        host: Option<&Identity>,
        saved: Option<&str>,
    ) -> Result<()> {
        let save = Sql::new(
            "UPDATE rooms SET host = $3, saved = $4, touched_at = now() WHERE code = $1 AND node_id = $2",
        );
        save.bind(code)
            .bind(node)
            .bind(host.map(json))
            .bind(saved)
            .execute(&self.db)
            .await
            .map(drop)
    }

    pub async fn release_room(&self, code: &str, node: i64) -> Result<()> {
        let delete = Sql::new("DELETE FROM rooms WHERE code = $1 AND node_id = $2");
        delete.bind(code).bind(node).execute(&self.db).await.map(drop)
    }

    /// The node that has a room, unless that is `own`.
    pub async fn other_node_with_room(&self, code: &str, own: i64) -> Result<Option<Node>> {
        let find = Sql::new(
            "SELECT id, address, secret FROM rooms JOIN nodes ON id = node_id WHERE code = $1 AND id <> $2",
        );
        find.bind(code).bind(own).fetch_optional(&self.db).await
    }

    /// Takes a room that no other node has, and returns it as it was saved.
    pub async fn adopt_room(&self, code: &str, node: i64) -> Result<Option<String>> {
        let adopt = Sql::new(
            "UPDATE rooms SET node_id = $2, touched_at = now()
            WHERE code = $1 AND COALESCE(node_id, $2) = $2 AND saved IS NOT NULL RETURNING saved",
        );
        adopt.bind(code).bind(node).fetch_optional(&self.db).await
    }

    pub async fn has_saved_room(&self, code: &str) -> Result<bool> {
        Sql::new("SELECT 1 FROM rooms WHERE code = $1 AND saved IS NOT NULL")
            .bind(code)
            .has_rows(&self.db)
            .await
    }

    /// The code of each room that has a host, or has this one, and the room as it was saved.
    pub async fn saved_rooms(&self, host: Option<&Identity>) -> Result<Vec<(String, String)>> {
        let test = if host.is_some() { "= $1" } else { "IS NOT NULL" };
        let find = Sql::new(format!(
            "SELECT code, saved FROM rooms WHERE host {test} AND saved IS NOT NULL"
        ));
        find.bind(host.map(json)).fetch_all(&self.db).await
    }

    /// Forgets the rooms that nobody came back to, since an open one closes after four idle hours. It also forgets
    /// the wrong passwords that no longer count.
    pub async fn sweep(&self, now_ms: i64) -> Result<()> {
        Sql::new("DELETE FROM rooms WHERE touched_at < now() - INTERVAL '5 hours'")
            .execute(&self.db)
            .await?;
        let forget = Sql::new(
            "DELETE FROM guesses WHERE allowance IN (SELECT allowance FROM guesses WHERE refilled_at < $1 FOR UPDATE SKIP LOCKED)",
        );
        forget.bind(now_ms).execute(&self.db).await.map(drop)
    }
}
