//! The pieces of a screen that need the engine: controls, modes and the stage's parts.

mod controls;
pub mod keycaps;
pub mod mode_card;
pub mod settings_form;
pub mod stage;
