//! The rules of every Recess game, as pure state machines, and the messages of its API.
//!
//! The browser and the server must reach the same state from the same inputs, so nothing here
//! touches I/O, a clock, floats or hash order. The one exception is the library that schedules reviews,
//! on which no run depends.
//!
//! ```
//! use shared::games::blocks::{Blocks, Command, Config};
//! use shared::run::{Game, Replay, Session};
//!
//! let mut live = Session::<Blocks>::new("demo".into(), Config::default(), 7)?;
//! live.command(Command::Left);
//! live.tick();
//! live.command(Command::HardDrop);
//!
//! let replayed = Replay::<Blocks>::new(live.run().clone())?.finish()?;
//! assert_eq!(replayed.game().score(), live.game().score());
//! # Ok::<(), shared::run::RunError>(())
//! ```

// The OpenAPI schemas need `std`. The browser's build has none, and so keeps the rest pure.
#![cfg_attr(not(feature = "schema"), no_std)]
#![deny(clippy::float_arithmetic, missing_docs)]

extern crate alloc;

pub mod accounts;
pub mod api;
pub mod bots;
pub mod fragment;
pub mod games;
pub mod level;
pub mod live;
pub mod message;
pub mod quiz;
pub mod rng;
pub mod run;
pub mod text;
pub mod versus;
pub mod words;

/// The milliseconds in a day.
pub const DAY_MS: i64 = 24 * 60 * 60 * 1000;
