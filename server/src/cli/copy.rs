//! `recess copy`: moving a site between its data folder and PostgreSQL.

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};

use super::output::print;
use super::storage::StorageOptions;
use crate::storage::Storage;
use crate::{backup, database, store};

#[derive(Args)]
pub struct CopySite {
    /// Where the site is to be. It stays where it was too
    #[arg(long, value_name = "ENGINE", ignore_case = true)]
    to: Engine,
    #[command(flatten)]
    data: StorageOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Engine {
    #[value(alias = "postgresql")]
    Postgres,
    Sqlite,
}

impl CopySite {
    pub async fn run(self) -> Result<()> {
        let postgres = self.data.storage()?;
        let url = postgres
            .postgres
            .as_ref()
            .context("name the PostgreSQL database with --database-url")?;
        let (sqlite, file) = (Storage::from(postgres.folder.clone()), postgres.folder.database());
        let has_site = database::has_site(url).await?;
        let (to, aside, options) = match self.to {
            Engine::Postgres => {
                ensure!(
                    file.exists(),
                    "{sqlite} has no Recess database; name its folder with --data"
                );
                ensure!(
                    !has_site,
                    "{url} has a site already. To replace it, run: {} {}",
                    postgres.restore_command(),
                    file.display()
                );
                (&postgres, backup::restore(&postgres, &file).await?, "with")
            }
            Engine::Sqlite => {
                ensure!(has_site, "{url} has no Recess database");
                store::check_not_served(url).await?;
                drop(sqlite.folder.lock_for_opening()?);
                let copy = backup::snapshot(&postgres).await?;
                (&sqlite, backup::restore(&sqlite, &copy.path()).await?, "without")
            }
        };
        let aside = aside
            .map(|it| format!("What it replaced is now {}\n", it.display()))
            .unwrap_or_default();
        print(format!(
            "Copied into {to}, and checked every row. From now on, run Recess {options} --database-url.\n{aside}"
        ))
    }
}
