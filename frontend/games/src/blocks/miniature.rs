//! A rival's field.

use engine::canvas::Layer;
use engine::miniature::Miniature;
use shared::games::blocks::{Block, Blocks, HEIGHT, WIDTH};
use yew::AttrValue;

use super::scene::BlocksScene;
use super::tiles::Tiles;

const METER: &str = "#ff4d5e";

impl Miniature for BlocksScene {
    const ASPECT: f64 = WIDTH as f64 / HEIGHT as f64;

    type Sprites = Tiles;

    fn sprites((): &(), width: u32) -> (Tiles, [u32; 2]) {
        let cell = (width / WIDTH as u32).max(2);
        (Tiles::new(cell), [WIDTH, HEIGHT].map(|cells| cells as u32 * cell))
    }

    fn paint(layer: &Layer, tiles: &Tiles, game: &Blocks) {
        for row in (HEIGHT - game.field().stack_height()).max(0)..HEIGHT {
            for (col, block) in (0..).zip(game.field().row(row)) {
                block.inspect(|&block| tiles.block(layer, (row, col), block));
            }
        }
        if let Some(piece) = game.piece() {
            piece
                .cells()
                .into_iter()
                .for_each(|cell| tiles.block(layer, cell, Block::Piece(piece.kind)));
        }
        let (side, rows) = (tiles.side(), f64::from(game.incoming()));
        layer.context.set_fill_style_str(METER);
        layer.context.fill_rect(0.0, (f64::from(HEIGHT) - rows) * side, side / 2.0, rows * side);
    }

    fn badge(game: &Blocks) -> u32 {
        game.attack()
    }

    fn attack_label(rows: u8) -> AttrValue {
        rows.to_string().into()
    }
}
