//! Confetti on a layer of its own, which is hidden and costs nothing while there is none.

use js_sys::Math::random;

use crate::canvas::Layer;

/// Lengths are in the game's cells and times in seconds.
const GRAVITY: f64 = 34.0;
const LIFETIME: f64 = 0.7;
const SIZE: f64 = 0.42;

struct Particle {
    x: f64,
    y: f64,
    speed_x: f64,
    speed_y: f64,
    life: f64,
    color: &'static str,
}

/// The particles in flight.
pub struct Particles {
    layer: Layer,
    cell: f64,
    flying: Vec<Particle>,
    last_frame: Option<f64>,
}

impl Particles {
    pub fn new(layer: Layer) -> Self {
        layer.canvas.set_hidden(true);
        Self { layer, cell: 0.0, flying: Vec::new(), last_frame: None }
    }

    /// Covers `columns` by `rows` cells of `cell` pixels.
    pub fn resize(&mut self, columns: u32, rows: u32, cell: u32) {
        self.layer.resize(columns * cell, rows * cell);
        self.cell = cell.into();
    }

    /// Throws `count` particles up and outwards from a point, at up to `speed`.
    pub fn burst(&mut self, (x, y): (f64, f64), color: &'static str, count: u32, speed: f64) {
        for _ in 0..count {
            let (speed_x, speed_y) = ((random() - 0.5) * speed, (0.1 - random()) * speed);
            let life = LIFETIME * (0.6 + 0.4 * random());
            self.flying.push(Particle { x, y, speed_x, speed_y, life, color });
        }
    }

    pub fn are_flying(&self) -> bool {
        !self.flying.is_empty()
    }

    /// Moves and draws them.
    pub fn draw(&mut self, now: f64) {
        if self.flying.is_empty() {
            return;
        }
        let seconds = self.last_frame.replace(now).map_or(0.0, |last| (now - last) / 1000.0);
        let Self { layer, cell, flying, .. } = self;
        layer.clear();
        flying.retain(|particle| particle.life > seconds);
        for particle in flying.iter_mut() {
            particle.life -= seconds;
            particle.speed_y += GRAVITY * seconds;
            particle.x += particle.speed_x * seconds;
            particle.y += particle.speed_y * seconds;
            let side = SIZE * *cell * particle.life / LIFETIME;
            let (left, top) = (particle.x * *cell - side / 2.0, particle.y * *cell - side / 2.0);
            layer.context.set_fill_style_str(particle.color);
            layer.context.fill_rect(left, top, side, side);
        }
        layer.canvas.set_hidden(flying.is_empty());
        if flying.is_empty() {
            self.last_frame = None;
        }
    }
}
