//! The miniatures' markup: their size, their order, and the attacks that fly between them.

use engine::canvas::{Layer, pixel_ratio};
use engine::hud::{Pops, Readout};
use platform::{dom, format};
use web_sys::HtmlElement;

/// Beside the player's own game there are at most this many.
const MOST_RIVALS: usize = 7;

/// One seat's miniature.
pub struct Board {
    pub card: HtmlElement,
    pub layer: Layer,
    pub badge: Readout,
    /// Whether the canvas is behind its game.
    pub is_stale: bool,
    pub is_shown: bool,
}

pub struct Boards {
    root: HtmlElement,
    /// With their seats.
    pub all: Vec<(u32, Board)>,
    missiles: Pops,
    /// The seat whose game is on the stage, and so has no miniature.
    on_stage: Option<u32>,
}

impl Boards {
    /// Takes over the markup of a match.
    pub fn find(root: &HtmlElement, seats: impl Iterator<Item = u32>) -> Self {
        let board = |seat| {
            let card = dom::find(root, &format!("[data-seat=\"{seat}\"]"));
            let (layer, badge) =
                (Layer::find(&card, "canvas"), Readout::find(&card, "b", format::brief));
            (seat, Board { card, layer, badge, is_stale: true, is_shown: true })
        };
        Self {
            root: root.clone(),
            all: seats.map(board).collect(),
            missiles: Pops::find(root, ".missiles"),
            on_stage: None,
        }
    }

    /// Returns the width in canvas pixels that lets all of them fit.
    pub fn fit(&mut self, aspect: f64, on_stage: Option<u32>) -> u32 {
        self.on_stage = on_stage;
        self.arrange(|_| 0);
        let count = self.all.iter().filter(|(_, it)| it.is_shown).count().max(1);
        let room = dom::find(&self.root, ".minis").get_bounding_client_rect();
        let label = dom::find(&self.root, ".label-size").get_bounding_client_rect().height();
        let width_with = |columns: usize| {
            let [across, down] =
                [(room.width(), columns), (room.height(), count.div_ceil(columns))]
                    .map(|(length, parts)| length / parts as f64 - label / 2.0);
            across.min((down - label) * aspect)
        };
        ((1..=count).map(width_with).fold(0.0, f64::max) * pixel_ratio()) as u32
    }

    pub fn resize(&mut self, [width, height]: [u32; 2]) {
        dom::set_style(
            &self.root,
            "--mini",
            &format!("{}px", (f64::from(width) / pixel_ratio()) as u32),
        );
        for (_, board) in &mut self.all {
            board.layer.resize(width, height);
            board.is_stale = true;
        }
    }

    /// Puts those with the highest `merit` first. Beside the player's own game, only the first few show.
    pub fn arrange(&mut self, merit: impl Fn(usize) -> u32) {
        let mut order = Vec::from_iter(0..self.all.len());
        order.sort_by_key(|&index| {
            (Some(self.all[index].0) == self.on_stage, u32::MAX - merit(index))
        });
        for (place, index) in order.into_iter().enumerate() {
            let (seat, board) = &mut self.all[index];
            board.is_shown = self.on_stage.is_none_or(|own| own != *seat && place < MOST_RIVALS);
            board.card.set_hidden(!board.is_shown);
            dom::set_style(&board.card, "order", &place.to_string());
        }
    }

    pub fn fly(&self, from: u32, to: u32, label: &str) {
        let middle = |seat| {
            let board = self
                .all
                .iter()
                .find(|it| it.0 == seat && it.1.is_shown)
                .map(|it| it.1.layer.canvas.get_bounding_client_rect());
            let rect =
                board.unwrap_or_else(|| dom::find(&self.root, ".stage").get_bounding_client_rect());
            [rect.left() + rect.width() / 2.0, rect.top() + rect.height() / 2.0].map(|it| it as i32)
        };
        let ([x, y], [to_x, to_y]) = (middle(from), middle(to));
        let class = if Some(to) == self.on_stage { "missile at-me" } else { "missile" };
        self.missiles.add(
            class,
            &format!("left:{x}px;top:{y}px;--dx:{}px;--dy:{}px", to_x - x, to_y - y),
            label,
        );
    }
}
