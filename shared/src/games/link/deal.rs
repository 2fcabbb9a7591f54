//! Dealing backwards from a win: the board is played out with blank tiles, and then each pair that
//! was taken away is given a kind.

use alloc::vec;
use alloc::vec::Vec;

use super::{Board, Cell, Gravity, Pair, Place, Rulebook, Tile};
use crate::rng::Rng;

/// A way to empty a board, whatever its tiles are.
#[derive(Clone)]
pub struct Plan {
    /// Where each pair is when its turn comes.
    pub moves: Vec<Pair>,
    /// Where each pair is on the opening board, before any tile has fallen.
    origins: Vec<Pair>,
}

impl Plan {
    /// Returns `None` if stones cut some tiles off on every try. The board must have settled.
    pub fn find(rules: &Rulebook, board: &Board, gravity: Gravity, rng: &mut Rng) -> Option<Self> {
        (0..rules.deal_tries).find_map(|_| Self::play_out(rules, board, gravity, rng))
    }

    /// Plays this plan on `board` until only `pairs` are left. Returns that board, and the plan
    /// that finishes it.
    pub fn tail(&self, mut board: Board, gravity: Gravity, pairs: usize) -> (Board, Self) {
        let (made, left) = self.moves.split_at(self.moves.len() - pairs);
        made.iter().for_each(|&pair| board.clear(pair, gravity));
        let mut simulation = Simulation::new(&board, gravity);
        left.iter().for_each(|&pair| simulation.take(pair));
        let plan = simulation.plan;
        (board, plan)
    }

    /// Puts tiles on the board that this plan was found for, so that the plan wins. There must be
    /// a tile for each place, and an even number of each kind.
    pub fn place_tiles(&self, board: &mut Board, mut tiles: Vec<Tile>, rng: &mut Rng) {
        tiles.sort_unstable_by_key(|tile| (tile.kind, tile.id));
        let pairs = tiles.as_chunks_mut::<2>().0;
        rng.shuffle(pairs);
        for (&place, &tile) in self.origins.as_flattened().iter().zip(pairs.as_flattened()) {
            board[place] = Cell::Tile(tile);
        }
    }

    fn play_out(
        rules: &Rulebook,
        opening: &Board,
        gravity: Gravity,
        rng: &mut Rng,
    ) -> Option<Self> {
        let mut simulation = Simulation::new(opening, gravity);
        for _ in 0..opening.tiles().count() / 2 {
            let pair = simulation.choose(rules, opening, rng)?;
            simulation.take(pair);
        }
        Some(simulation.plan)
    }
}

/// A board that is being played out.
struct Simulation {
    board: Board,
    gravity: Gravity,
    /// Where each tile started, by its id.
    starts: Vec<Place>,
    plan: Plan,
}

impl Simulation {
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

    /// Chooses two places that link now. It prefers two that do not link on the opening board, or
    /// the deal would have more easy pairs than a random one. It likes neighbours least.
    fn choose(&self, rules: &Rulebook, opening: &Board, rng: &mut Rng) -> Option<Pair> {
        let cells = self.board.cells.iter().enumerate();
        let mut tiles: Vec<_> =
            cells.filter(|(_, it)| matches!(it, Cell::Tile(_))).map(|it| it.0).collect();
        let (mut last_resorts, mut tries) = (Vec::new(), 0);
        while !tiles.is_empty() && tries < rules.scatter_tries {
            let one = self.board.place(rng.take(&mut tiles));
            let mut partners = self.board.reach(one);
            tries += u32::from(!partners.is_empty());
            while !partners.is_empty() {
                let pair = [one, rng.take(&mut partners).0];
                if !opening.has_path(self.origins(pair)) {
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
