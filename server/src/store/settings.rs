//! The rules of this server.

use shared::api::{Settings, SettingsChange};
use sqlx::SqliteConnection;

use super::Store;
use super::error::Result;
use super::trust::TrustBefore;

/// What is remembered about the server's address.
#[derive(sqlx::FromRow)]
pub struct AddressNotes {
    /// The name of the network interface that an admin chose, which outlasts its address.
    pub interface: Option<String>,
    pub slips_address: Option<String>,
    pub static_site: Option<String>,
}

impl Store {
    pub async fn settings(&self) -> Result<Settings> {
        let read = sqlx::query_as(
            "SELECT sign_up_open, approval, family, guest_hosts, guest_play FROM instance",
        );
        let (sign_up_open, approval, family, guest_hosts, guest_play) =
            read.fetch_one(&self.readers).await?;
        Ok(Settings { sign_up_open, approval, family, guest_hosts, guest_play })
    }

    /// Returns the setters whose words are hidden as a result.
    pub async fn change_settings(&self, change: &SettingsChange) -> Result<Vec<i64>> {
        let mut transaction = self.begin().await?;
        let stopped = apply(&mut transaction, change).await?;
        transaction.commit().await?;
        Ok(stopped)
    }

    pub async fn address_notes(&self) -> Result<AddressNotes> {
        let read = sqlx::query_as("SELECT interface, slips_address, static_site FROM instance");
        Ok(read.fetch_one(&self.readers).await?)
    }

    pub async fn choose_interface(&self, name: Option<&str>) -> Result<()> {
        sqlx::query("UPDATE instance SET interface = $1").bind(name).execute(&self.writer).await?;
        Ok(())
    }

    pub async fn set_slips_address(&self, address: Option<&str>) -> Result<()> {
        sqlx::query("UPDATE instance SET slips_address = $1")
            .bind(address)
            .execute(&self.writer)
            .await?;
        Ok(())
    }

    pub async fn name_static_site(&self, address: Option<String>) -> Result<()> {
        sqlx::query("UPDATE instance SET static_site = $1")
            .bind(address)
            .execute(&self.writer)
            .await?;
        Ok(())
    }

    /// Whether there is an admin who can sign in.
    pub async fn has_admin(&self) -> Result<bool> {
        Ok(sqlx::query_scalar("SELECT has_admin FROM instance").fetch_one(&self.readers).await?)
    }
}

pub(super) async fn apply(
    connection: &mut SqliteConnection,
    change: &SettingsChange,
) -> Result<Vec<i64>> {
    let trust = TrustBefore::note(connection, None).await?;
    let update = sqlx::query(
        "UPDATE instance SET sign_up_open = COALESCE($1, sign_up_open), approval = COALESCE($2, approval),
            family = COALESCE($3, family), guest_hosts = COALESCE($4, guest_hosts), guest_play = COALESCE($5, guest_play)",
    );
    update
        .bind(change.sign_up_open)
        .bind(change.approval)
        .bind(change.family)
        .bind(change.guest_hosts)
        .bind(change.guest_play)
        .execute(&mut *connection)
        .await?;
    trust.apply_changes(connection).await
}
