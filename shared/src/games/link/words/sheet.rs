//! One board of the series: which words it has, its shape, and its deal.

use alloc::string::String;
use alloc::vec::Vec;

use crate::api::{Deck, DeckWord};
use crate::games::link::deal::Plan;
use crate::games::link::{Board, Gravity, Place, Rulebook, Tile};
use crate::rng::Rng;
use crate::words::spelling::is_han;

/// The most pairs on the first board, on a later one, and on one with only two columns.
const FIRST_PAIRS: usize = 6;
const LATER_PAIRS: usize = 9;
const WIDE_PAIRS: usize = 5;
/// A board with fewer pairs than this is made up with words that have been cleared before.
const FEWEST_PAIRS: usize = 4;
/// A third of a phone's width holds a word this long, and a text this long, in Latin letters.
const NARROW_WORD: usize = 12;
const NARROW_TEXT: usize = 28;

/// What a tile shows of its word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    /// Its spelling.
    Word,
    /// Its meaning.
    Meaning,
    /// Its sound.
    Sound,
}

/// A board with its words.
#[derive(Clone)]
pub struct Sheet {
    /// A tile's kind is a place in `words`. Of a pair's two tiles, the one with the even id shows the spelling.
    pub board: Board,
    /// The place in the deck of each pair's word.
    pub words: Vec<u8>,
    /// Whether each has been missed on this board, which has given its answer away.
    pub is_missed: Vec<bool>,
}

impl Sheet {
    /// Takes the first words of `queue` that can share a board. `number` counts the boards from 1.
    pub(super) fn deal(
        rules: &Rulebook,
        deck: &Deck,
        queue: &mut Vec<u8>,
        number: u32,
        rng: &mut Rng,
    ) -> Self {
        let is_wide = queue.iter().take(LATER_PAIRS).any(|&it| is_wide(deck.at(it)));
        let most = match number {
            _ if is_wide => WIDE_PAIRS,
            1 => FIRST_PAIRS,
            _ => LATER_PAIRS,
        };
        // The boards that are left share their words evenly, so that the last is not nearly empty.
        let size = queue.len().div_ceil(queue.len().div_ceil(most).max(1));
        let mut words = Vec::new();
        let mut take = |word: u8, size: usize| {
            let is_apart = |&other: &u8| other != word && !deck.at(word).clashes.contains(&other);
            let fits = words.len() < size
                && words.iter().all(is_apart)
                && (is_wide || !self::is_wide(deck.at(word)));
            words.extend(fits.then_some(word));
            fits
        };
        queue.retain(|&word| !take(word, size));
        let mut cleared =
            Vec::from_iter((0..deck.words.len() as u8).filter(|it| !queue.contains(it)));
        rng.shuffle(&mut cleared);
        cleared.into_iter().for_each(|word| _ = take(word, FEWEST_PAIRS));

        let mut board = blank_board(words.len(), if is_wide { 2 } else { 3 }, rng);
        let tiles =
            (0..2 * words.len() as u16).map(|id| Tile { kind: (id / 2) as u8, id }).collect();
        let plan = Plan::find(rules, &board, Gravity::None, rng);
        let plan = plan.unwrap_or_else(|| panic!("a board with no stones always has a pair"));
        plan.place_tiles(&mut board, tiles, rng);
        // A plan puts a pair's first tile where it was reached from, which would tell the sides apart.
        for kind in 0..words.len() as u8 {
            if let (Some([one, other]), 0) = (pair_of(&board, kind), rng.below(2)) {
                (board[one], board[other]) = (board[other], board[one]);
            }
        }
        Self { board, is_missed: alloc::vec![false; words.len()], words }
    }

    /// The place in the deck of a tile's word.
    pub fn word_of(&self, tile: Tile) -> u8 {
        self.words[usize::from(tile.kind)]
    }

    /// The places of a pair's tiles, if it is still on the board.
    pub fn pair(&self, kind: u8) -> Option<[Place; 2]> {
        pair_of(&self.board, kind)
    }
}

fn pair_of(board: &Board, kind: u8) -> Option<[Place; 2]> {
    let mut places = board.tiles().filter(|(_, tile)| tile.kind == kind).map(|(place, _)| place);
    Some([places.next()?, places.next()?])
}

/// Whether a word or its meaning needs half a phone's width.
fn is_wide(word: &DeckWord) -> bool {
    let is_wide = |text: &String| {
        let width: usize = text.chars().map(|it| 1 + usize::from(is_han(it))).sum();
        let mut pieces = text.split(|it: char| !it.is_ascii_alphabetic());
        width > NARROW_TEXT || pieces.any(|it| it.len() > NARROW_WORD)
    };
    is_wide(&word.word) || word.meaning.as_ref().is_some_and(is_wide)
}

/// Full rows of tiles, with gaps at random for what is left over.
fn blank_board(pairs: usize, columns: usize, rng: &mut Rng) -> Board {
    let cells = (2 * pairs).next_multiple_of(columns);
    let mut marks = Vec::from_iter((0..cells).map(|it| if it < 2 * pairs { 'A' } else { '.' }));
    rng.shuffle(&mut marks);
    Board::from_rows(&Vec::from_iter(marks.chunks(columns).map(String::from_iter)))
}
