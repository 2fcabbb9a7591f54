//! Draws the game, touching only what has changed.

use engine::canvas::Layer;
use engine::hud::{Gauge, Readout, Stopwatch};
use platform::{dom, format};
use shared::games::blocks::{Blocks, Facing, HEIGHT, Kind, Mode, Row, WIDTH};
use shared::run::{Game, TICKS_PER_SECOND};
use web_sys::HtmlElement;

use super::sprite::Sprite;
use super::tiles::{ROWS, Tiles};
use super::{options, records};

/// A stack this high makes the well glow.
const DANGER_HEIGHT: i8 = 16;
/// A running clock is redrawn this often. Every frame would cost more than the rest of the game.
const CLOCK_BEAT_TICKS: u32 = 7;

/// The tick at which the clock was last due. Each second starts on a beat, so that all are equally long.
fn last_beat(elapsed: u32) -> u32 {
    elapsed - elapsed % TICKS_PER_SECOND % CLOCK_BEAT_TICKS
}

pub struct View {
    well: HtmlElement,
    board: Layer,
    piece: Sprite,
    ghost: Sprite,
    hold: Layer,
    next: Layer,
    readouts: [Readout; 6],
    time: Stopwatch,
    gauge: Gauge,
    /// The garbage that waits, and the part of it that the next piece lets in.
    incoming: [Gauge; 2],
    /// `None` until the first `configure`.
    paints: Option<Paints>,
    /// Whether the board, hold and previews may be out of date.
    is_stale: bool,
    /// The beat on which the clock was last shown.
    beat: u32,
}

/// What depends on the size and the settings.
struct Paints {
    tiles: Tiles,
    small_tiles: Tiles,
    shows_ghost: bool,
    /// Each row of the board as it was last drawn.
    rows: [Option<Row>; ROWS as usize],
}

impl View {
    pub fn new(stage: &HtmlElement) -> Self {
        let readout = |name, format| Readout::find(stage, &format!(".stat.{name} dd"), format);
        Self {
            well: dom::find(stage, ".well"),
            board: Layer::find(stage, ".board"),
            piece: Sprite::new(Layer::find(stage, ".piece"), false),
            ghost: Sprite::new(Layer::find(stage, ".ghost"), true),
            hold: Layer::find(stage, ".hold canvas"),
            next: Layer::find(stage, ".next canvas"),
            readouts: [
                readout("score", format::count),
                readout("level", format::count),
                readout("lines", format::count),
                readout("left", format::count),
                readout("attack", format::count),
                readout("pace", format::hundredths),
            ],
            time: Stopwatch::find(stage, ".stat.time dd"),
            gauge: Gauge::find(stage, ".gauge"),
            incoming: [".incoming", ".incoming i"].map(|it| Gauge::find(stage, it)),
            paints: None,
            is_stale: true,
            beat: 0,
        }
    }

    pub fn configure(&mut self, cell: u32) {
        self.board.resize(WIDTH as u32 * cell, ROWS as u32 * cell);
        self.piece.configure(cell, platform::settings::effects());
        self.ghost.configure(cell, false);
        self.hold.resize_to_box();
        let (width, _) = self.next.resize_to_box();
        self.paints = Some(Paints {
            tiles: Tiles::new(cell),
            small_tiles: Tiles::new((width / 4).max(1)),
            shows_ghost: options::SHOW_GHOST.is_on(),
            rows: [None; _],
        });
        self.is_stale = true;
    }

    /// The falling piece is another one, or there is none.
    pub fn new_piece(&mut self) {
        self.is_stale = true;
    }

    pub fn draw(&mut self, game: &Blocks, now: f64) {
        let Some(paints) = &mut self.paints else { return };
        let is_new = std::mem::take(&mut self.is_stale);
        if is_new {
            paints.draw_board(&self.board, game);
            paints.draw_list(&self.hold, game.held().as_slice(), 1);
            paints.draw_list(&self.next, game.previews(), game.rules().previews);
            dom::set_class(&self.hold.canvas, "used", !game.can_hold());
            dom::set_class(&self.well, "danger", game.field().stack_height() >= DANGER_HEIGHT);
        }
        if is_new || self.piece.shown() != game.piece() {
            self.piece.show(game.piece(), &paints.tiles, is_new);
            self.ghost.show(game.ghost().filter(|_| paints.shows_ghost), &paints.tiles, is_new);
        }
        self.piece.place(now);
        self.ghost.place(now);
        self.show_figures(game, is_new);
    }

