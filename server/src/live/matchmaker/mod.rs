//! The one task that owns the queues, and makes a private room for each pair that it finds. Since it takes
//! events one at a time, a cancel comes either before a match or after it.

mod battles;
mod events;
mod overview;
mod players;
mod presence;
mod queue;
mod quick;
mod run;
mod state;

pub use events::{Event, Profile};
pub use overview::overview;
pub use quick::Seeker;
pub use state::MatchmakerTask;
