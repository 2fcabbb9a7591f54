/// The place of a cell on the field: `(row, column)`.
pub type Place = (i8, i8);

/// The seven shapes, named after the letters that they resemble.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Kind {
    I,
    O,
    T,
    S,
    Z,
    J,
    L,
}

impl Kind {
    /// Every shape. The rules deal from their rulebook's bag.
    pub const ALL: [Self; 7] = [Self::I, Self::O, Self::T, Self::S, Self::Z, Self::J, Self::L];

    /// The shape's name.
    pub fn letter(self) -> char {
        b"IOTSZJL"[self as usize].into()
    }

    /// The side of the square box that the shape turns in, and its cells there as it spawns.
    fn shape(self) -> (i8, [Place; 4]) {
        match self {
            Self::I => (4, [(1, 0), (1, 1), (1, 2), (1, 3)]),
            Self::O => (2, [(0, 0), (0, 1), (1, 0), (1, 1)]),
            Self::T => (3, [(0, 1), (1, 0), (1, 1), (1, 2)]),
            Self::S => (3, [(0, 1), (0, 2), (1, 0), (1, 1)]),
            Self::Z => (3, [(0, 0), (0, 1), (1, 1), (1, 2)]),
            Self::J => (3, [(0, 0), (1, 0), (1, 1), (1, 2)]),
            Self::L => (3, [(0, 2), (1, 0), (1, 1), (1, 2)]),
        }
    }

    /// The shape's cells within its box.
    pub fn cells(self, facing: Facing) -> [Place; 4] {
        let (side, cells) = self.shape();
        let far = side - 1;
        cells.map(|(row, col)| match facing {
            Facing::Up => (row, col),
            Facing::Right => (col, far - row),
            Facing::Down => (far - row, far - col),
            Facing::Left => (far - col, row),
        })
    }
}

/// Where a piece points: the SRS states 0, R, 2 and L.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Facing {
    Up,
    Right,
    Down,
    Left,
}

impl Facing {
    /// The facing after this many quarter turns clockwise.
    pub fn turned(self, quarters: u8) -> Self {
        [Self::Up, Self::Right, Self::Down, Self::Left][usize::from((self as u8 + quarters) % 4)]
    }
}

/// A shape with a position and a facing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// Its shape.
    pub kind: Kind,
    /// Where it points.
    pub facing: Facing,
    /// The top row of its box.
    pub row: i8,
    /// The left column of its box.
    pub col: i8,
}

impl Piece {
    /// A new piece: lying flat, centred or left of centre, just above the visible field.
    pub fn spawn(kind: Kind) -> Self {
        let col = if kind == Kind::O { 4 } else { 3 };
        Self { kind, facing: Facing::Up, row: -2, col }
    }

    /// The four cells that it covers.
    pub fn cells(self) -> [Place; 4] {
        self.kind.cells(self.facing).map(|(row, col)| (self.row + row, self.col + col))
    }

    /// The same piece, further down and to the right.
    pub fn moved(self, down: i8, right: i8) -> Self {
        Self { row: self.row + down, col: self.col + right, ..self }
    }

    /// The row of its lowest cell.
    pub fn bottom(self) -> i8 {
        self.cells().iter().fold(i8::MIN, |bottom, cell| bottom.max(cell.0))
    }
}
