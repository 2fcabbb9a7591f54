//! The command line.

mod banner;
mod serve;
mod token;
mod user;
mod words;

use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Args, Parser};

use crate::store::Store;

/// A browser arcade for a family, a class or a club.
#[derive(Parser)]
#[command(name = "recess", version)]
pub enum Command {
    /// Serve the arcade to this computer and its network
    Serve(serve::Options),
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

impl Command {
    /// Does what was asked. An error is one line, fit for the person who typed the command.
    pub async fn run(self) -> Result<()> {
        match self {
            Self::Serve(options) => serve::run(options).await,
            Self::Words(command) => command.run().await,
            Self::User(command) => command.run().await,
            Self::Token(command) => command.run().await,
        }
    }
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
pub struct DataFolder {
    /// Folder for the database [default: `recess` in your user data folder]
    #[arg(long, env = "RECESS_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
}

impl DataFolder {
    fn path(&self) -> Result<PathBuf> {
        let default = || Some(dirs::data_dir()?.join("recess"));
        self.data.clone().or_else(default).context("this user has no data folder; pass --data DIR")
    }

    /// For a command that is pointless in a new database, and so probably has the wrong folder.
    async fn open_existing(&self) -> Result<Store> {
        let path = self.path()?;
        ensure!(
            Store::is_in(&path),
            "{} has no Recess database; name its folder with --data",
            path.display()
        );
        self.open().await
    }

    async fn open(&self) -> Result<Store> {
        let path = self.path()?;
        if !Store::is_in(&path) && io::stderr().is_terminal() {
            eprintln!("Starting a new database in {}.", path.display());
        }
        let refusal = |cause: &dyn std::fmt::Display| {
            anyhow!("cannot keep data in {}: {cause}; choose a folder with --data", path.display())
        };
        if path.is_file() {
            return Err(refusal(&"it is a file, not a folder"));
        }
        fs::create_dir_all(&path).map_err(|cause| refusal(&cause))?;
        Store::open(&path).await.map_err(|cause| refusal(&cause))
    }
}
