//! Answers each event with sound and motion. Nothing here changes or delays the game.

use engine::audio;
use engine::canvas::Layer;
use engine::hud::Pops;
use engine::particles::Particles;
use platform::i18n::{BlocksStrings, T, fill, t};
use platform::{dom, format, settings};
use shared::games::blocks::{
    Block, Blocks, Clear, Ending, Event, HEIGHT, Mode, Piece, Row, Spin, WIDTH,
};
use web_sys::HtmlElement;

use super::tiles::{self, ROWS};

pub struct Effects {
    well: HtmlElement,
    pops: Pops,
    particles: Particles,
    is_lively: bool,
    /// Two names for one animation: changing the name is what restarts it.
    bumps: [&'static str; 2],
}

impl Effects {
    pub fn new(stage: &HtmlElement) -> Self {
        let well = dom::find(stage, ".well");
        dom::set_attribute(&well, "data-motion", "");
        let particles = Particles::new(Layer::find(stage, ".particles"));
        let pops = Pops::find(stage, ".pops");
        Self { well, pops, particles, is_lively: false, bumps: ["bump", "bump-again"] }
    }

    pub fn configure(&mut self, cell: u32) {
        self.is_lively = settings::effects();
        self.particles.resize(WIDTH as u32, ROWS as u32, cell);
    }

    pub fn draw(&mut self, now: f64) {
        self.particles.draw(now);
    }

    pub fn need_frames(&self) -> bool {
        self.particles.are_flying()
    }

    pub fn react(&mut self, game: &Blocks, event: &Event) {
        let sound = match *event {
            Event::Spawned => return,
            Event::Shifted => "blocks.shift",
            Event::Turned => "blocks.turn",
            Event::SoftDropped => "blocks.softDrop",
            Event::Held => "blocks.hold",
            Event::Count(0) => {
                self.pops.replace("count", "", &t(T::Go));
                "blocks.go"
            }
            Event::Count(number) => {
                self.pops.replace("count", "", &number.to_string());
                "blocks.count"
            }
            Event::Locked { piece, dropped } => {
                self.land(piece, dropped);
                if dropped.is_some() { "blocks.hardDrop" } else { "blocks.lock" }
            }
            Event::Scored(ref clear) => return self.celebrate(game, clear),
            Event::Attacked(_) => "room.attack",
            Event::Threatened => "room.warn",
            Event::Raised(_) => "room.hit",
            Event::LevelUp(level) => {
                self.pops.replace("level", "", &fill(T::LevelUp, &[&level.to_string()]));
                self.confetti(game);
                "blocks.levelUp"
            }
            Event::Ended(Ending::Finished) => {
                self.pops.replace("count", "", &t(T::Finished));
                self.confetti(game);
                "blocks.finish"
            }
            Event::Ended(Ending::ToppedOut) => {
                dom::set_attribute(&self.well, "data-motion", "lost");
                "blocks.gameOver"
            }
        };
        audio::play(sound);
    }

    /// An effect over some rows and columns of the field.
    fn cover(&self, class: &str, (row, col): (i8, i8), (rows, cols): (i8, i8), color: &str) {
        let [row, col, rows, cols] = [row, col, rows, cols].map(i32::from);
        let style = format!("--row:{row};--col:{col};--rows:{rows};--cols:{cols};color:{color}");
        self.pops.add(class, &style, "");
    }

    fn land(&mut self, piece: Piece, dropped: Option<i8>) {
        if !self.is_lively {
            return;
        }
        let (mut top, mut left, mut right) = (HEIGHT, WIDTH, 0);
        for (row, col) in piece.cells() {
            (top, left, right) = (top.min(row), left.min(col), right.max(col));
            self.cover("cover shine", (row, col), (1, 1), "#fff");
        }
        if let Some(rows @ 1..) = dropped {
            self.cover(
                "cover trail",
                (top - rows, left),
                (rows, right - left + 1),
                tiles::color(Block::Piece(piece.kind)),
            );
            self.bumps.reverse();
            dom::set_attribute(&self.well, "data-motion", self.bumps[0]);
        }
    }

    fn celebrate(&mut self, game: &Blocks, clear: &Clear) {
        let lines = clear.rows.len();
        let is_big = lines == 4 || clear.spin.is_some();
        let sound = match lines {
            0 => "blocks.spin",
            _ if is_big => "blocks.quad",
            _ => "blocks.clear",
        };
        // More lines and longer combos ring higher.
        let lift = if is_big { 0 } else { lines as u32 - 1 } + clear.combo.min(6);
        audio::play_at(sound, 1.0 + lift as f32 * 0.06);

        let mut notes = Vec::new();
        notes.extend(clear.back_to_back.then(|| t(T::BackToBack)));
        notes.extend(
            clear.spin.map(|spin| t(if spin == Spin::Full { T::FullSpin } else { T::MiniSpin })),
        );
        notes.extend((clear.combo > 0).then(|| fill(T::Combo, &[&clear.combo.to_string()])));
        let notes = notes.iter().fold(String::new(), |all, note| all + note + "\n");
        self.pops.replace("notes", "", &notes);
        let name =
            lines.checked_sub(1).map(|index| t([T::Single, T::Double, T::Triple, T::Quad][index]));
        self.pops.replace("callout", &format!("--lines:{lines}"), &name.unwrap_or_default());
        if matches!(game.mode(), Mode::Marathon | Mode::Ultra) {
            self.pops.replace("points", "", &format!("+{}", format::count(clear.points)));
        }

        clear.rows.iter().for_each(|&(row, blocks)| self.sweep(row, blocks, lines));
    }

    /// Blows a row away, the harder the more `rows` go with it.
    pub fn sweep(&mut self, row: i8, blocks: Row, rows: usize) {
        if !self.is_lively {
            return;
        }
        self.cover("cover sweep", (row, 0), (1, WIDTH), "#fff");
        for (col, block) in (0..).zip(blocks) {
            let centre = (f64::from(col) + 0.5, f64::from(row + ROWS - HEIGHT) + 0.5);
            block.inspect(|&it| {
                self.particles.burst(centre, tiles::color(it), 2, 11.0 + 2.0 * rows as f64)
            });
        }
    }

    fn confetti(&mut self, game: &Blocks) {
        for &kind in game.previews().iter().filter(|_| self.is_lively) {
            self.particles.burst(
                (f64::from(WIDTH) / 2.0, 6.0),
                tiles::color(Block::Piece(kind)),
                12,
                18.0,
            );
        }
    }
}
