//! Copies that are still being written. Each is made in a hidden folder, and takes its name only once it is whole.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

const PREFIX: &str = ".partial-";
/// This file is locked while the process that makes the copy is running.
const LOCK: &str = "recess.lock";

/// Dropping it deletes every file that has not been moved out of it.
pub struct PartialCopy {
    _lock: File,
    folder: TempDir,
}

impl PartialCopy {
    /// `parent` must be on the disk where the copy is to stay.
    pub fn new(parent: &Path) -> io::Result<Self> {
        sweep(parent);
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent)?;
        // The file is locked before it is renamed, or a sweep might take this folder for an
        // abandoned one.
        let lock = tempfile::NamedTempFile::new_in(folder.path())?;
        lock.as_file().lock()?;
        Ok(Self { _lock: lock.persist(folder.path().join(LOCK))?, folder })
    }

    /// Creates an empty file that no other user can read, since the copy will hold password hashes.
    pub fn create(&self, name: &str) -> io::Result<File> {
        Ok(tempfile::NamedTempFile::new_in(self.folder.path())?.persist(self.path(name))?)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}

/// Deletes the unfinished copies that killed processes left in `parent`.
pub fn sweep(parent: &Path) {
    for path in partials_in(parent) {
        if File::open(path.join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok()) {
            let _ = fs::remove_dir_all(path);
        }
    }
}

/// Like [`sweep`], but also deletes plain files with the prefix, which is how 0.1.0 stored an unfinished copy. Use it
/// only on Recess's own folders.
pub fn sweep_own(parent: &Path) {
    sweep(parent);
    partials_in(parent).filter(|it| it.is_file()).for_each(|it| _ = fs::remove_file(it));
}

fn partials_in(parent: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(parent).into_iter().flatten().flatten();
    entries.filter(|it| it.file_name().to_string_lossy().starts_with(PREFIX)).map(|it| it.path())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sweep_takes_what_a_killed_maker_left_and_nothing_in_use_or_another_programs() {
        let parent = tempfile::tempdir().unwrap();
        let [abandoned, foreign] = [".partial-1", ".partial-2"].map(|it| parent.path().join(it));
        [&abandoned, &foreign].iter().for_each(|it| fs::create_dir(it).unwrap());
        File::create(abandoned.join(LOCK)).unwrap();
        let in_use = PartialCopy::new(parent.path()).unwrap();
        sweep(parent.path());
        assert_eq!(
            [abandoned, foreign, in_use.path(LOCK)].map(|it| it.exists()),
            [false, true, true]
        );
    }
}
