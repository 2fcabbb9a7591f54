//! The pages around the board.

pub mod battle;
mod battle_report;
pub mod homework;
pub mod lobby;
pub mod my_words;
pub mod practice;
pub mod profile;
pub mod rankings;
pub mod sent_list;
pub mod set;
mod unit;
