//! The data folder: where it is, and which files it has.

mod locks;

use std::path::PathBuf;
use std::time::SystemTime;
use std::{env, fs, io};

pub const DATABASE: &str = "recess.db";
const PORTABLE: &str = "recess-data";

/// A file in the `backups` folder.
pub struct BackupFile {
    pub name: String,
    pub bytes: u64,
    pub made: SystemTime,
}

/// The prefix given to a database that could not be opened and that a restore replaced.
pub const UNUSABLE_PREFIX: &str = "refused";

#[derive(Clone)]
pub struct Folder(pub PathBuf);

impl Folder {
    /// The folder to use when none is named.
    pub fn for_this_user() -> Option<Self> {
        Self::beside_program().or_else(|| Self::choose(dirs::data_local_dir(), dirs::data_dir()))
    }

    /// Making a folder of this name beside the program is what lets both travel on a USB stick.
    fn beside_program() -> Option<Self> {
        Some(env::current_exe().ok()?.with_file_name(PORTABLE)).filter(|it| it.is_dir()).map(Self)
    }

    /// The local and roaming folders differ only on Windows. A school copies the roaming folder
    /// between computers, which can damage a database, so it is used only if the data is already
    /// there.
    fn choose(local: Option<PathBuf>, roaming: Option<PathBuf>) -> Option<Self> {
        let folders = [local, roaming].into_iter().flatten().map(|it| Self(it.join("recess")));
        folders.clone().find(Self::has_data).or_else(|| folders.clone().next())
    }

    /// Backups count, so that a lost database is reported and not replaced with an empty one.
    pub fn has_data(&self) -> bool {
        self.database().exists() || !self.backups().is_empty()
    }

    pub fn database(&self) -> PathBuf {
        self.0.join(DATABASE)
    }

    /// This file says that the folder's site is in PostgreSQL, so that any database here is out of date.
    pub fn postgres_note(&self) -> PathBuf {
        self.0.join("in-postgresql.txt")
    }

    pub fn backups_folder(&self) -> PathBuf {
        self.0.join("backups")
    }

    /// Newest first.
    pub fn backups(&self) -> Vec<BackupFile> {
        let mut all = self.files();
        all.retain(|it| it.name.ends_with(".db") && !it.name.starts_with(UNUSABLE_PREFIX));
        all.sort_by(|one, other| (other.made, &other.name).cmp(&(one.made, &one.name)));
        all
    }

    pub fn files(&self) -> Vec<BackupFile> {
        let describe = |entry: io::Result<fs::DirEntry>| {
            let entry = entry.ok()?;
            let (name, about) = (entry.file_name().into_string().ok()?, entry.metadata().ok()?);
            Some(BackupFile { name, bytes: about.len(), made: about.modified().ok()? })
        };
        fs::read_dir(self.backups_folder()).into_iter().flatten().filter_map(describe).collect()
    }

    /// What to type in order to list this folder's backups or, with one's name after it, to put that back.
    pub fn restore_command(&self) -> String {
        let folder = std::path::absolute(&self.0).unwrap_or(self.0.clone());
        let folder = folder.to_string_lossy();
        let quoted = match cfg!(windows) {
            // A backslash just before the quote would escape it.
            true => format!("\"{}\"", folder.trim_end_matches('\\')).into(),
            false => shlex::try_quote(&folder).expect("no path has a null byte"),
        };
        format!("recess restore --data {quoted}")
    }
}

#[cfg(test)]
mod tests {
    use std::fs::File;

    use super::*;

    #[test]
    fn a_new_install_uses_the_local_folder_and_data_in_the_roaming_one_is_still_found() {
        for (files, chosen) in [
            (&[][..], "Local"),
            (&["Roaming/recess/opening.lock"], "Local"),
            (&["Roaming/recess/recess.db"], "Roaming"),
            (&["Roaming/recess/backups/daily-2027-01-01.db"], "Roaming"),
            (&["Roaming/recess/recess.db", "Local/recess/opening.lock"], "Roaming"),
            (&["Roaming/recess/recess.db", "Local/recess/recess.db"], "Local"),
        ] {
            let profile = tempfile::tempdir().unwrap();
            for file in files.iter().map(|file| profile.path().join(file)) {
                fs::create_dir_all(file.parent().unwrap()).unwrap();
                File::create(file).unwrap();
            }
            let [local, roaming] = ["Local", "Roaming"].map(|it| Some(profile.path().join(it)));
            let folder = Folder::choose(local, roaming).unwrap();
            assert_eq!(folder.0, profile.path().join(chosen).join("recess"), "{files:?}");
        }
    }
}
