//! A match of Blocks, Link or Garden on screen. `game`, `table` and `own_game` know the game's types,
//! and `player` is compiled once.

mod boards;
mod controls;
mod game;
mod own_game;
mod player;
mod table;

pub use game::{ArenaGame, module};
pub use player::{ArenaPlayer, ArenaView, MatchPhase};
