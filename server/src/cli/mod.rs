//! The command line.

mod backup;
mod banner;
mod listener;
mod logging;
mod serve;
mod signals;
mod token;
mod user;
mod words;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::{Args, Parser};
use tokio::runtime::Runtime;

use crate::folder::Folder;
use crate::store::Store;
use serve::Launch;

/// A browser arcade for a family, a class or a club. With no command, it serves.
#[derive(Parser)]
#[command(name = "recess", version)]
enum Command {
    /// Serve the arcade to this computer and its network
    Serve(serve::Options),
    /// Copy everything into one file, even while serving
    Backup(backup::Backup),
    /// Go back to a backup
    Restore(backup::Restore),
    /// Import or export the word bank
    #[command(subcommand)]
    Words(words::Command),
    /// Make an admin, or reset a password
    #[command(subcommand)]
    User(user::Command),
    /// Make or revoke an admin's API token
    #[command(subcommand)]
    Token(token::Command),
}

/// Does what the arguments ask. An error is one line, fit for the person who typed them.
pub fn main() -> ExitCode {
    let launch = if std::env::args_os().len() > 1 { Launch::Typed } else { Launch::Clicked };
    let Err(error) = run(launch) else { return ExitCode::SUCCESS };
    eprintln!("recess: {error:#}");
    // A double click's window would close before anyone had read it.
    if launch == Launch::Clicked && io::stdin().is_terminal() {
        eprintln!("Press Enter to close.");
        io::stdin().lines().next();
    }
    ExitCode::FAILURE
}

fn run(launch: Launch) -> Result<()> {
    let mut args = Vec::from_iter(std::env::args_os());
    let is_for_serve = |it: &str| it.starts_with("--") && !["--help", "--version"].contains(&it);
    if args.get(1).is_none_or(|it| it.to_str().is_some_and(is_for_serve)) {
        args.insert(1, "serve".into());
    }
    let command = match launch {
        Launch::Typed => Command::parse_from(args),
        Launch::Clicked => Command::try_parse_from(args)?,
    };
    let runtime = Runtime::new()?;
    let outcome = runtime.block_on(async {
        match command {
            Command::Serve(options) => serve::run(options, launch).await,
            Command::Backup(command) => command.run().await,
            Command::Restore(command) => command.run().await,
            Command::Words(command) => command.run().await,
            Command::User(command) => command.run().await,
            Command::Token(command) => command.run().await,
        }
    });
    // A job that has outlasted the deadline for stopping is not waited for.
    runtime.shutdown_background();
    outcome
}

/// A reader that has seen enough, as `head` soon has, is no error.
fn print(output: impl AsRef<[u8]>) -> Result<()> {
    match io::stdout().write_all(output.as_ref()).and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Where everything is kept.
#[derive(Args)]
struct DataFolder {
    /// Folder for the database and its backups [default: `recess` in your user data folder]
    #[arg(long, env = "RECESS_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
}

impl DataFolder {
    fn folder(&self) -> Result<Folder> {
        let default = || Some(dirs::data_dir()?.join("recess"));
        let path = self.data.clone().or_else(default);
        Ok(Folder(path.context("this user has no data folder; pass --data DIR")?))
    }

    /// For a command that is pointless in a new database, and so probably has the wrong folder.
    fn existing(&self) -> Result<Folder> {
        let folder = self.folder()?;
        ensure!(
            folder.database().exists(),
            "{} has no Recess database; name its folder with --data",
            folder.0.display()
        );
        Ok(folder)
    }

    async fn open_existing(&self) -> Result<Store> {
        self.existing()?.open().await
    }

    async fn open(&self) -> Result<Store> {
        let folder = self.folder()?;
        if !folder.database().exists() && io::stderr().is_terminal() {
            eprintln!("Starting a new database in {}.", folder.0.display());
        }
        folder.open().await
    }
}
