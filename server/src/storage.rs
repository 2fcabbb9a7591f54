//! Where a site is kept: in its data folder, or in PostgreSQL.

use std::fmt;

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
    /// What to type in order to list the backups or, with one's name after it, to put that back.
    pub fn restore_command(&self) -> String {
        self.folder.restore_command()
            + if self.postgres.is_some() { " --database-url URL" } else { "" }
    }
}
