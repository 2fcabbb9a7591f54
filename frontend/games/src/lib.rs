//! The games that the engine runs. No game imports another.

pub mod blocks;
pub mod garden;
pub mod link;
pub mod moles;

use engine::game_info::GameInfo;

include!(concat!(env!("OUT_DIR"), "/all.rs"));

pub fn named(name: &str) -> Option<&'static GameInfo> {
    ALL.into_iter().find(|it| it.name == name)
}
