//! A game as others see it in a match: small beside the player's own, or large on a projector.

use yew::AttrValue;

use crate::canvas::Layer;
use crate::game_module::GameModule;

/// Implemented by the scene of a game that has matches.
pub trait Miniature: GameModule {
    /// Its width over its height.
    const ASPECT: f64;

    /// What is painted once for all the miniatures of one size.
    type Sprites;

    /// Returns the sprites, and the size in pixels of a miniature that is about `width` across.
    fn sprites(assets: &'static Self::Assets, width: u32) -> (Self::Sprites, [u32; 2]);

    /// Draws the whole of a game on a clear canvas.
    fn paint(layer: &Layer, sprites: &Self::Sprites, game: &Self::Game);

    /// The number that is shown with it.
    fn badge(game: &Self::Game) -> u32;

    /// What is written on an attack as it flies.
    fn attack_label(_power: u8) -> AttrValue {
        AttrValue::default()
    }
}
