//! The Super Rotation System: a turn that does not fit tries a few shifts, called kicks.

use super::{Facing, Field, Kind, Piece};

/// A way to turn a piece. The value is the number of quarter turns clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Turn {
    Clockwise = 1,
    Half = 2,
    Anticlockwise = 3,
}

/// A turn that fitted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turned {
    /// The piece afterwards.
    pub piece: Piece,
    /// Whether it took the last kick of a quarter turn, which makes any T-spin a full one.
    pub last_kick: bool,
}

/// Shifts to try in order, each as `(right, up)`.
type Kicks = [(i8, i8); 5];

/// Clockwise kicks of J, L, S, T and Z, by the facing that the turn starts from.
const KICKS: [Kicks; 4] = [
    [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
];

/// Clockwise kicks of I.
const I_KICKS: [Kicks; 4] = [
    [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
    [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
];

/// Half-turn kicks, which SRS does not define. The first after the plain turn keeps the piece in
/// the rows and columns that it had, so it works against any wall or floor; the rest go one aside.
const HALF_KICKS: [Kicks; 4] = [
    [(0, 0), (0, 1), (1, 0), (-1, 0), (0, -1)],
    [(0, 0), (1, 0), (0, -1), (0, 1), (-1, 0)],
    [(0, 0), (0, -1), (-1, 0), (1, 0), (0, 1)],
    [(0, 0), (-1, 0), (0, -1), (0, 1), (1, 0)],
];

fn kicks(kind: Kind, from: Facing, turn: Turn) -> Kicks {
    let clockwise = if kind == Kind::I { &I_KICKS } else { &KICKS };
    match turn {
        Turn::Clockwise => clockwise[from as usize],
        // Turning back undoes the clockwise turn that would have led here.
        Turn::Anticlockwise => clockwise[from.turned(3) as usize].map(|(right, up)| (-right, -up)),
        Turn::Half => HALF_KICKS[from as usize],
    }
}

/// Turns a piece using the first kick that fits, if any does.
pub fn turn(field: &Field, piece: Piece, turn: Turn) -> Option<Turned> {
    let plain = Piece { facing: piece.facing.turned(turn as u8), ..piece };
    let tries = kicks(piece.kind, piece.facing, turn).map(|(right, up)| plain.moved(-up, right));
    let index = tries.iter().position(|&kicked| field.fits(kicked))?;
    Some(Turned { piece: tries[index], last_kick: turn != Turn::Half && index == tries.len() - 1 })
}
