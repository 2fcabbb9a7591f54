//! The data folder: its database, its locks and its backups.

use std::fs::{self, DirBuilder, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, anyhow, bail, ensure};
use jiff::Zoned;
use jiff::civil::Date;
use tempfile::TempPath;

use crate::store::{self, Condition, Store, StoreError};

const DATABASE: &str = "recess.db";
const DAILY: &str = "daily-";
const DAILIES_KEPT: usize = 7;
/// Starts the name of a copy that is still being written.
const PARTIAL: &str = ".partial-";
/// Starts that of a database which a restore replaced because it could not be opened.
const REFUSED: &str = "refused";
const ABANDONED_AFTER: Duration = Duration::from_hours(1);

#[derive(Clone)]
pub struct Folder(pub PathBuf);

/// A file in the `backups` folder.
pub struct Backup {
    pub name: String,
    pub bytes: u64,
    pub made: SystemTime,
}

impl Folder {
    pub fn database(&self) -> PathBuf {
        self.0.join(DATABASE)
    }

    pub fn backups_folder(&self) -> PathBuf {
        self.0.join("backups")
    }

    /// For a command, which may run beside a server.
    pub async fn open(&self) -> Result<Store> {
        let _preparing = self.prepare()?;
        let condition = self.inspect().await?;
        let _alone = (condition != Condition::Current).then(|| self.claim()).transpose()?;
        let in_use = self.lock_file("command")?;
        in_use.lock_shared()?;
        Ok(self.bring_up(condition).await?.holding(in_use))
    }

    pub async fn open_to_serve(&self) -> Result<Store> {
        let (_preparing, serving) = (self.prepare()?, self.claim()?);
        Ok(self.bring_up(self.inspect().await?).await?.holding(serving))
    }

    /// Puts a backup in the database's place, and returns where the old one was set aside.
    pub async fn restore(&self, backup: &Path) -> Result<Option<PathBuf>> {
        let refusal = |cause: &str| anyhow!("{} cannot be restored: {cause}", backup.display());
        ensure!(!backup.is_dir(), refusal("it is a folder; name a file in it"));
        ensure!(backup.exists(), refusal("there is no such file"));
        let condition = store::inspect(backup).await.map_err(|it| refusal(&it.to_string()))?;
        ensure!(condition != Condition::New, refusal("it is empty"));
        let _locks =
            (self.prepare()?, self.claim()?, self.take("command", "Another recess command")?);
        let copy = snapshot(backup, &self.0).await?;

        // As plain files, since it may be too damaged to read. Its log belongs with it.
        let occasion = if self.inspect().await.is_ok() { "before-restore" } else { REFUSED };
        let (database, aside) = (self.database(), dated(&self.backups_folder(), occasion));
        let had_one = database.exists();
        let part = |path: &Path, suffix: &str| path.with_extension(format!("db{suffix}"));
        for suffix in ["", "-wal"].into_iter().filter(|it| part(&database, it).exists()) {
            fs::copy(part(&database, suffix), part(&aside, suffix))?;
            sync(&part(&aside, suffix))?;
        }
        for log in ["-wal", "-shm"].map(|it| part(&database, it)).iter().filter(|it| it.exists()) {
            fs::remove_file(log)?;
        }
        copy.persist(database)?;
        Ok(had_one.then_some(aside))
    }

    /// Makes the day's backup, unless it has one younger than `fresh`, and drops the oldest.
    /// Returns whether it made one.
    pub async fn back_up_daily(&self, today: Date, fresh: Duration) -> Result<bool> {
        let (folder, name) = (self.backups_folder(), format!("{DAILY}{today}.db"));
        let mut files = self.files();
        let is_younger = |file: &Backup, age| file.made.elapsed().is_ok_and(|it| it < age);
        if files.iter().any(|it| it.name == name && is_younger(it, fresh)) {
            return Ok(false);
        }
        for file in files.iter().filter(|it| it.name.starts_with(PARTIAL)) {
            if !is_younger(file, ABANDONED_AFTER) {
                fs::remove_file(folder.join(&file.name))?;
            }
        }
        self.snapshot().await?.persist(folder.join(&name))?;
        // By name, since copying the folder changes its files' times.
        files
            .retain(|it| it.name.starts_with(DAILY) && it.name.ends_with(".db") && it.name != name);
        files.sort_by(|one, other| other.name.cmp(&one.name));
        for old in files.iter().skip(DAILIES_KEPT - 1) {
            fs::remove_file(folder.join(&old.name))?;
        }
        Ok(true)
    }

    /// The file appears whole or not at all, and never in another's place.
    pub async fn back_up(&self, file: &Path) -> Result<()> {
        ensure!(!file.exists(), "it is there already; choose another name");
        let beside = match file.to_string_lossy().ends_with(std::path::is_separator) {
            true => file.into(),
            false => std::path::absolute(file)?.with_file_name(""),
        };
        ensure!(beside.is_dir(), "there is no folder {}", beside.display());
        Ok(snapshot(&self.database(), &beside).await?.persist(file)?)
    }

    /// A copy of the database that is deleted when it is dropped.
    pub async fn snapshot(&self) -> Result<TempPath, StoreError> {
        fs::create_dir_all(self.backups_folder())?;
        snapshot(&self.database(), &self.backups_folder()).await
    }

    /// Newest first.
    pub fn backups(&self) -> Vec<Backup> {
        let mut all = self.files();
        all.retain(|it| it.name.ends_with(".db") && !it.name.starts_with(REFUSED));
        all.sort_by(|one, other| (other.made, &other.name).cmp(&(one.made, &one.name)));
        all
    }

