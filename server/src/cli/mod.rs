//! The command line.

#[cfg(windows)]
mod autostart;
mod backup;
mod banner;
mod copy;
mod listener;
mod logging;
mod output;
mod serve;
mod signals;
mod site;
mod storage;
mod token;
mod user;
mod words;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use tokio::runtime::Runtime;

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
    /// Copy the site into PostgreSQL, or back
    Copy(copy::CopySite),
    /// Import or export the word bank, or put a list in a link
    #[command(subcommand)]
    Words(words::Command),
    /// Make an admin, or reset a password
    #[command(subcommand)]
    User(user::Command),
    /// Make or revoke an admin's API token
    #[command(subcommand)]
    Token(token::Command),
    /// Write the site that needs no server into a folder
    Site(site::Site),
    /// Start Recess whenever you sign in to Windows, or stop doing so
    #[cfg(windows)]
    #[command(subcommand)]
    Autostart(autostart::Command),
}

/// Does what the arguments ask. An error is one line, fit for the person who typed them.
pub fn main() -> ExitCode {
    let launch = if std::env::args_os().len() > 1 { Launch::Typed } else { Launch::Clicked };
    let Err(error) = run(launch) else { return ExitCode::SUCCESS };
    eprintln!("recess: {error:#}");
    // After a double click, the window would close before anyone had read the error.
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
    let result = runtime.block_on(async {
        match command {
            Command::Serve(options) => serve::run(options, launch).await,
            Command::Backup(command) => command.run().await,
            Command::Restore(command) => command.run().await,
            Command::Copy(command) => command.run().await,
            Command::Words(command) => command.run().await,
            Command::User(command) => command.run().await,
            Command::Token(command) => command.run().await,
            Command::Site(command) => command.run(),
            #[cfg(windows)]
            Command::Autostart(command) => command.run(),
        }
    });
    // Jobs that are still running after the shutdown deadline are abandoned.
    runtime.shutdown_background();
    result
}
