//! Dealing backwards from a win: the board is played out with blank tiles, and then each pair that
//! was taken away is given a kind.

use alloc::vec;
use alloc::vec::Vec;

use super::tuning::{DEAL_TRIES, SCATTER_TRIES};
use super::{Board, Cell, Gravity, Pair, Place, Tile};
use crate::rng::Rng;

/// A way to empty a board, whatever its tiles are.
#[derive(Clone)]
pub struct Plan {
    /// Where each pair is when its turn comes.
    pub moves: Vec<Pair>,
    /// Where it starts.
    origins: Vec<Pair>,
}

impl Plan {
    /// `None` if stones stranded some tiles on every try. The board must have settled.
    pub fn find(board: &Board, gravity: Gravity, rng: &mut Rng) -> Option<Self> {
        (0..DEAL_TRIES).find_map(|_| Self::play_out(board, gravity, rng))
    }

    /// The places that are left once all but `pairs` of its moves have been made on `board`, and
    /// the rest of it for them.
    pub fn tail(&self, mut board: Board, gravity: Gravity, pairs: usize) -> (Board, Self) {
        let (made, left) = self.moves.split_at(self.moves.len() - pairs);
        made.iter().for_each(|&pair| board.clear(pair, gravity));
        let mut playing = Playing::new(&board, gravity);
        left.iter().for_each(|&pair| playing.take(pair));
        let plan = playing.plan;
        (board, plan)
    }

    /// Puts tiles on the board that it was found for, so that it wins. There must be one for each
    /// place, and an even number of each kind.
    pub fn lay(&self, board: &mut Board, mut tiles: Vec<Tile>, rng: &mut Rng) {
        tiles.sort_unstable_by_key(|tile| (tile.kind, tile.id));
        let pairs = tiles.as_chunks_mut::<2>().0;
        rng.shuffle(pairs);
        for (&place, &tile) in self.origins.as_flattened().iter().zip(pairs.as_flattened()) {
            board[place] = Cell::Tile(tile);
        }
    }

    fn play_out(opening: &Board, gravity: Gravity, rng: &mut Rng) -> Option<Self> {
        let mut playing = Playing::new(opening, gravity);
        for _ in 0..opening.tiles().count() / 2 {
            let pair = playing.choose(opening, rng)?;
            playing.take(pair);
        }
        Some(playing.plan)
    }
}

/// A board that is being played out.
struct Playing {
    board: Board,
    gravity: Gravity,
    /// Where each tile started, by its id.
    starts: Vec<Place>,
    plan: Plan,
}

impl Playing {
    fn new(board: &Board, gravity: Gravity) -> Self {
        let mut starts = vec![(0, 0); board.cells.len()];
        board.tiles().for_each(|(place, tile)| starts[usize::from(tile.id)] = place);
        let plan = Plan { moves: Vec::new(), origins: Vec::new() };
        Self { board: board.clone(), gravity, starts, plan }
    }

    fn origins(&self, pair: Pair) -> Pair {
        pair.map(|place| self.board.tile(place).map_or(place, |it| self.starts[usize::from(it.id)]))
    }

    fn take(&mut self, pair: Pair) {
        self.plan.origins.push(self.origins(pair));
        self.plan.moves.push(pair);
        self.board.clear(pair, self.gravity);
    }

    /// Any two places that link. Two that did not on the opening board are better, since taking
    /// those that did would leave the deal with more easy pairs than chance gives. Two that
    /// were neighbours there come last.
    fn choose(&self, opening: &Board, rng: &mut Rng) -> Option<Pair> {
        let cells = self.board.cells.iter().enumerate();
        let mut tiles: Vec<_> =
            cells.filter(|(_, it)| matches!(it, Cell::Tile(_))).map(|it| it.0).collect();
        let (mut last_resorts, mut tries) = (Vec::new(), 0);
        while !tiles.is_empty() && tries < SCATTER_TRIES {
            let one = self.board.place(rng.take(&mut tiles));
            let mut partners = self.board.reach(one);
            tries += u32::from(!partners.is_empty());
            while !partners.is_empty() {
                let pair = [one, rng.take(&mut partners).0];
                if opening.path(self.origins(pair)).is_none() {
                    return Some(pair);
                }
                last_resorts.push(pair);
            }
        }
        last_resorts.into_iter().max_by_key(|&pair| {
            let [one, other] = self.origins(pair);
            one.0.abs_diff(other.0) + one.1.abs_diff(other.1) > 1
        })
    }
}