    fn files(&self) -> Vec<Backup> {
        let describe = |entry: io::Result<fs::DirEntry>| {
            let entry = entry.ok()?;
            let (name, about) = (entry.file_name().into_string().ok()?, entry.metadata().ok()?);
            Some(Backup { name, bytes: about.len(), made: about.modified().ok()? })
        };
        fs::read_dir(self.backups_folder()).into_iter().flatten().filter_map(describe).collect()
    }

    /// Makes the folder, and waits for any other process that is opening its database.
    fn prepare(&self) -> Result<File> {
        let attempt = || {
            ensure!(!self.0.is_file(), "it is a file, not a folder");
            let mut builder = DirBuilder::new();
            #[cfg(unix)]
            std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
            builder.recursive(true).create(self.backups_folder())?;
            let lock = self.lock_file("opening")?;
            lock.lock()?;
            Ok(lock)
        };
        let path = self.0.display();
        attempt()
            .map_err(|it| anyhow!("cannot keep data in {path}: {it}; choose a folder with --data"))
    }

    /// A server's hold on the folder. It ends with the process, however that ends.
    fn claim(&self) -> Result<File> {
        self.take("serving", "Recess")
    }

    fn take(&self, lock: &str, holder: &str) -> Result<File> {
        let lock = self.lock_file(lock)?;
        match lock.try_lock() {
            Ok(()) => Ok(lock),
            Err(TryLockError::WouldBlock) => {
                bail!("{holder} is already running on {}; close that one first", self.0.display())
            }
            Err(TryLockError::Error(error)) => Err(error.into()),
        }
    }

    fn lock_file(&self, name: &str) -> io::Result<File> {
        File::options()
            .create(true)
            .write(true)
            .truncate(false)
            .open(self.0.join(format!("{name}.lock")))
    }

    async fn inspect(&self) -> Result<Condition> {
        let (database, has_backups) = (self.database(), !self.backups().is_empty());
        let cause = match store::inspect(&database).await {
            // Starting afresh would push the good backups out within a week.
            Ok(Condition::New) if has_backups => {
                let state = if database.exists() { "empty" } else { "missing" };
                format!("it is {state}. To start afresh, move the backups folder away")
            }
            Ok(condition) => return Ok(condition),
            Err(cause) => cause.to_string(),
        };
        let advice =
            if has_backups { " `recess restore` lists the backups to go back to." } else { "" };
        bail!(
            "nothing was changed, since {} cannot be opened: {cause}.{advice}",
            database.display()
        )
    }

    async fn bring_up(&self, condition: Condition) -> Result<Store> {
        if let Condition::Older(version) = condition {
            // One for each version, so that an upgrade which keeps failing does not fill the disk.
            let file = self.backups_folder().join(format!("before-upgrade-{version}.db"));
            let copy = self.snapshot().await;
            copy.context("the database was not upgraded, since it could not be backed up first")?
                .persist(file)?;
        }
        let database = self.database();
        Store::open(&database).await.with_context(|| format!("cannot open {}", database.display()))
    }
}

/// A name for a backup in `folder` that says when it was made, and that no file has.
pub fn dated(folder: &Path, stem: &str) -> PathBuf {
    let stem = format!("{stem}-{}", Zoned::now().strftime("%Y-%m-%d-%H%M%S"));
    let names = std::iter::once(stem.clone()).chain((2..).map(|n| format!("{stem}-{n}")));
    names.map(|it| folder.join(it + ".db")).find(|it| !it.exists()).expect("they never end")
}

async fn snapshot(database: &Path, folder: &Path) -> Result<TempPath, StoreError> {
    let copy = tempfile::Builder::new().prefix(PARTIAL).tempfile_in(folder)?.into_temp_path();
    store::copy(database, &copy).await?;
    let synced = tokio::task::spawn_blocking(move || sync(&copy).map(|()| copy));
    Ok(synced.await.map_err(io::Error::other)??)
}

fn sync(file: &Path) -> io::Result<()> {
    File::options().write(true).open(file)?.sync_all()
}

#[cfg(test)]
mod tests {
    use jiff::ToSpan;
    use jiff::civil::date;

    use super::*;

    #[tokio::test]
    async fn a_backup_is_made_once_a_day_and_only_the_last_seven_dailies_stay() {
        let temporary = tempfile::tempdir().unwrap();
        let folder = Folder(temporary.path().into());
        folder.open().await.unwrap().close().await;
        let mine = folder.backups_folder().join("mine.db");
        folder.back_up(&mine).await.unwrap();
        let abandoned = folder.backups_folder().join(".partial-1");
        File::create(&abandoned).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();

        for day in date(2027, 1, 1).series(1.day()).take(9) {
            assert!(folder.back_up_daily(day, Duration::MAX).await.unwrap());
            assert!(!folder.back_up_daily(day, Duration::MAX).await.unwrap());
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

    #[tokio::test]
    async fn a_restore_is_refused_while_a_command_has_the_database_open() {
        let temporary = tempfile::tempdir().unwrap();
        let (folder, file) = (Folder(temporary.path().into()), temporary.path().join("mine.db"));
        let _command = folder.open().await.unwrap();
        folder.back_up(&file).await.unwrap();
        let refusal = folder.restore(&file).await.unwrap_err().to_string();
        assert!(refusal.starts_with("Another recess command"), "{refusal}");
    }
}