    /// For how many ticks all that is shown stays as it is, unless the player acts.
    pub fn still_for(&self, game: &Blocks) -> u32 {
        let part = game.elapsed() % TICKS_PER_SECOND;
        let to_beat = (last_beat(part) + CLOCK_BEAT_TICKS).min(TICKS_PER_SECOND) - part;
        let to_clock = match game.mode() {
            _ if self.piece.is_gliding() => 0,
            Mode::Marathon => u32::MAX,
            Mode::Ultra => to_beat.min(game.rules().ultra_ticks - game.elapsed()),
            Mode::Sprint | Mode::Versus => to_beat,
        };
        to_clock.min(game.ticks_to_step())
    }

    fn show_figures(&mut self, game: &Blocks, is_new: bool) {
        let beat = last_beat(game.elapsed());
        let is_on_the_beat = std::mem::replace(&mut self.beat, beat) != beat;
        if game.mode() != Mode::Marathon && !is_on_the_beat && !is_new {
            return;
        }
        let [score, level, lines, left, attack, pace] = &mut self.readouts;
        // With the clock's seconds, so that both take one layout. Counting down, they change a beat later.
        let new_second = if game.mode() == Mode::Ultra { CLOCK_BEAT_TICKS } else { 0 };
        if game.mode() != Mode::Marathon && (is_new || beat % TICKS_PER_SECOND == new_second) {
            pace.show(records::pace(game));
        }
        match game.mode() {
            Mode::Marathon => {
                score.show(game.score());
                level.show(game.level());
                lines.show(game.lines());
            }
            Mode::Sprint => {
                left.show(game.rules().sprint_lines.saturating_sub(game.lines()));
                self.time.show(game.elapsed());
            }
            Mode::Ultra => {
                score.show(game.score());
                self.time.show(game.rules().ultra_ticks - game.elapsed());
            }
            Mode::Versus => {
                lines.show(game.lines());
                attack.show(game.attack());
                for (gauge, rows) in
                    self.incoming.iter_mut().zip([game.incoming(), game.incoming_now()])
                {
                    gauge.show((rows * 100 / HEIGHT as u32).min(100));
                }
            }
        }
        self.gauge.show(match game.mode() {
            Mode::Marathon if game.level() as usize == game.rules().gravity_ms.len() => 100,
            Mode::Marathon => {
                game.lines() % game.rules().lines_per_level * 100 / game.rules().lines_per_level
            }
            Mode::Sprint => {
                game.lines().min(game.rules().sprint_lines) * 100 / game.rules().sprint_lines
            }
            Mode::Versus => 0,
            Mode::Ultra => 100 - game.elapsed() * 100 / game.rules().ultra_ticks,
        });
    }
}

impl Paints {
    fn draw_board(&mut self, board: &Layer, game: &Blocks) {
        for (index, drawn) in (0..ROWS).zip(&mut self.rows) {
            let row = index + HEIGHT - ROWS;
            let blocks = *game.field().row(row);
            let before = drawn.replace(blocks);
            for (col, block) in (0..WIDTH).zip(blocks) {
                if before.is_none_or(|before| before[col as usize] != block) {
                    self.tiles.cell(board, (index, col), block, row >= 0);
                }
            }
        }
    }

    /// Draws each kind in the middle of its own share of the canvas, from the top.
    fn draw_list(&self, layer: &Layer, kinds: &[Kind], places: usize) {
        let (width, height) = (f64::from(layer.canvas.width()), f64::from(layer.canvas.height()));
        let side = self.small_tiles.side();
        layer.clear();
        for (place, &kind) in kinds.iter().enumerate() {
            let (centre_x, centre_y) = match kind {
                Kind::I => (2.0, 1.5),
                Kind::O => (1.0, 1.0),
                _ => (1.5, 1.0),
            };
            let middle = (place as f64 + 0.5) * height / places as f64;
            let origin =
                ((width / 2.0 - centre_x * side).floor(), (middle - centre_y * side).floor());
            self.small_tiles.piece(layer, kind, kind.cells(Facing::Up), false, origin);
        }
    }
}
