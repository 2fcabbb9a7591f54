//! Links by which someone becomes a teacher. Each works once, within a week.

use shared::accounts::Role;
use shared::message::Code;
use sqlx::SqliteConnection;

use super::Store;
use super::error::Result;
use super::trust::TrustBefore;
use super::users::{self, NewUser};
use crate::actor::Actor;
use crate::auth::{Secret, SecretHash};
use crate::clock::now_ms;

const LASTS_MS: i64 = 7 * 24 * 60 * 60 * 1000;

impl Store {
    pub async fn invite(&self) -> Result<Secret> {
        let (mut transaction, secret) = (self.begin().await?, Secret::generate());
        sqlx::query("DELETE FROM invitations WHERE expires_at <= $1")
            .bind(now_ms())
            .execute(&mut *transaction)
            .await?;
        let insert = sqlx::query("INSERT INTO invitations VALUES ($1, $2)");
        insert
            .bind(secret.hash().as_str())
            .bind(now_ms() + LASTS_MS)
            .execute(&mut *transaction)
            .await?;
        transaction.commit().await?;
        Ok(secret)
    }

    /// Refuses a code that would not work, before a password is hashed for it.
    pub async fn check_invitation(&self, code: &SecretHash) -> Result<()> {
        let find = sqlx::query("SELECT 1 FROM invitations WHERE hash = $1 AND expires_at > $2");
        find.bind(code.as_str())
            .bind(now_ms())
            .fetch_optional(&self.readers)
            .await?
            .ok_or(Code::InvitationSpent)?;
        Ok(())
    }

    pub async fn add_invited_teacher(&self, code: &SecretHash, user: &NewUser) -> Result<i64> {
        let mut transaction = self.begin().await?;
        spend(&mut transaction, code).await?;
        let id = users::insert(&mut transaction, user, true).await?;
        transaction.commit().await?;
        Ok(id)
    }

    /// One who can teach already leaves the invitation for whoever it was meant for.
    pub async fn promote_invited(&self, code: &SecretHash, actor: Actor) -> Result<()> {
        if actor.role < Role::Teacher {
            let mut transaction = self.begin().await?;
            spend(&mut transaction, code).await?;
            let trust = TrustBefore::note(&mut transaction, Some(actor.id)).await?;
            users::set_role(&mut transaction, actor.id, Role::Teacher).await?;
            trust.apply_changes(&mut transaction).await?;
            transaction.commit().await?;
        }
        Ok(())
    }
}

async fn spend(connection: &mut SqliteConnection, code: &SecretHash) -> Result<()> {
    let delete = sqlx::query("DELETE FROM invitations WHERE hash = $1 AND expires_at > $2");
    let deleted =
        delete.bind(code.as_str()).bind(now_ms()).execute(connection).await?.rows_affected();
    if deleted == 1 { Ok(()) } else { Err(Code::InvitationSpent.into()) }
}
