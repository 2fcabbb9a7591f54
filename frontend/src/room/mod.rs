//! The entry point of rooms: the way in, the lobby, a match on screen, and past matches.

mod address;
mod app;
mod arena;
mod bots;
mod context;
mod emotes;
mod entrance;
mod history;
mod host;
mod joining;
mod lobby;
mod names;
mod player;
mod podium;
mod poster;
mod quick;
mod ratings;
mod replay;
mod requests;
mod rules;
mod seat_sheet;
mod standings;

pub use app::start_rooms;
