//! The characters are cut-out puppets: each `parts.svg` has parts, and `puppets.json` says how
//! those join and move. Each frame of an animation is rendered once, a little before it is needed.

mod files;
mod look;
mod picture;
mod rig;
mod sheet;
mod sprites;

pub use files::{FOLDERS, Puppets};
pub use look::{Extra, Figure, Look, Move, Prop, Tint};
pub use sprites::Sprites;
