//! A room: `state` has its data, `seating` who comes and goes, `rounds` what they play, and `view` what each is told.

mod rounds;
mod saved;
mod seating;
mod state;
mod view;

pub use saved::SavedRoom;
pub use state::{Room, Round};
