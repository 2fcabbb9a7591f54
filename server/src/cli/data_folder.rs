//! The `--data` option, which every command takes.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::database;
use crate::folder::Folder;
use crate::store::Store;

/// Where everything is kept.
#[derive(Args)]
pub struct DataFolder {
    /// Folder for the database and its backups [default: `recess-data` beside this program if that exists, or else `recess` in your user data folder]
    #[arg(long, env = "RECESS_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
}

impl DataFolder {
    #[cfg(windows)]
    pub fn named_folder(&self) -> Option<&PathBuf> {
        self.data.as_ref()
    }

    pub fn folder(&self) -> Result<Folder> {
        let folder = self.data.clone().map(Folder).or_else(Folder::for_this_user);
        folder.context("this user has no data folder; pass --data DIR")
    }

    /// Fails if there is no database, which usually means that the wrong folder was given.
    pub fn existing(&self) -> Result<Folder> {
        let folder = self.folder()?;
        ensure!(
            folder.database().exists(),
            "{} has no Recess database; name its folder with --data",
            folder.0.display()
        );
        Ok(folder)
    }

    pub async fn open_existing(&self) -> Result<Store> {
        database::open_for_command(&self.existing()?).await
    }

    pub async fn open(&self) -> Result<Store> {
        let folder = self.folder()?;
        if !folder.database().exists() && io::stderr().is_terminal() {
            eprintln!("Starting a new database in {}.", folder.0.display());
        }
        database::open_for_command(&folder).await
    }
}
