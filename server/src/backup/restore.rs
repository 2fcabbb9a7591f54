//! Putting a backup in the database's place.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use super::create::{dated_path, snapshot, sweep};
use super::snapshot::{Snapshot, WAL_SUFFIX, copy_files, sidecar};
use crate::folder::{DATABASE, Folder, UNUSABLE_PREFIX};
use crate::storage::Storage;
use crate::store::{self, PostgresUrl, SchemaState};

/// Puts a backup in the database's place, and returns where the old one was set aside.
pub async fn restore(storage: &Storage, backup: &Path) -> Result<Option<PathBuf>> {
    let folder = &storage.folder;
    let refusal = |cause: &str| anyhow!("{} cannot be restored: {cause}", backup.display());
    ensure!(!backup.is_dir(), refusal("it is a folder; name a file in it"));
    ensure!(backup.exists(), refusal("there is no such file"));
    let schema = store::inspect(backup).await.map_err(|it| refusal(&it.to_string()))?;
    ensure!(schema != SchemaState::New, refusal("it is empty"));
    let _locks = folder.lock_for_restoring()?;
    sweep(folder);

    let (database, unchanged) = (folder.database(), "nothing was restored");
    let copy = Snapshot::of(backup, &folder.0).await.context(unchanged)?;
    if let Some(url) = &storage.postgres {
        return restore_into_postgres(storage, url, copy).await.context(unchanged);
    }
    let aside = match database.exists() {
        true => Some(set_aside(folder).await.context(unchanged)?),
        false => None,
    };
    for part in
        [WAL_SUFFIX, "-shm"].map(|it| sidecar(&database, it)).iter().filter(|it| it.exists())
    {
        fs::remove_file(part)?;
    }
    copy.keep_as(&database)?;
    storage.note_engine()?;
    Ok(aside)
}

async fn restore_into_postgres(
    storage: &Storage,
    url: &PostgresUrl,
    copy: Snapshot,
) -> Result<Option<PathBuf>> {
    let has_site =
        store::inspect_postgres(url).await.with_context(|| format!("cannot open {url}"))?
            != SchemaState::New;
    let aside = has_site.then(|| dated_path(&storage.folder.backups_folder(), "before-restore"));
    if let Some(aside) = &aside {
        store::check_not_served(url).await?;
        snapshot(storage).await?.keep_as(aside)?;
    }
    store::import(&copy.path(), url).await?;
    storage.note_engine()?;
    Ok(aside)
}

/// Copies the database into the `backups` folder, before a restore replaces it.
async fn set_aside(folder: &Folder) -> Result<PathBuf> {
    let (database, backups) = (folder.database(), folder.backups_folder());
    let is_usable = store::inspect(&database).await.is_ok_and(|it| it != SchemaState::New);
    if is_usable && let Ok(snapshot) = snapshot(&folder.clone().into()).await {
        let aside = dated_path(&backups, "before-restore");
        snapshot.keep_as(&aside)?;
        // The log is about to be deleted. Merging it first loses nothing if the restore is then
        // killed.
        store::empty_log(&database).await?;
        return Ok(aside);
    }
    let (aside, files) = (dated_path(&backups, UNUSABLE_PREFIX), copy_files(&database, &backups)?);
    for part in [WAL_SUFFIX, ""] {
        let copy = sidecar(&files.path(DATABASE), part);
        copy.exists().then(|| fs::rename(copy, sidecar(&aside, part))).transpose()?;
    }
    Ok(aside)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::backup::to_file;
    use crate::database;

    #[tokio::test]
    async fn a_restore_is_refused_while_a_command_has_the_database_open() {
        let temporary = tempfile::tempdir().unwrap();
        let (folder, file) = (Folder(temporary.path().into()), temporary.path().join("mine.db"));
        store::create_without_words(&folder.database()).await.unwrap();
        let folder = folder.into();
        let _command = database::open_for_command(&folder).await.unwrap();
        to_file(&folder, &file).await.unwrap();
        let refusal = restore(&folder, &file).await.unwrap_err().to_string();
        assert!(refusal.starts_with("Another recess command"), "{refusal}");
    }
}
