//! A hunt: one sitting of stages or of practice, or one race against others.
//!
//! It runs outside Yew, which only shows it. Listeners, timers and replies never touch it
//! themselves: each sends an event, and [`HuntHandle`] hands those over one at a time.

mod answer_box;
mod back;
mod board;
mod event;
mod frames;
mod friend;
mod handle;
mod listeners;
mod parts;
mod picking;
mod question_parts;
mod race;
mod race_parts;
mod received;
mod screen;
mod solo_parts;
mod state;
mod steps;

pub use handle::HuntHandle;
pub use screen::screen;
