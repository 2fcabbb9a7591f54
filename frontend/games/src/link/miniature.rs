//! A rival's board.

use engine::canvas::{Atlas, Layer};
use engine::miniature::Miniature;
use platform::i18n::t;
use shared::games::link::{Item, Link, Rulebook};
use yew::AttrValue;

use super::assets::Assets;
use super::scene::LinkScene;
use super::{items, tiles};

/// A race's rows and columns.
const SIZE: [u32; 3] = Rulebook::LATEST.race_board;

impl Miniature for LinkScene {
    const ASPECT: f64 = SIZE[1] as f64 / SIZE[0] as f64;

    type Sprites = Atlas;

    fn sprites(assets: &Assets, width: u32) -> (Atlas, [u32; 2]) {
        let cell = (width / SIZE[1]).max(4);
        (tiles::atlas(&assets.faces, [cell.into(); 2]), [SIZE[1] * cell, SIZE[0] * cell])
    }

    fn paint(layer: &Layer, atlas: &Atlas, game: &Link) {
        layer.context.set_global_alpha(if game.is_frozen() { 0.4 } else { 1.0 });
        for ((row, col), tile) in game.board().tiles() {
            let [x, y] = [col, row].map(|index| f64::from(index) * atlas.side());
            atlas.draw(layer, tile.kind.into(), x, y);
        }
    }

    fn badge(game: &Link) -> u32 {
        game.pairs_left()
    }

    fn attack_label(item: u8) -> AttrValue {
        Item::from_repr(item.into()).map(|it| t(items::look(it).1)).unwrap_or_default()
    }
}
