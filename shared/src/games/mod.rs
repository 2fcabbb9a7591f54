//! The rules of each game that is played as a [`Run`](crate::run::Run).

pub mod blocks;
pub mod garden;
pub mod link;
pub mod moles;
