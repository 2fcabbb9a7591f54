//! Copying a database.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::partial::PartialCopy;
use crate::folder::DATABASE;
use crate::storage::Storage;
use crate::store::{self, StoreError};

/// The write-ahead log may hold a database's latest changes, so it is always copied with the file.
pub const WAL_SUFFIX: &str = "-wal";

/// A whole copy of a database, which is deleted unless it is kept.
pub struct Snapshot(PartialCopy);

impl Snapshot {
    /// Whichever engine has the site, the copy is an SQLite file.
    pub(super) async fn of_site(storage: &Storage, folder: &Path) -> Result<Self, StoreError> {
        let Some(url) = &storage.postgres else {
            return Self::of(&storage.folder.database(), folder).await;
        };
        let snapshot = Self::empty(folder)?;
        store::export(url, &snapshot.path()).await?;
        snapshot.synced().await
    }

    pub(super) async fn of(database: &Path, folder: &Path) -> Result<Self, StoreError> {
        let snapshot = Self::empty(folder)?;
        store::copy(database, &snapshot.path()).await?;
        snapshot.synced().await
    }

    fn empty(folder: &Path) -> io::Result<Self> {
        let copy = PartialCopy::new(folder)?;
        copy.create(DATABASE)?;
        Ok(Self(copy))
    }

    async fn synced(self) -> Result<Self, StoreError> {
        let synced = tokio::task::spawn_blocking(move || sync(&self.path()).map(|()| self));
        Ok(synced.await.map_err(io::Error::other)??)
    }

    pub fn path(&self) -> PathBuf {
        self.0.path(DATABASE)
    }

    pub fn keep_as(self, file: &Path) -> io::Result<()> {
        fs::rename(self.path(), file)
    }
}

/// Copies a database that nobody is using byte for byte, without opening it.
pub fn copy_files(database: &Path, folder: &Path) -> io::Result<PartialCopy> {
    let files = PartialCopy::new(folder)?;
    for part in ["", WAL_SUFFIX].into_iter().filter(|it| sidecar(database, it).exists()) {
        let mut copy = files.create(&format!("{DATABASE}{part}"))?;
        io::copy(&mut File::open(sidecar(database, part))?, &mut copy)?;
        copy.sync_all()?;
    }
    Ok(files)
}

/// The path of one of the files that SQLite keeps beside a database.
pub fn sidecar(database: &Path, suffix: &str) -> PathBuf {
    database.with_extension(format!("db{suffix}"))
}

fn sync(file: &Path) -> io::Result<()> {
    File::options().write(true).open(file)?.sync_all()
}
