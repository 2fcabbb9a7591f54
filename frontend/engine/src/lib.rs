//! What every game shares: the frame loop, input, drawing, sound and saves. It knows no game by name,
//! and no server.
//!
//! A game describes itself with a [`game_info::GameInfo`], plays through a [`scene::Scene`], and hands
//! both over as a [`game_module::GameModule`]. The [`driver`] runs it, outside Yew.

mod active_run;
pub mod audio;
pub mod canvas;
pub mod challenges;
pub mod clock;
pub mod console;
pub mod driver;
pub mod frames;
pub mod game_info;
pub mod game_module;
pub mod hud;
pub mod input;
pub mod meter;
pub mod miniature;
pub mod particles;
pub mod records;
mod replay_player;
pub mod request;
mod save_loader;
pub mod saves;
pub mod scene;
mod scene_factory;
pub mod widgets;

pub use active_run::describe;
