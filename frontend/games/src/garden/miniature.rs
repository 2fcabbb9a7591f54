//! A rival's lawn.

use std::cell::RefCell;

use engine::canvas::Layer;
use engine::miniature::Miniature;
use shared::games::garden::{Garden, HEIGHT, WIDTH};
use shared::run::Game;

use super::art::Sprites;
use super::assets::Assets;
use super::camera::Camera;
use super::cast::Cast;
use super::scene::GardenScene;

/// Below this scale nobody would see a figure move, so only the first frame of each move is rendered.
const LEAST_MOVING_SCALE: f64 = 0.3;
const MOST_ENLARGEMENT: f64 = 2.5;

impl Miniature for GardenScene {
    const ASPECT: f64 = WIDTH as f64 / HEIGHT as f64;

    type Sprites = (Camera, RefCell<Sprites>);

    fn sprites(assets: &'static Assets, width: u32) -> (Self::Sprites, [u32; 2]) {
        let size = [width, width * HEIGHT as u32 / WIDTH as u32];
        let camera = Camera::new(size.map(f64::from), [WIDTH as i16, HEIGHT as i16], 0.0);
        // On a very small lawn, figures of their true size would be specks.
        let scale = (camera.scale * MOST_ENLARGEMENT).min(LEAST_MOVING_SCALE).max(camera.scale);
        ((camera, Sprites::new(&assets.puppets, scale).into()), size)
    }

    fn paint(layer: &Layer, (camera, sprites): &Self::Sprites, game: &Garden) {
        let cast = Cast { game, camera, idle_ms: 0.0 };
        let mut actors =
            Vec::from_iter((game.brain.health > 0).then(|| cast.brain(game.brain.at, false)));
        cast.line_up(&mut actors);
        for actor in actors {
            let progress = if camera.scale < LEAST_MOVING_SCALE { 0.0 } else { actor.progress };
            sprites.borrow_mut().draw(layer, actor.look, progress, actor.feet);
        }
    }

    fn badge(game: &Garden) -> u32 {
        game.score()
    }
}
