//! File locks that keep the server, commands and a restore out of each other's way.
//!
//! A lock is held until its [`File`] is dropped or the process ends.

use std::fs::{self, DirBuilder, File, TryLockError};
use std::io;

use anyhow::{Result, anyhow, bail, ensure};

use super::Folder;

const OPENING_LOCK: &str = "opening.lock";
const SERVING_LOCK: &str = "serving.lock";
const COMMAND_LOCK: &str = "command.lock";
const ADDRESS: &str = "address.txt";
const NODE: &str = "node.txt";

impl Folder {
    /// Makes the folder, and waits for any other process that is opening its database.
    pub fn lock_for_opening(&self) -> Result<File> {
        let attempt = || {
            ensure!(!self.0.is_file(), "it is a file, not a folder");
            let mut builder = DirBuilder::new();
            #[cfg(unix)]
            std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
            builder.recursive(true).create(self.backups_folder())?;
            let lock = self.lock_file(OPENING_LOCK)?;
            lock.lock()?;
            Ok(lock)
        };
        let path = self.0.display();
        attempt()
            .map_err(|it| anyhow!("cannot keep data in {path}: {it}; choose a folder with --data"))
    }

    /// Fails if a server is running on this folder.
    pub fn lock_for_serving(&self) -> Result<File> {
        self.try_lock(SERVING_LOCK, "Recess")
    }

    /// Says where the server that holds the lock can be opened. Windows lets nobody else read the lock itself.
    pub fn note_address(&self, url: &str) -> io::Result<()> {
        fs::write(self.0.join(ADDRESS), url)
    }

    /// The address of the server that is running on this folder, if one is.
    pub fn running_at(&self) -> Option<String> {
        let is_held = matches!(
            File::open(self.0.join(SERVING_LOCK)).ok()?.try_lock(),
            Err(TryLockError::WouldBlock)
        );
        fs::read_to_string(self.0.join(ADDRESS)).ok().filter(|it| is_held && it.starts_with("http"))
    }

    /// Keeps the secret of the node that holds the lock, and returns that of the last one that did.
    pub fn swap_node_secret(&self, secret: &str) -> io::Result<String> {
        let last = fs::read_to_string(self.0.join(NODE)).unwrap_or_default();
        let mut file = tempfile::NamedTempFile::new_in(&self.0)?;
        io::Write::write_all(&mut file, secret.as_bytes())?;
        file.persist(self.0.join(NODE))?;
        Ok(last)
    }

    /// Any number of commands can hold this at once.
    pub fn lock_for_command(&self) -> io::Result<File> {
        let lock = self.lock_file(COMMAND_LOCK)?;
        lock.lock_shared()?;
        Ok(lock)
    }

    /// Takes every lock, and fails if a server or a command is running.
    pub fn lock_for_restoring(&self) -> Result<[File; 3]> {
        Ok([
            self.lock_for_opening()?,
            self.lock_for_serving()?,
            self.try_lock(COMMAND_LOCK, "Another recess command")?,
        ])
    }

    /// Takes the server's and the commands' locks without creating any file. `None` if either is
    /// held.
    pub fn lock_without_writing(&self) -> Option<Vec<File>> {
        let files = [SERVING_LOCK, COMMAND_LOCK].map(|it| File::open(self.0.join(it)));
        files.into_iter().flatten().map(|lock| lock.try_lock().ok().map(|()| lock)).collect()
    }

    fn try_lock(&self, lock: &str, holder: &str) -> Result<File> {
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
        File::options().create(true).write(true).truncate(false).open(self.0.join(name))
    }
}
