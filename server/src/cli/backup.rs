//! `recess backup` and `recess restore`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use jiff::Zoned;

use super::output::print;
use super::storage::StorageOptions;
use crate::{backup, folder};

#[derive(Args)]
pub struct Backup {
    /// The file to make, or a folder to make it in
    #[arg(default_value = ".")]
    file: PathBuf,
    #[command(flatten)]
    data: StorageOptions,
}

#[derive(Args)]
pub struct Restore {
    /// A backup's path, or its name in the list. Leave it out to see the list
    file: Option<PathBuf>,
    #[command(flatten)]
    data: StorageOptions,
}

impl Backup {
    /// Prints the file's path, and nothing else.
    pub async fn run(self) -> Result<()> {
        let data = self.data.existing().await?;
        let file =
            if self.file.is_dir() { backup::dated_path(&self.file, "recess") } else { self.file };
        backup::to_file(&data, &file)
            .await
            .with_context(|| format!("cannot back up to {}", file.display()))?;
        print(format!("{}\n", file.display()))
    }
}

impl Restore {
    pub async fn run(self) -> Result<()> {
        let data = self.data.storage()?;
        let (kept, backups) = (data.folder.backups_folder(), data.folder.backups());
        let Some(file) = self.file else {
            ensure!(!backups.is_empty(), "{} has no backups; name a file", kept.display());
            let line = |it: &folder::BackupFile| {
                let made = Zoned::try_from(it.made).unwrap_or_default();
                format!("  {}  {}\n", made.strftime("%Y-%m-%d %H:%M"), it.name)
            };
            let names = String::from_iter(backups.iter().map(line));
            let advice = format!("Put one back with: {} NAME", data.restore_command());
            return print(format!("In {}, newest first:\n{names}{advice}\n", kept.display()));
        };
        let is_listed = !file.exists() && backups.iter().any(|it| file == it.name);
        let aside = backup::restore(&data, &if is_listed { kept.join(file) } else { file }).await?;
        let aside = aside.map(|it| format!(" What it replaced is now {}", it.display()));
        print(format!("Restored into {data}.{}\n", aside.unwrap_or_default()))
    }
}
