//! The `recess` command: a browser arcade in one binary. This is a library only so that it can be fuzzed.

mod auth;
mod builtin;
mod calendar;
mod cli;
mod export;
mod folder;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod housekeeping;
mod http;
mod import;
mod limits;
mod live;
mod network;
mod referee;
mod roster;
mod schedule;
mod store;
mod workers;

#[doc(hidden)]
pub use cli::main;
