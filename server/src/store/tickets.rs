//! The seeds that ranked runs are played on.

use shared::api::{SeedRequest, Ticket};

use super::Store;
use super::db::{Db, Scope, Sql};
use super::error::Result;
use crate::auth::{random_id, random_u32};
use crate::clock::now_ms;

/// How many unused seeds a device is given.
const ON_A_DEVICE: usize = 3;
/// An account keeps only its newest seeds: `UNUSED` that are unused, `FOR_A_SAVE` for each save,
/// and `IN_ALL` in total.
const UNUSED: u32 = 6;
const FOR_A_SAVE: u32 = 5;
const IN_ALL: u32 = 30;

impl Store {
    /// Marks the seeds that have begun, and issues new ones until the device has three. When an
    /// account reaches a limit, its oldest seed is dropped.
    pub async fn seeds(&self, user: i64, request: &SeedRequest) -> Result<Vec<Ticket>> {
        // Most requests come from a page that is opening, and need no write.
        let held = unused(&self.readers, user, &request.keep).await?;
        if held.len() == ON_A_DEVICE && request.begun.is_empty() {
            return Ok(held);
        }
        let transaction = self.begin(Scope::Play(&[user])).await?;
        for begun in &request.begun {
            Sql::new("UPDATE tickets SET save = $1 WHERE user_id = $2 AND key = $3 AND save = ''")
                .bind(&begun.save)
                .bind(user)
                .bind(&begun.id)
                .execute(&transaction)
                .await?;
        }
        let mut held = unused(&transaction, user, &request.keep).await?;
        let new = (held.len()..ON_A_DEVICE)
            .map(|_| Ticket { id: format!("{user}.{}", &random_id()[..16]), seed: random_u32() });
        held.extend(Vec::from_iter(new));
        // Renew the seeds that the device still holds, so that abandoned ones are dropped first.
        for id in &request.keep {
            let renew =
                Sql::new("UPDATE tickets SET asked_at = $1 WHERE user_id = $2 AND key = $3");
            renew.bind(now_ms()).bind(user).bind(id).execute(&transaction).await?;
        }
        for ticket in &held {
            Sql::new(
                "INSERT INTO tickets (key, user_id, seed, issued_at, asked_at) VALUES ($1, $2, $3, $4, $4)
                ON CONFLICT (user_id, key) DO NOTHING",
            )
            .bind(&ticket.id)
            .bind(user)
            .bind(ticket.seed)
            .bind(now_ms())
            .execute(&transaction)
            .await?;
        }
        Sql::new(
            "DELETE FROM tickets WHERE number IN (
                SELECT number FROM (
                    SELECT number, save,
                        ROW_NUMBER() OVER (PARTITION BY save ORDER BY asked_at DESC, number DESC) AS in_save,
                        ROW_NUMBER() OVER (ORDER BY asked_at DESC, number DESC) AS in_all
                    FROM tickets WHERE user_id = $1
                ) AS aged WHERE in_save > CASE save WHEN '' THEN $2 ELSE $3 END OR in_all > $4)",
        )
        .bind(user)
        .bind(UNUSED)
        .bind(FOR_A_SAVE)
        .bind(IN_ALL)
        .execute(&transaction)
        .await?;
        transaction.commit().await?;
        Ok(held)
    }
}

/// Those of `ids` that have not begun, oldest first.
async fn unused(db: &Db, user: i64, ids: &[String]) -> Result<Vec<Ticket>> {
    let all: Vec<(String, u32)> =
        Sql::new("SELECT key, seed FROM tickets WHERE user_id = $1 AND save = '' ORDER BY number")
            .bind(user)
            .fetch_all(db)
            .await?;
    Ok(all
        .into_iter()
        .filter(|it| ids.contains(&it.0))
        .take(ON_A_DEVICE)
        .map(|(id, seed)| Ticket { id, seed })
        .collect())
}
