//! Where a site is kept: in its data folder, or in PostgreSQL.

use std::{fmt, fs, io};

use crate::folder::Folder;
use crate::store::PostgresUrl;

#[derive(Clone)]
pub struct Storage {
    /// With PostgreSQL, it has only the backups.
    pub folder: Folder,
    pub postgres: Option<PostgresUrl>,
}

impl From<Folder> for Storage {
    fn from(folder: Folder) -> Self {
        Self { folder, postgres: None }
    }
}

impl fmt::Display for Storage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.postgres {
            Some(url) => url.fmt(formatter),
            None => self.folder.0.display().fmt(formatter),
        }
    }
}

impl Storage {
    /// Notes in the folder which engine has its site.
    pub fn note_engine(&self) -> io::Result<()> {
        let note = self.folder.postgres_note();
        match &self.postgres {
            Some(url) => {
                fs::write(note, format!("This folder's site is in PostgreSQL, in {url}.\n"))
            }
            None if note.exists() => fs::remove_file(note),
            None => Ok(()),
        }
    }

    /// What to type in order to list the backups or, with one's name after it, to put that back.
    pub fn restore_command(&self) -> String {
        self.folder.restore_command()
            + if self.postgres.is_some() { " --database-url URL" } else { "" }
    }
}
