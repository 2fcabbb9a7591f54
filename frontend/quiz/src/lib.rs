//! The layer of words that a game can wear, in the browser. It knows no game by name.
//!
//! A game's scene implements [`Host`], and [`WordScene`] then is that game with words: it shows the questions over
//! the stage, and hands everything else on. Word Link has a scene of its own, and uses only [`menu`], [`results`]
//! and [`Learner`].

mod address;
mod chooser;
mod decks;
mod host;
mod keys;
mod learner;
pub mod menu;
mod panel;
pub mod results;
mod scene;

pub use decks::ask_ahead;
pub use host::{Host, PadActions};
pub use learner::{Learner, speech};
pub use scene::WordScene;
