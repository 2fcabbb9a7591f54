//! The `recess` command: a browser arcade in one binary. This is a library only so that it can be fuzzed.
//!
//! Imports point one way. `cli` uses `http`; `http` uses `live`, `cluster`, `referee` and `backup`; and
//! all of them use `store`, which uses none of them.

mod actor;
mod auth;
mod backup;
mod builtin;
mod bundle;
mod calendar;
mod cli;
mod clock;
mod cluster;
mod database;
mod folder;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod housekeeping;
mod http;
mod limits;
mod live;
mod names;
mod network;
mod privacy;
mod referee;
mod report_file;
mod static_site;
mod storage;
mod store;
mod workers;

#[doc(hidden)]
pub use cli::main;
