//! The rules of this server.

use shared::api::{Settings, SettingsChange};

use super::{Result, Store};

impl Store {
    pub async fn settings(&self) -> Result<Settings> {
        let read = sqlx::query_as("SELECT sign_up_open, approval FROM instance");
        let (sign_up_open, approval) = read.fetch_one(&self.readers).await?;
        Ok(Settings { sign_up_open, approval })
    }

    pub async fn change_settings(&self, change: &SettingsChange) -> Result<Settings> {
        let update = sqlx::query(
            "UPDATE instance
            SET sign_up_open = COALESCE($1, sign_up_open), approval = COALESCE($2, approval)",
        );
        update.bind(change.sign_up_open).bind(change.approval).execute(&self.writer).await?;
        self.settings().await
    }

    /// Whether there is an admin who can sign in.
    pub async fn has_admin(&self) -> Result<bool> {
        Ok(sqlx::query_scalar("SELECT has_admin FROM instance").fetch_one(&self.readers).await?)
    }
}
