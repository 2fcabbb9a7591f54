//! Runs the game on the open page: its phases, its frame loop and its saves.
//!
//! The page sends [`Request`](crate::request::Request)s to a [`DriverHandle`], and reads a [`View`] from
//! it. Yew hears of a change of phase through `refresh`, and never of a tick.

mod controls;
mod frame;
mod handle;
mod lesson;
mod lifecycle;
mod playback;
mod state;
mod view;

pub use handle::{DriverHandle, state_outside_a_game};
pub use lesson::Lesson;
pub use state::Scorekeeper;
pub use view::{Phase, ReplayView, View};
