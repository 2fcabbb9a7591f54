//! The rules of this server.

use shared::api::{Settings, SettingsChange};

use super::Store;
use super::db::{Db, Scope, Sql};
use super::error::Result;
use super::trust::TrustBefore;

/// What is remembered about the server's address.
#[derive(serde::Deserialize)]
pub struct AddressNotes {
    /// The name of the network interface that an admin chose, which outlasts its address.
    pub interface: Option<String>,
    pub slips_address: Option<String>,
    pub static_site: Option<String>,
}

impl Store {
    pub async fn settings(&self) -> Result<Settings> {
        let read = Sql::new(
            "SELECT sign_up_open, approval, family, guest_hosts, guest_play FROM instance",
        );
        read.fetch_one(&self.readers).await
    }

    /// Returns the setters whose words are hidden as a result.
    pub async fn change_settings(&self, change: &SettingsChange) -> Result<Vec<i64>> {
        let transaction = self.begin(Scope::Everything).await?;
        let stopped = apply(&transaction, change).await?;
        transaction.commit().await?;
        Ok(stopped)
    }

    pub async fn address_notes(&self) -> Result<AddressNotes> {
        let read = Sql::new("SELECT interface, slips_address, static_site FROM instance");
        read.fetch_one(&self.readers).await
    }

    pub async fn choose_interface(&self, name: Option<&str>) -> Result<()> {
        Sql::new("UPDATE instance SET interface = $1").bind(name).execute(&self.writer).await?;
        Ok(())
    }

    pub async fn set_slips_address(&self, address: Option<&str>) -> Result<()> {
        Sql::new("UPDATE instance SET slips_address = $1")
            .bind(address)
            .execute(&self.writer)
            .await?;
        Ok(())
    }

    pub async fn name_static_site(&self, address: Option<String>) -> Result<()> {
        Sql::new("UPDATE instance SET static_site = $1")
            .bind(address)
            .execute(&self.writer)
            .await?;
        Ok(())
    }

    /// Whether there is an admin who can sign in.
    pub async fn has_admin(&self) -> Result<bool> {
        Sql::new("SELECT has_admin FROM instance").fetch_one(&self.readers).await
    }
}

pub(super) async fn apply(db: &Db, change: &SettingsChange) -> Result<Vec<i64>> {
    let trust = TrustBefore::note(db, None).await?;
    let update = Sql::new(
        "UPDATE instance SET sign_up_open = COALESCE($1, sign_up_open), approval = COALESCE($2, approval),
            family = COALESCE($3, family), guest_hosts = COALESCE($4, guest_hosts), guest_play = COALESCE($5, guest_play)",
    );
    update
        .bind(change.sign_up_open)
        .bind(change.approval)
        .bind(change.family)
        .bind(change.guest_hosts)
        .bind(change.guest_play)
        .execute(db)
        .await?;
    trust.apply_changes(db).await
}
