//! Players for an empty seat. A bot sees what a player sees, and acts only by a player's commands.

mod blocks;
mod bot;
mod link;
mod stack;
mod words;

pub use blocks::BlocksBot;
pub use bot::{Bot, NoBot};
pub use link::LinkBot;
pub use words::{Pupil, WordLinkBot, WordsBot};
