//! The `--data` and `--database-url` options, which every command that needs a site takes.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;

use crate::database;
use crate::folder::Folder;
use crate::storage::Storage;
use crate::store::Store;

/// Where everything is kept.
#[derive(Args)]
pub struct StorageOptions {
    /// Folder for the database and its backups [default: `recess-data` beside this program if that exists, or else `recess` in your user data folder]
    #[arg(long, env = "RECESS_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
    /// Keep the site in PostgreSQL, as in postgres://recess:PASSWORD@db.example/recess. The folder then has only backups
    // It is read later, since Clap would repeat a mistyped one, password and all.
    #[arg(long, env = "RECESS_DATABASE_URL", value_name = "URL", hide_env_values = true)]
    database_url: Option<String>,
}

impl StorageOptions {
    #[cfg(windows)]
    pub fn named_folder(&self) -> Option<&PathBuf> {
        self.data.as_ref()
    }

    pub fn storage(&self) -> Result<Storage> {
        let folder = self.data.clone().map(Folder).or_else(Folder::for_this_user);
        let postgres = self.database_url.as_deref().map(str::parse).transpose();
        let folder = folder.context("this user has no data folder; pass --data DIR")?;
        let postgres = postgres.map_err(|it| anyhow!("--database-url: {it}"))?;
        ensure!(
            postgres.is_some() || !folder.postgres_note().exists(),
            "the site of {} is in PostgreSQL; pass --database-url. To bring it back, run `recess copy --to sqlite`. To go without it, delete {}",
            folder.0.display(),
            folder.postgres_note().display()
        );
        Ok(Storage { folder, postgres })
    }

    /// Fails if there is no site, which usually means that the wrong place was named.
    pub async fn existing(&self) -> Result<Storage> {
        let storage = self.storage()?;
        match &storage.postgres {
            Some(url) => ensure!(database::has_site(url).await?, "{url} has no Recess database"),
            None => ensure!(
                storage.folder.database().exists(),
                "{storage} has no Recess database; name its folder with --data"
            ),
        }
        Ok(storage)
    }

    pub async fn open_existing(&self) -> Result<Store> {
        database::open_for_command(&self.existing().await?).await
    }

    pub async fn open(&self) -> Result<Store> {
        let storage = self.storage()?;
        if storage.postgres.is_none()
            && !storage.folder.database().exists()
            && io::stderr().is_terminal()
        {
            eprintln!("Starting a new database in {storage}.");
        }
        database::open_for_command(&storage).await
    }
}
