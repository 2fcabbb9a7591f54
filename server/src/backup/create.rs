//! Making backups: the daily ones, and those that someone asks for.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use jiff::Zoned;
use jiff::civil::Date;

use super::partial;
use super::snapshot::{Snapshot, copy_files};
use crate::folder::{DATABASE, Folder};
use crate::storage::Storage;
use crate::store::StoreError;

const DAILY: &str = "daily-";
const DAILIES_KEPT: usize = 7;

/// Makes the day's backup, unless there is one younger than `max_age`, and deletes the oldest
/// dailies. Returns whether it made one.
pub async fn daily(storage: &Storage, today: Date, max_age: Duration) -> Result<bool> {
    let folder = &storage.folder;
    sweep(folder);
    let (target, name) = (folder.backups_folder(), format!("{DAILY}{today}.db"));
    let mut files = folder.files();
    if files.iter().any(|it| it.name == name && it.made.elapsed().is_ok_and(|age| age < max_age)) {
        return Ok(false);
    }
    snapshot(storage).await?.keep_as(&target.join(&name))?;
    // Sorted by name, since copying the folder changes its files' times.
    files.retain(|it| it.name.starts_with(DAILY) && it.name.ends_with(".db") && it.name != name);
    files.sort_by(|one, other| other.name.cmp(&one.name));
    for old in files.iter().skip(DAILIES_KEPT - 1) {
        fs::remove_file(target.join(&old.name))?;
    }
    Ok(true)
}

/// Backs up to `file`, which must not exist. This works even if the database's own disk is full.
pub async fn to_file(storage: &Storage, file: &Path) -> Result<()> {
    let folder = &storage.folder;
    ensure!(!file.exists(), "it is there already; choose another name");
    let target = match file.to_string_lossy().ends_with(std::path::is_separator) {
        true => file.into(),
        false => std::path::absolute(file)?.with_file_name(""),
    };
    ensure!(target.is_dir(), "there is no folder {}", target.display());
    let snapshot = match Snapshot::of_site(storage, &target).await {
        Ok(snapshot) => snapshot,
        Err(cause) if storage.postgres.is_some() => return Err(cause.into()),
        // SQLite must create files beside a closed database in order to read it. If it cannot, copy
        // the database's files elsewhere first.
        Err(cause) => {
            let _locks = folder.lock_without_writing().ok_or(cause)?;
            let files = copy_files(&folder.database(), &target)?;
            Snapshot::of(&files.path(DATABASE), &target).await?
        }
    };
    Ok(snapshot.keep_as(file)?)
}

/// A copy in the `backups` folder, which has no name yet.
pub async fn snapshot(storage: &Storage) -> Result<Snapshot, StoreError> {
    fs::create_dir_all(storage.folder.backups_folder())?;
    Snapshot::of_site(storage, &storage.folder.backups_folder()).await
}

/// Deletes the unfinished copies that killed processes left.
pub fn sweep(folder: &Folder) {
    [folder.0.clone(), folder.backups_folder()].iter().for_each(|it| partial::sweep_own(it));
}

/// A name for a backup in `folder` that says when it was made, and that no file has.
pub fn dated_path(folder: &Path, stem: &str) -> PathBuf {
    let stem = format!("{stem}-{}", Zoned::now().strftime("%Y-%m-%d-%H%M%S"));
    let names = std::iter::once(stem.clone()).chain((2..).map(|n| format!("{stem}-{n}")));
    names.map(|it| folder.join(it + ".db")).find(|it| !it.exists()).expect("they never end")
}

#[cfg(test)]
mod tests {
    use std::fs::File;
    use std::time::SystemTime;

    use jiff::ToSpan;
    use jiff::civil::date;

    use super::*;

    #[tokio::test]
    async fn a_backup_is_made_once_a_day_and_only_the_last_seven_dailies_stay() {
        let temporary = tempfile::tempdir().unwrap();
        let folder = Folder(temporary.path().into());
        fs::create_dir(folder.backups_folder()).unwrap();
        crate::store::create_without_words(&folder.database()).await.unwrap();
        let storage = folder.clone().into();
        let mine = folder.backups_folder().join("mine.db");
        to_file(&storage, &mine).await.unwrap();
        File::create(folder.backups_folder().join(".partial-1")).unwrap();

        for day in date(2027, 1, 1).series(1.day()).take(9) {
            assert!(daily(&storage, day, Duration::MAX).await.unwrap());
            assert!(!daily(&storage, day, Duration::MAX).await.unwrap());
            let backwards = SystemTime::UNIX_EPOCH + Duration::from_secs((99 - day.day()) as u64);
            let made = File::options()
                .write(true)
                .open(folder.backups_folder().join(format!("daily-{day}.db")));
            made.unwrap().set_modified(backwards).unwrap();
        }
        let mut names = Vec::from_iter(folder.files().into_iter().map(|it| it.name));
        names.sort();
        let dailies = (3..=9).map(|day| format!("daily-2027-01-0{day}.db"));
        assert_eq!(names, Vec::from_iter(dailies.chain(["mine.db".into()])));
    }
}
