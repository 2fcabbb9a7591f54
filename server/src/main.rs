//! The `recess` command: a browser arcade in one binary.

mod auth;
mod builtin;
mod calendar;
mod cli;
mod export;
mod http;
mod import;
mod live;
mod network;
mod referee;
mod roster;
mod schedule;
mod store;
mod workers;

use std::process::ExitCode;

use clap::Parser;

#[tokio::main]
async fn main() -> ExitCode {
    match cli::Command::parse().run().await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("recess: {error:#}");
            ExitCode::FAILURE
        }
    }
}
